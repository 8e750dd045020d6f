import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given

from hearts_widget.core import IllegalMoveError, Match, Rules, Seat, possible_holders
from hearts_widget.core.match import start
from hearts_widget.core.sampling.uniform_dealer import count_deals

from .positions import A_SUIT_EACH, MIXED, held, lopsided_hands, matches, play_randomly

SOUTH, WEST, NORTH, EAST = Seat


def every_fitting_deal(match, seat):
    """By brute force: each way to place the unseen cards under which the play was legal."""
    view = match.view(seat)
    first, second, third = (other for other in Seat if other is not seat)
    receiver = next(
        (s for s in Seat if view.passed and match.view(s).received == view.passed), None
    )
    plays = view.plays
    for one in combinations(view.unseen, view.hand_sizes[first]):
        rest = [card for card in view.unseen if card not in one]
        for two in combinations(rest, view.hand_sizes[second]):
            three = tuple(card for card in rest if card not in two)
            now = {seat: view.hand, first: one, second: two, third: three}
            hands = [[*now[s], *(card for who, card in plays if who is s)] for s in Seat]
            if receiver and not set(view.passed) <= set(hands[receiver]):
                continue
            try:
                Match(seed=0, rules=view.rules, hands=hands, first_pass="hold").after(view.played)
            except IllegalMoveError:
                continue
            yield tuple(now[s] for s in Seat)


def chi_squared_is_plausible(counts, cells):
    expected = counts.total() / cells
    statistic = sum(count**2 / expected for count in counts.values()) - counts.total()
    return statistic <= cells - 1 + 5 * (2 * (cells - 1)) ** 0.5


@pytest.mark.parametrize("seed", range(24))
def test_samples_match_exact_enumeration_on_small_endings(seed):
    rng = random.Random(seed)
    hands = lopsided_hands(rng) if seed % 3 == 0 else None
    match = Match(seed=seed, hands=hands, rules=Rules(queen_breaks_hearts=seed % 2 == 0))
    match = play_randomly(match, 44 + seed % 4, rng)
    exact = set(every_fitting_deal(match, match.turn))
    view = match.view(match.turn)
    counts = Counter(view.imagine(rng).held for _ in range(25 * len(exact)))
    assert set(counts) == exact
    assert chi_squared_is_plausible(counts, len(exact))


def test_deals_are_counted_exactly():
    others = (WEST, NORTH, EAST)
    assert count_deals(((others, 39),), (0, 13, 13, 13)) == 84_478_098_072_866_400
    assert count_deals((((WEST, NORTH), 2), (others, 1)), (0, 1, 1, 1)) == 2


@given(matches())
def test_a_sample_looks_like_the_view_and_replays_through_the_rules(match):
    for view in map(match.view, Seat):
        sample = view.sample(view.rng())
        assert sample.view(view.seat) == view
        assert start(sample.setup).after(sample.moves).deals == sample.deals


@given(matches())
def test_the_true_holder_is_always_a_possible_one(match):
    if not match.deal.is_passing:
        for view in map(match.view, Seat):
            for card, seats in possible_holders(view).items():
                assert any(card in match.deal.held[seat] for seat in seats)


def test_samples_never_contradict_a_shown_void():
    view = held(A_SUIT_EACH).after("2C 2D").view(EAST)
    rng = random.Random(0)
    assert not any(
        card.suit == "C" for _ in range(200) for card in view.sample(rng).deal.held[WEST]
    )


def test_passed_cards_stay_with_their_receiver():
    match = Match(hands=MIXED).after("AS AH AD KS KH KD 7S 7H 7D JS JH TD")
    assert possible_holders(match.view(SOUTH))["AS"] == (WEST,)


def test_the_seat_on_lead_holds_the_two_of_clubs():
    assert possible_holders(held(MIXED).view(EAST))["2C"] == (SOUTH,)


@pytest.mark.parametrize(("house_rule", "holders"), [(False, 2), (True, 3)])
def test_points_on_the_first_trick_show_a_hand_of_nothing_else(house_rule, holders):
    view = held(A_SUIT_EACH, points_on_first_trick=house_rule).after("2C 2D 2H").view(SOUTH)
    assert len(possible_holders(view)["AS"]) == holders
    assert NORTH in possible_holders(view)["QS"]


def test_a_heart_led_unbroken_shows_a_hand_of_hearts():
    hands = (".KQJT98765432..A", "AKQJT98765432...", ".A.AKQJT9876543.", "..2.KQJT98765432")
    view = held(hands).after("2C AC 2S 3D 2H").view(NORTH)
    assert view.sample(view.rng()).deal.held[SOUTH] == held(hands).deal.hands[SOUTH][1:-1]


def test_a_pass_between_others_is_any_three_of_the_receivers_cards():
    match = play_randomly(Match(seed=4), 56, random.Random(4))
    view, rng = match.view(SOUTH), random.Random(0)
    counts = Counter(view.sample(rng).deals[0].received_by(NORTH) for _ in range(3000))
    assert len(counts) == 286 and chi_squared_is_plausible(counts, 286)


def test_sample_needs_a_generator():
    with pytest.raises(TypeError, match=r"random\.Random"):
        Match(seed=0).view(SOUTH).sample(42)
