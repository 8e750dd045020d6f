"""What is kept of the deals played: a few numbers each, and the worst in full."""

from __future__ import annotations

from array import array
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_widget.grader.process.messages import Ending, Fault, Played

WORST_KEPT = 10
SITTINGS_COMPARED = 100


class Sitting(NamedTuple):
    """One deal from one seat, as far as it went."""

    seed: int
    seat: int
    table: tuple[str, ...]
    """Each seat's player, by name."""
    cards: str


class FailureRecord(NamedTuple):
    fault: Fault
    printed: str = ""
    sitting: Sitting | None = None
    """None for a bot that failed as it was loaded, or overall."""

    @property
    def order(self) -> tuple[int, ...]:
        return (self.sitting.seed,) if self.sitting else ()


@dataclass
class Tally:
    """One entrant's play over consecutive deals."""

    points: array[int] = field(default_factory=lambda: array("h"))
    """For each deal, the sum over its four sittings."""
    rivals_points: array[int] = field(default_factory=lambda: array("h"))
    """The same for the other three seats together."""
    moons: int = 0
    queens: int = 0
    seconds: float = 0
    wall_seconds: float = 0
    choices: int = 0
    spent: float = 0
    built_in_calls: Counter[str] = field(default_factory=Counter)
    picks: list[str] = field(default_factory=list)
    """For each of the first sittings, the moves that it chose."""
    worst: list[tuple[int, Sitting]] = field(default_factory=list)
    """Points, and where they were taken: most first, then earliest."""
    worst_without_moon: list[tuple[int, Sitting]] = field(default_factory=list)
    """The same for deals in which nobody shot it, since those crowd out all others."""
    has_own_pass: bool = False

    @property
    def points_a_deal(self) -> NDArray[np.float64]:
        """The mean of each deal's four sittings."""
        return np.array(self.points, np.float64) / 4

    def begin_deal(self) -> None:
        self.points.append(0)
        self.rivals_points.append(0)

    def count_effort(self, played: Played) -> None:
        self.seconds += played["seconds"]
        self.wall_seconds += played["wall_seconds"]
        self.choices += len(played["picks"])
        self.spent += played["spent"]
        self.has_own_pass = played["has_own_pass"]
        self.built_in_calls.update(played["built_in_calls"])

    def count(self, sitting: Sitting, ending: Ending, picks: list[str]) -> None:
        if len(self.picks) < SITTINGS_COMPARED:
            self.picks.append(" ".join(picks))
        own = ending["points"][sitting.seat]
        self.points[-1] += own
        self.rivals_points[-1] += sum(ending["points"]) - own
        self.moons += ending["shooter"] == sitting.seat
        self.queens += ending["queen_taker"] == sitting.seat
        self.worst = _worst_of(*self.worst, (own, sitting))
        if ending["shooter"] is None:
            self.worst_without_moon = _worst_of(*self.worst_without_moon, (own, sitting))

    def extend(self, later: Tally) -> None:
        self.points += later.points
        self.rivals_points += later.rivals_points
        self.moons += later.moons
        self.queens += later.queens
        self.seconds += later.seconds
        self.wall_seconds += later.wall_seconds
        self.choices += later.choices
        self.spent += later.spent
        self.has_own_pass = later.has_own_pass
        self.built_in_calls += later.built_in_calls
        self.picks = (self.picks + later.picks)[:SITTINGS_COMPARED]
        self.worst = _worst_of(*self.worst, *later.worst)
        self.worst_without_moon = _worst_of(*self.worst_without_moon, *later.worst_without_moon)


def _worst_of(*sittings: tuple[int, Sitting]) -> list[tuple[int, Sitting]]:
    return sorted(sittings, key=lambda kept: (-kept[0], kept[1]))[:WORST_KEPT]
