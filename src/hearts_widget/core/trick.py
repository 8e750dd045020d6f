"""One trick, finished or not."""

from collections.abc import Iterable
from dataclasses import dataclass

from hearts_widget.core.card import NO_CARDS, Card, Cards
from hearts_widget.core.rules import Rules
from hearts_widget.core.seat import SEATS, Seat


@dataclass(frozen=True, slots=True)
class Trick:
    """Up to four cards in the order played. Nobody leads while the pass goes on."""

    leader: Seat | None
    cards: Cards = NO_CARDS

    @property
    def suit(self) -> str | None:
        """The suit led, once a card has been."""
        return self.cards[0].suit if self.cards else None

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        """Each card with the seat that played it."""
        if self.leader is None:
            return ()
        return tuple(zip(SEATS[self.leader :] + SEATS, self.cards, strict=False))

    @property
    def winning(self) -> tuple[Seat, Card] | None:
        """The seat and card that are winning so far."""
        if self.leader is None or not self.cards:
            return None
        place, top = 0, self.cards[0]
        for later, card in enumerate(self.cards):
            if card.suit == top.suit and card.rank > top.rank:
                place, top = later, card
        return SEATS[(self.leader + place) % 4], top

    @property
    def winner(self) -> Seat | None:
        """Who won, or None until the fourth card."""
        winning = self.winning if len(self.cards) == 4 else None
        return winning[0] if winning else None

    def __str__(self) -> str:
        plays = ", ".join(f"{seat} {card.label}" for seat, card in self.plays)
        return f"{plays}; won by {self.winner}" if self.winner else plays or "no cards yet"


NO_TRICK = Trick(None)


def penalty_takers(tricks: Iterable[Trick], rules: Rules) -> set[Seat]:
    """The seats that have won a penalty card in these tricks."""
    with_points = (trick for trick in tricks if any(map(rules.is_penalty, trick.cards)))
    return {winner for trick in with_points if (winner := trick.winner)}
