"""Flags, the clock and the cache."""

import shutil
import time
from pathlib import Path

import pytest

import hearts_widget
from hearts_widget import compare
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER
from hearts_widget.grader.scheduling import block_player, cache, contest

from .courses import DUCKER, HIGHEST, LOWEST

BORROWS = "from hearts_widget import Classic\ndef bot(view):\n    return Classic()(view).move"


def test_flags_state_what_was_seen(write, in_pyodide):
    files = {"a.py": DUCKER, "b.py": DUCKER.replace("losers", "safe"), "c.py": HIGHEST}
    files |= {"d.py": LOWEST, "e.py": LOWEST + "# unchanged", "f.py": BORROWS}
    files["g.py"] = "from hearts_widget import *\nClassic()(Match().view(0))\n" + DUCKER.replace(
        "min(view.legal)\n", "max(view.legal)\n"
    )
    folder, starter = write(files), write({"starter.py": LOWEST}, "given") / "starter.py"
    result = in_pyodide([folder, "classic"], deals=3, starter=starter)
    flags = result.to_frame()["flags"]
    assert sorted(flags[flags != ""].index) == ["a.py", "b.py", "f.py"]
    assert flags["a.py"] == (
        "Chose as b.py did in every position compared, and differs from the starter."
    )
    assert flags["f.py"].startswith("Calls the built-in Classic in ")
    assert flags["f.py"] in result._repr_html_()
    assert "e.py" in in_pyodide([folder / "d.py", folder / "e.py"], deals=2).flags["d.py"]


def test_sleep_shows_on_the_clock_and_counts_towards_the_total():
    def naps(view):
        time.sleep(0.005)
        return view.legal[0]

    def sleeps(view):
        time.sleep(1.1)
        return view.legal[0]

    result = compare([naps, sleeps], deals=1, total_seconds=3)
    row = result.to_frame().loc["naps"]
    assert row.wall_ms_a_move > 4 > row.ms_a_move
    assert result.failures["sleeps"].reason.endswith("more than 3 s in all (total_seconds).")
    assert result.failures["sleeps"].where == "over all its deals"


def test_the_total_is_over_every_block(in_pyodide, monkeypatch):
    monkeypatch.setattr(contest, "DEALS_A_BLOCK", 1)
    ticks = iter(range(10**9))
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))
    assert not in_pyodide(["beginner"], deals=1, total_seconds=300).failures
    assert (
        "in all" in in_pyodide(["beginner"], deals=4, total_seconds=300).failures["beginner"].reason
    )


@pytest.fixture
def played(monkeypatch):
    """The entrants of each block that is really played."""
    names, play_all = [], block_player.BlockPlayer.play_all

    def listening(self):
        report = play_all(self)
        names.extend(report.totals)
        return report

    monkeypatch.setattr(block_player.BlockPlayer, "play_all", listening)
    return names


def test_a_second_run_grades_only_what_is_new_or_changed(write, in_pyodide, played, monkeypatch):
    monkeypatch.syspath_prepend(write({"given.py": "PLACE = 0"}, "course"))
    uses = "import numpy, given\nbot = lambda view: view.legal[int(numpy.loadtxt('w.json'))]"
    folder = write({"b.py": uses, "w.json": "0", "c.py": HIGHEST, "d.py": "1/0"})

    def regraded(files, place="class", **options):
        write(files, place)
        played.clear()
        result = in_pyodide(folder, **{"deals": 1, "cache": folder / "kept"} | options)
        return played, result

    first = regraded({})[1]
    names, again = regraded({})
    assert names == []
    assert again.to_frame().equals(first.to_frame())
    assert again.worst_deals("c.py") == first.worst_deals("c.py")
    assert regraded({"a.py": LOWEST})[0] == ["a.py"]
    assert regraded({"w.json": "-1"})[0] == ["b.py"]
    assert regraded({"given.py": "PLACE = 1"}, "course")[0] == ["b.py"]
    assert len(regraded({}, seed=1)[0]) == 4
    assert len(regraded({f"kept/{file.name}": b"cut" for file in folder.glob("kept/*")})[0]) == 4


def test_an_interrupted_run_keeps_what_it_has(write, in_pyodide, played, tmp_path):
    folder = write({"a.py": LOWEST, "b.py": "raise KeyboardInterrupt"})
    with pytest.raises(KeyboardInterrupt), pytest.warns(UserWarning, match="no limits"):
        compare(folder, deals=1, cache=tmp_path / "kept")
    write({"b.py": HIGHEST})
    assert len(in_pyodide(folder, deals=1, cache=tmp_path / "kept").standings) == 2
    assert played == ["a.py", "b.py"]


def test_the_package_knows_its_own_folder():
    assert Path(hearts_widget.__file__).parent == PACKAGE_FOLDER


def test_a_change_to_the_code_that_plays_grades_everyone_again(
    in_pyodide, played, tmp_path, monkeypatch
):
    code = shutil.copytree(PACKAGE_FOLDER, tmp_path / "code")
    monkeypatch.setattr(cache, "PACKAGE_FOLDER", code)
    runs = {"core/match.py": 1, "players/protocol.py": 2, "grader/seating.py": 3, "cli/site.py": 3}
    in_pyodide(["random"], deals=1, cache=tmp_path / "kept")
    for file, count in runs.items():
        (code / file).write_bytes((code / file).read_bytes() + b"#")
        in_pyodide(["random"], deals=1, cache=tmp_path / "kept")
        assert len(played) == 1 + count
