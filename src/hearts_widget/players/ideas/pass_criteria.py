"""Decides whether a pass fits each idea, by the hand that it leaves."""

from collections.abc import Callable, Sequence

from hearts_widget.core import TWO_OF_CLUBS, Card
from hearts_widget.core.notation import SUITS
from hearts_widget.players.ideas.situation import Situation

LEAST_HIGH_RANK = 7
LEAST_COURT_RANK = 11
GUARDS_FOR_A_BIG_CARD = 3


def kept_in(now: Situation, cards: Sequence[Card], suit: str) -> list[Card]:
    return [card for card in now.held_in(suit) if card not in cards]


def guards_kept(now: Situation, cards: Sequence[Card], card: Card) -> list[Card]:
    """The other cards of its suit that stay with `card`, less any that are big."""
    kept = kept_in(now, cards, card.suit)
    return [each for each in kept if each is not card and not now.is_big(each)]


def exposed_card(now: Situation, cards: Sequence[Card]) -> Card | None:
    """Return a big card, or one above it, that is kept with too few guards to outlast leads."""
    for big in now.view.rules.big_cards:
        kept = kept_in(now, cards, big.suit)
        if big in kept:
            if now.unseen_below(big) and len(guards_kept(now, cards, big)) < GUARDS_FOR_A_BIG_CARD:
                return big
        elif not now.big_cards_among(kept) and sum(c < big for c in kept) < min(2, len(kept)):
            return kept[-1]
    return None


def side_suits(now: Situation) -> list[str]:
    """The suits with no big card."""
    return [suit for suit in SUITS if not now.big_cards_in(suit)]


def shortened_suits(now: Situation, cards: Sequence[Card]) -> list[str]:
    """List the side suits that the pass empties, cuts to one card, or cuts by several to two."""
    passed = [card.suit for card in cards]
    return [
        suit
        for suit in side_suits(now)
        if suit in passed and len(kept_in(now, cards, suit)) <= min(2, passed.count(suit))
    ]


def _is_high(now: Situation, card: Card) -> bool:
    """Whether a card is worth passing. 2♣ is, as its holder gets no free throw on trick 1."""
    if big := now.big_cards_in(card.suit):
        return card >= min(big)
    return card.rank >= LEAST_HIGH_RANK or card is TWO_OF_CLUBS


def _keeps_guards_and_bonuses(now: Situation, cards: Sequence[Card]) -> bool:
    return not exposed_card(now, cards) and not any(map(now.is_bonus, cards))


def _short_suit(now: Situation, cards: Sequence[Card]) -> bool:
    short = shortened_suits(now, cards)
    pointless = sum(card.suit not in short and not _is_high(now, card) for card in cards)
    is_emptied = any(not kept_in(now, cards, suit) for suit in short)
    return bool(short) and pointless <= is_emptied and _keeps_guards_and_bonuses(now, cards)


def _shed_a_danger(now: Situation, cards: Sequence[Card]) -> bool:
    high = [card for card in cards if _is_high(now, card)]
    courts = [card for card in high if card.rank >= LEAST_COURT_RANK]
    is_enough = (
        any(now.big_card_under(c) or (now.is_big(c) and now.unseen_below(c)) for c in cards)
        or any(now.big_cards_in(card.suit) for card in courts)
        or (bool(courts) and len(high) == len(cards))
    )
    return is_enough and _keeps_guards_and_bonuses(now, cards)


def _keep_a_guard(now: Situation, cards: Sequence[Card]) -> bool:
    kept = [card for card in now.view.hand if card not in cards]
    high = [card for card in kept if card.rank >= LEAST_COURT_RANK]
    is_guarded = any(now.can_guard(guard, card) for card in high for guard in kept)
    return is_guarded and not exposed_card(now, cards)


def _shoot_the_moon(now: Situation, cards: Sequence[Card]) -> bool:
    return not any(card.rank >= (13 if now.penalty_of(card) else 14) for card in cards)


PASS_CRITERIA: dict[str, Callable[[Situation, Sequence[Card]], bool]] = {
    "short suit": _short_suit,
    "shed a danger": _shed_a_danger,
    "keep a guard": _keep_a_guard,
    "shoot the moon": _shoot_the_moon,
}
