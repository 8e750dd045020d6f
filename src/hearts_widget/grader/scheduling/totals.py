"""What is kept of the deals played: a few numbers for each, and the worst deals in full."""

from __future__ import annotations

from array import array
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_widget.grader.process.messages import DealResult, FailureCause, PlayReply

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
    cause: FailureCause
    printed: str = ""
    sitting: Sitting | None = None
    """None for a bot that failed to load, or on total time."""

    @property
    def order(self) -> tuple[int, ...]:
        return (self.sitting.seed,) if self.sitting else ()


@dataclass
class EntrantTotals:
    """One entrant's points, times and worst sittings over consecutive deals."""

    points: array[int] = field(default_factory=lambda: array("h"))
    """For each deal, the sum over its four sittings."""
    rivals_points: array[int] = field(default_factory=lambda: array("h"))
    """For each deal, the sum for the other three seats together."""
    moons: int = 0
    queens: int = 0
    seconds: float = 0
    wall_seconds: float = 0
    choice_count: int = 0
    seconds_used: float = 0
    built_in_calls: Counter[str] = field(default_factory=Counter)
    chosen_moves: list[str] = field(default_factory=list)
    """For each of the first sittings, the moves that the bot chose."""
    worst: list[tuple[int, Sitting]] = field(default_factory=list)
    """The worst sittings, each with its points: most first, then earliest."""
    worst_without_moon: list[tuple[int, Sitting]] = field(default_factory=list)
    """The worst in which nobody shot the moon, since moons crowd out all other deals."""
    has_own_pass: bool = False

    @property
    def points_a_deal(self) -> NDArray[np.float64]:
        """The mean of each deal's four sittings."""
        return np.array(self.points, np.float64) / 4

    def begin_deal(self) -> None:
        self.points.append(0)
        self.rivals_points.append(0)

    def add_reply(self, reply: PlayReply) -> None:
        self.seconds += reply["seconds"]
        self.wall_seconds += reply["wall_seconds"]
        self.choice_count += len(reply["chosen_moves"])
        self.seconds_used += reply["seconds_used"]
        self.has_own_pass = reply["has_own_pass"]
        self.built_in_calls.update(reply["built_in_calls"])

    def add_sitting(self, sitting: Sitting, result: DealResult, chosen_moves: list[str]) -> None:
        if len(self.chosen_moves) < SITTINGS_COMPARED:
            self.chosen_moves.append(" ".join(chosen_moves))
        own = result["points"][sitting.seat]
        self.points[-1] += own
        self.rivals_points[-1] += sum(result["points"]) - own
        self.moons += result["shooter"] == sitting.seat
        self.queens += result["queen_taker"] == sitting.seat
        self.worst = _keep_worst(*self.worst, (own, sitting))
        if result["shooter"] is None:
            self.worst_without_moon = _keep_worst(*self.worst_without_moon, (own, sitting))

    def extend(self, later: EntrantTotals) -> None:
        self.points += later.points
        self.rivals_points += later.rivals_points
        self.moons += later.moons
        self.queens += later.queens
        self.seconds += later.seconds
        self.wall_seconds += later.wall_seconds
        self.choice_count += later.choice_count
        self.seconds_used += later.seconds_used
        self.has_own_pass = later.has_own_pass
        self.built_in_calls += later.built_in_calls
        self.chosen_moves = (self.chosen_moves + later.chosen_moves)[:SITTINGS_COMPARED]
        self.worst = _keep_worst(*self.worst, *later.worst)
        self.worst_without_moon = _keep_worst(*self.worst_without_moon, *later.worst_without_moon)


def _keep_worst(*sittings: tuple[int, Sitting]) -> list[tuple[int, Sitting]]:
    return sorted(sittings, key=lambda kept: (-kept[0], kept[1]))[:WORST_KEPT]
