from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given

from hearts_widget import Expert, Match
from hearts_widget.core import SEATS
from hearts_widget.players.expert.batch_sampler import BatchSampler

from ...core.positions import matches

SIZES = (2, 1, 2)
BELIEFS = np.array([[6, 2, 2], [3, 3, 4], [5, 0, 5], [1, 4, 5], [5, 1, 4]]) / 10
ALLOWED = BELIEFS > 0
LAYOUTS = {
    layout for layout in permutations([0, 0, 1, 2, 2]) if ALLOWED[range(5), list(layout)].all()
}


def test_draws_cover_exactly_the_possible_layouts_at_the_stated_chances():
    sampler = BatchSampler(BELIEFS, SIZES)
    holders = sampler.draw(40_000, np.random.default_rng(0))
    assert set(map(tuple, holders.T.tolist())) == LAYOUTS
    shares = np.stack([(holders == seat).mean(axis=1) for seat in range(3)], axis=1)
    assert shares == pytest.approx(sampler.chances, abs=0.01)


def test_a_layout_is_as_likely_as_the_product_of_its_weights():
    odds = np.zeros((5, 3))
    for layout in LAYOUTS:
        odds[range(5), layout] += BELIEFS[range(5), layout].prod()
    assert BatchSampler(BELIEFS, SIZES).chances == pytest.approx(odds / odds[0].sum())


def test_equal_beliefs_and_no_constraints_draw_uniformly():
    sampler = BatchSampler(np.ones((5, 3)), SIZES)
    counts = Counter(map(tuple, sampler.draw(60_000, np.random.default_rng(0)).T.tolist()))
    assert list(counts.values()) == pytest.approx([2000] * 30, rel=0.1)


def test_beliefs_that_cannot_all_be_true_still_give_full_hands():
    all_with_one_seat = np.tile([1.0, 1e-5, 1e-5], (39, 1))
    sampler = BatchSampler(all_with_one_seat, (13, 13, 13))
    holders = sampler.draw(200, np.random.default_rng(0))
    assert all(((holders == seat).sum(axis=0) == 13).all() for seat in range(3))


@given(matches().filter(lambda match: not match.is_over and not match.view(0).is_passing))
def test_every_imagined_deal_replays_under_the_rules_to_the_same_view(match):
    view = match.view(match.turn)
    plays = view.plays
    decision = Expert(samples=6).evaluate(view)
    for sample in decision.working:
        hands = [[*sample.hands[s], *(card for seat, card in plays if seat is s)] for s in SEATS]
        start = Match(seed=0, rules=replace(view.rules, passing=False), hands=hands)
        replayed = start.after(view.played)
        seen = replayed.view(view.seat)
        assert (seen.hand, seen.tricks, seen.trick) == (view.hand, view.tricks, view.trick)
        for card in set(view.passed) - set(view.played):
            assert card in match.view(next(s for s in SEATS if card in sample.hands[s])).received
        for line in sample.lines.values():
            assert replayed.after(line.cards).move_count == len(plays) + len(line.cards)
    for card in view.unseen:
        assert sum(decision.beliefs[card]) == pytest.approx(1)
    for seat in SEATS:
        expected = sum(chances[seat] for chances in decision.beliefs.values())
        assert expected == pytest.approx(view.hand_sizes[seat] * (seat is not view.seat))
