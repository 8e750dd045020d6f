"""A cached result equals a fresh one."""

import os
import pickle
import shutil
import sys
from pathlib import Path

import pytest

import hearts_widget
from hearts_widget import compare
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER
from hearts_widget.grader.scheduling import cache, parallel

from .contests import play
from .courses import HIGHEST, LOWEST


@pytest.fixture
def played(monkeypatch):
    """The entrants of each block that is really played."""
    names, play_block = [], parallel.play_block

    def listening(attempt, group):
        names.extend(entrant.name for entrant in attempt.block.entrants)
        return play_block(attempt, group)

    monkeypatch.setattr(parallel, "play_block", listening)
    return names


def test_a_second_run_grades_only_what_is_new_or_changed(write, played):
    uses = "import json\nplace = json.load(open('w.json'))\nbot = lambda view: view.legal[place]"
    folder = write({"b/bot.py": uses, "b/w.json": "0", "d/bot.py": "def bot(view): 1/0"})

    def regraded(files):
        write(files)
        played.clear()
        return compare(
            {each.name: each for each in folder.glob("?")}, deals=1, cache=folder / "kept"
        )

    first, again = regraded({}), regraded({})
    assert played == []
    assert again.to_frame().equals(first.to_frame())
    assert again.worst_deals("b") == first.worst_deals("b")
    regraded({"a/bot.py": LOWEST, "b/w.json": "-1"})
    assert sorted(played) == ["a", "b"]


HELPER = """
import os, pathlib, settings
from importlib import import_module

HERE = pathlib.Path(__file__).parent
try:
    EXTRA = import_module("extra").VALUE
except ImportError:
    EXTRA = 0

def found():
    with open(HERE / "weights.txt") as file:
        weights = file.read()
    is_tuned = os.path.exists(HERE / "tuned"), (HERE / "tuned too").exists()
    return settings.VALUE, weights, EXTRA, is_tuned, len(list((HERE / "models").iterdir()))
"""


def test_whatever_the_courses_helper_reads_counts(write, played, monkeypatch, tmp_path):
    files = {"given.py": HELPER, "settings.py": "VALUE = 0", "weights.txt": "0", "models/a": ""}
    monkeypatch.syspath_prepend(write(files, "course"))
    work = write({"a.py": "import given\ndef bot(view):\n    raise ValueError(given.found())"})

    def found(files, folder="course"):
        write(files, folder)
        reason = play(work, cache=tmp_path / "kept").failures["a.py"].cause.reason
        return reason.removeprefix("It raised ValueError: ")

    assert found({}) == found({"leaderboard.csv": ""}) == "(0, '0', 0, (False, False), 1)."
    assert played == ["a.py"]
    assert found({"settings.py": "VALUE = 1"}) == "(1, '0', 0, (False, False), 1)."
    assert found({"weights.txt": "1"}) == "(1, '1', 0, (False, False), 1)."
    assert found({"extra.py": "VALUE = 1"}) == "(1, '1', 1, (False, False), 1)."
    assert found({"tuned": ""}) == "(1, '1', 1, (True, False), 1)."
    assert found({"tuned too": ""}) == "(1, '1', 1, (True, True), 1)."
    assert found({"models/b": ""}) == "(1, '1', 1, (True, True), 2)."
    monkeypatch.syspath_prepend(write({"settings.py": "VALUE = 2"}, "next year"))
    assert found({}) == "(2, '1', 1, (True, True), 2)."


def test_a_function_reads_from_the_working_folder_of_each_run(write, monkeypatch, tmp_path):
    def bot(view):
        sys.exit(Path("said.txt").read_text())

    for word in ("one", "two"):
        monkeypatch.chdir(write({"said.txt": word}, word))
        assert word in play([bot], cache=tmp_path / "kept").failures["bot"].cause.reason


def test_an_environment_variable_counts_and_is_not_kept(monkeypatch, played, tmp_path):
    def bot(view):
        import tqdm  # noqa: F401 (it reads every variable)

        return view.legal[len(os.getenv("COURSE_KEY")) % len(view.legal)]

    for run, key in enumerate(["first secret", "first secret", "second secret"]):
        monkeypatch.setenv("RUN", str(run))
        monkeypatch.setenv("COURSE_KEY", key)
        result = compare([bot], deals=1, cache=tmp_path / "kept")
    assert played == ["bot", "bot"]
    assert not any(b"secret" in file.read_bytes() for file in (tmp_path / "kept").iterdir())
    assert pickle.loads(pickle.dumps(result)).standings == result.standings


def test_a_bot_that_starts_a_process_is_not_cached(tmp_path):
    def bot(view):
        sys.exit(os.system("exit 0"))

    assert play([bot], cache=tmp_path / "kept").failures.keys() == {"bot"}
    assert [file for file in (tmp_path / "kept").iterdir() if file.stat().st_size] == []


def test_the_terms_count_and_damage_is_played_again(in_pyodide, played, tmp_path):
    for options in [{}, {}, {"seed": 1}, {"move_seconds": 4}, {"against": "random"}]:
        in_pyodide(["random"], deals=1, cache=tmp_path / "kept", **options)
    assert len(played) == 4
    for file in (tmp_path / "kept").iterdir():
        file.write_bytes(b"cut")
    in_pyodide(["random"], deals=1, cache=tmp_path / "kept")
    assert len(played) == 5


def test_an_interrupted_run_keeps_what_it_has(write, played, tmp_path, monkeypatch):
    folder, listening = write({"a.py": LOWEST, "b.py": HIGHEST}), parallel.play_block

    def interrupted(attempt, group):
        if played:
            raise KeyboardInterrupt
        return listening(attempt, group)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(parallel, "play_block", interrupted)
        compare(folder, deals=1, seed=0, jobs=1, cache=tmp_path / "kept")
    assert len(compare(folder, deals=1, seed=0, cache=tmp_path / "kept").standings) == 2
    assert played == ["a.py", "b.py"]


def test_the_package_knows_its_own_folder():
    assert Path(hearts_widget.__file__).parent == PACKAGE_FOLDER


def test_a_change_to_the_code_that_plays_grades_everyone_again(
    in_pyodide, played, tmp_path, monkeypatch
):
    code = shutil.copytree(PACKAGE_FOLDER, tmp_path / "code")
    monkeypatch.setattr(cache, "PACKAGE_FOLDER", code)
    runs = {"core/match.py": 1, "players/protocol.py": 2, "grader/seating.py": 3}
    runs |= {"course/steps/check.py": 4, "cli/site.py": 4}
    in_pyodide(["random"], deals=1, cache=tmp_path / "kept")
    for file, count in runs.items():
        (code / file).write_bytes((code / file).read_bytes() + b"#")
        in_pyodide(["random"], deals=1, cache=tmp_path / "kept")
        assert len(played) == 1 + count
