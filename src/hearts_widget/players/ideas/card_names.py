"""What explanations call the cards that score, in the game being played."""

from typing import NamedTuple

from hearts_widget.core import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Rules
from hearts_widget.core.text import counted
from hearts_widget.players.ideas.stakes import stakes_of


class Named(NamedTuple):
    noun: str
    """To follow "the" or "your": "queen", or "K♠"."""
    points: str
    """What it costs or takes off: "13 points"."""
    it: str = "it"
    its: str = "its"
    itself: str = "itself"

    @property
    def again(self) -> str:
        """For a place where "it" could mean another card: "her", or "the K♠"."""
        return "her" if self.it == "her" else f"the {self.noun}"


def named(card: Card, rules: Rules) -> Named:
    """Q♠ is "the queen" only where she is a big card, and J♦ "the jack" only as a bonus card."""
    points = counted(abs(rules.points(card)), "point")
    alike = [each for each in (*rules.big_cards, *rules.bonus_cards) if each.rank == card.rank]
    if alike == [card] == [QUEEN_OF_SPADES] and rules.is_penalty(card):
        return Named("queen", points, "her", "her", "herself")
    is_the_jack = alike == [card] == [JACK_OF_DIAMONDS] and not rules.is_penalty(card)
    return Named("jack" if is_the_jack else card.label, points)


def counts_in_ones(rules: Rules) -> bool:
    """Whether each penalty card that is not big costs one point, and so may be called "a point"."""
    return all(rules.points(card) == 1 for card in stakes_of(rules).small)


def a_point(rules: Rules) -> str:
    """What the least penalty card is called."""
    return "a point" if counts_in_ones(rules) else "points"
