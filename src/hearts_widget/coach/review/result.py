"""A review: the graded choices, and each deal's result split into choices and luck."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from hearts_widget.coach.review.drawing import review_html
from hearts_widget.coach.review.grading import Grade
from hearts_widget.core import Match, Seat
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.text import counted
from hearts_widget.drawing.latex import described_latex

if TYPE_CHECKING:
    import pandas

    from hearts_widget.widget import Exercise

FRAME_COLUMNS = (
    *("deal", "trick", "played", "better", "is_mistake"),
    *("cost", "stderr", "win_cost", "expected", "why", "idea"),
)


@dataclass(frozen=True, kw_only=True)
class Choice(Grade):
    """A Grade, with the place in the match where the choice was made."""

    position: Match = field(repr=False)
    """The match just before the choice."""

    @property
    def index(self) -> int:
        """Its place in `match.moves`."""
        return self.position.move_count

    @property
    def deal(self) -> int:
        return len(self.position.deals)

    @property
    def trick(self) -> int | None:
        """The trick's number, or None for a pass."""
        return None if self.view.is_passing else self.view.trick_number

    @property
    def stage(self) -> str:
        return "the pass" if self.trick is None else f"trick {self.trick}"

    def __str__(self) -> str:
        return f"Deal {self.deal}, {self.stage}: {self.headline} {self.why}".rstrip()


class DealReview(NamedTuple):
    number: int
    choices: tuple[Choice, ...]
    result: float | None
    """The seat's points against the table; None until the deal is over and wholly reviewed."""

    @property
    def mistakes(self) -> tuple[Choice, ...]:
        return tuple(choice for choice in self.choices if choice.is_mistake)

    @property
    def cost(self) -> float:
        """What all the choices cost, small slips included."""
        return sum(choice.cost for choice in self.choices)

    @property
    def outcome(self) -> float:
        """The result, or else what the last choice was expected to lead to."""
        last = self.choices[-1]
        return last.expected + last.cost if self.result is None else self.result

    @property
    def luck(self) -> float:
        """The rest of the outcome: the cards dealt, where they lay, and the others' play."""
        return self.outcome - self.cost


@dataclass(frozen=True, repr=False)
class Review:
    """One seat's choices in a match. A move with one legal card is no choice, and is left out."""

    seat: Seat
    deals: tuple[DealReview, ...]
    """The deals in which the seat made a choice."""

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(choice for deal in self.deals for choice in deal.choices)

    @property
    def mistakes(self) -> tuple[Choice, ...]:
        """Every mistake, in the order made."""
        return tuple(choice for deal in self.deals for choice in deal.mistakes)

    def exercises(self) -> list[Exercise]:
        """An `Exercise` for each mistake, in the order made."""
        from hearts_widget.widget.exercise import exercise_of

        return list(map(exercise_of, self.mistakes))

    def to_frame(self) -> pandas.DataFrame:
        """One row a choice, indexed by its place in `match.moves`."""
        with needing_extra("lab"):
            import pandas

        choices = self.choices
        index = pandas.Index([choice.index for choice in choices], name="move", dtype=int)
        columns = {name: [getattr(choice, name) for choice in choices] for name in FRAME_COLUMNS}
        for name in ("played", "better"):
            columns[name] = list(map(str, columns[name]))
        return pandas.DataFrame(columns, index=index).astype(
            {"trick": "Int64", "is_mistake": bool, "cost": float, "win_cost": float}
        )

    @property
    def summary(self) -> str:
        if not self.deals:
            return "No choices to review yet"
        mistakes, choices = len(self.mistakes), len(self.choices)
        found = counted(mistakes, "mistake") if mistakes else "No mistakes"
        return f"{found} in {counted(choices, 'choice')}"

    def _repr_html_(self) -> str:
        return review_html(self)

    def _repr_latex_(self) -> str:
        return described_latex(self)

    def __repr__(self) -> str:
        return f"<Review of {self.seat}: {self.summary.lower()}>"

    def __str__(self) -> str:
        return "\n  ".join([f"{self.seat}: {self.summary.lower()}.", *map(str, self.mistakes)])
