"""Cards, small enough to sit in a line of text."""

import re
from collections.abc import Iterable

import htpy as h

from hearts_widget.core import Card, Move

_LABEL = re.compile(r"((?:10|[2-9JQKA])[♣♦♥♠])")


def chip(card: Card, *classes: str | bool | None) -> h.Element:
    """The classes "lit" and "dim" mark a card as chosen, or as out of play."""
    return h.span(class_=["chip", card.suit in "DH" and "red", *classes], data_card=card)[
        card.label
    ]


def chips(cards: Move | Iterable[Card], *classes: str | bool | None) -> h.Element:
    """A row of chips, for a move or any cards."""
    several = [cards] if isinstance(cards, Card) else cards
    return h.span(".chips")[[chip(card, *classes) for card in several]]


def prose(text: str) -> h.Node:
    """Text with each card's name in bold, and in red for hearts and diamonds."""
    return [
        h.b(class_=[part[-1] in "♦♥" and "red"])[part] if index % 2 else part
        for index, part in enumerate(_LABEL.split(text))
    ]


def with_code(reason: str) -> h.Node:
    """As `prose`, with whatever is between backticks set as code."""
    parts = re.split(r"`([^`]+)`", reason)
    return [h.code[part] if index % 2 else prose(part) for index, part in enumerate(parts)]
