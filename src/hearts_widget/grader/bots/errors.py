"""The errors that end a bot's grading, and the wording of their messages."""

import re
from collections.abc import Sequence
from typing import NoReturn

from hearts_widget.core.checks import joined
from hearts_widget.core.text import clip

MOST_REASON_CHARACTERS = 300


class BotError(Exception):
    """A bot cannot go on. The message is a sentence for its row."""


class TotalTimeError(BotError):
    """A bot has passed `total_seconds`, which is the fault of no single move."""


class NoInputError(BotError, EOFError):
    """A bot asked for a line of input."""


def refuse_input(prompt: object = "") -> NoReturn:
    """Stands in for `input`."""
    raise NoInputError("Nobody can answer input() here.")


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
