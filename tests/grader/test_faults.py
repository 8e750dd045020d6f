"""Substituted moves, and the raw result of each sitting."""

import sys

import pytest

from hearts_widget.grader.scheduling import contest as contest_module

from .contests import play


def lowest(view):
    return view.legal[0]


lowest.pass_cards = lambda view: view.hand[:3]


def slips(view):
    if view.trick_number == 5 and view.seat.name == "NORTH":
        return view.played[0]
    return view.legal[0]


def highest(view):
    return view.legal[-1]


slips.pass_cards = lowest.pass_cards


class Hopeless:
    def __call__(self, view):
        sys.exit(1)

    def pass_cards(self, view):
        return view.hand[:2]


def right_only_when_forced(view):
    (card,) = view.legal
    return card


def loops(view):
    while True:
        pass


@pytest.fixture(scope="module")
def contest():
    entrants = [lowest, slips, Hopeless, right_only_when_forced, loops]
    return play(entrants, deals=4, on_fault="substitute", move_seconds=0.3)


def cards(totals):
    return [each.sitting.cards for each in totals.sittings]


def at_the_fault(contest, result):
    before = " ".join(result.sitting.cards.split()[: result.substituted[0]])
    return contest.deal(result.sitting._replace(cards=before)).match.deal


def test_the_lowest_legal_move_is_played(contest):
    totals = contest.totals
    assert cards(totals["slips"]) == cards(totals["Hopeless"]) == cards(totals["lowest"])


def test_faults_are_counted_among_the_bots_own_choices(contest):
    counts = {
        name: (each.fault_count, each.own_choice_count) for name, each in contest.totals.items()
    }
    choices, moves = contest.totals["lowest"].choice_count, 4 * (4 * 13 + 3)
    sittings = contest.totals["slips"].sittings
    forced = sum(
        len(at_the_fault(contest, each).legal()) == 1 for each in sittings if each.substituted
    )
    assert counts["lowest"] == (0, choices)
    assert counts["slips"] == (4, choices + forced)
    assert counts["Hopeless"] == (moves, moves)
    assert counts["right_only_when_forced"][0] == counts["right_only_when_forced"][1] > 0


def test_the_first_faults_can_be_shown_and_had_again(contest):
    faults = contest.faults("slips")
    assert [fault.where for fault in faults] == [f"as North at trick 5, seed {n}" for n in range(3)]
    assert faults[0].reason.startswith("It gave no legal move. It chose 2♣ for North.")
    assert contest.faults("lowest") == contest.faults("loops") == []
    unpacking = contest.faults("right_only_when_forced")[0]
    assert "(card,) = view.legal" in unpacking.traceback
    with pytest.raises(ValueError, match="too many values"):
        unpacking.reproduce()


def test_a_sitting_says_which_moves_were_substituted(contest):
    for result in contest.totals["slips"].sittings:
        assert len(result.substituted) == (result.sitting.seat == 2)
        if result.substituted:
            before = at_the_fault(contest, result)
            assert (before.turn, before.trick_number) == (2, 5)


def test_a_limit_still_ends_the_entrant(contest):
    assert contest.failures.keys() == {"loops"}


@pytest.mark.usefixtures("in_pyodide")
def test_the_opponents_faults_are_never_substituted():
    with pytest.raises(ValueError, match="Nobody can be graded"):
        play([lowest], against=slips, on_fault="substitute")


@pytest.mark.usefixtures("in_pyodide")
@pytest.mark.parametrize("against", ["beginner", None])
def test_each_sittings_result_is_that_of_its_cards(monkeypatch, against):
    monkeypatch.setattr(contest_module, "DEALS_A_BLOCK", 3)
    monkeypatch.setattr(contest_module, "TOURNAMENT_DEALS_A_BLOCK", 3)
    contest = play([highest, slips], against=against, deals=7, on_fault="substitute")
    for name, totals in contest.totals.items():
        places = sorted((each.sitting.seed, each.sitting.seat) for each in totals.sittings)
        assert places == [(seed, seat) for seed in range(7) for seat in range(4)]
        assert totals.fault_count == 7 * (name == "slips")
        for sitting, points, shooter, queen_taker, _ in totals.sittings:
            deal = contest.deal(sitting).match.deal
            assert sitting.table[sitting.seat] == name
            assert (points, shooter, queen_taker) == (deal.points, deal.shooter, deal.taker("QS"))
    if against:
        assert (
            next(each for each in contest.totals["highest"].sittings if each.shooter).shooter == 2
        )
