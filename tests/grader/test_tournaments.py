import os
import random
import subprocess
import sys
from collections import Counter
from itertools import islice, permutations

import pytest

from hearts_widget import compare
from hearts_widget.grader.scheduling import contest
from hearts_widget.grader.seating import balanced_lineups, tables


def seatings(entrants, deals):
    return [tables(lineup, entrants) for lineup in islice(balanced_lineups(entrants), deals)]


@pytest.mark.parametrize("entrants", [1, 2, 3, 4, 5, 7, 12, 30])
def test_everyone_plays_each_deal_once_from_each_seat(entrants):
    for deal in seatings(entrants, 20):
        assert all(sorted(seat) == list(range(entrants)) for seat in zip(*deal, strict=True))
        assert all(len(set(table)) == min(4, entrants) for table in deal)


@pytest.mark.parametrize("entrants", [2, 3, 4, 5, 7, 12, 30])
def test_everyone_has_each_rival_to_each_side_about_equally_often(entrants):
    met = Counter(
        (table[own], table[other], (other - own) % 4)
        for deal in seatings(entrants, 200)
        for table in deal
        for own, other in permutations(range(4), 2)
    )
    for side in (1, 2, 3):
        counts = [met[(*pair, side)] for pair in permutations(range(entrants), 2)]
        assert max(counts) - min(counts) <= 4


def gambler(view):
    return random.choice(view.legal)


def quits_after_the_trial(view):
    """The trial is the first deal, which passes left."""
    if view.pass_direction == "right" and view.trick_number == 3:
        os._exit(1)
    return view.legal[0]


def test_a_failure_leaves_the_others_as_if_it_had_never_entered(monkeypatch):
    monkeypatch.setattr(contest, "TRIAL_DEALS", 1)
    sound = {"one": gambler, "two": gambler, "beginner": "beginner", "classic": "classic"}
    alone = compare(sound, against=None, deals=3, jobs=1).to_frame()
    broken = {"early": lambda view: None, "late": quits_after_the_trial}
    result = compare(sound | broken, against=None, deals=3, jobs=2)
    figures = result.to_frame().filter(regex="^(?!.*ms_a_move)")
    assert figures[:4].equals(alone.filter(regex="^(?!.*ms_a_move)"))
    assert alone.margin.sum() == pytest.approx(0)
    assert alone.queens.sum() == 4 * 3

    late = result.failures["late"].deal
    assert late.match.turn is late.seat
    assert (late.seed, late.match.deal.trick_number) == (1, 3)
    assert {"one", "two"} & {entrant.name for entrant in late.table}
    assert "It returned None" in result.failures["early"].reason


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_it_runs_fewer_jobs_than_would_use_up_the_open_files():
    script = """
import resource
from hearts_widget import compare
from hearts_widget.grader.scheduling import contest

contest.TOURNAMENT_DEALS_A_BLOCK = contest.TRIAL_DEALS = 1
resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))
print(len(compare(["random", "beginner"], against=None, deals=2, jobs=2).standings))
compare(["random"] * 12, against=None)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ran = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert ran.stdout == "2\n"
    assert "ValueError: 12 bots at once need" in ran.stderr
