"""Describes a pass by the hand that it leaves, before the three new cards arrive."""

from collections.abc import Sequence

from hearts_widget.core import QUEEN_OF_SPADES, Card, labels
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.players.ideas.pass_criteria import (
    LEAST_HIGH_RANK,
    exposed_spade,
    kept_in,
    shortened_suits,
)
from hearts_widget.players.ideas.situation import Situation, outranks_the_queen
from hearts_widget.players.ideas.words import count_in_words, number_word, suit_noun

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
        discard = "the queen" if QUEEN_OF_SPADES in kept_in(now, cards, "S") else "bad cards"
        return f"{opening} {holdings}. Once out of a suit, you can throw {discard} on it."
    if idea != "shed a danger":
        return f"{opening} {holdings}."
    if QUEEN_OF_SPADES in cards:
        return f"{opening} {holdings}. Spade leads could force you to win your own queen."
    if any(map(outranks_the_queen, cards)) and now.queen_is_out:
        return f"{opening} {holdings}. A spade above the queen can win her."
    return f"{opening} {holdings}. High cards win tricks, and the points in them."


def why_queen_stays(now: Situation, cards: Sequence[Card]) -> str | None:
    """Say why the pass may keep the queen, which a beginner would be sure to pass."""
    spades = kept_in(now, cards, "S")
    if QUEEN_OF_SPADES not in spades or exposed_spade(now, cards):
        return None
    return f"The queen can stay, with {number_word(len(spades) - 1)} other spades to guard her."


def why_spade_is_unsafe(now: Situation, cards: Sequence[Card], other: Sequence[Card]) -> str | None:
    """Say which high spade the `other` pass leaves unguarded, if this pass leaves none."""
    if exposed_spade(now, cards) or not (spade := exposed_spade(now, other)):
        return None
    guards = len(kept_in(now, other, "S")) - 1
    beside = f"{'only ' * bool(guards)}{count_in_words(guards, 'other spade')}"
    return f"Passing {labels(other)} would leave your {spade.label} with {beside} to guard it."


def why_pass_is_worse(now: Situation, cards: Sequence[Card], other: Sequence[Card]) -> str | None:
    """Say what the `other` pass leaves behind: a suit not emptied, or a higher card."""
    opening = f"Passing {labels(other)} would leave you"
    for suit in "CDH":
        if not kept_in(now, cards, suit) and (left := kept_in(now, other, suit)):
            return f"{opening} {count_in_words(len(left), suit_noun(suit))} to get rid of."
    kept = max(card for card in cards if card not in other)
    if kept.rank > max(LEAST_HIGH_RANK, *(card.rank for card in other if card not in cards)):
        return f"{opening} holding the {kept.label}."
    return None
