"""The errors that end a bot's grading, and the wording of their messages."""

import errno
import re
import sys
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NoReturn

from hearts_widget.core.checks import joined
from hearts_widget.core.text import clip
from hearts_widget.grader.bots.import_paths import is_installed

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


def difference_between_computers(error: BaseException) -> HeldError | None:
    """A doubt, if the same code may well have worked on the student's computer."""
    match error:
        case ModuleNotFoundError(name=str(name)) if "." not in name:
            return HeldError(
                f"It imports `{clip(name, 60)}`, which is neither installed here nor among its "
                "files. Install it and grade again, or type the mark if the student left out a "
                "file."
            )
        case ModuleNotFoundError(name=str(name)) if "._" not in name:
            return None  # a misspelling, whereas a pickle may name another version's private part
        case ImportError(name=name) if not name or _is_other_package(name.partition(".")[0]):
            advice = "Its packages may differ from yours. Install them, or mend your copy."
        case UnicodeDecodeError() | UnicodeEncodeError():
            advice = "Its computer may have another default encoding. Name that in your copy."
        case FileNotFoundError(filename=str(path)) if _is_on_another_computer(path):
            advice = "That folder is not on this computer. Mend the path in your copy."
        case _:
            return None
    return HeldError(f"{one_short_line(describe_error(error))} {advice}")


def _is_other_package(name: str) -> bool:
    file = getattr(sys.modules.get(name), "__file__", None)
    return name != "hearts_widget" and bool(file and is_installed(file))


def _is_on_another_computer(path: str) -> bool:
    is_absolute = PureWindowsPath(path).anchor and not Path(path).is_relative_to(Path.cwd())
    return bool(is_absolute) and not (Path(path).is_absolute() and Path(path).parent.is_dir())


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
