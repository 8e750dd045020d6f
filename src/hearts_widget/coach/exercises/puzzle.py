"""An exercise that the program made: a position, and what is known of its answer."""

from typing import NamedTuple

from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.core import Match, Move, Seat, View, receiver
from hearts_widget.players import Classic
from hearts_widget.players.ideas import Idea


class Puzzle(NamedTuple):
    match: Match
    """The position. The question is for the seat whose turn it is."""
    best: Move
    idea: Idea | None
    mistake: Move | None = None
    """The mistake that was made here, if any. With none, `best` is the only right answer."""

    @staticmethod
    def of_mistake(
        position: Match, seat: Seat, played: Move, better: Move, idea: Idea | None
    ) -> "Puzzle":
        while position.turn is not seat:  # the seat passed before its turn
            position = position.after(Classic()(position.view(position.waiting[0])).move)
        return Puzzle(position, better, idea, played)

    @property
    def view(self) -> View:
        return self.match.view(self.match.waiting[0])

    @property
    def question(self) -> str:
        """A question that does not hint at the answer."""
        view = self.view
        if view.is_passing:
            return f"Which three cards do you pass to {receiver(view.seat, view.pass_direction)}?"
        if not view.trick.cards:
            return "The lead is yours. Which card?"
        return f"{view.trick.leader} led the {view.trick.cards[0].label}. What do you play?"

    def marker(self) -> Marker:
        """The puzzle's Marker. After a mistake, any move as good as the review's is right too."""
        if self.mistake is None:
            return Marker(self.view, self.best, idea=self.idea)
        return Marker(self.view, idea=self.idea, reviewed=(self.best, self.mistake))
