"""The verdict on one move. It is given a View, so hindsight cannot enter.

`grade` is the only source of verdicts: the coach, Review, exercises, Practice and students'
feedback all call it, and `hint` gives its reason for the most tempting move.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, Literal

from hearts_widget.coach.review.judges import (
    CannotJudgeError,
    explain_by_figures,
    gap_between_candidates,
)
from hearts_widget.core import CardsLike, Move, View
from hearts_widget.players import Bot, Decision, Expert, MonteCarlo, Search, TreeSearch, ask
from hearts_widget.players.decision import describe_move
from hearts_widget.players.estimates import STDERRS_TO_BE_CLEAR
from hearts_widget.players.gaps import (
    LEAST_BLUNDER,
    LEAST_MISTAKE,
    LEAST_SLIP,
    WIN_CHANCE_A_POINT,
    Gap,
    point_scale,
)
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.equals import are_equals
from hearts_widget.players.ideas.first_person import OwnReason
from hearts_widget.players.ideas.words import capitalised
from hearts_widget.players.protocol import legal_move
from hearts_widget.players.registry import make_bot

# Expert's searches are imported on first use, since a live page deals before it has NumPy.
if TYPE_CHECKING:
    from hearts_widget.players.expert.move_comparison import Trap

DEFAULT_JUDGE = "sound"
GRADES_CACHED = 1024

Severity = Literal["slip", "mistake", "blunder"]


@dataclass(frozen=True)
class Grade:
    view: View = field(repr=False)
    """What the seat knew."""
    played: Move
    better: Move
    """The judge's move, or `played` if that did no worse."""
    expected: float
    """The points against the table that `better` leads to."""
    cost: float = 0.0
    """How many more points `played` leads to."""
    stderr: float = 0.0
    """The standard error of `cost`, as a paired difference."""
    win_cost: float | None = None
    """The chance to win the match that `played` gave up, where that is what it is judged by."""
    win_stderr: float | None = None
    win_chance: float | None = None
    """The chance to win the match after `better`, where that is what it is judged by."""
    why: str = ""
    """What `better` does, and what goes wrong with `played`. Empty if that did no worse."""
    idea: Idea | None = None
    """The idea that `played` missed, if one is the cause of its cost."""
    deals: int | None = field(default=None, repr=False)
    """How many imagined deals the two moves were tried in, if that is known."""
    trap: "Trap | None" = field(default=None, repr=False)
    """A tempting move that `played` avoided."""
    judge: str | Bot = field(default=DEFAULT_JUDGE, repr=False, compare=False)

    @property
    def loss(self) -> float:
        """The cost in points or, where the chance to win judges, what that is worth in points."""
        if self.win_cost is None:
            return self.cost
        return self.win_cost / WIN_CHANCE_A_POINT * point_scale(self.view.rules)

    @property
    def is_clear(self) -> bool:
        """Whether the loss is too large to be chance."""
        if self.win_cost is not None and self.win_stderr is not None:
            return self.win_cost >= STDERRS_TO_BE_CLEAR * self.win_stderr
        return self.cost >= STDERRS_TO_BE_CLEAR * self.stderr

    @property
    def severity(self) -> Severity | None:
        """None for a move that is good enough."""
        size = self.loss / point_scale(self.view.rules)
        if not self.is_clear or size <= LEAST_SLIP:
            return None
        if size < LEAST_MISTAKE:
            return "slip"
        return "mistake" if size < LEAST_BLUNDER else "blunder"

    @property
    def is_mistake(self) -> bool:
        """Whether it is a mistake or a blunder."""
        return self.severity in ("mistake", "blunder")

    @property
    def price(self) -> str:
        """What was lost, in words to follow "it" or "would have"."""
        if self.win_cost is None or self.win_chance is None:
            # Rounding must not lift a figure over the threshold of the next grade.
            limit = {"slip": LEAST_MISTAKE, "mistake": LEAST_BLUNDER}.get(self.severity or "", inf)
            limit *= point_scale(self.view.rules)
            return f"cost {min(self.cost, limit - 0.1):.1f} points"
        chances = self.win_chance, max(0.0, self.win_chance - self.win_cost)
        return "cut the chance to win the match from {:.0%} to {:.0%}".format(*chances)

    @property
    def headline(self) -> str:
        played, better = describe_move(self.played), describe_move(self.better)
        if self.severity:
            verdict = f"was a {self.severity} that {self.price}; {better} was better"
        else:
            verdict = "was as good as any" if played == better else f"was close to {better}"
        return capitalised(f"{played} {verdict}.")


