"""Showing on the table what goes wrong, or is printed, where no cell is there to show it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from hearts_widget.table.printing import overhearing, take_overheard
from hearts_widget.table.state import Table


@contextmanager
def reporting(
    table: Table, prints_show_elsewhere: Callable[[], bool] = lambda: False
) -> Iterator[None]:
    """Turn the block's errors and prints into the host's notices. Nothing is raised."""
    with showing_errors(table), overhearing(prints_show_elsewhere):
        try:
            yield
        finally:
            if printed := take_overheard():
                with table.lock:
                    table.notices.extend("Your code printed:", printed)


@contextmanager
def showing_errors(table: Table) -> Iterator[None]:
    notices = table.notices.shown
    try:
        yield
    except (Exception, SystemExit) as error:
        _show_error(table, error)
    with table.lock:
        if table.notices.shown is not notices:
            with suppress(Exception):  # the listener's failure is already a notice
                table.announcer.tell()


def is_refusal(table: Table, error: BaseException) -> bool:
    """Whether the table itself turned something down, as opposed to somebody's code failing."""
    from_users_code = error is table.announcer.last_error or error is table.notices.last_error
    return isinstance(error, ValueError) and not from_users_code


def _show_error(table: Table, error: BaseException) -> None:
    with table.lock:
        if is_refusal(table, error):
            table.notices.post("error", str(error))
        elif error is not table.notices.last_error:
            table.notices.post_error("That raised an error.", error)
