"""Decides whether a pass fits each idea, by the hand that it leaves."""

from collections.abc import Callable, Sequence

from hearts_widget.core import QUEEN_OF_SPADES, TWO_OF_CLUBS, Card
from hearts_widget.players.ideas.situation import Situation

LEAST_HIGH_RANK = 7
LEAST_COURT_RANK = 11


def kept_in(now: Situation, cards: Sequence[Card], suit: str) -> list[Card]:
    return [card for card in now.held_in(suit) if card not in cards]


def exposed_spade(now: Situation, cards: Sequence[Card]) -> Card | None:
    """Return a high spade that the pass keeps with too few guards to outlast spade leads."""
    spades = kept_in(now, cards, "S")
    if QUEEN_OF_SPADES in spades:
        return QUEEN_OF_SPADES if len(spades) <= 3 else None
    guards = [card for card in spades if card < QUEEN_OF_SPADES]
    return spades[-1] if len(guards) < min(2, len(spades)) else None


def shortened_suits(now: Situation, cards: Sequence[Card]) -> list[str]:
    """List the side suits that the pass empties, cuts to one card, or cuts by several to two."""
    passed = [card.suit for card in cards]
    return [
        suit
        for suit in "CDH"
        if suit in passed and len(kept_in(now, cards, suit)) <= min(2, passed.count(suit))
    ]


def _is_high(card: Card) -> bool:
    """Whether a card is worth passing. 2♣ is, as its holder gets no free throw on trick 1."""
    if card.suit == "S":
        return card >= QUEEN_OF_SPADES
    return card.rank >= LEAST_HIGH_RANK or card is TWO_OF_CLUBS


def _keeps_guards_and_jack(now: Situation, cards: Sequence[Card]) -> bool:
    return not exposed_spade(now, cards) and not any(map(now.is_scoring_jack, cards))


def _short_suit(now: Situation, cards: Sequence[Card]) -> bool:
    short = shortened_suits(now, cards)
    pointless = sum(card.suit not in short and not _is_high(card) for card in cards)
    is_emptied = any(not kept_in(now, cards, suit) for suit in short)
    return bool(short) and pointless <= is_emptied and _keeps_guards_and_jack(now, cards)


def _shed_a_danger(now: Situation, cards: Sequence[Card]) -> bool:
    high = list(filter(_is_high, cards))
    has_a_big_spade = any(card.suit == "S" for card in high)
    has_a_court_card = any(card.rank >= LEAST_COURT_RANK for card in high)
    is_enough = has_a_big_spade or (has_a_court_card and len(high) == len(cards))
    return is_enough and _keeps_guards_and_jack(now, cards)


def _keep_a_guard(now: Situation, cards: Sequence[Card]) -> bool:
    kept = [card for card in now.view.hand if card not in cards]
    high = [card for card in kept if card.rank >= LEAST_COURT_RANK]
    is_guarded = any(now.can_guard(guard, card) for card in high for guard in kept)
    return is_guarded and not exposed_spade(now, cards)


def _shoot_the_moon(now: Situation, cards: Sequence[Card]) -> bool:
    return not any(card.rank == 14 or card == "KH" for card in cards)


PASS_CRITERIA: dict[str, Callable[[Situation, Sequence[Card]], bool]] = {
    "short suit": _short_suit,
    "shed a danger": _shed_a_danger,
    "keep a guard": _keep_a_guard,
    "shoot the moon": _shoot_the_moon,
}
