"""Describes a pass by the hand that it leaves, before the three new cards arrive."""

from collections.abc import Sequence

from hearts_widget.core import Card, labels
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.players.ideas.card_names import named
from hearts_widget.players.ideas.pass_criteria import (
    GUARDS_FOR_A_BIG_CARD,
    LEAST_HIGH_RANK,
    exposed_card,
    guards_kept,
    kept_in,
    shortened_suits,
    side_suits,
)
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.words import capitalised, count_in_words, suit_noun

LEAST_RANK_FOR_A_MOON = 12


def _describe_suit(now: Situation, cards: Sequence[Card], suit: str, *, by_length: bool) -> str:
    left = kept_in(now, cards, suit)
    if len(left) == 1:
        return f"only the {left[0].label} in {SUIT_NAMES[suit]}"
    if by_length or not left or left[-1] is now.held_in(suit)[-1]:
        return count_in_words(len(left), suit_noun(suit))
    return f"no {suit_noun(suit)} above the {left[-1].label}"


def describe_hand_left(now: Situation, cards: Sequence[Card], idea: str | None) -> str:
    opening = f"Passing {labels(cards)} leaves you"
    if idea == "shoot the moon":
        kept = [card for card in now.view.hand if card not in cards]
        high = sum(card.rank >= LEAST_RANK_FOR_A_MOON for card in kept)
        longest = max("CDSH", key=lambda suit: len(kept_in(now, cards, suit)))
        length = count_in_words(len(kept_in(now, cards, longest)), suit_noun(longest))
        return f"{opening} {length}, and {count_in_words(high, 'card')} above a jack."
    short = shortened_suits(now, cards) if idea == "short suit" else []
    suits = sorted({card.suit for card in cards}, key=lambda s: (s not in short, "SHDC".index(s)))
    holdings = joined([_describe_suit(now, cards, suit, by_length=suit in short) for suit in suits])
    if idea == "short suit":
        big = _big_cards_kept(now, cards)
        discard = f"the {named(big[0], now.view.rules).noun}" if big else "bad cards"
        return f"{opening} {holdings}. Once out of a suit, you can throw {discard} on it."
    danger = f" {_danger_passed(now, cards)}" if idea == "shed a danger" else ""
    return f"{opening} {holdings}.{danger}"


def _big_cards_kept(now: Situation, cards: Sequence[Card]) -> list[Card]:
    return [big for big in now.big_cards_among(now.view.hand) if big not in cards]


def _danger_passed(now: Situation, cards: Sequence[Card]) -> str:
    rules = now.view.rules
    if big := next(filter(now.unseen_below, now.big_cards_among(cards)), None):
        leads = f"{capitalised(suit_noun(big.suit))} leads"
        return f"{leads} could force you to win your own {named(big, rules).noun}."
    if big := next(filter(None, map(now.big_card_under, cards)), None):
        name = named(big, rules)
        return f"A {suit_noun(big.suit)} above the {name.noun} can win {name.it}."
    costliest = max(cards, key=rules.points)
    if now.is_dearer_than_most(costliest) and costliest.rank >= LEAST_HIGH_RANK:
        points = named(costliest, rules).points
        return f"High cards win tricks, and the {costliest.label} itself costs {points}."
    return "High cards win tricks, and the points in them."


def _guards_in_words(now: Situation, cards: Sequence[Card], card: Card) -> str:
    guards = len(guards_kept(now, cards, card))
    kind = "other" if guards == len(kept_in(now, cards, card.suit)) - 1 else "safe"
    return count_in_words(guards, f"{kind} {suit_noun(card.suit)}")


def why_big_card_stays(now: Situation, cards: Sequence[Card]) -> str | None:
    """Say why the pass may keep a big card, which a beginner would be sure to pass."""
    big = next(iter(_big_cards_kept(now, cards)), None)
    if not big or len(guards_kept(now, cards, big)) < GUARDS_FOR_A_BIG_CARD:
        return None
    name, guards = named(big, now.view.rules), _guards_in_words(now, cards, big)
    return f"The {name.noun} can stay, with {guards} to guard {name.it}."


def why_card_is_unsafe(now: Situation, cards: Sequence[Card], other: Sequence[Card]) -> str | None:
    """Say which high card the `other` pass leaves unguarded, if this pass leaves none."""
    if exposed_card(now, cards) or not (card := exposed_card(now, other)):
        return None
    only = "only " * bool(guards_kept(now, other, card))
    beside = only + _guards_in_words(now, other, card)
    return f"Passing {labels(other)} would leave your {card.label} with {beside} to guard it."


def why_pass_is_worse(now: Situation, cards: Sequence[Card], other: Sequence[Card]) -> str | None:
    """Say what the `other` pass leaves behind: a suit not emptied, or a higher card."""
    opening = f"Passing {labels(other)} would leave you"
    for suit in side_suits(now):
        if not kept_in(now, cards, suit) and (left := kept_in(now, other, suit)):
            return f"{opening} {count_in_words(len(left), suit_noun(suit))} to get rid of."
    kept = max(card for card in cards if card not in other)
    if kept.rank > max(LEAST_HIGH_RANK, *(card.rank for card in other if card not in cards)):
        return f"{opening} holding the {kept.label}."
    return None
