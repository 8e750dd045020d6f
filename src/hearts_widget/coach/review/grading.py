"""The grade of one choice. It is given a View and a move, so hindsight cannot enter."""

from dataclasses import dataclass, field
from functools import lru_cache

from hearts_widget.coach.review.judges import weigh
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
GRADES_REMEMBERED = 1024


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
    """How many more `played` leads to."""
    stderr: float = 0.0
    """The standard error of `cost`, as a paired difference."""
    win_cost: float | None = None
    """The chance to win the match that `played` gave up, where that is what it is judged by."""
    win_stderr: float | None = None
    why: str = ""
    """What `better` does, and what goes wrong with `played`. Empty if that did no worse."""
    idea: Idea | None = None
    """That of `better`."""

    @property
    def is_mistake(self) -> bool:
        if self.win_cost is not None and self.win_stderr is not None:
            return self.win_cost >= max(LEAST_WIN_COST, STDERRS_TO_BE_CLEAR * self.win_stderr)
        return self.cost >= max(LEAST_COST, STDERRS_TO_BE_CLEAR * self.stderr)

    @property
    def price(self) -> str:
        """The cost, in whichever unit judged it."""
        if self.win_cost is None:
            return f"{self.cost:.1f} points"
        return f"{100 * self.win_cost:.0f} wins in 100 matches"

    @property
    def headline(self) -> str:
        played, better = name(self.played), name(self.better)
        if self.is_mistake:
            verdict = f"cost {self.price}; {better} was better"
        else:
            verdict = "was as good as any" if played == better else f"was close to {better}"
        return f"{played[0].upper()}{played[1:]} {verdict}."


def grade(view: View, move: CardsLike, judge: Bot) -> Grade | None:
    """None if the seat had no choice, or the judge put no value on it."""
    if len(view.legal) < 2:
        return None
    is_repeatable = type(judge) in (Expert, MonteCarlo, TreeSearch)
    return (_remembered_grade if is_repeatable else _fresh_grade)(
        view, legal_move(move, view), judge
    )


def find_mistake(view: View, move: CardsLike) -> Grade | None:
    """Expert's grade, if the move is a mistake."""
    found = grade(view, move, Expert())
    return found if found and found.is_mistake else None


def _fresh_grade(view: View, move: Move, judge: Bot) -> Grade | None:
    counted = weigh(judge, view, move)
    if counted is None:
        return None
    cost, win_cost = counted.cost, counted.win_cost
    is_a_loss = counted.is_a_loss and not are_equals(view, move, counted.best)
    told = counted.explanation or _by_the_figures(view, counted, move, is_a_loss=is_a_loss)
    if not is_a_loss:
        return Grade(view, move, move, counted.expected + cost.mean, idea=told.idea)
    win_mean, win_stderr = win_cost or (None, None)
    return Grade(
        view,
        move,
        counted.best,
        counted.expected,
        *cost,
        win_mean,
        win_stderr,
        told.text,
        told.idea,
    )


# So that an interrupted review resumes, and one after a coached game is nearly free.
_remembered_grade = lru_cache(GRADES_REMEMBERED)(_fresh_grade)


def _by_the_figures(
    view: View, counted: MoveComparison, move: Move, *, is_a_loss: bool
) -> Explanation:
    """For a judge that tells nothing of what happened in its deals."""
    if not is_a_loss:
        return explain(view, move, Findings())
    told = explain(view, counted.best, Findings((Rival(move, counted.cost.mean),)), with_cost=False)
    return told._replace(text=f"{told.text} {_figures(counted, move)}")


def _figures(counted: MoveComparison, move: Move) -> str:
    source = f"Over {counted.deals:,} imagined deals" if counted.deals else "By the judge's figures"
    best, played = name(counted.best), name(move)
    if counted.win_cost is not None and counted.win_chance is not None:
        ours, theirs = counted.win_chance, counted.win_chance - counted.win_cost.mean
        return (
            f"{source}, {best} leaves a chance to win the match of {percent(ours)}, "
            f"and {played} {percent(max(theirs, 0))}."
        )
    return (
        f"{source}, {best} averages {counted.expected:+.1f} against the table, "
        f"and {played} {counted.expected + counted.cost.mean:+.1f}."
    ).replace("-", "−")


def name(move: Move) -> str:
    return move.label if isinstance(move, Card) else f"passing {label_move(move)}"
