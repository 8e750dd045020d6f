"""How a bot's failures are typed and worded."""

import re
from collections.abc import Sequence
from typing import NoReturn

MOST_REASON_CHARACTERS = 300


class BotError(Exception):
    """A bot cannot go on. The message is a sentence for its row."""


class TotalTimeError(BotError):
    """A bot's time is used up, through no one move of its own."""


class NoInputError(BotError, EOFError):
    """A bot asked for a line of input."""


def refuse_input(prompt: object = "") -> NoReturn:
    """Stands in for `input`."""
    raise NoInputError("Nobody can answer input() here.")


def what_it_raised(error: BaseException) -> str:
    if isinstance(error, BotError):
        return str(error)
    if isinstance(error, SystemExit):
        return f"It called exit({'' if error.code is None else repr(error.code)})."
    summary = f"{type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")
    return f"It raised {summary}."


def listed(names: Sequence[str], most: int = 5) -> str:
    *some, last = names if len(names) <= most else [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(some)} and {last}" if some else last


def in_one_line(text: str) -> str:
    """Short, and without the addresses of objects, which differ from run to run."""
    line = " ".join(text[: 2 * MOST_REASON_CHARACTERS].split())
    line = re.sub(r" at 0x[0-9A-Fa-f]+", "", line).encode(errors="replace").decode()
    return line if len(line) <= MOST_REASON_CHARACTERS else line[: MOST_REASON_CHARACTERS - 1] + "…"
