"""How a check says what is wrong."""

import traceback
from collections.abc import Callable
from typing import Any

from hearts_widget.core import View


class Fault(Exception):
    """Something wrong with a student's work, in words for the student."""

    def __init__(self, words: str, view: View | None = None) -> None:
        super().__init__(words)
        self.words, self.view = words, view


def require(holds: object, words: str, view: View | None = None) -> None:
    if not holds:
        raise Fault(words, view)


def call(work: Callable[..., Any], *arguments: Any) -> Any:
    """The student's function. Whatever it raises becomes a Fault that quotes their line."""
    try:
        return work(*arguments)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        file = getattr(getattr(work, "__code__", None), "co_filename", None)
        own = [frame for frame in frames if frame.filename == file]
        place = f" The line was: {own[-1].line}" if own and own[-1].line else ""
        view = next((each for each in arguments if isinstance(each, View)), None)
        said = str(error).rstrip(".")
        raise Fault(f"It raised {type(error).__name__}: {said}.{place}", view) from None


def answer(work: Callable[..., Any], *arguments: Any) -> Any:
    result = call(work, *arguments)
    require(result is not None, "It returned None. Is a `return` missing?")
    return result
