"""Whether an answer is right, and why. It is given a View, so the hidden hands cannot count."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from math import inf
from numbers import Real
from types import EllipsisType

from hearts_widget.coach.review.grading import DEFAULT_JUDGE, Grade, grade, grade_against, hint
from hearts_widget.core import (
    Card,
    CardsLike,
    IllegalMoveError,
    Move,
    View,
    parse_cards,
    parse_pass,
)
from hearts_widget.core.checks import brief
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.players import Bot, Classic, Decision, Expert, make_bot
from hearts_widget.players.decision import describe_move, label_move
from hearts_widget.players.expert.move_comparison import explain_gap, explain_hint, measure_gap
from hearts_widget.players.gaps import LEAST_SLIP, point_scale
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.equals import are_equals, representative, runs_of_equals
from hearts_widget.players.ideas.explanation import Explanation


@dataclass(frozen=True, repr=False)
class Mark:
    """The verdict on one answer. It is true if the answer is right, so it can be asserted."""

    move: Move
    is_right: bool
    best: Move
    """The author's answer, or else the judge's; `move` itself if that is as good."""
    cost: float
    """How many points the judge finds `move` worse than `best` by."""
    headline: str
    explanation: str
    costs: dict[Card, float] = field(compare=False)
    """For a play: how many points each legal card is behind the judge's own."""
    idea: Idea | None = None
    """The idea behind `best`."""

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return f"{self.headline}\n{self.explanation}".rstrip()


