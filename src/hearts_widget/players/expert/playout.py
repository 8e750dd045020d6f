"""Plays imagined deals forward. Each imagined seat chooses from its own cards alone."""

from typing import NamedTuple

import numpy as np

from hearts_widget.players.expert import engine, features, imitation
from hearts_widget.players.expert.bits import LANE, Ints
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habits import ADAPTED, KINDS, LEAD, RANDOM, STRONG, kind_of_choice
from hearts_widget.players.expert.network import (
    CARD_MASKS,
    POINTS_A_UNIT,
    Floats,
    Networks,
    Tower,
    legal_logits,
    networks,
    rows,
)
from hearts_widget.players.expert.record import select


class Cast(NamedTuple):
    """Who plays some imagined deals. A batch of deals may go through its rows several times."""

    habits: Ints
    """By deal, seat and kind of choice."""
    whims: Floats
    """By deal and card: what the random habit goes by, so that every move meets the same luck."""


ALL_STRONG = Cast(np.full((1, 4, len(KINDS)), STRONG), whims=np.empty((1, 0)))


class Playout(NamedTuple):
    deals: Deals
    cast: Cast
    cards: list[Ints]
    """The masks played, in order."""


def habit_lanes(habits: Ints) -> Ints:
    """By deal, each seat's habits after the pass, as `features.glance_at_habits` takes them."""
    by_seat = np.bitwise_or.reduce(1 << habits[..., LEAD:], axis=-1)
    return by_seat @ (1 << LANE * np.arange(4, dtype=np.int64))


def _favourites(tower: Tower, words: Ints) -> Ints:
    return CARD_MASKS[legal_logits(tower(words), words[:, features.LEGAL_WORD]).argmax(axis=1)]


def next_cards(deals: Deals, cast: Cast, trained: Networks | None = None) -> Ints:
    """The card that each deal's mover plays, or picks to pass."""
    trained, legal = trained or networks(), engine.legal(deals)
    cards = legal & -legal
    matters = (cards != legal) & ~engine.is_settled(deals)
    part = np.arange(len(cards)) % len(cast.habits)
    habit = np.where(matters, cast.habits[part, deals.turn, kind_of_choice(deals)], -1)
    is_strong, is_adapted = habit == STRONG, habit == ADAPTED
    if is_adapted.any():
        some = np.flatnonzero(is_strong | is_adapted)
        lanes = habit_lanes(cast.habits[part[some]])
        words = rows(features.glance_at_habits(select(deals, some), lanes))
        cards[is_adapted] = _favourites(trained.adapted, words[is_adapted[some]])
        if is_strong.any():
            glance = words[is_strong[some], : features.GLANCE_WORDS]
            cards[is_strong] = _favourites(trained.quick, glance)
    elif len(some := np.flatnonzero(is_strong)):
        cards[some] = _favourites(trained.quick, rows(features.glance(select(deals, some))))
    if len(some := np.flatnonzero(habit == RANDOM)):
        cards[some] = CARD_MASKS[legal_logits(cast.whims[part[some]], legal[some]).argmax(axis=1)]
    if len(some := np.flatnonzero((habit > STRONG) & (habit < RANDOM))):
        offered = imitation.options(select(deals, some))
        scores = imitation.scores(offered, trained.readers)
        own = scores[np.arange(len(scores)), habit[some][offered.deal]]
        cards[some] = imitation.best_cards(offered, own)
    return cards


def begin(deals: Deals, cast: Cast, moves: list[int]) -> Playout:
    """Every move made in every deal: all the deals for the first move, then for the next."""
    made = np.repeat(np.array(moves, dtype=np.int64), len(deals.held))
    deals = Deals(*np.tile(deals, len(moves)))
    if deals.passing[0]:
        return Playout(engine.exchange(engine.pick(deals, made)), cast, [])
    return Playout(engine.play(deals, made), cast, [made])


def carry_on(playout: Playout, cards_left: int) -> Playout:
    """Play until only so many cards are held. The deals must all be at the same point."""
    deals, cards = playout.deals, list(playout.cards)
    for _ in range(int(deals.held[0]).bit_count() - cards_left):
        cards.append(next_cards(deals, playout.cast))
        deals = engine.play(deals, cards[-1])
    return Playout(deals, playout.cast, cards)


def forecast(deals: Deals) -> Floats:
    """Final points against the table, by deal and seat: exact if settled, or else estimated."""
    points: Floats = np.stack(engine.against_the_table(engine.points(deals)), axis=1)
    unsettled = np.flatnonzero(~engine.is_settled(deals))
    if len(unsettled):
        deals = select(deals, unsettled)
        so_far = engine.against_the_table([engine.points_taken(deals, seat) for seat in range(4)])
        to_come = networks().value(rows(features.open_table(deals)))[:, :4] * POINTS_A_UNIT
        by_seat = np.take_along_axis(to_come, (np.arange(4) - deals.turn[:, None]) % 4, axis=1)
        points[unsettled] = np.stack(so_far, axis=1) + by_seat
    return points
