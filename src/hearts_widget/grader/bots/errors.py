"""The errors that end a bot's grading, and the wording of their messages."""

import errno
import re
from collections.abc import Sequence
from typing import NoReturn

from hearts_widget.core.checks import joined
from hearts_widget.core.text import clip

MOST_REASON_CHARACTERS = 300
_MACHINE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENFILE, errno.ENOMEM, errno.EIO)


class BotError(Exception):
    """A bot cannot go on. The message is a sentence for its row."""


class LimitError(BotError):
    """A bot has passed a limit on time, memory or output."""


class TotalTimeError(LimitError):
    """A bot has passed `total_seconds`, which is the fault of no single move."""


class UnconfirmedError(BotError):
    """A bot's process has ended or stood still, and the bot may or may not be the cause."""


class MachineError(BotError):
    """The grading machine has failed a bot."""


class HeldError(BotError):
    """A bot cannot be graded, through no known fault of its own. The message says what to do."""


class NoInputError(BotError, EOFError):
    """A bot asked for a line of input."""


def refuse_input(prompt: object = "") -> NoReturn:
    """Stands in for `input`."""
    raise NoInputError("Nobody can answer input() here.")


def error_chain(error: BaseException | None) -> list[BaseException]:
    """The error, then each one that led to it."""
    chain: list[BaseException] = []
    while error is not None and all(error is not each for each in chain):
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def is_machine_fault(error: BaseException) -> bool:
    """Whether the grading machine caused the error, as with a full disk."""
    return any(
        isinstance(each, MachineError | KeyboardInterrupt)
        or (isinstance(each, OSError) and each.errno in _MACHINE_ERRORS)
        for each in error_chain(error)
    )


def missing_package_error(error: ModuleNotFoundError) -> HeldError:
    return HeldError(
        f"It imports `{clip(str(error.name), 60)}`, which is neither installed here nor among its "
        "files. Install it and grade again, or type the mark if the student left out a file."
    )


def describe_error(error: BaseException) -> str:
    if isinstance(error, BotError):
        return str(error)
    if isinstance(error, SystemExit):
        return f"It called exit({'' if error.code is None else repr(error.code)})."
    summary = f"{type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")
    return f"It raised {summary}."


def join_names(names: Sequence[str], most: int = 5) -> str:
    return joined(names if len(names) <= most else [*names[:most], f"{len(names) - most} more"])


def one_short_line(text: str) -> str:
    """The text as one short line, without objects' addresses, which differ from run to run."""
    line = " ".join(text[: 2 * MOST_REASON_CHARACTERS].split())
    return clip(re.sub(r" at 0x[0-9A-Fa-f]+", "", line), MOST_REASON_CHARACTERS)
