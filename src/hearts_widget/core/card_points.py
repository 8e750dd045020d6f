"""Card values that differ from the standard ones, read as people write them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from hearts_widget.core.card import DECK, QUEEN_OF_SPADES, Card, Cards, parse_cards
from hearts_widget.core.checks import brief, whole_number
from hearts_widget.core.notation import read_suits

MOST_POINTS = 100
LONGEST_TEXT = 2_000
STANDARD_POINTS = {card: int(card.suit == "H") for card in DECK} | {QUEEN_OF_SPADES: 13}

_NUMBER = r"([-+−–]?)\s*(\d+)(?:\.0*)?"
_ENTRY = re.compile(rf"[\s,;]*([^:=]+?)(?:\s*[:=]\s*|\s+){_NUMBER}(?=[\s,;]|$)")
_EXAMPLE = 'such as {"KS": 10, "hearts": 2} or "K♠ 10, hearts 2"'


class CardPoints(Mapping[Card, int]):
    """A mapping that never changes, and so can be hashed. Its cards are lowest first."""

    def __init__(self, points: Mapping[Card, int]) -> None:
        self._points = dict(sorted(points.items()))

    def __getitem__(self, card: str) -> int:
        return self._points[Card(card)]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __hash__(self) -> int:
        return hash(tuple(self._points.items()))

    def __repr__(self) -> str:
        return repr(self._points)


def parse_card_points(value: object, name: str) -> CardPoints | None:
    """Read a mapping or text. A card's own value comes before its suit's, whatever their order."""
    if value is None or isinstance(value, CardPoints):
        return value
    if not isinstance(value, str | Mapping):
        raise ValueError(f"{name} must give cards their points, {_EXAMPLE}, not {brief(value)}.")
    of_suits: dict[Card, int] = {}
    of_cards: dict[Card, int] = {}
    for key, given in _entries(value, name) if isinstance(value, str) else value.items():
        cards, is_suit = _cards_named(key, name)
        points = parse_points(given, f"In {name}, the value of {brief(key)}")
        for card in cards:
            if (earlier := (of_suits if is_suit else of_cards).setdefault(card, points)) != points:
                raise ValueError(f"{name} gives {card.label} two values, {earlier} and {points}.")
    return CardPoints(of_suits | of_cards)


def _entries(text: str, name: str) -> Iterator[tuple[str, str]]:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"{name} is over the limit of {LONGEST_TEXT:,} characters.")
    rest = " ".join(re.sub(r"[{}\"'\u2018\u2019“”]", " ", text).split())
    while rest.strip(" ,;."):
        if not (entry := _ENTRY.match(rest)):
            raise ValueError(
                f"In {name}, {brief(rest.strip(' ,;'))} is not a card and then a whole number, "
                'such as "K♠ 10".'
            )
        yield entry[1], entry[2] + entry[3]
        rest = rest[entry.end() :]


def _cards_named(key: Any, name: str) -> tuple[Cards, bool]:
    """The cards that a key stands for, and whether it named whole suits."""
    with suppress(ValueError):
        if suits := read_suits(key):
            return Cards(card for card in DECK if card.suit in suits), True
    try:
        if cards := parse_cards(key):
            return cards, False
    except ValueError as error:
        raise ValueError(f"In {name}: {error}") from None
    raise ValueError(f"In {name}, {brief(key)} is not a card or a suit.")


def parse_points(value: object, name: str, least: int = -MOST_POINTS) -> int:
    if isinstance(value, str) and (number := re.fullmatch(_NUMBER, value.strip())):
        value = int(number[2][:20]) * (1 if number[1] in ("", "+") else -1)
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return whole_number(value, name, least, MOST_POINTS)
