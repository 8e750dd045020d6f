"""Faults that players report in other programs, each under several seeds."""

import pytest

from hearts_widget import Classic, Expert, Seat

from .positions import KING_OVER_THE_QUEEN, WEST_IS_SHOOTING, position, sure_moon


@pytest.fixture(params=range(3))
def expert(request):
    return Expert(seed=request.param)


def play_out_with_expert_west(match, expert):
    decisions = []
    while not match.deals[0].is_over:
        decisions.append((expert if match.turn is Seat.WEST else Classic())(match.view(match.turn)))
        match = match.after(decisions[-1].move)
    return match, decisions


def test_it_ducks_the_queen_when_it_can(expert):
    assert expert(KING_OVER_THE_QUEEN.view("south")).move == "4S"


def test_it_does_not_win_a_trick_with_its_own_queen(expert):
    match = position("2C AC 3C 4C", "9S JS 2S", south="QS 4S 5C 8C 3D 6D 9D JD 2H 5H 8H TH")
    assert expert(match.view("south")).move == "4S"


def test_it_does_not_lead_a_lone_queen_once_the_ace_and_king_are_gone(expert):
    match = position(
        "2C AC 3C 4C", "AS KS 2S 3S", "2D 5D 6D AD", south="QS 5C 6C 9C 3D 4D 9D 2H 5H 7H"
    )
    assert expert(match.view("south")).move != "QS"


def test_it_spends_its_stopper_on_a_clear_moon(expert):
    match = position(
        *WEST_IS_SHOOTING, "JH 9H 2D", south="QH TH 3D 4D 5D 4S 5S", west="JC TC KS AD KD QD"
    )
    assert expert(match.view("south")).move == "QH"


def test_it_stops_leading_a_suit_that_nobody_else_has(expert):
    match = position(
        "2C 3C 4C 5C", "6C AC 7C 8C", "KC 2H 3H 2D", south="QC JC TC 9C 3D 4D 6D 2S 3S 5H"
    )
    assert expert(match.view("south")).move.suit != "C"


def test_it_takes_a_sure_moon(expert):
    match, decisions = play_out_with_expert_west(sure_moon(), expert)
    assert match.deals[0].shooter is Seat.WEST
    assert decisions[0].idea == "shoot the moon"


def test_it_gives_up_a_sure_moon_that_would_lose_the_match(expert):
    # A moon would take South past 100, and leave North on 36 to West's 37.
    match, decisions = play_out_with_expert_west(sure_moon(scores=(75, 37, 10, 50)), expert)
    assert match.deals[0].shooter is None and not match.is_over
    turning_point = next(decision for decision in decisions if "for the match" in decision.reason)
    assert "a moon would lose it" in turning_point.reason
    assert turning_point.candidates[0].win_chance > 0


def test_it_takes_the_same_moon_when_that_wins_the_match(expert):
    match, _ = play_out_with_expert_west(sure_moon(scores=(75, 35, 10, 50)), expert)
    assert match.winners == (Seat.WEST,)


def test_it_takes_that_moon_when_the_shooter_gets_the_better_score(expert):
    match = sure_moon(scores=(75, 37, 10, 50), moon="best")
    match, _ = play_out_with_expert_west(match, expert)
    assert match.scores == (75, 11, 10, 50)
