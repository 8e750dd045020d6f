"""The grade of one choice. It is given a View and a move, so hindsight cannot enter."""

from dataclasses import dataclass, field
from functools import lru_cache

from hearts_widget.coach.review.judges import compare_with_judge
from hearts_widget.core import Card, CardsLike, Move, View
from hearts_widget.players import Bot, Expert, MonteCarlo, TreeSearch
from hearts_widget.players.decision import label_move
from hearts_widget.players.estimates import STDERRS_TO_BE_CLEAR
from hearts_widget.players.expert.move_comparison import LEAST_COST, MoveComparison
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.equals import are_equals
from hearts_widget.players.ideas.explanation import Explanation, explain
from hearts_widget.players.ideas.findings import Findings, Rival
from hearts_widget.players.ideas.words import percent
from hearts_widget.players.protocol import legal_move

# About what one point is worth to the chance of winning a close match.
LEAST_WIN_COST = 0.02
GRADES_CACHED = 1024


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
    why: str = ""
    """What `better` does, and what goes wrong with `played`. Empty if that did no worse."""
    idea: Idea | None = None
    """The idea behind `better`."""

    @property
    def is_mistake(self) -> bool:
        if self.win_cost is not None and self.win_stderr is not None:
            return self.win_cost >= max(LEAST_WIN_COST, STDERRS_TO_BE_CLEAR * self.win_stderr)
        return self.cost >= max(LEAST_COST, STDERRS_TO_BE_CLEAR * self.stderr)

    @property
    def price(self) -> str:
        """The cost in words: in points, or in wins where the match was at stake."""
        if self.win_cost is None:
            return f"{self.cost:.1f} points"
        return f"{100 * self.win_cost:.0f} wins in 100 matches"

    @property
    def headline(self) -> str:
        played, better = describe_move(self.played), describe_move(self.better)
        if self.is_mistake:
            verdict = f"cost {self.price}; {better} was better"
        else:
            verdict = "was as good as any" if played == better else f"was close to {better}"
        return f"{played[0].upper()}{played[1:]} {verdict}."


def grade(view: View, move: CardsLike, judge: Bot) -> Grade | None:
    """Grade a move. None if the seat had no choice, or the judge put no value on the move."""
    if len(view.legal) < 2:
        return None
    is_repeatable = type(judge) in (Expert, MonteCarlo, TreeSearch)
    return (_cached_grade if is_repeatable else _fresh_grade)(view, legal_move(move, view), judge)


def find_mistake(view: View, move: CardsLike) -> Grade | None:
    """Expert's grade, if the move is a mistake."""
    found = grade(view, move, Expert())
    return found if found and found.is_mistake else None


def _fresh_grade(view: View, move: Move, judge: Bot) -> Grade | None:
    compared = compare_with_judge(judge, view, move)
    if compared is None:
        return None
    cost, win_cost = compared.cost, compared.win_cost
    other_did_worse = compared.other_did_worse and not are_equals(view, move, compared.best)
    explanation = compared.explanation or _explain_from_figures(
        view, compared, move, other_did_worse=other_did_worse
    )
    if not other_did_worse:
        return Grade(view, move, move, compared.expected + cost.mean, idea=explanation.idea)
    win_mean, win_stderr = win_cost or (None, None)
    return Grade(
        view,
        move,
        compared.best,
        compared.expected,
        *cost,
        win_mean,
        win_stderr,
        explanation.text,
        explanation.idea,
    )


# Cached, so that an interrupted review resumes, and a review of a coached game is nearly free.
_cached_grade = lru_cache(GRADES_CACHED)(_fresh_grade)


def _explain_from_figures(
    view: View, compared: MoveComparison, move: Move, *, other_did_worse: bool
) -> Explanation:
    """Explain a grade from the numbers alone, for a judge that gives no explanation."""
    if not other_did_worse:
        return explain(view, move, Findings())
    explanation = explain(
        view, compared.best, Findings((Rival(move, compared.cost.mean),)), with_cost=False
    )
    return explanation._replace(text=f"{explanation.text} {_figures_sentence(compared, move)}")


def _figures_sentence(compared: MoveComparison, move: Move) -> str:
    source = (
        f"Over {compared.deals:,} imagined deals" if compared.deals else "By the judge's figures"
    )
    best, played = describe_move(compared.best), describe_move(move)
    if compared.win_cost is not None and compared.win_chance is not None:
        ours, theirs = compared.win_chance, compared.win_chance - compared.win_cost.mean
        return (
            f"{source}, {best} leaves a chance to win the match of {percent(ours)}, "
            f"and {played} {percent(max(theirs, 0))}."
        )
    return (
        f"{source}, {best} averages {compared.expected:+.1f} against the table, "
        f"and {played} {compared.expected + compared.cost.mean:+.1f}."
    ).replace("-", "−")


def describe_move(move: Move) -> str:
    return move.label if isinstance(move, Card) else f"passing {label_move(move)}"
