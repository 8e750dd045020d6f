"""The benchmarks' ruler, whose fairness the published gains rest on."""

import importlib
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from hearts_widget import Match, Rules
from hearts_widget.core import Seat
from hearts_widget.players import ask, make_bot
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.encoding import to_mask
from hearts_widget.players.expert.features import seat_view
from hearts_widget.players.expert.record import select

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    rivals, ruler, strangers = map(importlib.import_module, ("rivals", "ruler", "strangers"))

CLASSIC = strangers.STYLES["classic"]


@cache
def deals(south, rival, count):
    bots = [make_bot(bot) for bot in (south, rival, rival, rival)]
    match = Match(seed=3, rules=Rules(target=1000))
    while len(match.deals) <= count:
        match = match.after(ask(bots[match.turn], match.view(match.turn)).move)
    return match.deals[:count]


def moments(played, seat=Seat.SOUTH):
    return [choice for deal in played for choice in rivals.choices(deal, seat)]


@pytest.mark.parametrize("south", ["random", "strong"])
def test_the_batched_classic_makes_every_choice_as_classic_does(south):
    for seat in (Seat.WEST, Seat.NORTH, Seat.EAST):
        seen = moments(deals(south, "classic", 24), seat)
        now = rivals.batch([choice.now for choice in seen])
        moves = np.where(now.passing, CLASSIC.passes(engine.owned(now, 0)), CLASSIC.plays(now))
        assert moves.tolist() == [choice.move for choice in seen]


def test_in_the_true_deal_the_moves_add_up_to_the_lead_over_the_reference(monkeypatch):
    monkeypatch.setattr(ruler, "DEALS_ALIKE", 1)
    measure = ruler.Ruler([CLASSIC] * 3, np.random.default_rng(0))
    for deal in deals("random", "classic", 24)[:4]:
        seen = moments([deal])
        start = measure.rivals.pick(rivals.batch([seen[0].now]))
        start = engine.exchange(ruler.picked(start, measure.reference))
        (reference,) = measure.play_out(start, measure.reference, np.ones((2, 1, 52)))
        lead = reference - deal.against_the_table("south")
        assert measure.saved(seen, swaps=0).sum() == pytest.approx(lead)


def test_a_move_that_the_reference_makes_too_saves_nothing():
    measure = ruler.Ruler([CLASSIC] * 3, np.random.default_rng(0))
    last = moments(deals("random", "classic", 24)[:1])[-1]
    assert measure.saved([last]).tolist() == [0]


@pytest.mark.parametrize("name", strangers.STYLES)
def test_deals_alike_differ_from_the_true_one_only_in_what_south_cannot_see(name):
    style = strangers.STYLES[name]
    (deal,) = deals("strong", "classic" if name == "classic" else style, 1)
    seen = moments([deal])[1:9]
    alike = rivals.Rivals([style] * 3, np.random.default_rng(0)).alike(seen, 4, swaps=20)
    true = select(rivals.batch([choice.now for choice in seen]), np.repeat(range(len(seen)), 4))
    assert np.array_equal(seat_view(alike), seat_view(true))
    assert (alike.owner_low != true.owner_low).mean() > 0.5
    assert (engine.owned(alike, 1) & to_mask(deal.passed_by(Seat.SOUTH))).all()
