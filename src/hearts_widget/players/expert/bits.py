"""Sets of cards as 64-bit masks: one 16-bit lane a suit (♣ ♦ ♥ ♠), the two in its lowest bit.

Only operators are used, so the same code runs on Python ints, NumPy arrays and PyTorch tensors.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

# An int, or an int64 array or tensor with one entry a deal.
Ints: TypeAlias = Any

LANE = 16
SUIT = 0x1FFF
TWOS = 0x0001_0001_0001_0001
DECK = SUIT * TWOS
HEARTS = SUIT << 2 * LANE
TWO_OF_CLUBS = 1
JACK_AT = LANE + 9
QUEEN_AT = 3 * LANE + 10
JACK = 1 << JACK_AT
QUEEN = 1 << QUEEN_AT
PENALTIES = HEARTS | QUEEN
# Where each of the 52 cards sits, in the order of the networks' inputs and outputs.
POSITIONS = tuple(LANE * suit + rank for suit in range(4) for rank in range(13))


def choose(condition: Ints, if_true: Ints, if_false: Ints) -> Ints:
    return if_false ^ ((if_true ^ if_false) * condition)


def lengths(cards: Ints) -> Ints:
    """Count the cards of each suit. Each count is a number in that suit's lane."""
    pairs = cards - ((cards >> 1) & (0x0555 * TWOS))
    nibbles = (pairs & (0x3333 * TWOS)) + ((pairs >> 2) & (0x0333 * TWOS))
    octets = (nibbles + (nibbles >> 4)) & (0x0F0F * TWOS)
    return (octets + (octets >> 8)) & (0xF * TWOS)


def count(cards: Ints) -> Ints:
    by_suit = lengths(cards)
    halves = by_suit + (by_suit >> 2 * LANE)
    return (halves + (halves >> LANE)) & 0x3F


def suit_flags(cards: Ints) -> Ints:
    """Set the lowest bit of each suit that has a card in `cards`."""
    return ((cards + DECK) >> 13) & TWOS


def whole_suits(cards: Ints) -> Ints:
    return suit_flags(cards) * SUIT


def up_to_highest(cards: Ints) -> Ints:
    """Return every card at or below the highest of `cards` in its suit."""
    for shift in (1, 2, 4, 8):
        cards = cards | ((cards >> shift) & ((SUIT >> shift) * TWOS))
    return cards


def below_lowest(cards: Ints) -> Ints:
    """Return every card below all of `cards` in its suit. An empty suit gives the whole suit."""
    return ((cards | (TWOS << 13)) - TWOS) & ~cards & DECK


def above(card: Ints) -> Ints:
    """Return the cards of the same suit that outrank this card."""
    return whole_suits(card) & ~(card | (card - 1))


def unary_lengths(cards: Ints) -> Ints:
    """Write each suit's length in unary: three cards set the lane's three lowest bits."""
    by_suit = lengths(cards)
    marks = 0
    for at in range(0, 4 * LANE, LANE):
        marks = marks | (((1 << ((by_suit >> at) & 0xF)) - 1) << at)
    return marks


def close_gaps(sets: Iterable[Ints], live: Ints) -> list[Ints]:
    """Re-rank each set among the `live` cards: a suit's lowest live card becomes its two."""
    packed = [cards & live for cards in sets]
    gaps = ((~live & DECK) << 1) & DECK
    # Each round moves the cards whose number of gaps below has that binary digit set.
    for distance in (1, 2, 4, 8):
        odd = gaps
        for shift in (1, 2, 4, 8):
            odd = odd ^ ((odd & ((SUIT >> shift) * TWOS)) << shift)
        moving = odd & live
        live = (live ^ moving) | (moving >> distance)
        packed = [(cards & ~moving) | ((cards & moving) >> distance) for cards in packed]
        gaps = gaps & ~odd
    return packed
