"""What an instructor and a player do on Windows. It passes on any system."""

import csv
import subprocess
import sys
import time

import psutil
import pytest

from hearts_widget import Classic, HeartsWidget, Match, compare

from ..grader.courses import HIGHEST, LOWEST, SCRATCHY, UTILS, WEIGHED, notebook, zipped

COMMAND = [sys.executable, "-c", "from hearts_widget.cli import main; main()", "compare"]
CLASS = {
    "ana_101_9001_bot.py": LOWEST.replace("\n", "\r\n"),
    "李_102_9002_hearts ♥.ipynb": SCRATCHY,
    "cy_103_9003_main.ipynb": notebook(WEIGHED),
    "cy_103_9004_utils.py": UTILS,
    "cy_103_9005_weights.json": '{"place": -1}',
    "crash_104_9006_bot.py": "import faulthandler\ndef bot(view):\n    faulthandler._sigsegv()",
    "loop_105_9007_bot.py": "def bot(view):\n    while True:\n        pass",
    "sleep_106_9008_bot.py": "import time\ndef bot(view):\n    time.sleep(600)",
    "illegal_107_9009_bot.py": "def bot(view):\n    print('♠')\n    return 'QS'",
    "cell_108_9010_hw.ipynb": notebook(HIGHEST, "while True:\n    pass"),
    "package_109_9011_bot.py": "from a_package_that_is_not_here import best\nbot = best",
    "odd_110_9012_what?.py": HIGHEST,
}
CHECKS = """from hearts_widget import Match

def check_passes_low(bot):
    view = Match(seed=1).view("south")
    assert bot(view) == view.legal[0], "That is not the lowest card ♠."
"""


def rows_of(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def test_the_command_grades_a_class_with_a_crash_and_an_endless_loop(tmp_path):
    (folder := tmp_path / "Übung 1").mkdir()
    (folder / "class.zip").write_bytes(zipped(CLASS))
    (folder / "checks.py").write_text(CHECKS, encoding="utf-8")
    options = "--deals 2 --seed 0 --move-seconds 1 --load-seconds 3 --checks checks.py"
    options += " --gradebook marks.csv --feedback pages"

    def grade():
        command = [*COMMAND, "class.zip", *options.split()]
        ran = subprocess.run(command, cwd=folder, input=b"", capture_output=True)
        assert b"Traceback" not in ran.stderr, ran.stderr.decode(errors="replace")
        assert b"ran out of time" in ran.stdout
        return rows_of(folder / "leaderboard.csv", "student_id")

    rows = grade()
    lowest, highest = points_of(0), points_of(-1)
    finished = {key: float(row["points"]) for key, row in rows.items() if row["points"]}
    assert finished == {"101": lowest} | dict.fromkeys(["102", "103", "108", "110"], highest)
    assert "its process" in rows["104"]["failure"].lower()
    assert "more than 1 s for a move" in rows["105"]["failure"]
    assert rows["106"]["failure"] == rows["105"]["failure"]
    assert "Q♠" in rows["107"]["failure"]
    assert rows["109"]["failure"] == rows["109"]["checks_passed"] == ""
    assert [rows[key]["checks_passed"] for key in ("101", "102", "105")] == ["1", "0", "0"]
    assert len(list(folder.glob("pages/*.html"))) == len(rows) == 10
    assert grade() == rows  # even the times, so it was cached
    assert psutil.Process().children() == []


def points_of(place):
    """The points a deal that playing this one of the legal cards takes, worked out directly."""
    total = 0
    for seed, direction in enumerate(["left", "right"]):
        for seat in range(4):
            deal = Match(seed=seed, first_pass=direction).deal
            while not deal.is_over:
                view = deal.view(deal.turn)
                is_own = deal.turn == seat and not deal.is_passing
                deal = deal.after(view.legal[place] if is_own else Classic()(view).move)
            total += deal.points[seat]
    return total / 8


def test_a_bots_own_time_is_counted_once():
    def thinks(view):
        end = time.process_time() + 0.6 * (view.trick_number == 1)
        while time.process_time() < end:
            pass
        return view.legal[0]

    assert compare([thinks], deals=1, total_seconds=3.6).failures == {}
    assert "in all" in compare([thinks], deals=1, total_seconds=1.5).failures["thinks"].reason


def test_a_process_killed_from_outside_is_tried_again(tmp_path):
    def killed_once(view):
        if not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            psutil.Process().kill()
        return view.legal[0]

    assert compare([killed_once], deals=2).standings[0].points.mean == points_of(0)


@pytest.mark.parametrize("name", [None, "Spiel ♥.json"])
def test_a_match_is_saved_and_continued(tmp_path, home, play_on, name):
    options = {"autosave": tmp_path / name} if name else {}
    players = ["human", "classic", "classic", "classic"]
    first = play_on(HeartsWidget(players=players, target=30, **options), moves=5)
    second = HeartsWidget(players=players, **options)
    if not name:
        second.continue_match()
    assert second.match == first.match
    assert play_on(second).match.is_over
    (saved,) = [tmp_path / name] if name else home.glob("matches/*.json")
    assert Match.load(saved) == second.match
