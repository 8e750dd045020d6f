"""Picking cards from the batched engine's masks, in the order of `Card`: by rank, then suit."""

import numpy as np

from hearts_widget.players.expert.bits import LANE, SUIT, TWOS, Ints
from hearts_widget.players.expert.imitation import RANKS, SUITS
from hearts_widget.players.expert.network import CARD_MASKS, Floats, unpack

CLUBS, DIAMONDS, SPADES = (SUIT << LANE * suit for suit in (0, 1, 3))
_TOP_BIT = np.array([1 << lane.bit_length() >> 1 for lane in range(SUIT + 1)], dtype=np.int64)
_BY_ORDER = np.lexsort((SUITS, RANKS))


def _ranks(cards: Ints) -> Ints:
    return (cards | cards >> LANE | cards >> 2 * LANE | cards >> 3 * LANE) & SUIT


def lowest(cards: Ints) -> Ints:
    ranks = _ranks(cards)
    cards = cards & (ranks & -ranks) * TWOS
    return cards & -cards


def highest(cards: Ints) -> Ints:
    cards = cards & _TOP_BIT.take(_ranks(cards)) * TWOS
    return cards & ~(cards >> LANE | cards >> 2 * LANE | cards >> 3 * LANE)


def first_of(*choices: Ints) -> Ints:
    """In each deal, the first of these masks that is not empty."""
    found = choices[0]
    for other in choices[1:]:
        found = found | other * (found == 0)
    return found


def lower_in_suit(cards: Ints) -> Ints:
    """By deal and card of the deck: how many of `cards` are below it in its suit."""
    held = unpack(cards).reshape(-1, 4, 13).astype(np.float32)
    return (held.reshape(-1, 13) @ np.triu(np.ones((13, 13), np.float32), 1)).reshape(-1, 52)


def best(cards: Ints, scores: Floats) -> Ints:
    """The card with the highest score, or the lowest of several."""
    offered = np.where(unpack(cards), scores, -np.inf)[:, _BY_ORDER]
    return CARD_MASKS[_BY_ORDER[offered.argmax(axis=1)]] & cards
