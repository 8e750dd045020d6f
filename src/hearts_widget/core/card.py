"""Cards, and groups of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, NoReturn, TypeAlias

from hearts_widget.core.checks import brief, joined
from hearts_widget.core.notation import MAX_TEXT, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, read_codes

CardsLike: TypeAlias = str | Iterable["CardsLike"]

SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_MAX_NESTING = 4


class Card(str):
    """A two-letter string such as "QS" or "TH" that orders by rank, then suit (♣ ♦ ♥ ♠).

    `Card(text)` takes any usual spelling: "qs", "Q♠", "♠Q", "10h", "queen of spades".
    """

    __slots__ = ("_order", "bit", "rank", "suit", "suit_bits")

    rank: int
    """From 2 to 14: the ace is high."""
    suit: str
    """One of "C", "D", "H" and "S"."""
    bit: int
    """The card's bit in a mask (a set of cards as an int). Higher cards have higher bits."""
    suit_bits: int
    """The mask of the card's whole suit."""
    _order: int

    def __new__(cls, text: CardsLike) -> Card:
        cards = parse_cards(text)
        if len(cards) != 1:
            raise ValueError(f"Expected one card, but {brief(text)} has {len(cards)}.")
        return cards[0]

    @property
    def label(self) -> str:
        """The card as printed on its corner: "Q♠", "10♥"."""
        return self[0].replace("T", "10") + SUIT_SYMBOLS[self.suit]

    @property
    def name(self) -> str:
        """The card as spoken: "queen of spades"."""
        return f"{RANK_NAMES[self.rank - 2]} of {SUIT_NAMES[self.suit]}"

    def __lt__(self, other: str) -> bool:
        return self._order < _order_of(other)

    def __le__(self, other: str) -> bool:
        return self._order <= _order_of(other)

    def __gt__(self, other: str) -> bool:
        return self._order > _order_of(other)

    def __ge__(self, other: str) -> bool:
        return self._order >= _order_of(other)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Card cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A Card cannot be changed.")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


class Cards(tuple[Card, ...]):
    """A tuple of cards that can be searched with any spelling: `"q♠" in cards`."""

    __slots__ = ()

    def __contains__(self, card: object) -> bool:
        return tuple.__contains__(self, card if type(card) is Card else _as_card(card))

    def index(self, card: object, *bounds: Any) -> int:
        return tuple.index(self, _as_card(card), *bounds)

    def count(self, card: object) -> int:
        return tuple.count(self, _as_card(card))

    def __str__(self) -> str:
        return " ".join(self)


def _order_of(card: str) -> int:
    if type(card) is Card:
        return card._order
    if not isinstance(card, str):
        raise TypeError(f"A card cannot be compared with {brief(card)}; its .rank is a number.")
    return Card(card)._order


def _as_card(card: object) -> object:
    return Card(card) if type(card) is not Card and isinstance(card, str) else card


def _make_card(order: int) -> Card:
    rank, suit = divmod(order, 4)
    card = str.__new__(Card, RANKS[rank] + SUITS[suit])
    facts = {"_order": order, "rank": rank + 2, "suit": SUITS[suit], "bit": 1 << order}
    facts["suit_bits"] = sum(1 << each for each in range(suit, 52, 4))
    for name, value in facts.items():
        object.__setattr__(card, name, value)
    return card


DECK = Cards(_make_card(order) for order in range(52))
NO_CARDS = Cards()
_BY_CODE = {str(card): card for card in DECK}
_BY_ORDER = attrgetter("_order")

TWO_OF_CLUBS = _BY_CODE["2C"]
JACK_OF_DIAMONDS = _BY_CODE["JD"]
QUEEN_OF_SPADES = _BY_CODE["QS"]


def parse_cards(value: CardsLike) -> Cards:
    """The cards in some text, or in lists of text, in the order given."""
    return Cards(_read(value, _MAX_NESTING))


def _read(value: object, nesting: int) -> list[Card]:
    if isinstance(value, str):
        codes = value.split() if len(value) <= MAX_TEXT else [value]
        if not all(code in _BY_CODE for code in codes):  # plain codes need no parsing
            codes = read_codes(value)
        return [_BY_CODE[code] for code in codes]
    if nesting and isinstance(value, Iterable) and not isinstance(value, bytes | Mapping):
        return [card for part in value for card in _read(part, nesting - 1)]
    raise ValueError(f'{brief(value)} is not a card. Give cards as text, such as "QS".')


def sort_cards(cards: Iterable[Card]) -> Cards:
    """Sort cards, lowest first."""
    return Cards(sorted(cards, key=_BY_ORDER))


def repeated(cards: Iterable[Card]) -> Card | None:
    """The first card to appear twice, if any does."""
    seen = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None


def labels(cards: Iterable[Card]) -> str:
    """List cards for a sentence: "Q♠, K♠ and 10♥"."""
    return joined(card.label for card in cards)
