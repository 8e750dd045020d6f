"""Fills the blanks in the habits' words with a game's own cards."""

from collections.abc import Iterable

from hearts_widget.core import Card, Rules
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES, SUITS
from hearts_widget.players.gaps import point_scale
from hearts_widget.players.ideas.stakes import Stakes
from hearts_widget.players.ideas.words import number_word

MOON_WARNING_POINTS = 10
_QUEEN_WORDS = {
    "queen": "the queen",
    "Queen": "The queen",
    "she": "she",
    "her": "her",
    "them": "her",
    "owner": "her owner",
    "higher": "A♠ or K♠",
    "spare": "another spade",
    "either": "either",
}


def moon_warning_points(rules: Rules) -> int:
    return round(MOON_WARNING_POINTS * point_scale(rules))


def game_words(stakes: Stakes) -> dict[str, str]:
    """Each blank is named for its word in the standard game. One with no meaning is left out."""
    words = {"hearts": f"{stakes.small_noun}s", "aside": ""}
    words["ten"] = number_word(moon_warning_points(stakes.rules))
    if others := [SUIT_NAMES[suit][:-1] for suit in SUITS if suit not in stakes.big_suits]:
        words["outside"] = f"a {joined(others, 'or')}" if stakes.big else "a card"
    if not stakes.big:
        return words
    big, (suit, *more) = _one_of(stakes.big), stakes.big_suits
    words |= {"big": big, "queen": big, "Queen": big, "she": "it", "her": "it"}
    words["them"], words["owner"] = (
        ("them", "whoever holds one") if stakes.big[1:] else ("it", "its owner")
    )
    words |= {"higher": "a higher card", "spare": "a cheaper card", "either": "it"}
    words["aside"] = f", {joined(card.label for card in stakes.big)} aside"
    words["spade"] = "card of that suit" if more else SUIT_NAMES[suit][:-1]
    words["spades"] = "cards of that suit" if more else SUIT_NAMES[suit]
    groups = {"catchers": stakes.catchers, "dangers": stakes.dangers}
    words |= {blank: _one_of(cards) for blank, cards in groups.items() if cards}
    return words | _QUEEN_WORDS if stakes.is_queen else words


def _one_of(cards: Iterable[Card]) -> str:
    return joined((card.label for card in cards), "or")
