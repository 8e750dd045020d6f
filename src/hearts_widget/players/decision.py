"""A player's move, with its reasons."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import TYPE_CHECKING, Any

from hearts_widget.core import (
    Card,
    CardsLike,
    Chances,
    Deal,
    Match,
    Move,
    View,
    labels,
    parse_cards,
    parse_pass,
)
from hearts_widget.core.checks import brief, whole_number
from hearts_widget.players.estimates import estimate
from hearts_widget.players.ideas import Idea

MOST_VISITS = 10**15
_BULKY_FIELDS = ("tree", "samples", "working")


def parse_move(value: CardsLike) -> Move:
    """Parse one card, or a pass of three, which is sorted."""
    if type(value) is Card:
        return value
    cards = parse_cards(value)
    if len(cards) not in (1, 3):
        raise ValueError(f"A move is one card or a pass of three, not {len(cards)} cards.")
    return cards[0] if len(cards) == 1 else parse_pass(cards)


def label_move(move: Move) -> str:
    return move.label if isinstance(move, Card) else labels(move)


def describe_move(move: Move) -> str:
    return move.label if isinstance(move, Card) else f"passing {labels(move)}"


@dataclass(frozen=True, init=False)
class Candidate:
    """A move that a player weighed."""

    move: Move
    points: float
    """The seat's expected points for the deal, less the other seats' mean. Lower is better."""
    stderr: float | None
    """The standard error of `points`, if the player measured one."""
    win_chance: float | None
    """The chance to win the match, given only when that is what decided."""
    visits: int | None
    """How often a tree search tried it."""

    def __init__(
        self,
        move: CardsLike,
        points: float,
        stderr: float | None = None,
        win_chance: float | None = None,
        visits: int | None = None,
    ) -> None:
        vars(self).update(
            move=parse_move(move),
            points=float(points),
            stderr=None if stderr is None else float(stderr),
            win_chance=None if win_chance is None else float(win_chance),
            visits=None if visits is None else whole_number(visits, "visits", 0, MOST_VISITS),
        )

    @classmethod
    def from_outcomes(
        cls, move: CardsLike, outcomes: Sequence[float], visits: int | None = None
    ) -> "Candidate":
        """Make a Candidate from the mean and standard error of the move's `outcomes`, in points."""
        if not len(outcomes):
            raise ValueError(f"{label_move(parse_move(move))} has no outcomes to average.")
        return cls(move, *estimate(outcomes), visits=visits)

    @property
    def label(self) -> str:
        return label_move(self.move)

    @property
    def error(self) -> float:
        """`stderr`, or infinity where there is no measure of it."""
        return inf if self.stderr is None else self.stderr

    @property
    def points_label(self) -> str:
        """The points to a tenth, with a sign, and never as "−0.0"."""
        return f"{round(self.points, 1) + 0.0:+.1f}".replace("-", "−")

    def __str__(self) -> str:
        error = f" ± {self.stderr:.1f}" if self.stderr else ""
        text = f"{self.label}: {self.points:+.1f}{error} against the table"
        return text if self.win_chance is None else f"{text}, {self.win_chance:.0%} to win"


