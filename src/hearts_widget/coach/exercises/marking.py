"""Whether an answer is right, and why. It is given a View, so the hidden hands cannot count."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import inf
from numbers import Real
from types import EllipsisType

from hearts_widget.coach.exercises.appraisal import Appraisal
from hearts_widget.coach.review.grading import describe_move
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
from hearts_widget.players import Classic, Expert
from hearts_widget.players.decision import label_move
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.equals import distinct_moves, representative, runs_of_equals

SAMPLES = 1024


@dataclass(frozen=True, repr=False)
class Mark:
    """The verdict on one answer. It is true if the answer is right, so it can be asserted."""

    move: Move
    is_right: bool
    best: Move
    """The author's answer, or else Expert's; `move` itself if that is as good."""
    cost: float
    """How many points Expert finds `move` worse than `best` by."""
    headline: str
    explanation: str
    costs: dict[Card, float] = field(compare=False)
    """For a play: how many points each legal card is behind Expert's best."""
    idea: Idea | None = None
    """The idea behind `best`."""

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return f"{self.headline}\n{self.explanation}".rstrip()


class Marker:
    """Marks answers to one position. No mark depends on those before it."""

    def __init__(
        self,
        view: View,
        answer: CardsLike | None = None,
        tolerance: float = 0.5,
        lesson: str = "",
        samples: int = SAMPLES,
        *,
        idea: Idea | None = None,
        reviewed: tuple[Move, Move] | None = None,
    ) -> None:
        """`reviewed` is a review's better move and mistake, which keep those verdicts here."""
        self._tolerance = _checked_tolerance(tolerance)
        self.view = view
        self._runs = runs_of_equals(view)
        self._answers = [] if answer is None else self._read_answers(answer)
        self._lesson = lesson
        self._samples = samples
        self._idea = idea
        self._reviewed = reviewed or ()

    @property
    def idea(self) -> Idea | None:
        """The idea behind the right answer."""
        return self._idea or self.mark((self._answers or self._likely.ranked())[0]).idea

    def mark(self, answer: CardsLike) -> Mark:
        """Raises IllegalMoveError, a ValueError, for anything that is not a legal move."""
        move = self._read(answer)
        searched = self._searched_as(move)
        # Equal moves share one search, but each is spoken of as it was given.
        as_given = {
            self._searched_as(each): each for each in [*self._reviewed, *self._answers, move]
        }
        accepted = [self._searched_as(each) for each in self._answers]
        appraisal = self._appraise(searched)
        ranked = appraisal.ranked()
        best = next((each for each in ranked if each in accepted), ranked[0])
        better, mistake = map(self._searched_as, self._reviewed) if self._reviewed else (None, None)
        best = better or best
        if searched in accepted:
            best = searched
        cost = appraisal.cost(searched, best).mean
        is_right = (
            searched in accepted if accepted else cost <= self._tolerance and searched != mistake
        )
        if better and is_right:
            best, cost = searched, 0.0

        rivals = (each for each in ranked if each != searched and each not in accepted)
        rival = next(rivals, None) if best == searched else best
        finding = appraisal.compare(searched, rival, as_given) if rival else ""
        wrong = mistake if is_right else searched
        explanation = appraisal.explain(searched if is_right else best, wrong, as_given, self._idea)
        best = as_given.get(best, best)
        return Mark(
            move,
            is_right,
            best,
            cost,
            self._headline(move, best, is_right),
            "\n".join(filter(None, (explanation.text, self._lesson.strip(), finding))),
            self._cost_by_card(appraisal),
            explanation.idea,
        )

    @property
    def has_set_answer(self) -> bool:
        """Whether any move but the author's is wrong, however well it does."""
        return bool(self._answers)

    def likely_marks(self) -> list[Mark]:
        """The marks that need no further search: for every card, or for the likeliest passes."""
        view = self.view
        moves = combinations(view.hand, PASS_SIZE) if view.is_passing else view.legal
        legal = map(self._read, moves)
        return [self.mark(move) for move in legal if self._searched_as(move) in self._likely.moves]

    def _searched_as(self, move: Move) -> Move:
        return representative(move, self._runs)

    def _appraise(self, move: Move) -> Appraisal:
        if move in self._likely.moves:
            return self._likely
        # There are too many passes to search them all, so this one is tried against the best.
        rivals = [
            self._likely.ranked()[0],
            *map(self._searched_as, [*self._answers, *self._reviewed]),
        ]
        return Appraisal(self.view, [*rivals, move], Expert(self._samples))

    @cached_property
    def _likely(self) -> Appraisal:
        """Appraise every card, or else the passes that Expert, Classic and the author suggest."""
        view = self.view
        if view.is_passing:
            likely = [candidate.move for candidate in Expert(1)(view).candidates]
            given = [*self._answers, *self._reviewed]
            moves = list(map(self._searched_as, [*likely, Classic()(view).move, *given]))
        else:
            moves = distinct_moves(view)
        return Appraisal(view, moves, Expert(self._samples))

    def _cost_by_card(self, appraisal: Appraisal) -> dict[Card, float]:
        if self.view.is_passing or appraisal.is_for_the_match:
            return {}
        best = appraisal.ranked()[0]
        return {
            card: appraisal.cost(self._searched_as(card), best).mean for card in self.view.legal
        }

    def _headline(self, move: Move, best: Move, is_right: bool) -> str:
        if not is_right:
            whose = "The answer" if self._answers or self._reviewed else "Expert’s best"
            return f"Not {label_move(move)}. {whose} is {label_move(best)}."
        equals = [
            each for each in self._answers if self._searched_as(each) == self._searched_as(move)
        ]
        if equals and move not in equals:
            return f"Right: {describe_move(move)} is the equal of {describe_move(equals[0])} here."
        if move == best:
            return f"Right: {label_move(move)}."
        return f"Right: {describe_move(move)} is close enough to Expert’s best."

    def _read(self, answer: CardsLike | EllipsisType | None) -> Move:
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
            return [self._read(cards[at : at + size]) for at in range(0, len(cards) or 1, size)]
        except ValueError as error:
            mover = f"{self.view.seat}, who is to {'pass' if self.view.is_passing else 'play'}"
            raise ValueError(
                f"answer={brief(answer)} cannot be right for {mover}. {error}"
            ) from None


def _checked_tolerance(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise ValueError(f"tolerance must be a number of points, 0 or more, not {brief(value)}.")
    return float(value)
