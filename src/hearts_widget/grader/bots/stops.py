"""Why a bot stopped, and whether that is the bot's fault."""

import traceback
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from hearts_widget.grader.bots.errors import (
    HeldError,
    LimitError,
    MachineError,
    TotalTimeError,
    UnconfirmedError,
    describe_error,
    difference_between_computers,
    error_chain,
    is_machine_fault,
    one_short_line,
)
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER
from hearts_widget.players.protocol import IllegalAnswerError

Frame = tuple[str, int, str]
"""A file, a line and a function."""

MOST_FRAMES = 12
_HIDDEN_FRAME_PREFIXES = (str(PACKAGE_FOLDER), "<frozen")


class StopKind(IntEnum):
    FAULT = auto()
    """The bot raised or gave an illegal answer."""
    LIMIT = auto()
    """It passed a limit, or had the same unconfirmed stop twice."""
    TOTAL_TIME = auto()
    UNCONFIRMED = auto()
    """Its process ended, stood still or got no memory: its own fault only if that happens again."""
    MACHINE = auto()
    """The grading machine failed it, and may not do so again."""
    DOUBT = auto()
    """It cannot be graded until the instructor settles something."""

    @property
    def is_bots_fault(self) -> bool:
        return self in (StopKind.FAULT, StopKind.LIMIT, StopKind.TOTAL_TIME)

    @property
    def is_worth_retrying(self) -> bool:
        return self in (StopKind.UNCONFIRMED, StopKind.MACHINE)


_KINDS = {
    TotalTimeError: StopKind.TOTAL_TIME,
    LimitError: StopKind.LIMIT,
    UnconfirmedError: StopKind.UNCONFIRMED,
    MemoryError: StopKind.UNCONFIRMED,
}


class FailureCause(NamedTuple):
    reason: str
    frames: Sequence[Frame] = ()
    kind: StopKind = StopKind.FAULT

    @property
    def is_overall(self) -> bool:
        """Whether no single move is to blame, as when all the deals together took too long."""
        return self.kind is StopKind.TOTAL_TIME


def failure_cause(error: BaseException) -> FailureCause:
    """Why the bot stopped, in words that are the same on every run."""
    frames = bot_frames(
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    )
    # The bot may have caught one error and raised another.
    for each in reversed(error_chain(error)):
        # An error that the bot dealt with explains no later one, unless a package was missing.
        if each is error or each is error.__cause__ or isinstance(each, ImportError):
            each = difference_between_computers(each) or each
        if isinstance(each, HeldError):
            return FailureCause(str(each), frames, StopKind.DOUBT)
        if is_machine_fault(each):
            return FailureCause(_machine_reason(each), frames, StopKind.MACHINE)
    kind = next((kind for base, kind in _KINDS.items() if isinstance(error, base)), StopKind.FAULT)
    return FailureCause(one_short_line(_reason(error, is_in_bots_code=bool(frames))), frames, kind)


def bot_frames(frames: Iterable[Frame]) -> list[Frame]:
    """The last few frames that are in the bot's code, and not in this package's."""
    own = [frame for frame in frames if not frame[0].startswith(_HIDDEN_FRAME_PREFIXES)]
    return own[-MOST_FRAMES:]


def _machine_reason(error: BaseException) -> str:
    if isinstance(error, MachineError):
        return str(error)
    if isinstance(error, OSError):
        return f"The grading machine reported: {error.strerror}."
    return "Its process was interrupted."


def _reason(error: BaseException, *, is_in_bots_code: bool) -> str:
    if isinstance(error, IllegalAnswerError) and not is_in_bots_code:
        return f"It gave no legal move. {error.fault}"
    if isinstance(error, SyntaxError) and not is_in_bots_code:
        place = f" on line {error.lineno}" if error.lineno else ""
        return f"The file has a syntax error{place}: {error.msg}."
    return describe_error(error)
