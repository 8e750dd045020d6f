"""The batched engine against the core, move by move."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from hearts_widget.core import SEATS, Match, Rules, receiver
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.players.expert import bits, engine, features
from hearts_widget.players.expert.encoding import (
    MASKS,
    card_values,
    known_deal,
    start_deals,
    to_mask,
)
from hearts_widget.players.expert.network import input_rows
from hearts_widget.players.ideas.equals import runs_of_equals

from ...core.positions import A_SUIT_EACH, lopsided_hands, matches
from ...core.random_values import random_rules

OPTIONS = ("passing", "jack_of_diamonds", "queen_breaks_hearts", "points_on_first_trick")


def as_batch(games):
    hands = np.array([[to_mask(hand) for hand in game.deal.hands] for game in games]).T
    return start_deals(
        hands[1] | hands[3],
        hands[2] | hands[3],
        games[0].rules,
        np.array([int(receiver(SEATS[0], game.deal.pass_direction)) for game in games]),
    )


def assert_each_seat_sees_only_its_view(deals, views):
    """Features of the real deal, as in training, equal those built from a View, as in play."""
    from_views = [features.seat_view(known_deal(view)) for view in views]
    assert input_rows(features.seat_view(deals)).tolist() == from_views


@pytest.mark.parametrize(("moon", "must_break"), [("add", True), ("subtract", False)])
@pytest.mark.parametrize("flags", list(product([False, True], repeat=4)), ids=str)
def test_turns_legal_cards_and_points_agree_with_the_core(flags, moon, must_break):
    rules = Rules(moon=moon, must_break_hearts=must_break, **dict(zip(OPTIONS, flags, strict=True)))
    deals = play_in_both_engines(rules, random.Random(f"{flags}{moon}"), 10)
    assert rules.passing or any(deal.shooter for deal in deals)


def test_they_agree_under_any_values():
    rng, moons, bonuses = random.Random(25), 0, 0
    for _ in range(16):
        options = {name: rng.random() < 0.3 for name in OPTIONS if name != "jack_of_diamonds"}
        rules = random_rules(rng, moon=rng.choice(["add", "subtract"]), **options)
        for deal in play_in_both_engines(rules, rng, 2):
            moons += deal.shooter is not None
            bonuses += bool(rules.no_trick_bonus and deal.trickless and deal.shooter is None)
    assert min(moons, bonuses) >= 5


def assert_equal_cards_are_the_cores(view, values):
    """Only the core looks past the beaten cards of a trick, so its runs may be longer."""
    deal, legal = known_deal(view), to_mask(view.legal)
    for run in runs_of_equals(view):
        found = engine.equals(deal, MASKS[run[0]], values) & legal
        assert found == to_mask(run) or (len(view.trick.cards) > 1 and not found & ~to_mask(run))


def play_in_both_engines(rules, rng, count):
    values = card_values(rules)
    games = [
        Match(seed=rng.getrandbits(30), rules=rules, hands=hands, first_pass=DIRECTIONS[n % 3])
        for n, hands in enumerate([None] * count + [lopsided_hands(rng) for _ in range(2 * count)])
    ]
    games.append(Match(seed=0, rules=rules, hands=A_SUIT_EACH))
    deals = as_batch(games)
    for seat in SEATS if rules.passing else ():
        deals = deals._replace(turn=np.full(len(games), seat))
        views = [game.view(seat) for game in games]
        assert engine.legal(deals).tolist() == [to_mask(view.legal) for view in views]
        assert_each_seat_sees_only_its_view(deals, views)
        passes = [rng.sample(view.hand, 3) for view in views]
        deals = engine.pick(deals, np.array([to_mask(cards) for cards in passes]))
        games = [game.after(cards) for game, cards in zip(games, passes, strict=True)]
    deals = engine.exchange(deals)
    spot_check, settled = rng.randrange(52), np.full((len(games), 4), np.nan)
    for played in range(52):
        views = [game.view(game.turn) for game in games]
        assert deals.turn.tolist() == [view.seat for view in views]
        assert engine.legal(deals).tolist() == [to_mask(view.legal) for view in views]
        taken = engine.points_taken(deals, deals.turn, values)
        assert taken.tolist() == [view.points[view.seat] for view in views]
        now = np.stack(engine.points(deals, values), axis=1)
        settled = np.where(engine.is_settled(deals)[:, None] & np.isnan(settled), now, settled)
        if played in (0, spot_check):
            assert_each_seat_sees_only_its_view(deals, views)
            assert_equal_cards_are_the_cores(views[0], values)
        cards = [rng.choice(view.legal) for view in views]
        deals = engine.play(deals, np.array([MASKS[card] for card in cards]))
        games = [game.after(card) for game, card in zip(games, cards, strict=True)]
    points = np.stack(engine.points(deals, values), axis=1)
    assert points.tolist() == [list(game.deals[0].points) for game in games]
    assert ((settled == points) | np.isnan(settled)).all()
    return [game.deals[0] for game in games]


@given(matches().filter(lambda match: not match.is_over))
def test_features_have_the_stated_size_and_stay_inside_the_deck(match):
    deal = known_deal(match.view(match.turn))
    for build, size in [
        (features.quick_inputs, features.QUICK_WORDS),
        (features.seat_view, features.POLICY_WORDS),
        (features.value_inputs, features.VALUE_WORDS),
    ]:
        assert [word & ~bits.DECK for word in build(deal)] == [0] * size
