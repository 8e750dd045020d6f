"""What is kept of the deals played: each sitting's result, and the sums over them."""

from __future__ import annotations

from array import array
from collections import Counter
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_widget.grader.bots.stops import FailureCause
from hearts_widget.grader.process.messages import DealResult, PlayReply
from hearts_widget.grader.scheduling.sittings import Sitting, SittingLog, SittingResult

WORST_KEPT = 10
FAULTS_KEPT = 3
SITTINGS_COMPARED = 100


class FailureRecord(NamedTuple):
    cause: FailureCause
    printed: str = ""
    sitting: Sitting | None = None
    """None for a bot that failed to load, or on total time."""

    @property
    def order(self) -> tuple[int, ...]:
        return (self.sitting.seed,) if self.sitting else ()

    def is_like(self, other: FailureRecord) -> bool:
        """Whether the same thing went wrong at the same place."""
        return (self.cause.reason, self.sitting) == (other.cause.reason, other.sitting)


@dataclass
class EntrantTotals:
    """One entrant's points, times, faults and sittings over consecutive deals."""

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
    """For each of the first sittings, the moves that the bot chose, as its replies gave them."""
    sittings: SittingLog = field(default_factory=SittingLog)
    sound_choices: int = 0
    """The choices that the bot made itself, and without a fault."""
    fault_count: int = 0
    first_faults: list[FailureRecord] = field(default_factory=list)
    """The first fault in each of the first few sittings that had one."""
    has_own_pass: bool = False

    @property
    def points_a_deal(self) -> NDArray[np.float64]:
        """The mean of each deal's four sittings."""
        return np.array(self.points, np.float64) / 4

    @property
    def own_choice_count(self) -> int:
        """Its choices, without Classic's passes for it. A fault on a forced card counts as one."""
        return self.sound_choices + self.fault_count

    @property
    def has_own_points(self) -> bool:
        """False if most of its moves were substituted, so that its points say nothing of it."""
        return self.fault_count < self.sound_choices

    @property
    def worst(self) -> list[tuple[int, Sitting]]:
        """The worst sittings, each with its points: most first, then earliest."""
        scored = ((each.points[each.sitting.seat], each.sitting) for each in self.sittings)
        return nsmallest(WORST_KEPT, scored, key=lambda pair: (-pair[0], pair[1]))

    def begin_deal(self) -> None:
        self.points.append(0)
        self.rivals_points.append(0)

    def add_sitting(self, sitting: Sitting, result: DealResult, replies: list[PlayReply]) -> None:
        """Add a finished sitting, from all the replies of the process that sat there."""
        for reply in replies:
            self.seconds += reply["seconds"]
            self.wall_seconds += reply["wall_seconds"]
            self.choice_count += len(reply["chosen_moves"])
            self.sound_choices += reply["sound_choices"]
            self.seconds_used += reply["seconds_used"]
            self.has_own_pass = reply["has_own_pass"]
            self.built_in_calls.update(reply["built_in_calls"])
        faults = tuple(place for reply in replies for place in reply["faults"])
        self.fault_count += len(faults)
        if faults and len(self.first_faults) < FAULTS_KEPT:
            cause = next(reply["first_fault"] for reply in replies if reply["first_fault"])
            before = sitting._replace(cards=" ".join(sitting.cards.split()[: faults[0]]))
            self.first_faults.append(FailureRecord(cause, sitting=before))
        if len(self.chosen_moves) < SITTINGS_COMPARED:
            self.chosen_moves.append(
                " ".join(m for reply in replies for m in reply["chosen_moves"])
            )
        points, shooter, queen_taker = result["points"], result["shooter"], result["queen_taker"]
        self.sittings.append(SittingResult(sitting, tuple(points), shooter, queen_taker, faults))
        self.points[-1] += points[sitting.seat]
        self.rivals_points[-1] += sum(points) - points[sitting.seat]
        self.moons += shooter == sitting.seat
        self.queens += queen_taker == sitting.seat

    def extend(self, later: EntrantTotals) -> None:
        self.points += later.points
        self.rivals_points += later.rivals_points
        self.moons += later.moons
        self.queens += later.queens
        self.seconds += later.seconds
        self.wall_seconds += later.wall_seconds
        self.choice_count += later.choice_count
        self.sound_choices += later.sound_choices
        self.fault_count += later.fault_count
        self.seconds_used += later.seconds_used
        self.has_own_pass = later.has_own_pass
        self.built_in_calls += later.built_in_calls
        self.chosen_moves = (self.chosen_moves + later.chosen_moves)[:SITTINGS_COMPARED]
        self.first_faults = (self.first_faults + later.first_faults)[:FAULTS_KEPT]
        self.sittings.extend(later.sittings)
