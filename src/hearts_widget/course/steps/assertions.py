"""How a check calls a student's function, and says what is wrong with it."""

import traceback
from collections.abc import Callable
from typing import Any

from hearts_widget.core import View


class StepError(Exception):
    """Something wrong with a student's work, in words for the student."""

    def __init__(self, words: str, view: View | None = None) -> None:
        super().__init__(words)
        self.words, self.view = words, view


def require(condition: object, words: str, view: View | None = None) -> None:
    if not condition:
        raise StepError(words, view)


def call_work(work: Callable[..., Any], *arguments: Any) -> Any:
    """Call the student's function. Any error becomes a StepError that quotes their line."""
    try:
        return work(*arguments)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        file = getattr(getattr(work, "__code__", None), "co_filename", None)
        own = [frame for frame in frames if frame.filename == file]
        place = f" The line was: {own[-1].line}" if own and own[-1].line else ""
        view = next((each for each in arguments if isinstance(each, View)), None)
        said = str(error).rstrip(".")
        raise StepError(f"It raised {type(error).__name__}: {said}.{place}", view) from None


def result_of(work: Callable[..., Any], *arguments: Any) -> Any:
    """Call the student's function, which must return something."""
    result = call_work(work, *arguments)
    require(result is not None, "It returned None. Is a `return` missing?")
    return result
