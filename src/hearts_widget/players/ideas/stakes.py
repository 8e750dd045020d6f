"""The groups of cards that rules of thumb ask about in one game, and the words for them."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from statistics import median

from hearts_widget.core import DECK, JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Rules, labels
from hearts_widget.core.checks import joined
from hearts_widget.core.masks import mask_of
from hearts_widget.core.notation import SUITS

HIGH_RANK = 11
MOST_CARDS_NAMED = 4
DEAR_SHARE = 1 / 15


class Stakes:
    """In the standard game the big card is Q♠, its catchers are A♠ and K♠, and hearts are small."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.big, self.bonus = tuple(rules.big_cards), tuple(rules.bonus_cards)
        self.big_mask = mask_of(self.big)
        self.big_suits = {card.suit for card in self.big}
        self.small = frozenset(rules.penalty_cards).difference(self.big)
        """The penalty cards that are not big."""
        self.typical_points = median(map(rules.points, rules.penalty_cards))
        self.least_worth_throwing = ceil(self.typical_points / 2)
        high = [card for card in reversed(DECK) if card.rank >= HIGH_RANK]
        self.catchers = tuple(
            card for card in high if card not in self.big + self.bonus and self.big_under(card)
        )
        """The other high cards that beat a big card, highest first."""
        self.dangers = tuple(card for card in high[::-1] if card in self.big + self.catchers)
        """The high cards that are big or catchers, lowest first."""
        least = DEAR_SHARE * rules.moon_points
        self.dear = tuple(c for c in high if c in self.small and rules.points(c) >= least)
        """The high small cards that are each a good share of the deal's points, highest first."""
        self.costly_suits = {s for s in SUITS if sum(card.suit == s for card in self.small) > 6}
        """The suits in which most cards cost points."""
        by_cost = sorted(DECK, key=lambda card: max(rules.points(card), 0))
        self.cost = {card: place for place, card in enumerate(by_cost)}.__getitem__
        """A key that orders cards by their penalty, and then by rank."""

        self.is_queen = self.big == (QUEEN_OF_SPADES,) and len(self.catchers) == 2
        """Whether the usual words about the queen and the high spades are true."""
        self.is_jack = self.bonus == (JACK_OF_DIAMONDS,)
        hearts = {card for card in DECK if card.suit == "H"}
        self.small_noun = "heart" if self.small == hearts else "penalty card"
        self.any_big = any_of(self.big, "big card")
        self.any_bonus = any_of(self.bonus, "bonus card")

    def big_under(self, card: Card) -> list[Card]:
        """List the big cards that this card beats, costliest first."""
        return [big for big in self.big if big.suit == card.suit and big < card]


stakes_of = lru_cache(maxsize=32)(Stakes)


def any_of(cards: Sequence[Card], noun: str) -> str:
    """Name any one of some cards: "A♠ or K♠", or by their noun if they are many."""
    if not 0 < len(cards) <= MOST_CARDS_NAMED:
        return f"a {noun}"
    return joined((card.label for card in cards), "or")


def none_is(cards: Sequence[Card], noun: str, where: str) -> str:
    """Say that none of some cards is somewhere: "Neither A♠ nor K♠ is in the hand."."""
    if len(cards) == 1:
        return f"{cards[0].label} is not {where}."
    if len(cards) == 2:
        return f"Neither {cards[0].label} nor {cards[1].label} is {where}."
    subject = f"None of {labels(cards)}" if len(cards) <= MOST_CARDS_NAMED else f"No {noun}"
    return f"{subject} is {where}."


def her_or_it(card: Card) -> str:
    return "her" if card is QUEEN_OF_SPADES else "it"