@dataclass(frozen=True, init=False, repr=False)
class Decision:
    """What a player chose, and why. A bot may return one in place of a bare card."""

    move: Move
    """A card, or a sorted tuple of three for a pass."""
    reason: str
    candidates: tuple[Candidate, ...]
    idea: Idea | None
    """The idea of good play that the move follows, if the player names one."""
    view: View | None = field(hash=False)
    """What the player knew."""
    beliefs: Chances | None = field(hash=False)
    """`beliefs[card][seat]` is the chance that the seat holds the card."""
    policy: Mapping[Move, float] | None = field(hash=False)
    """How likely the player was to make each move."""
    tree: Any = field(compare=False)
    """The root of the player's search: a node with `children` by card, and a `value`, or `visits`
    and `total`."""
    samples: tuple[Deal, ...] | None = field(compare=False)
    """The deals that the player imagined, as drawn or as played on."""
    working: Any = field(compare=False)
    """The player's own record of how it decided, such as the rules it tried."""

    def __init__(
        self,
        move: CardsLike,
        reason: str = "",
        *,
        candidates: Iterable[Candidate] = (),
        idea: str | None = None,
        beliefs: Mapping[Any, Iterable[float]] | None = None,
        policy: Mapping[Any, float] | None = None,
        tree: Any = None,
        samples: Iterable[Deal | Match] | None = None,
        view: View | None = None,
        working: Any = None,
    ) -> None:
        if not isinstance(reason, str):
            raise TypeError(f"A reason must be text, not {brief(reason)}.")
        candidates = tuple(candidates)
        for candidate in candidates:
            if not isinstance(candidate, Candidate):
                raise TypeError(f"Expected Candidate(move, points, stderr): {brief(candidate)}.")
        if beliefs is not None and not isinstance(beliefs, Chances):
            beliefs = Chances(beliefs)
        vars(self).update(
            move=parse_move(move),
            reason=reason,
            candidates=candidates,
            idea=None if idea is None else Idea(idea),
            view=view,
            beliefs=beliefs,
            policy=None if policy is None else _checked_policy(policy),
            tree=None if tree is None else _checked_tree(tree),
            samples=None if samples is None else _checked_samples(samples),
            working=working,
        )

    def _without_bulky_fields(self, recall: Callable[["Decision", str], Any]) -> "Decision":
        """Return a copy that drops its bulky fields, and gets each from `recall` when read."""
        light = copy(self)
        for name in _BULKY_FIELDS:
            if vars(light).get(name) is not None:
                del vars(light)[name]
        vars(light)["_recall"] = recall
        return light

    if not TYPE_CHECKING:  # or a type checker would let any misspelt attribute pass

        def __getattr__(self, name: str) -> Any:
            if name in _BULKY_FIELDS:
                return self._recall(self, name)
            return object.__getattribute__(self, name)

    def _repr_html_(self) -> str:
        from hearts_widget.drawing.inspector.frame import decision_html

        return decision_html(self)

    def _repr_latex_(self) -> str:
        from hearts_widget.drawing.latex import described_latex

        return described_latex(self, self.view)

    def __repr__(self) -> str:
        return f"Decision({str(self.move)!r}, {self.reason!r})"

    def __str__(self) -> str:
        headline = ": ".join(filter(None, (label_move(self.move), self.reason)))
        return "\n  ".join([headline, *map(str, self.candidates)])


def _checked_policy(policy: object) -> dict[Move, float]:
    if not isinstance(policy, Mapping):
        raise ValueError(f"policy must be {{move: probability}}, not {brief(policy)}.")
    checked = {}
    for key, share in policy.items():
        move = parse_move(key)
        if not isinstance(share, Real) or not 0 <= float(share) <= 1:
            raise ValueError(
                f"The policy for {label_move(move)} must be a probability from 0 to 1, "
                f"not {brief(share)}."
            )
        checked[move] = float(share)
    return checked


def _checked_tree(tree: object) -> object:
    is_sampled = hasattr(tree, "visits") and not hasattr(tree, "value")
    for name in ("children", "total" if is_sampled else "value"):
        if not hasattr(tree, name):
            raise ValueError(
                "tree must be a node with children, and either a value or visits and total, "
                f"but {brief(tree)} has no {name}."
            )
    if not isinstance(children := getattr(tree, "children"), Mapping):  # noqa: B009
        raise ValueError(f"A node's children must be {{card: node}}, not {brief(children)}.")
    return tree


def _checked_samples(samples: object) -> tuple[Deal, ...]:
    given = tuple(samples) if isinstance(samples, Iterable) else None
    if given is None or not all(isinstance(each, Deal | Match) for each in given):
        raise ValueError(
            f"samples must be a list of deals from view.imagine, not {brief(samples)}."
        )
    return tuple(each.deal if isinstance(each, Match) else each for each in given)
