"""How a shipped check calls a student's function, and says what is wrong with it."""

import traceback
from collections.abc import Callable, Container, Iterable
from typing import Any

from hearts_widget.core import View


class StepError(AssertionError):
    """Something wrong with a student's work, in words for the student."""

    def __init__(self, words: str, view: View | None = None) -> None:
        super().__init__(words)
        self.view = view


def require(condition: object, words: str, view: View | None = None) -> None:
    if not condition:
        raise StepError(words, view)


def files_of(work: Iterable[object]) -> set[str]:
    """The files, or notebook cells, in which these functions were written."""
    return {code.co_filename for each in work if (code := getattr(each, "__code__", None))}


def last_line(error: BaseException, files: Container[str]) -> str:
    """The last line of these files that ran before the error. Empty if there is none."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((each.line or "" for each in reversed(frames) if each.filename in files), "")


def describe_raise(error: BaseException, work: Iterable[object]) -> str:
    """Say what was raised, and quote the student's line if it was in their `work`."""
    said = ": ".join(filter(None, [type(error).__name__, str(error).rstrip(".")]))
    line = last_line(error, files_of(work))
    return f"It raised {said}." + (f" The line was: {line}" if line else "")


def call_work(work: Callable[..., Any], *arguments: Any) -> Any:
    """Call the student's function. Any error becomes a StepError that quotes their line."""
    try:
        return work(*arguments)
    except Exception as error:
        view = next((each for each in arguments if isinstance(each, View)), None)
        raise StepError(describe_raise(error, [work]), view) from error


def result_of(work: Callable[..., Any], *arguments: Any) -> Any:
    """Call the student's function, which must return something."""
    result = call_work(work, *arguments)
    require(result is not None, "It returned None. Is a `return` missing?")
    return result
