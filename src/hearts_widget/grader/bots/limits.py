"""The time, memory and output that a bot may use, and the message for passing each limit."""

from dataclasses import dataclass, fields
from math import inf
from numbers import Real

from hearts_widget.core.checks import brief
from hearts_widget.grader.bots.errors import BotError, TotalTimeError

KB = 1000
MB = 1000 * KB


@dataclass(frozen=True)
class Limits:
    """A bot's limits. Time is CPU time plus time asleep, so waiting for a busy machine is free."""

    move_seconds: float = 5
    load_seconds: float = 20
    memory_mb: float = 1000
    output_kb: float = 1000
    total_seconds: float = inf
    """This limit alone is by the clock, since it is there to bound how long a class takes."""

    def __post_init__(self) -> None:
        for limit in fields(self):
            value = getattr(self, limit.name)
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            if not (is_number and 0 < float(value) <= inf):
                raise ValueError(f"{limit.name} must be a number above 0, not {brief(value)}.")
            object.__setattr__(self, limit.name, float(value))

    def seconds(self, is_loading: bool) -> float:
        return self.load_seconds if is_loading else self.move_seconds

    def enforce(
        self, is_loading: bool, *, seconds: float = 0, memory: float = 0, output: int = 0
    ) -> None:
        """Raise BotError if an amount is over its limit. Memory and output are in bytes."""
        if output > self.output_kb * KB:
            raise BotError(f"It printed more than {self.output_kb:,g} KB in one deal (output_kb).")
        if memory > self.memory_mb * MB:
            raise BotError(f"It used more than {self.memory_mb:,g} MB of memory (memory_mb).")
        if seconds > self.seconds(is_loading):
            task = "to load (load_seconds)" if is_loading else "for a move (move_seconds)"
            raise BotError(f"It ran out of time: more than {self.seconds(is_loading):g} s {task}.")

    def enforce_total(self, seconds: float) -> None:
        if seconds > self.total_seconds:
            most = f"{self.total_seconds:,g} s"
            raise TotalTimeError(f"It ran out of time: more than {most} in all (total_seconds).")

    def __str__(self) -> str:
        total = f"{self.total_seconds:,g} s in all, " * (self.total_seconds < inf)
        return (
            f"{self.move_seconds:g} s a move, {self.load_seconds:g} s to load, {total}"
            f"{self.memory_mb:,g} MB of memory and {self.output_kb:,g} KB of output a deal"
        )
