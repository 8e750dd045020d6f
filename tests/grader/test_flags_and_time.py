"""Flags and the clock."""

import sys
import time

import pytest

from hearts_widget import compare
from hearts_widget.grader.scheduling import contest

from .courses import DUCKER, HIGHEST, LOWEST

BORROWS = "from hearts_widget import Classic\ndef bot(view):\n    return Classic()(view).move"


def test_flags_state_what_was_seen(write, in_pyodide):
    files = {"a.py": DUCKER, "b.py": DUCKER.replace("losers", "safe"), "c.py": HIGHEST}
    files |= {"d.py": LOWEST, "e.py": LOWEST + "# unchanged", "f.py": BORROWS}
    files["g.py"] = "from hearts_widget import *\nClassic()(Match().view(0))\n" + DUCKER.replace(
        "min(view.legal)\n", "max(view.legal)\n"
    )
    folder, starter = write(files), write({"starter.py": LOWEST}, "given") / "starter.py"
    result = in_pyodide([folder, "classic"], deals=3, seed=0, starter=starter)
    flags = result.to_frame()["flags"]
    assert sorted(flags[flags != ""].index) == ["a.py", "b.py", "d.py", "e.py", "f.py"]
    assert flags["a.py"] == (
        "Chose as b.py did in every position compared, and differs from the starter."
    )
    assert flags["f.py"].startswith("Calls the built-in Classic in ")
    assert flags["f.py"] in result._repr_html_()
    assert "e.py" in in_pyodide([folder / "d.py", folder / "e.py"], deals=2, seed=0).flags["d.py"]


def test_only_a_bots_own_choices_are_evidence_of_copying(write, in_pyodide):
    files = {"ann.py": "def bot(view): return view.nope", "bo.py": "def bot(view): return 1"}
    # These two play the starter's cards, and each has a pass that fails.
    files["cy.py"] = LOWEST + "\ndef pass_cards(view): return view.nope"
    files["di.py"] = LOWEST + "\ndef pass_cards(view): return view.hand"
    files["ed.py"] = files["flo.py"] = DUCKER + "\ndef pass_cards(view): return None"
    folder, starter = write(files), write({"starter.py": LOWEST}, "given") / "starter.py"
    options = {"deals": 4, "seed": 0, "on_fault": "substitute"}
    assert list(in_pyodide(folder, starter=starter, **options).flags) == ["ed.py", "flo.py"]
    hopeless = [folder / "ann.py", folder / "bo.py"]
    starter.write_text("def bot(view): raise NotImplementedError")
    assert in_pyodide(hopeless, starter=starter, **options).flags == {}
    assert in_pyodide(hopeless, **options | {"deals": 12}).flags == {}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when a process sleeps")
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
    monkeypatch.setattr(time, "process_time", lambda: next(ticks))
    assert not in_pyodide(["beginner"], deals=1, total_seconds=100).failures
    assert (
        "in all" in in_pyodide(["beginner"], deals=4, total_seconds=100).failures["beginner"].reason
    )
