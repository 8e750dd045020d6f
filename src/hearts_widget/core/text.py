"""Hands, scores and counts as plain text."""

from collections.abc import Iterable

from hearts_widget.core.card import SUIT_SYMBOLS, Card, Cards
from hearts_widget.core.seat import SEATS


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def clip(text: str, length: int, *, keep_end: bool = False) -> str:
    """Shorten text to `length` characters, marking the cut with an ellipsis."""
    if len(text) > length:
        text = "…" + text[1 - length :] if keep_end else text[: length - 1] + "…"
    # A lone surrogate has no UTF-8 form, and would stop the whole message from being sent.
    return text.encode(errors="replace").decode()


def in_display_order(cards: Iterable[Card]) -> list[str]:
    """Sort cards as a hand is shown, with black and red suits alternating."""
    return list(map(str, sorted(cards, key=lambda card: ("CDSH".index(card.suit), card.rank))))


def describe_hand(hand: Cards) -> str:
    """Write a hand by suit, highest first: "♠AQ4 ♥K10 ♣932". It parses as the same cards."""
    holdings = (
        symbol + "".join(card.label[:-1] for card in reversed(hand) if card.suit == suit)
        for suit, symbol in reversed(SUIT_SYMBOLS.items())
    )
    return " ".join(holding for holding in holdings if len(holding) > 1) or "no cards"


def describe_hands(hands: Iterable[Cards]) -> list[str]:
    return [f"{seat:<5} {describe_hand(hand)}" for seat, hand in zip(SEATS, hands, strict=True)]


def describe_taken(taken: Iterable[Cards]) -> str:
    pairs = zip(SEATS, taken, strict=True)
    return ", ".join(f"{seat} {describe_hand(cards)}" for seat, cards in pairs if cards)


def describe_totals(totals: Iterable[int]) -> str:
    return ", ".join(f"{seat} {total}" for seat, total in zip(SEATS, totals, strict=True))
