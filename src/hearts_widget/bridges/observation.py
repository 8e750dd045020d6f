"""A View as one vector of numbers, with seats counted clockwise from its own."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hearts_widget.bridges.actions import ACTIONS
from hearts_widget.core import DECK, SEATS, Card, Rules, View
from hearts_widget.core.notation import SUITS
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.core.rules import HAND_SIZE

SIZE = 13 * len(DECK) + 34


def encode(view: View, picked: Sequence[Card] = ()) -> NDArray[np.float32]:
    """Encode a View as docs/reference/bridges.md lays out. `picked` is the pass so far."""
    seats = [SEATS[(view.seat + place) % 4] for place in range(4)]
    earlier = [play for trick in view.tricks for play in trick.plays]
    trick_numbers = np.zeros(len(DECK))
    for number, trick in enumerate(view.tricks, len(view.start.gone) // 4 + 1):
        trick_numbers += multi_hot(trick.cards) * number / HAND_SIZE
    parts: list[ArrayLike] = [
        multi_hot(card for card in view.hand if card not in picked),
        multi_hot((*view.passed, *picked)),
        multi_hot(view.received),
        multi_hot(view.unseen),
        *(multi_hot(card for by, card in view.trick.plays if by is seat) for seat in seats),
        *(multi_hot(card for by, card in earlier if by is seat) for seat in seats),
        trick_numbers,
        [suit in view.voids[seat] for seat in seats for suit in SUITS],
        [seat is view.trick.leader for seat in seats],
        [direction == view.pass_direction for direction in DIRECTIONS],
        [view.is_passing, view.hearts_broken],
        [view.points[seat] / points_scale(view.rules) for seat in seats],
        np.clip([view.scores[seat] / view.rules.target for seat in seats], -1, 1),
    ]
    return np.concatenate(parts, dtype=np.float32)


def points_scale(rules: Rules) -> int:
    """The most points that a seat's cards can be worth, either way: 26 in the standard game."""
    return max(rules.moon_points, -rules.points_of(rules.bonus_cards))


def multi_hot(cards: Iterable[Card]) -> NDArray[np.int8]:
    """Return 52 numbers, with a 1 at each card's action."""
    marked = np.zeros(len(DECK), np.int8)
    marked[[ACTIONS[card] for card in cards]] = 1
    return marked
