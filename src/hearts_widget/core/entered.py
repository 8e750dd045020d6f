"""The record of an entered match: which moves really happened, and which cards are guesses."""

from dataclasses import dataclass

from hearts_widget.core.card import DECK, Cards
from hearts_widget.core.passing import Direction, Pass, giver, receiver
from hearts_widget.core.seat import SEATS, PerSeat, Seat


@dataclass(frozen=True)
class EnteredDeal:
    passes: tuple[Pass, ...]
    """The passes in the order made, with those that were filled in."""
    plays: Cards
    guessed: Cards
    """The cards whose holder, where the record of this deal stops, is a guess."""
    guessed_passes: tuple[Seat, ...]

    @property
    def moves(self) -> tuple[Pass | str, ...]:
        return (*self.passes, *self.plays)

    def guessed_as_dealt(self, hands: PerSeat[Cards], direction: Direction) -> Cards:
        """The cards for which it is a guess who was dealt them. `hands` are as dealt."""
        sent = {made.seat: made for made in self.passes}
        unsure = set(self.guessed)
        for seat in self.guessed_passes:
            # Any of the cards that its receiver went on to hold may have come in this pass.
            to = receiver(seat, direction)
            unsure.update(sent[seat], set(hands[to]).difference(sent[to]))
        return Cards(card for card in DECK if card in unsure)

    def guess_about(self, seat: Seat, hands: PerSeat[Cards], direction: Direction) -> str | None:
        """Which part of what the seat knew is a guess: "hand", "pass" or None."""
        held = set(hands[seat])
        if len(self.passes) == len(SEATS):
            sent = {made.seat: made for made in self.passes}
            held = held.difference(sent[seat]).union(sent[giver(seat, direction)])
        if not held.isdisjoint(self.guessed):
            return "hand"
        return "pass" if {seat, giver(seat, direction)} & set(self.guessed_passes) else None


@dataclass(frozen=True)
class EnteredPlay:
    """A game from elsewhere. Any other move is a study, and any later deal is made up."""

    seat: Seat
    """The seat of whoever entered it."""
    deals: tuple[EnteredDeal, ...]
    resigned: Seat | None = None

    @property
    def moves(self) -> tuple[Pass | str, ...]:
        return tuple(move for deal in self.deals for move in deal.moves)
