"""Why a command did not go through. Any other exception is a bug of ours."""

from collections.abc import Iterator
from contextlib import contextmanager

from hearts_widget.core import IllegalMoveError


class Refusal(ValueError):
    """The table turned a command down, and changed nothing. The message is for the person."""


REFUSALS = (Refusal, IllegalMoveError)


class ConfirmationNeeded(Exception):
    """The person must confirm the command first. The message says what it would do."""


class UserCodeFailure(Exception):
    """A user's own code raised `error`. A notebook cell is given that original exception."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(error)
        self.error = error


class BotFailure(UserCodeFailure):
    """A bot raised, or gave no legal move. The table has already shown it."""


class ObserverFailure(UserCodeFailure):
    """An observer raised when it was told of a change. The change is not undone."""


@contextmanager
def refuse_bad_input() -> Iterator[None]:
    """Turn a ValueError into a Refusal. Use it only around code that checks a person's input."""
    try:
        yield
    except ValueError as error:
        raise Refusal(str(error)) from None
