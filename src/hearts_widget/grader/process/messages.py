"""The messages between a task and a bot's process.

Requests go down a pipe as pickles. Replies come back as lines of JSON, so that the task never
unpickles anything from a process where a student's code has run.
"""

import mmap
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, TypedDict

from hearts_widget.core import Rules
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant

FILES_FOLDER = "files"
"""Where, in a process's scratch folder, a student's files are unpacked."""


@dataclass(frozen=True)
class ProcessSetup:
    """The first message to a process."""

    entrant: Entrant
    built_in: Entrant | None
    """A built-in for all the other seats. It is trusted, so it plays in the same process."""
    rules: Rules
    limits: Limits
    seconds_used: float
    """The seconds that the entrant has used already, towards `total_seconds`."""


class PlayRequest(NamedTuple):
    """Play on from these cards, until the deal ends or it is another process's turn."""

    seed: int
    seats: tuple[int, ...]
    cards: list[str]
    is_new_table: bool


class DealResult(TypedDict):
    points: list[int]
    shooter: int | None
    queen_taker: int | None


class PlayReply(TypedDict):
    cards: list[str]
    """The cards that were added. A pass is three cards."""
    chosen_moves: list[str]
    """The entrant's own moves where it had a choice, each as one word."""
    seconds: float
    wall_seconds: float
    """The time for those moves by the clock. `seconds` is their CPU time."""
    seconds_used: float
    """The time by the clock in all of the entrant's code since the last reply."""
    built_in_calls: dict[str, int]
    """For each built-in player, in how many of those moves the bot called it."""
    has_own_pass: bool
    turn: int | None
    deal_result: DealResult | None


class FailureCause(NamedTuple):
    reason: str
    frames: Sequence[tuple[str, int, str]] = ()
    """Each frame's file, line and function."""
    is_overall: bool = False
    """Whether no single move is to blame, as when all the deals together took too long."""


class BotStoppedError(Exception):
    """A bot has failed, after adding these cards to the request's."""

    def __init__(self, cause: FailureCause, cards: list[str], printed: str = "") -> None:
        self.cause, self.cards, self.printed = cause, cards, printed


class Activity(IntEnum):
    NONE = 0
    LOADING = 1
    MOVING = 2


class ProcessStatus(NamedTuple):
    step: int
    activity: Activity
    cards: list[str]
    """The cards added to the request's before the bot was last asked to move."""


class SharedStatus:
    """What a bot's process is doing now, in shared memory, so that it outlasts a crash."""

    _LAYOUT = struct.Struct("IB128s")

    def __init__(self, folder: Path) -> None:
        path = folder / "status"
        if not path.exists():
            path.write_bytes(bytes(self._LAYOUT.size))
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), self._LAYOUT.size)

    def write(self, step: int, activity: Activity, cards: list[str]) -> None:
        self._memory[:] = self._LAYOUT.pack(step % 2**32, activity, "".join(cards).encode())

    def read(self) -> ProcessStatus:
        step, activity, codes = self._LAYOUT.unpack(self._memory[:])
        text = codes.replace(b"\0", b"").decode()
        return ProcessStatus(step, Activity(activity), re.findall("..", text))

    def close(self) -> None:
        self._memory.close()
