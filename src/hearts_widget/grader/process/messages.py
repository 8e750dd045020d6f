"""The messages between a task and a bot's process.

Requests go down a pipe as pickles. Replies come back as lines of JSON, so that the task never
unpickles anything from a process where a student's code has run.
"""

import mmap
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from hearts_widget.core import Rules
from hearts_widget.grader.bots.limits import Activity, Limits
from hearts_widget.grader.bots.stops import FailureCause
from hearts_widget.grader.entrant import Entrant

FILES_FOLDER = "files"
"""Where, in a process's scratch folder, a student's files are unpacked."""

SUBSTITUTED = "?"
"""Stands among a bot's chosen moves for one that was made for it, after a fault."""

NOT_LOADING = -1
"""The load step of a process that is not running a student's statements."""

OnFault: TypeAlias = Literal["fail", "substitute"]
"""What follows a raise or an illegal answer: the entrant's end, or the lowest legal move."""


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
    on_fault: OnFault = "fail"
    check: bytes = b""
    """A pickled Check, which the process runs in place of playing."""
    records_inputs: bool = False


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
    """The entrant's moves where it had a choice, each as one word, or else `SUBSTITUTED`."""
    seconds: float
    wall_seconds: float
    """The time for those moves by the clock. `seconds` is their CPU time."""
    seconds_used: float
    """The CPU time and time asleep in all of the entrant's code since the last reply."""
    built_in_calls: dict[str, int]
    """For each built-in player, in how many of those moves the bot called it."""
    has_own_pass: bool
    sound_choices: int
    """How many choices the bot made itself, and without a fault."""
    faults: list[int]
    """For each move that was substituted, how many of the deal's cards came before it."""
    first_fault: FailureCause | None
    turn: int | None
    deal_result: DealResult | None


class CheckReply(NamedTuple):
    passed: bool
    message: str


class BotStoppedError(Exception):
    """A bot has stopped, after adding these cards to the request's, or at a step of loading."""

    def __init__(
        self,
        cause: FailureCause,
        cards: Sequence[str] = (),
        printed: str = "",
        step: int = NOT_LOADING,
    ) -> None:
        self.cause, self.cards, self.printed, self.step = cause, cards, printed, step


class ProcessStatus(NamedTuple):
    turn: int
    """How many times the entrant's code has been run."""
    activity: Activity
    load_step: int
    cards: list[str]
    """The cards added to the request's before the bot was last asked to move."""


class SharedStatus:
    """What a bot's process is doing now, in shared memory, so that it outlasts a crash."""

    _LAYOUT = struct.Struct("IBi128s")

    def __init__(self, folder: Path) -> None:
        path = folder / "status"
        if not path.exists():
            path.write_bytes(bytes(self._LAYOUT.size))
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), self._LAYOUT.size)

    def write(self, turn: int, activity: Activity, load_step: int, cards: list[str]) -> None:
        codes = "".join(cards).encode()
        self._memory[:] = self._LAYOUT.pack(turn % 2**32, activity, load_step, codes)

    def read(self) -> ProcessStatus:
        turn, activity, load_step, codes = self._LAYOUT.unpack(self._memory[:])
        text = codes.replace(b"\0", b"").decode()
        return ProcessStatus(turn, Activity(activity), load_step, re.findall("..", text))

    def close(self) -> None:
        self._memory.close()
