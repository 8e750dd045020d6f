"""A review: the graded choices, and each deal's result split into choices and luck."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from hearts_widget.coach.review.drawing import COSTLIEST_SHOWN, review_html
from hearts_widget.coach.review.grading import Grade
from hearts_widget.coach.review.hindsight import Hindsight, has_guessed_hands, hindsight
from hearts_widget.coach.review.missed_chances import MissedChance, missed_chances
from hearts_widget.core import Match, Seat
from hearts_widget.core.checks import joined, whole_number
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.text import counted
from hearts_widget.drawing.latex import described_latex
from hearts_widget.players.decision import describe_move
from hearts_widget.players.ideas.words import capitalised

if TYPE_CHECKING:
    import pandas

    from hearts_widget.widget import Exercise

FRAME_COLUMNS = (
    *("deal", "trick", "played", "better", "is_mistake"),
    *("cost", "stderr", "win_cost", "expected", "why", "idea", "severity"),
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


class BestMove(NamedTuple):
    """A choice that was right, where a tempting move would have cost much."""

    choice: Choice
    tempting: Choice
    """The grade that the tempting move would have had."""

    @property
    def headline(self) -> str:
        tempting = describe_move(self.tempting.played)
        return capitalised(f"{tempting} was tempting, and would have {self.tempting.price}.")

    def __str__(self) -> str:
        choice = self.choice
        where = f"deal {choice.deal}, {choice.stage}"
        return f"Best move: {describe_move(choice.played)}, in {where}. {self.headline}"


class DealReview(NamedTuple):
    number: int
    choices: tuple[Choice, ...]
    result: float | None
    """The seat's points against the table; None until the deal is over and wholly reviewed."""
    best_move: BestMove | None = None

    @property
    def mistakes(self) -> tuple[Choice, ...]:
        return tuple(choice for choice in self.choices if choice.is_mistake)

    @property
    def missed_chances(self) -> list[MissedChance]:
        """The slips, mistakes and blunders, the costliest first, with repeats joined."""
        return sorted(missed_chances(self.choices), key=lambda missed: -missed.worst.loss)

    @property
    def charges(self) -> dict[int, float]:
        """By move, what the deal is charged for it. A chance missed repeatedly is charged once."""
        charges = {choice.index: choice.cost for choice in self.choices}
        for missed in missed_chances(self.choices):
            charges |= missed.charges
        return charges

    @property
    def cost(self) -> float:
        """What all the choices cost, the smallest included."""
        return sum(self.charges.values())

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
    match: Match = field(compare=False)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(choice for deal in self.deals for choice in deal.choices)

    @property
    def mistakes(self) -> tuple[Choice, ...]:
        """Every mistake, in the order made."""
        return tuple(choice for deal in self.deals for choice in deal.mistakes)

    @property
    def _mistakes_by_cost(self) -> list[MissedChance]:
        every = (missed for deal in self.deals for missed in deal.missed_chances)
        mistakes = (missed for missed in every if missed.worst.is_mistake)
        return sorted(mistakes, key=lambda missed: -missed.worst.loss)

    @property
    def costliest(self) -> list[MissedChance]:
        """The three mistakes or blunders that cost most, each with its repeats."""
        return self._mistakes_by_cost[:COSTLIEST_SHOWN]

    @property
    def best_move(self) -> BestMove | None:
        found = filter(None, (deal.best_move for deal in self.deals))
        return max(found, key=lambda best: best.tempting.loss, default=None)

    def exercises(self) -> list[Exercise]:
        """An `Exercise` for each mistake, in the order made."""
        from hearts_widget.widget.exercise import exercise_of

        return list(map(exercise_of, self.mistakes))

    def hindsight(self, deal: int | None = None) -> Hindsight:
        """The last tricks of a finished deal, by default the latest, solved with open hands."""
        deals = self.match.deals
        latest = max(1, sum(each.is_over for each in deals))
        number = latest if deal is None else whole_number(deal, "deal", 1, len(deals))
        if not deals[number - 1].is_over:
            raise ValueError(f"Deal {number} is not over, so its hands stay hidden.")
        if has_guessed_hands(self.match, number):
            raise ValueError(f"Deal {number} was not entered to its end, so its hands are a guess.")
        if (found := hindsight(self.match, self.seat, number)) is None:
            raise ValueError(f"{self.seat} had only one card to play in deal {number}.")
        return found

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
        counts = Counter(choice.severity for choice in self.choices)
        found = [
            counted(counts[kind], kind) for kind in ("blunder", "mistake", "slip") if counts[kind]
        ]
        if not self.mistakes:
            found.insert(0, "No mistakes")
        return f"{joined(found)} in {counted(len(self.choices), 'choice')}"

    def _repr_html_(self) -> str:
        return review_html(self)

    def _repr_latex_(self) -> str:
        return described_latex(self)

    def __repr__(self) -> str:
        return f"<Review of {self.seat}: {self.summary.lower()}>"

    def __str__(self) -> str:
        lines = [f"{self.seat}: {self.summary.lower()}."]
        lines += [f"{each.worst} {each.repeats}".rstrip() for each in self._mistakes_by_cost]
        return "\n  ".join([*lines, *map(str, filter(None, [self.best_move]))])
