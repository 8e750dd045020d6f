"""Plays imagined deals forward. Each imagined seat chooses from its own cards alone."""

from typing import NamedTuple

import numpy as np

from hearts_widget.core import Rules
from hearts_widget.players.expert import engine, features, general, imitation
from hearts_widget.players.expert.bits import LANE, Ints
from hearts_widget.players.expert.encoding import card_values
from hearts_widget.players.expert.engine import Deals, Values
from hearts_widget.players.expert.habits import ADAPTED, KINDS, LEAD, RANDOM, STRONG, kind_of_choice
from hearts_widget.players.expert.network import (
    CARD_MASKS,
    POINTS_A_UNIT,
    Floats,
    Networks,
    ResidualNet,
    input_rows,
    legal_logits,
    networks,
)
from hearts_widget.players.expert.play_history import select_deals


class SeatHabits(NamedTuple):
    """The habits of the players in imagined deals. A larger batch cycles through the rows."""

    habits: Ints
    """By deal, seat and kind of choice."""
    random_order: Floats
    """By deal and card: the random habit's priorities, fixed so that every move has equal luck."""
    other_values: Values | None = None
    """The card values, unless they are standard. The general network then plays every seat."""


def all_strong(rules: Rules) -> SeatHabits:
    """Return the cast in which every seat plays this game as Strong does."""
    values = None if rules.has_standard_values else card_values(rules)
    return SeatHabits(np.full((1, 4, len(KINDS)), STRONG), np.empty((1, 0)), values)


class Playout(NamedTuple):
    deals: Deals
    cast: SeatHabits
    cards: list[Ints]
    """The masks of the cards played, in order."""
    seats: list[Ints]
    """Who played each of them."""


def habit_lanes(habits: Ints) -> Ints:
    """Pack each seat's habits after the pass into a word, for `features.adapted_inputs`."""
    by_seat = np.bitwise_or.reduce(1 << habits[..., LEAD:], axis=-1)
    return by_seat @ (1 << LANE * np.arange(4, dtype=np.int64))


def _best_cards(network: ResidualNet, words: Ints) -> Ints:
    return CARD_MASKS[legal_logits(network(words), words[:, features.LEGAL_WORD]).argmax(axis=1)]


def next_cards(deals: Deals, cast: SeatHabits, trained: Networks | None = None) -> Ints:
    """Return the card that each deal's mover plays, or picks to pass."""
    trained, legal = trained or networks(), engine.legal(deals)
    cards = legal & -legal
    matters = (cards != legal) & ~engine.is_settled(deals)
    if cast.other_values:
        if matters.any():
            logits = general.logits(
                select_deals(deals, matters), cast.other_values, trained.general
            )
            cards[matters] = CARD_MASKS[logits.argmax(axis=1)]
        return cards
    row = np.arange(len(cards)) % len(cast.habits)
    habit = np.where(matters, cast.habits[row, deals.turn, kind_of_choice(deals)], -1)
    is_strong, is_adapted = habit == STRONG, habit == ADAPTED
    if is_adapted.any():
        some = np.flatnonzero(is_strong | is_adapted)
        lanes = habit_lanes(cast.habits[row[some]])
        words = input_rows(features.adapted_inputs(select_deals(deals, some), lanes))
        cards[is_adapted] = _best_cards(trained.adapted, words[is_adapted[some]])
        if is_strong.any():
            quick_inputs = words[is_strong[some], : features.QUICK_WORDS]
            cards[is_strong] = _best_cards(trained.quick, quick_inputs)
    elif len(some := np.flatnonzero(is_strong)):
        words = input_rows(features.quick_inputs(select_deals(deals, some)))
        cards[some] = _best_cards(trained.quick, words)
    if len(some := np.flatnonzero(habit == RANDOM)):
        priorities = legal_logits(cast.random_order[row[some]], legal[some])
        cards[some] = CARD_MASKS[priorities.argmax(axis=1)]
    if len(some := np.flatnonzero((habit > STRONG) & (habit < RANDOM))):
        offered = imitation.legal_cards(select_deals(deals, some))
        scores = imitation.scores(offered, trained.readers)
        own = scores[np.arange(len(scores)), habit[some][offered.deal]]
        cards[some] = imitation.best_cards(offered, own)
    return cards


def start_playout(deals: Deals, cast: SeatHabits, moves: list[int]) -> Playout:
    """Make every move in every deal: all the deals for the first move, then for the next."""
    made = np.repeat(np.array(moves, dtype=np.int64), len(deals.held))
    deals = Deals(*np.tile(deals, len(moves)))
    if deals.passing[0]:
        return Playout(engine.exchange(engine.pick(deals, made)), cast, [], [])
    return Playout(engine.play(deals, made), cast, [made], [deals.turn])


def play_until(playout: Playout, cards_left: int) -> Playout:
    """Play on until only `cards_left` cards are held. The deals must all be at the same point."""
    deals, cards, seats = playout.deals, list(playout.cards), list(playout.seats)
    for _ in range(int(deals.held[0]).bit_count() - cards_left):
        cards.append(next_cards(deals, playout.cast))
        seats.append(deals.turn)
        deals = engine.play(deals, cards[-1])
    return Playout(deals, playout.cast, cards, seats)


def forecast(deals: Deals, values: Values = engine.STANDARD_VALUES) -> Floats:
    """Return the final points against the table by deal and seat, estimated if not yet settled.

    The value network knows only the standard values, so under any others the deals must be settled.
    """
    points: Floats = np.stack(engine.against_the_table(engine.points(deals, values)), axis=1)
    unsettled = np.flatnonzero(~engine.is_settled(deals))
    if len(unsettled):
        deals = select_deals(deals, unsettled)
        so_far = engine.against_the_table([engine.points_taken(deals, seat) for seat in range(4)])
        to_come = networks().value(input_rows(features.value_inputs(deals)))[:, :4] * POINTS_A_UNIT
        by_seat = np.take_along_axis(to_come, (np.arange(4) - deals.turn[:, None]) % 4, axis=1)
        points[unsettled] = np.stack(so_far, axis=1) + by_seat
    return points
