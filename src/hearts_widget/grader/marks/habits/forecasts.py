"""What Expert's networks expect a seat to take, for thousands of positions at once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import DECK, SEATS, Cards, Deal, Rules, receiver
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import MASKS, card_values, start_deals, to_mask
from hearts_widget.players.expert.network import on_one_thread
from hearts_widget.players.expert.play_history import select_deals
from hearts_widget.players.expert.playout import all_strong, forecast, next_cards


@on_one_thread()
def forecast_points(deals: Sequence[Deal], seats: Sequence[int]) -> NDArray[np.float64]:
    """Each seat's final points against the table, in its deal. Every pass must have been made."""
    plays = np.zeros((len(deals), len(DECK) + 1), np.int64)
    for row, deal in zip(plays, deals, strict=True):
        cards = [MASKS[card] for card in deal.played]
        row[: len(cards)] = cards
    batch, rules = _after_the_pass(deals), deals[0].rules
    # The value network knows only the standard values.
    if rules.has_standard_values:
        return _estimated(batch, plays, seats)
    return _played_out(batch, plays, rules)[np.arange(len(deals)), seats]


def _played_out(batch: engine.Deals, plays: Ints, rules: Rules) -> NDArray[np.float64]:
    """Every seat's points, when Strong plays on in all four seats from where `plays` stop."""
    cast = all_strong(rules)
    for cards in plays.T[: len(DECK)].copy():
        if (is_open := cards == 0).any():
            cards[is_open] = next_cards(select_deals(batch, is_open), cast)
        batch = engine.play(batch, cards)
    return forecast(batch, card_values(rules)).astype(np.float64)


def _estimated(batch: engine.Deals, plays: Ints, seats: Sequence[int]) -> NDArray[np.float64]:
    rows, points = np.arange(len(seats)), np.zeros(len(seats))
    for cards_played in plays.T:
        if (has_arrived := cards_played[rows] == 0).any():
            arrived, rows = rows[has_arrived], rows[~has_arrived]
            by_seat = forecast(select_deals(batch, has_arrived))
            points[arrived] = by_seat[np.arange(len(arrived)), np.take(seats, arrived)]
            batch = select_deals(batch, ~has_arrived)
        if not len(rows):
            break
        batch = engine.play(batch, cards_played[rows])
    return points


def _after_the_pass(deals: Sequence[Deal]) -> engine.Deals:
    """The deals in the batched engine, before their first card."""
    facts = [(*map(_mask, deal.hands), sum(map(_mask, deal.passes))) for deal in deals]
    _, west, north, east, passed = np.array(facts, np.int64).T
    offset = np.array([receiver(SEATS[0], deal.pass_direction) for deal in deals], np.int64)
    dealt = start_deals(west | east, north | east, deals[0].rules, offset)
    return engine.exchange(engine.pick(dealt, passed))


@lru_cache(maxsize=256)  # neighbouring positions come from the same deal
def _mask(cards: Cards) -> int:
    return to_mask(cards)
