"""The pass: its directions, and the three cards that make one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NoReturn

from hearts_widget.core.card import Card, Cards, CardsLike, parse_cards, repeated, sort_cards
from hearts_widget.core.checks import IllegalMoveError, brief, one_of
from hearts_widget.core.seat import SEATS, Seat

Direction = Literal["left", "right", "across", "hold"]

PASS_SIZE = 3
MAX_CYCLE = 8
DIRECTIONS: tuple[Direction, ...] = ("left", "right", "across", "hold")
_SEATS_ALONG = {"left": 1, "right": 3, "across": 2, "hold": 0}


class Pass(Cards):
    """A pass in a match's record. It knows its seat, since seats may pass in any order."""

    seat: Seat

    def __new__(cls, cards: Iterable[Card], seat: Seat) -> Pass:
        self = super().__new__(cls, cards)
        vars(self)["seat"] = seat
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A pass cannot be changed.")

    def __reduce__(self) -> tuple[type[Pass], tuple[tuple[Card, ...], Seat]]:
        return Pass, (tuple(self), self.seat)


def parse_pass(value: CardsLike) -> Cards:
    """Parse a pass, which is exactly three different cards, and sort it."""
    cards = parse_cards(value)
    if len(cards) != PASS_SIZE:
        raise IllegalMoveError(f"A pass is three cards, not {len(cards)}.")
    if twice := repeated(cards):
        raise IllegalMoveError(f"A pass is three different cards, but {twice.label} is repeated.")
    return sort_cards(cards)


def parse_cycle(value: object, name: str) -> tuple[Direction, ...]:
    """Parse pass directions from a list, or from text with any spaces or punctuation."""
    words = re.findall(r"[^\W_]+", value) if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or not 1 <= len(words) <= MAX_CYCLE:
        raise ValueError(
            f'{name} must be 1 to {MAX_CYCLE} directions in order, such as ("left", "right"), '
            f"not {brief(value)}."
        )
    return tuple(one_of(word, f"Each direction of {name}", DIRECTIONS) for word in words)


def receiver(seat: Seat, direction: Direction) -> Seat:
    """Who gets this seat's pass."""
    return SEATS[(seat + _SEATS_ALONG[direction]) % 4]


def giver(seat: Seat, direction: Direction) -> Seat:
    """Whose pass this seat gets."""
    return SEATS[(seat - _SEATS_ALONG[direction]) % 4]
