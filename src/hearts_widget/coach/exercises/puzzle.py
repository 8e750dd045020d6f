"""An exercise that the program made: a position, and what is known of its answer."""

from typing import NamedTuple

from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.coach.review.grading import DEFAULT_JUDGE
from hearts_widget.core import Match, Move, Seat, View, receiver
from hearts_widget.players import Bot, Classic


class Puzzle(NamedTuple):
    match: Match
    """The position. The question is for the seat whose turn it is."""
    answer: Move | None = None
    """The only right move. With none, the judge marks each move as a review would."""
    trap: Move | None = None
    """The wrong move that shows the puzzle's idea. The answer is explained against it."""
    judge: str | Bot = DEFAULT_JUDGE

    @staticmethod
    def of_choice(position: Match, seat: Seat, judge: str | Bot = DEFAULT_JUDGE) -> "Puzzle":
        """The puzzle of a choice that a seat faced in a match."""
        while position.turn is not seat:  # the seat passed before its turn
            position = position.after(Classic()(position.view(position.waiting[0])).move)
        return Puzzle(position, judge=judge)

    @property
    def view(self) -> View:
        return self.match.view(self.match.waiting[0])

    @property
    def question(self) -> str:
        return question_about(self.view)

    def marker(self) -> Marker:
        return Marker(self.view, self.answer, judge=self.judge, trap=self.trap)


def question_about(view: View) -> str:
    """A question that does not hint at the answer."""
    if view.is_passing:
        return f"Which three cards do you pass to {receiver(view.seat, view.pass_direction)}?"
    if not view.trick.cards:
        return "The lead is yours. Which card?"
    return f"{view.trick.leader} led the {view.trick.cards[0].label}. What do you play?"
