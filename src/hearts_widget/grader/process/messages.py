"""What the referee and a bot's process tell each other.

Requests go down a pipe as pickles. Replies come back as lines of JSON, so that the referee never
unpickles anything from a process where a student's code has run.
"""

import mmap
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, TypedDict

from hearts_widget.core import Rules
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant

FILES = "files"
"""Where, in a process's scratch folder, a student's files are unpacked."""


@dataclass(frozen=True)
class ProcessSetup:
    """The first message to a process."""

    entrant: Entrant
    built_in: Entrant | None
    """A built-in for all the other seats. It is trusted, so it plays in the same process."""
    rules: Rules
    limits: Limits
    spent: float
    """The seconds that the entrant has used already, towards `total_seconds`."""


class Request(NamedTuple):
    """Play on from these cards, until the deal ends or it is another process's turn."""

    seed: int
    seats: tuple[int, ...]
    cards: list[str]
    is_new_table: bool


class Ending(TypedDict):
    points: list[int]
    shooter: int | None
    queen_taker: int | None


class Played(TypedDict):
    cards: list[str]
    """Those added, a pass being three."""
    picks: list[str]
    """The entrant's own moves where it had a choice, each as one word."""
    seconds: float
    wall_seconds: float
    """This and `seconds`, which is CPU time, are for those moves."""
    spent: float
    """By the clock, in all of its code since the last reply."""
    built_in_calls: dict[str, int]
    """For each built-in player, in how many of those moves the bot called it."""
    has_own_pass: bool
    turn: int | None
    ending: Ending | None


class Fault(NamedTuple):
    reason: str
    frames: Sequence[tuple[str, int, str]] = ()
    """Each frame's file, line and function."""
    is_overall: bool = False
    """Whether it lies in no one place, as when all its deals together took too long."""


class BotStoppedError(Exception):
    """A bot has failed, after adding these cards to the request's."""

    def __init__(self, fault: Fault, cards: list[str], printed: str = "") -> None:
        self.fault, self.cards, self.printed = fault, cards, printed


class Task(IntEnum):
    NONE = 0
    LOADING = 1
    MOVING = 2


class Status(NamedTuple):
    step: int
    task: Task
    cards: list[str]
    """Those added to the request's before the bot was last asked to move."""


class SharedStatus:
    """What a bot's process is doing now, in shared memory, so that it outlasts a crash."""

    _LAYOUT = struct.Struct("IB128s")

    def __init__(self, folder: Path) -> None:
        path = folder / "status"
        if not path.exists():
            path.write_bytes(bytes(self._LAYOUT.size))
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), self._LAYOUT.size)

    def write(self, step: int, task: Task, cards: list[str]) -> None:
        self._memory[:] = self._LAYOUT.pack(step % 2**32, task, "".join(cards).encode())

    def read(self) -> Status:
        step, task, codes = self._LAYOUT.unpack(self._memory[:])
        text = codes.replace(b"\0", b"").decode()
        return Status(step, Task(task), [text[at : at + 2] for at in range(0, len(text) - 1, 2)])

    def close(self) -> None:
        self._memory.close()