class Marker:
    """Marks answers to one position, by the verdicts of `grade`. No mark depends on another."""

    def __init__(
        self,
        view: View,
        answer: CardsLike | None = None,
        tolerance: float | None = None,
        lesson: str = "",
        *,
        judge: str | Bot = DEFAULT_JUDGE,
        trap: Move | None = None,
    ) -> None:
        """A right answer is explained against `trap`, or else as the hint would explain it."""
        self._trap = trap
        least_slip = LEAST_SLIP * point_scale(view.rules)
        self._tolerance = least_slip if tolerance is None else _checked_tolerance(tolerance)
        self.view = view
        self._runs = runs_of_equals(view)
        self._answers = [] if answer is None else self._read_answers(answer)
        self._lesson = lesson.strip()
        self._judge = make_bot(judge)

    @cached_property
    def _hint(self) -> Decision:
        return hint(self.view, self._judge)

    @property
    def idea(self) -> Idea | None:
        """The idea behind the right answer."""
        return self.mark(self.answer).idea

    @property
    def has_set_answer(self) -> bool:
        """Whether any move but the author's is wrong, however well it does."""
        return bool(self._answers)

    @property
    def answer(self) -> Move:
        """The judge's move if that is right, or else the author's first."""
        own = self._hint.move
        return self._answer_equal_to(own) or next(iter(self._answers), own)

    def _answer_equal_to(self, move: Move) -> Move | None:
        kind = representative(move, self._runs)
        equals = [each for each in self._answers if representative(each, self._runs) == kind]
        return move if move in equals else next(iter(equals), None)

    def mark(self, answer: CardsLike) -> Mark:
        """Raises IllegalMoveError, a ValueError, for anything that is not a legal move."""
        move = self.read(answer)
        if self._answers:
            is_right = self._answer_equal_to(move) is not None
            best = move if is_right else self.answer
            found = self._grade(move) if is_right else self._grade_by_answer(move)
            cost = 0.0 if is_right else found.loss if found.played == move else -found.loss
        else:
            found = self._grade(move)
            best, cost = found.better, found.loss
            is_right = cost <= self._tolerance or not found.is_clear
        if found.why and are_equals(self.view, best, found.better):
            idea, why = found.idea, found.why
            figures = (
                _describe_figures(found)
                if type(self._judge) is Expert or not found.is_clear
                else ""
            )
        elif found.why:
            opening = "The coach disagrees with the answer. " if found.severity else ""
            idea, why, figures = None, "", opening + _describe_figures(found)
        elif is_right and are_equals(self.view, move, self._hint.move):
            (idea, why), figures = self._praise(move), ""
        else:
            rival = describe_move(self._hint.move if is_right else best)
            idea, why = None, ""
            figures = f"The search finds {describe_move(move)} no worse than {rival}."
        return Mark(
            move,
            is_right,
            best,
            cost,
            self._headline(move, best, is_right),
            "\n".join(filter(None, (why, self._lesson, figures))),
            self._cost_by_card,
            idea,
        )

    def likely_marks(self) -> list[Mark]:
        """The marks for every card, or for the passes of the judge, Classic and the author."""
        view = self.view
        if not view.is_passing:
            return list(map(self.mark, view.legal))
        likely = [each.move for each in self._hint.candidates]
        likely += [Classic()(view).move, *self._answers]
        marks = {representative(move, self._runs): self.mark(move) for move in likely}
        passes = map(self.read, combinations(view.hand, PASS_SIZE))
        found = ((move, marks.get(representative(move, self._runs))) for move in passes)
        return [self._mark_as_equal(move, mark) for move, mark in found if mark]

    def _mark_as_equal(self, move: Move, equal: Mark) -> Mark:
        """Give a pass the mark of its equal, since finding each one's own reason would be slow."""
        if move == equal.move:
            return equal
        best = move if equal.best == equal.move else equal.best
        same = f"Passing {label_move(move)} comes to the same as {describe_move(equal.move)}."
        return replace(
            equal,
            move=move,
            best=best,
            headline=self._headline(move, best, equal.is_right),
            explanation=f"{same}\n{equal.explanation}",
        )

    def _praise(self, move: Move) -> Explanation:
        """The hint's reason, told of this card where the hint lights an equal one."""
        if type(self._judge) is not Expert:
            return Explanation(self._hint.idea, self._hint.reason)
        if self._trap:
            return explain_gap(self._judge, self.view, move, self._trap)
        return explain_hint(self._judge, self.view, move)

    def _grade(self, move: Move) -> Grade:
        view = self.view
        return grade(view, move, self._judge) or grade(view, move) or Grade(view, move, move, 0.0)

    def _grade_by_answer(self, move: Move) -> Grade:
        """Grade a wrong move against the author's answer; or the answer, if that does worse."""
        answer, expert = self.answer, Expert(exploit=False)
        found = grade_against(self.view, move, answer, expert)
        return found if found.why else grade_against(self.view, answer, move, expert)

    @cached_property
    def _cost_by_card(self) -> dict[Card, float]:
        """Each card's cost as `grade` has it, without the search for its reason."""
        view, judge = self.view, self._judge
        if view.is_passing or type(judge) is not Expert:
            return {}
        gaps = {card: measure_gap(judge, view, self._hint.move, card) for card in view.legal}
        if any(gap.win_cost for gap in gaps.values()):
            return {}
        return {card: max(0.0, gap.cost.mean) for card, gap in gaps.items()}

    def announce(self, best: Move) -> str:
        whose = "The answer" if self._answers else "The coach’s choice"
        return f"{whose} is {label_move(best)}."

    def _headline(self, move: Move, best: Move, is_right: bool) -> str:
        if not is_right:
            return f"Not {label_move(move)}. {self.announce(best)}"
        if (equal := self._answer_equal_to(move)) and equal != move:
            return f"Right: {describe_move(move)} is the equal of {describe_move(equal)} here."
        if move == best:
            return f"Right: {label_move(move)}."
        return f"Right: {describe_move(move)} is close enough to the coach’s choice."

    def read(self, answer: CardsLike | EllipsisType | None) -> Move:
        """Raises IllegalMoveError, which says why, for anything that is not a legal move."""
        view = self.view
        wanted = "three cards" if view.is_passing else "one card"
        try:
            cards = parse_cards(
                "" if answer is None or isinstance(answer, EllipsisType) else answer
            )
        except ValueError as error:
            raise IllegalMoveError(str(error)) from None
        if len(cards) != (PASS_SIZE if view.is_passing else 1):
            raise IllegalMoveError(f"The answer is {wanted}, not {len(cards) or 'none'}.")
        for card in cards:
            if rule := view.why_not(card):
                raise IllegalMoveError(f"{card.label} is not a legal answer. {rule}")
        return parse_pass(cards) if view.is_passing else cards[0]

    def _read_answers(self, answer: CardsLike) -> list[Move]:
        """Read the author's answer: one move or several, any of which is right."""
        size = PASS_SIZE if self.view.is_passing else 1
        try:
            cards = parse_cards(answer)
            return [self.read(cards[at : at + size]) for at in range(0, len(cards) or 1, size)]
        except ValueError as error:
            mover = f"{self.view.seat}, who is to {'pass' if self.view.is_passing else 'play'}"
            raise ValueError(
                f"answer={brief(answer)} cannot be right for {mover}. {error}"
            ) from None


def _describe_figures(found: Grade) -> str:
    source = f"Over {found.deals:,} imagined deals" if found.deals else "By the judge’s figures"
    better, played = describe_move(found.better), describe_move(found.played)
    if not found.is_clear:
        return f"{source}, the gap between {better} and {played} could be chance."
    severity = f", which is a {found.severity}" if found.severity else ""
    return f"{source}, {better} did better: {played} {found.price}{severity}."


def _checked_tolerance(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise ValueError(f"tolerance must be a number of points, 0 or more, not {brief(value)}.")
    return float(value)
