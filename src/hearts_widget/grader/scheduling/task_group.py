"""One call of `compare` as its tasks see it: they report progress to it, and it can stop them."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_CLEANUP_SECONDS = 30

# Tasks may run in other processes, each with its own copy of these.
_changed = threading.Condition()
_cancelled: set[str] = set()
_busy: list[str] = []
_listeners: dict[str, Callable[[int], object]] = {}


class CancelledError(Exception):
    """The run that a task belongs to has been interrupted."""


@dataclass(frozen=True)
class Run:
    token: str = field(default_factory=secrets.token_hex)

    @contextmanager
    def reporting_to(self, listener: Callable[[int], object]) -> Iterator[None]:
        _listeners[self.token] = listener
        try:
            yield
        finally:
            del _listeners[self.token]

    def report(self, tables: int) -> int:
        """Count tables as played. Returns 0 in another process, where nobody is listening."""
        with _changed:
            listener = _listeners.get(self.token)
            if listener:
                listener(tables)
        return tables if listener else 0

    @contextmanager
    def working(self) -> Iterator[None]:
        with _changed:
            _busy.append(self.token)
        try:
            self.check_cancelled()
            yield
        finally:
            with _changed:
                _busy.remove(self.token)
                _changed.notify_all()

    def check_cancelled(self) -> None:
        if self.token in _cancelled:
            raise CancelledError

    def cancel(self) -> None:
        """Stop this process's tasks, and wait until they have ended their bots' processes."""
        with _changed:
            _cancelled.add(self.token)
            _changed.wait_for(lambda: self.token not in _busy, _CLEANUP_SECONDS)