def grade(view: View, move: CardsLike, judge: str | Bot = DEFAULT_JUDGE) -> Grade | None:
    """Grade a move. None if the seat had no choice, or the judge put no value on the move."""
    if len(view.legal) < 2:
        return None
    bot = make_bot(judge)
    is_repeatable = type(bot) in (Expert, MonteCarlo, TreeSearch)
    return (_cached_grade if is_repeatable else _fresh_grade)(view, legal_move(move, view), bot)


def find_mistake(view: View, move: CardsLike) -> Grade | None:
    """The default judge's grade, if the move is a mistake or a blunder."""
    found = grade(view, move)
    return found if found and found.is_mistake else None


def grade_for_adviser(view: View, move: Move, adviser: Bot) -> Grade | None:
    """Grade a move as a table does: by its adviser, or if that gives no values, by the default.

    A hint is never a mistake, so the adviser's own move goes ungraded if the default faults it.
    """
    try:
        found = grade(view, move, adviser)
    except CannotJudgeError:
        found = None
    if found or isinstance(adviser, Search):
        return found
    found = grade(view, move)
    is_hinted = found and found.severity and are_equals(view, move, ask(adviser, view).move)
    return None if is_hinted else found


def hint(view: View, adviser: Bot) -> Decision:
    """Ask the adviser. Expert's reason is that of its grade of the most tempting other move."""
    if type(adviser) is Expert and len(view.legal) > 1:
        return adviser.advise(view)
    decision = ask(adviser, view)
    if isinstance(decision.reason, OwnReason):  # as from a bot that is built on Expert
        return replace(decision, reason=decision.reason.advice)
    return decision


def grade_against(view: View, move: Move, best: Move, expert: Expert) -> Grade:
    """Grade a move against `best`, which is Expert's own move unless an author has set another."""
    from hearts_widget.players.expert.move_comparison import explain_gap, measure_gap

    found = _grade_of(view, move, measure_gap(expert, view, best, move), expert)
    if found.better == move:
        return found
    idea, why = explain_gap(expert, view, best, move)
    return replace(found, why=why, idea=idea)


def _fresh_grade(view: View, move: Move, judge: Bot) -> Grade | None:
    from hearts_widget.players.expert.move_comparison import costliest_trap, own_choice

    if type(judge) is Expert:
        best = own_choice(judge, view).move
        trap = costliest_trap(judge, view) if are_equals(view, best, move) else None
        return replace(grade_against(view, move, best, judge), trap=trap)
    if (gap := gap_between_candidates(judge, view, move)) is None:
        return None
    found = _grade_of(view, move, gap, judge)
    return (
        found if found.better == move else replace(found, why=explain_by_figures(view, gap, move))
    )


# Cached, so that an interrupted review resumes, and a review of a coached game is nearly free.
_cached_grade = lru_cache(GRADES_CACHED)(_fresh_grade)


def _grade_of(view: View, move: Move, gap: Gap, judge: Bot) -> Grade:
    """Return the grade that a gap implies, as yet with no reason."""
    if gap.size.mean <= 0 or are_equals(view, move, gap.best):
        return Grade(view, move, move, gap.expected + gap.cost.mean, deals=gap.deals, judge=judge)
    win_cost, win_stderr = gap.win_cost or (None, None)
    figures = gap.expected, gap.cost.mean, gap.cost.stderr, win_cost, win_stderr, gap.win_chance
    return Grade(view, move, gap.best, *figures, deals=gap.deals, judge=judge)
