"""Captures what one thread prints, since a message handler's output reaches no cell."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TextIO

MOST_CHARACTERS_KEPT = 2000


@dataclass
class _Capture:
    is_shown_elsewhere: Callable[[], bool]
    text: str = ""


_lock = threading.Lock()
_captures: dict[int, _Capture] = {}


class _CopyingStream:
    """Wraps stdout or stderr, and copies what is written to the writing thread's capture."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        capture = _captures.get(threading.get_ident())
        if capture and not capture.is_shown_elsewhere():
            capture.text = (capture.text + text)[-MOST_CHARACTERS_KEPT:]
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def capture_output(is_shown_elsewhere: Callable[[], bool]) -> Iterator[None]:
    """Copy this thread's stdout and stderr. `redirect_stdout` would take every thread's."""
    thread = threading.get_ident()
    with _lock:
        for name in ("stdout", "stderr"):
            # A cell that redirected a stream meanwhile may have removed or restored a wrapper.
            if not isinstance(stream := getattr(sys, name), _CopyingStream):
                setattr(sys, name, _CopyingStream(stream))
        _captures[thread] = _Capture(is_shown_elsewhere)
    try:
        yield
    finally:
        with _lock:
            _captures.pop(thread, None)
            for name in ("stdout", "stderr"):
                if not _captures and isinstance(wrapper := getattr(sys, name), _CopyingStream):
                    setattr(sys, name, wrapper.stream)


@contextmanager
def skip_capture() -> Iterator[None]:
    """Keep what the block prints out of this thread's capture."""
    earlier = take_captured_output()
    yield
    if capture := _captures.get(threading.get_ident()):
        capture.text = earlier


def take_captured_output() -> str:
    """Return and clear what this thread has printed. Empty outside `capture_output`."""
    if (capture := _captures.get(threading.get_ident())) is None:
        return ""
    text, capture.text = capture.text, ""
    return text
