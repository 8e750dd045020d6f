"""Cards, small enough to sit in a line of text."""

import re
from collections.abc import Iterable

import htpy as h

from hearts_widget.core import Card, Move

_LABEL = re.compile(r"((?:10|[2-9JQKA])[♣♦♥♠])")
_SUIT_CLASSES = {"C": "clubs", "D": "red diamonds", "H": "red"}


def suit_class(suit: str) -> str | None:
    """The CSS classes that colour a suit, in two colours or, at a table that has them, four."""
    return _SUIT_CLASSES.get(suit)


def chip(card: Card, *classes: str | bool | None) -> h.Element:
    """The classes "lit" and "dim" mark a card as chosen, or as out of play."""
    return h.span(class_=["chip", suit_class(card.suit), *classes], data_card=card)[card.label]


def chips(cards: Move | Iterable[Card], *classes: str | bool | None) -> h.Element:
    """A row of chips, for a move or any cards."""
    several = [cards] if isinstance(cards, Card) else cards
    return h.span(".chips")[[chip(card, *classes) for card in several]]


def prose(text: str) -> h.Node:
    """Text with each card's name in bold, and in its suit's colour."""
    return [
        h.b(class_=[suit_class(Card(part).suit)])[part] if index % 2 else part
        for index, part in enumerate(_LABEL.split(text))
    ]


def with_code(reason: str) -> h.Node:
    """As `prose`, with whatever is between backticks set as code."""
    parts = re.split(r"`([^`]+)`", reason)
    return [h.code[part] if index % 2 else prose(part) for index, part in enumerate(parts)]
