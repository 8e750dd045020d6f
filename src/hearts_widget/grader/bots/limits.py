"""The time, memory and output that a bot may use, and the message for passing each limit."""

from dataclasses import dataclass, fields
from enum import IntEnum
from math import inf
from numbers import Real

from hearts_widget.core.checks import brief
from hearts_widget.grader.bots.errors import LimitError, MachineError, TotalTimeError

KB = 1000
MB = 1000 * KB
CLOCK_ALLOWANCE = 3
"""How many times `total_seconds` a bot may take by the clock before the machine is too busy."""


class Activity(IntEnum):
    """Which of an entrant's code is running."""

    NONE = 0
    LOADING = 1
    MOVING = 2
    CHECKING = 3


_TASKS = {
    Activity.LOADING: "to load (load_seconds)",
    Activity.CHECKING: "for this check (load_seconds)",
}


@dataclass(frozen=True)
class Limits:
    """A bot's limits. Time is CPU time plus time asleep, so waiting for a busy machine is free."""

    move_seconds: float = 5
    load_seconds: float = 20
    memory_mb: float = 1000
    output_kb: float = 1000
    total_seconds: float = inf

    def __post_init__(self) -> None:
        for limit in fields(self):
            value = getattr(self, limit.name)
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            if not (is_number and 0 < float(value) <= inf):
                raise ValueError(f"{limit.name} must be a number above 0, not {brief(value)}.")
            object.__setattr__(self, limit.name, float(value))

    def seconds(self, activity: Activity) -> float:
        return self.load_seconds if activity in _TASKS else self.move_seconds

    def enforce(
        self, activity: Activity, *, seconds: float = 0, memory: float = 0, output: int = 0
    ) -> None:
        """Raise LimitError if an amount is over its limit. Memory and output are in bytes."""
        if output > self.output_kb * KB:
            span = "check" if activity is Activity.CHECKING else "deal"
            most = f"{self.output_kb:,g} KB"
            raise LimitError(f"It printed more than {most} in one {span} (output_kb).")
        if memory > self.memory_mb * MB:
            raise LimitError(f"It used more than {self.memory_mb:,g} MB of memory (memory_mb).")
        if seconds > self.seconds(activity):
            task = _TASKS.get(activity, "for a move (move_seconds)")
            raise LimitError(f"It ran out of time: more than {self.seconds(activity):g} s {task}.")

    def enforce_total(self, seconds: float, by_the_clock: float = 0) -> None:
        """Raise TotalTimeError past `total_seconds`, or MachineError far past it by the clock."""
        if seconds > self.total_seconds:
            most = f"{self.total_seconds:,g} s"
            raise TotalTimeError(f"It ran out of time: more than {most} in all (total_seconds).")
        if by_the_clock > CLOCK_ALLOWANCE * self.total_seconds:
            raise MachineError(
                f"The machine was too busy to give it {self.total_seconds:,g} s (total_seconds) "
                f"in {CLOCK_ALLOWANCE} times as long."
            )

    def __str__(self) -> str:
        total = f"{self.total_seconds:,g} s in all, " * (self.total_seconds < inf)
        return (
            f"{self.move_seconds:g} s a move, {self.load_seconds:g} s to load, {total}"
            f"{self.memory_mb:,g} MB of memory and {self.output_kb:,g} KB of output a deal"
        )
