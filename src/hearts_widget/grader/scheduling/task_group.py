"""The joblib tasks of one round of play, which report progress and can be cancelled together."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_CLEANUP_SECONDS = 30

# Tasks may run in other processes, each with its own copy of these.
_condition = threading.Condition()
_cancelled: set[str] = set()
_running: list[str] = []
_listeners: dict[str, Callable[[int], object]] = {}


class CancelledError(Exception):
    """A task's group has been interrupted."""


@dataclass(frozen=True)
class TaskGroup:
    token: str = field(default_factory=secrets.token_hex)

    @contextmanager
    def reporting_to(self, listener: Callable[[int], object]) -> Iterator[None]:
        _listeners[self.token] = listener
        try:
            yield
        finally:
            del _listeners[self.token]

    def report_progress(self, tables: int) -> int:
        """Add tables to the progress bar. Returns how many were added: 0 in another process."""
        with _condition:
            listener = _listeners.get(self.token)
            if listener:
                listener(tables)
        return tables if listener else 0

    @contextmanager
    def running_task(self) -> Iterator[None]:
        with _condition:
            _running.append(self.token)
        try:
            self.check_cancelled()
            yield
        finally:
            with _condition:
                _running.remove(self.token)
                _condition.notify_all()

    def check_cancelled(self) -> None:
        if self.token in _cancelled:
            raise CancelledError

    def cancel(self) -> None:
        """Stop this process's tasks, and wait until they have ended their bots' processes."""
        with _condition:
            _cancelled.add(self.token)
            _condition.wait_for(lambda: self.token not in _running, _CLEANUP_SECONDS)
