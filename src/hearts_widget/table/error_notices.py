"""Turns errors and printed output into notices, where there is no cell to show them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from hearts_widget.table.errors import REFUSALS, BotFailure, ObserverFailure
from hearts_widget.table.output_capture import capture_output, take_captured_output
from hearts_widget.table.state import State
from hearts_widget.table.table import Table

OUR_BUG = "That went wrong inside hearts-widget, through no fault of yours."


@contextmanager
def show_errors_and_output(
    table: Table, prints_show_elsewhere: Callable[[], bool] = lambda: False
) -> Iterator[None]:
    """Turn the block's errors and prints into the host's notices. Nothing is raised."""
    with capture_output(prints_show_elsewhere):
        with show_errors(table):
            yield
        if printed := take_captured_output():
            _update(table, lambda state: state.with_output("Your code printed:", printed))


@contextmanager
def show_errors(table: Table) -> Iterator[None]:
    try:
        yield
    except BotFailure:
        pass  # already shown, with its position
    except (Exception, SystemExit) as error:
        _update(table, partial(_with_error_notice, error))


def _update(table: Table, update: Callable[[State], State]) -> None:
    with suppress(ObserverFailure):  # or a failing observer would report itself for ever
        table.change(update)


def _with_error_notice(error: BaseException, state: State) -> State:
    if isinstance(error, REFUSALS):
        return state.with_notice("error", str(error))
    if isinstance(error, ObserverFailure):
        return state.with_error("That raised an error.", error.error)
    return state.with_error(OUR_BUG, error)
