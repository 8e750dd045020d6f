import copy
import pickle
import random
from math import inf
from statistics import fmean, stdev

import numpy as np
import pytest
from hypothesis import given

from hearts_widget import Expert, IllegalMoveError, Match, Rules
from hearts_widget.core import SEATS
from hearts_widget.players import ask
from hearts_widget.players.expert.match_odds import win_chances

from ...core.positions import matches, play_randomly
from .positions import KING_OVER_THE_QUEEN, position

live_matches = matches().filter(lambda match: not match.is_over)
OPENING = Match(seed=3).view("south")


@given(live_matches)
def test_swapping_cards_that_it_cannot_see_changes_nothing(match):
    view = match.view(match.turn)
    twin = view.sample(random.Random(0))
    assert ask(Expert(samples=8), view) == ask(Expert(samples=8), twin.view(view.seat))


def test_who_has_already_passed_changes_nothing():
    match = Match(seed=3)
    later = match.after(match.view("north").hand[:3], "north").view("south")
    first, second = (Expert(samples=16).pass_cards(view) for view in (OPENING, later))
    assert (first.candidates, first.reason) == (second.candidates, second.reason)


def test_a_seed_repeats_and_another_differs():
    first, again, other = (Expert(samples=16, seed=seed)(OPENING) for seed in (1, 1, 2))
    assert first == again and first.candidates != other.candidates


@given(live_matches)
def test_candidates_are_the_numbers_of_the_samples(match):
    decision = Expert(samples=20).evaluate(match.view(match.turn))
    samples = list(decision.working)
    assert decision.candidates[0].move == decision.move and 1 <= len(samples) <= 20
    chosen = [sample.lines[decision.move].points for sample in samples]
    for candidate in decision.candidates:
        own = [s.lines[candidate.move].points for s in samples if candidate.move in s.lines]
        extra = fmean(ours - theirs for ours, theirs in zip(own, chosen, strict=False))
        assert candidate.points == pytest.approx(fmean(chosen) + extra)
        assert candidate.stderr == pytest.approx(stdev(own) / len(own) ** 0.5, abs=1e-9)
        assert decision.working.difference(candidate.move, decision.move).mean == pytest.approx(
            extra
        )
        assert (candidate.win_chance is not None) == ("for the match" in decision.reason)


@pytest.mark.parametrize("seed", range(8))
def test_the_last_tricks_are_scored_exactly(seed):
    match = play_randomly(Match(seed=seed, first_pass="hold"), 45, random.Random(seed))
    view = match.view(match.turn)
    plays = view.plays
    for sample in Expert(samples=4).evaluate(view).working:
        hands = [[*sample.hands[s], *(card for seat, card in plays if seat is s)] for s in SEATS]
        imagined = Match(seed=0, hands=hands, first_pass="hold").after(view.played)
        for line in sample.lines.values():
            points = imagined.after(line.cards).deals[0].points
            own = points[view.seat]
            assert line.estimated_after is None
            assert line.points == pytest.approx(own - (sum(points) - own) / 3)


def test_the_reason_leads_with_an_idea():
    decision = Expert()(KING_OVER_THE_QUEEN.view("south"))
    assert decision.idea == "duck"
    assert "The K♠ would win the trick, and the queen with it." in decision.reason
    line = decision.working[0].lines["KS"]
    assert line.cards[0] == "KS" and line.estimated_after <= len(line.cards)


def test_equal_cards_are_searched_once():
    match = position("2C AC 3C 4C", "9S TS 2S", south="4S 3S 5C 8C 3D 6D 9D JD 2H 5H 8H TH")
    decision = Expert()(match.view("south"))
    assert len(decision.candidates) == 1 and "3♠ and 4♠, so either will do" in decision.reason


def test_it_values_any_pass_that_it_is_given_with_every_sample():
    lowest = OPENING.hand[:3]
    decision = Expert(samples=40).evaluate(OPENING, " ".join(lowest).lower())
    assert lowest in [candidate.move for candidate in decision.candidates]
    assert [lowest in sample.lines for sample in decision.working] == [True] * 40
    assert [len(cards) for cards in decision.working[-1].passes] == [0, 3, 3, 3]


@pytest.mark.parametrize(
    ("move", "cause"),
    [("2H", "follow"), ("AS", "do not hold"), ("4X", "4X"), ("4S KS", "one card")],
)
def test_it_refuses_to_value_an_illegal_move(move, cause):
    with pytest.raises(IllegalMoveError, match=f"(?i){cause}"):
        Expert().evaluate(KING_OVER_THE_QUEEN.view("south"), move)


@pytest.mark.parametrize("samples", [0, -1, 2.5, "9", True, None, 100_001])
def test_bad_samples_are_refused_with_the_limit(samples):
    with pytest.raises(ValueError, match="samples must be a whole number from 1 to 100,000"):
        Expert(samples=samples)


def test_one_sample_gives_a_legal_move_and_no_claim_of_precision():
    decision = ask(Expert(samples=1), OPENING)
    assert {candidate.stderr for candidate in decision.candidates} == {inf}


def test_the_player_and_its_decisions_can_be_copied_and_pickled():
    expert = Expert(samples=4)
    decision = expert(OPENING)
    assert copy.deepcopy(expert)(OPENING) == pickle.loads(pickle.dumps(decision))
    assert len(pickle.dumps(expert)) < 1000


def test_win_chances_are_exact_once_the_match_is_over():
    chances = win_chances(
        np.array([[106, 45, 45, 20], [100, 30, 30, 50], [99, 30, 40, 40]]), Rules()
    )
    assert chances[:2].tolist() == [[0, 0, 0, 1], [0, 1, 1, 0]]
    assert chances[2].sum() == pytest.approx(1) and 1 > chances[2, 1] > chances[2, 2] > 0
