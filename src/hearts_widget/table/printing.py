"""Overhearing what one thread prints, since a message handler's output reaches no cell."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TextIO

MOST_CHARACTERS_KEPT = 2000


@dataclass
class _Listener:
    shown_elsewhere: Callable[[], bool]
    heard: str = ""


_lock = threading.Lock()
_listeners: dict[int, _Listener] = {}


class _Tap:
    """Stands in for a stream, and passes everything on to it."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        listener = _listeners.get(threading.get_ident())
        if listener and not listener.shown_elsewhere():
            listener.heard = (listener.heard + text)[-MOST_CHARACTERS_KEPT:]
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def overhearing(shown_elsewhere: Callable[[], bool]) -> Iterator[None]:
    """Copy this thread's stdout and stderr. `redirect_stdout` would take every thread's."""
    thread = threading.get_ident()
    with _lock:
        for name in ("stdout", "stderr"):
            # A cell that redirected a stream meanwhile may have removed a tap, or put one back.
            if not isinstance(stream := getattr(sys, name), _Tap):
                setattr(sys, name, _Tap(stream))
        _listeners[thread] = _Listener(shown_elsewhere)
    try:
        yield
    finally:
        with _lock:
            _listeners.pop(thread, None)
            for name in ("stdout", "stderr"):
                if not _listeners and isinstance(tap := getattr(sys, name), _Tap):
                    setattr(sys, name, tap.stream)


def take_overheard() -> str:
    """What this thread has printed since it last asked; nothing unless it is being overheard."""
    listener = _listeners.get(threading.get_ident())
    if listener is None:
        return ""
    heard, listener.heard = listener.heard, ""
    return heard
