"""What the grading machine does to a bot is tried again, then held, and never cached."""

import errno
import os
import signal
import sys
import time
from itertools import count, permutations

import pytest

from hearts_widget.grader.bots.errors import HeldError
from hearts_widget.grader.bots.stops import FailureCause, StopKind
from hearts_widget.grader.process import watcher
from hearts_widget.grader.scheduling.dropouts import Dropouts
from hearts_widget.grader.scheduling.sittings import Sitting
from hearts_widget.grader.scheduling.totals import FailureRecord

from .contests import play

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)


def lowest(view):
    return view.legal[0]


def troubled(trouble, marker=None):
    """A bot that meets the trouble at its fifth trick: once if there is a marker, else always."""

    def bot(view):
        if view.trick_number == 5 and not (marker and marker.exists()):
            if marker:
                marker.touch()
            trouble()
        return view.legal[0]

    return bot


def killed():
    os.kill(os.getpid(), KILL)


def disk_full():
    try:
        raise OSError(errno.ENOSPC, "No space left on device")
    except OSError:
        raise RuntimeError("The model could not be saved.") from None


def needs_a_package():
    import a_package_that_is_not_here  # noqa: F401


def misspells_a_module():
    import os.paths  # noqa: F401


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machine")
    entrants = {
        "lowest": lowest,
        "killed once": troubled(killed, folder / "killed"),
        "ended once": troubled(lambda: os._exit(1), folder / "ended"),
        "stalled once": troubled(lambda: time.sleep(600), folder / "stalled"),
        "killed": troubled(killed),
        "disk full": troubled(disk_full),
        "package": troubled(needs_a_package),
    }
    return play(
        entrants, cache=folder / "kept", on_fault="substitute", move_seconds=0.3
    ), folder / "kept"


@pytest.mark.parametrize("name", ["killed once", "ended once", "stalled once"])
def test_trouble_that_passes_changes_nothing(graded, name):
    totals = graded[0].totals
    assert list(totals[name].points) == list(totals["lowest"].points)
    assert totals[name].fault_count == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal for being killed")
def test_trouble_that_lasts_is_held_and_not_cached(graded):
    contest, cache = graded
    assert contest.failures == {}
    assert contest.held.keys() == {"killed", "disk full", "package"}
    assert contest.held["killed"].startswith(
        "Its process was ended by SIGKILL. That was the second"
    )
    assert "No space left on device" in contest.held["disk full"]
    assert "`a_package_that_is_not_here`" in contest.held["package"]
    assert sum(1 for file in cache.iterdir() if file.stat().st_size) == len(contest.totals) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_no_room_to_unpack_a_students_files_is_held(write, monkeypatch):
    start = write({"start.py": f"""
import resource, runpy
resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))
runpy.run_path({str(watcher._START_SCRIPT)!r}, run_name="__main__")
"""}, "machine")  # fmt: skip
    monkeypatch.setattr(watcher, "_START_SCRIPT", start / "start.py")
    work = write({"a/bot.py": "bot = lambda view: view.legal[0]", "a/w.txt": "0" * 20_000})
    contest = play({"a": work / "a"})
    assert contest.failures == {}
    assert "File too large" in contest.held["a"]


def test_no_room_for_a_scratch_folder_is_held(monkeypatch):
    def refuse(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(watcher, "TemporaryDirectory", refuse)
    held = play([lowest]).held["lowest"]
    assert held.startswith("Its process did not start. No space left on device. That was the")


def test_an_opponent_that_is_killed_holds_the_entrant():
    contest = play([lowest], against=troubled(disk_full))
    assert contest.held["lowest"].startswith("Its opponent could not play. The grading machine")


@pytest.mark.usefixtures("in_pyodide")
class TestWithoutProcesses:
    @pytest.mark.parametrize(("slowdown", "is_held"), [(2, False), (10, True)])
    def test_a_busy_machine_never_fails_a_bot(self, monkeypatch, slowdown, is_held):
        """Sixty moves and copies take a second of CPU each, and longer by the clock."""
        monkeypatch.setattr(time, "process_time", count().__next__)
        monkeypatch.setattr(time, "perf_counter", count(step=slowdown).__next__)
        contest = play([lowest], total_seconds=70)
        assert contest.failures == {}
        assert ("lowest" in contest.held, "lowest" in contest.totals) == (is_held, not is_held)
        assert all("too busy" in reason for reason in contest.held.values())

    def test_a_missing_part_of_a_package_is_the_bots_own_fault(self):
        assert play([troubled(misspells_a_module)]).failures.keys() == {"bot"}

    def test_an_opponent_that_needs_a_package_grades_nobody(self):
        with pytest.raises(ValueError, match=r"Nobody can be graded.*a_package_that_is_not_here"):
            play([lowest], against=troubled(needs_a_package))

    def test_a_tournament_is_played_again_without_whoever_is_held(self):
        def doubtful(view):
            """Classic, in the trial, never leads Q♠ while it has a choice; Random does."""
            if view.trick.cards[:1] == ("QS",) and view.trick_number < 6:
                raise HeldError("Look at it.")
            return view.legal[0]

        sound = ["random", "beginner"]
        alone, contest = (
            play(each, against=None, deals=12) for each in (sound, [*sound, doubtful])
        )
        assert contest.held == {"doubtful": "Look at it."}
        assert {name: list(each.sittings) for name, each in contest.totals.items()} == {
            name: list(each.sittings) for name, each in alone.totals.items()
        }


@pytest.mark.parametrize("first", [StopKind.FAULT, StopKind.MACHINE])
def test_the_earliest_stop_decides_in_whatever_order_the_blocks_end(first):
    kinds = [first, StopKind.DOUBT, StopKind.LIMIT]
    stops = [
        FailureRecord(FailureCause(f"Deal {seed}.", (), kind), "", Sitting(seed, 0, (), ""))
        for seed, kind in enumerate(kinds)
    ]
    for order in permutations(stops):
        dropouts = Dropouts([])
        for stop in order:
            dropouts.add("a", stop)
        if first is StopKind.FAULT:
            assert (dropouts.failures, dropouts.held) == ({"a": stops[0]}, {})
        else:
            assert (dropouts.failures, dropouts.held["a"][:7]) == ({}, "Deal 0.")
