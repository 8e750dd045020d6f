"""One class with every kind of broken bot in it, graded once."""

import ctypes
import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from hearts_widget import Match, Rules, compare

RULES = Rules(jack_of_diamonds=True)


def at_trick_five(mischief):
    def bot(view):
        if view.trick_number == 5 and view.seat.name == "NORTH":
            return mischief(view)
        return view.legal[0]

    return bot


def divide(view):
    print("about to divide")
    return 1 / 0


def loop(view):
    while True:
        pass


def flood(view):
    while True:
        print("thinking " * 20)


def hoard(view):
    kept = []
    while len(kept) < 300:
        kept.append(b"x" * 1_000_000)


def crash(view):
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


def leave_a_child(view):
    print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid, flush=True)
    os._exit(3)


def wait_for_a_looping_child(view):
    subprocess.run([sys.executable, "-c", "while True: pass"])


BROKEN = {
    "raises": (divide, "It raised ZeroDivisionError: division by zero."),
    "illegal": (lambda view: view.played[0], "It gave no legal move. It chose 2♣ for North."),
    "loops": (loop, "more than 0.3 s for a move (move_seconds)"),
    "loops in C": (lambda view: sum(range(10**14)), "more than 0.3 s for a move"),
    "loops in a child": (wait_for_a_looping_child, "more than 0.3 s for a move"),
    "sleeps": (lambda view: time.sleep(600), "more than 0.3 s for a move"),
    "floods": (flood, "more than 20 KB in one deal (output_kb)"),
    "hoards": (hoard, "more than 30 MB of memory (memory_mb)"),
    "asks": (lambda view: input("Card? "), "Nobody can answer input() here."),
    "exits": (lambda view: sys.exit(2), "It called exit(2)."),
    "vanishes": (leave_a_child, "It ended its process, with exit code 3."),
    "crashes": (crash, "OSError" if sys.platform == "win32" else "ended by SIGSEGV"),
}


def lowest(view):
    return view.legal[0]


def chatty(view):
    """Under the limit in each deal, and over it in all."""
    print("♠" * 300)
    os.write(1, b'{"done": null}\n')
    return view.legal[0]


class Bulky:
    """Each copy holds half the limit, in a cycle."""

    def __init__(self):
        self.table, self.itself = b"x" * 15_000_000, self

    def __call__(self, view):
        return view.legal[0]


class Locked(Bulky):
    def __init__(self):
        self.lock = threading.Lock()


@pytest.fixture(scope="module")
def result():
    entrants = {name: at_trick_five(mischief) for name, (mischief, _) in BROKEN.items()}
    entrants |= {"lowest": lowest, "chatty": chatty, "bulky": Bulky}
    entrants |= {"nothing": None, "locked": Locked()}
    limits = {"move_seconds": 0.3, "memory_mb": 30, "output_kb": 20}
    return compare(entrants, deals=2, seed=3, rules=RULES, jobs=2, **limits)


@pytest.mark.parametrize("name", BROKEN)
def test_its_row_says_why_and_where(result, name):
    row = result.to_frame().loc[name]
    assert BROKEN[name][1] in row.failure
    assert (row.errors, row.seed, row.seat) == (1, 3_000_000, "North")
    position = eval(row.position, {"Match": Match, "Rules": Rules})
    assert position == result.failures[name].deal.match
    assert position.rules == RULES
    assert (position.turn.name, position.deal.trick_number) == ("NORTH", 5)


def test_everyone_else_is_graded(result):
    frame = result.to_frame()
    assert list(frame.index[:3]) == ["bulky", "chatty", "lowest"]
    assert list(frame.errors) == [0] * 3 + [1] * (len(BROKEN) + 2)
    assert frame.points[:3].nunique() == 1
    assert frame.points[3:].isna().all()


def test_what_is_no_bot_fails_before_any_deal(result):
    assert result.failures["nothing"].reason == "A bot is called with a View, but it is None."
    assert "cannot be copied" in result.failures["locked"].reason
    assert result.failures["locked"].deal is None


def test_a_failure_shows_the_line_and_the_output(result):
    report = repr(result.failures["raises"])
    assert "return 1 / 0" in report
    assert "about to divide" in report
    assert "protocol.py" not in report


def test_a_failure_can_be_had_again_here(result):
    failure = result.failures["raises"]
    with pytest.raises(ZeroDivisionError):
        failure.reproduce()
    game = failure.deal.open()
    assert game.match == failure.deal.match
    with pytest.raises(ZeroDivisionError):
        game.step()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups to kill")
def test_a_bots_own_child_ends_with_it(result):
    orphan = int(result.failures["vanishes"].printed)
    with pytest.raises(psutil.NoSuchProcess):
        if psutil.Process(orphan).status() == psutil.STATUS_ZOMBIE:
            raise psutil.NoSuchProcess(orphan)


def test_a_failed_entrant_has_no_figures(result):
    with pytest.raises(ValueError, match="raises has no result, since it failed"):
        result.worst_deals("raises")


def test_a_broken_opponent_is_nobodys_fault():
    with pytest.raises(ValueError, match=r"(?s)opponent bot failed as North at trick 5.*1 / 0"):
        compare([lowest], against=at_trick_five(divide), deals=1)
