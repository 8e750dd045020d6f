"""Carries one connection's intents to its table, and snapshots back.

It has a thread of its own, because a table may be locked or thinking for as long as it likes,
and the server's loop must never wait for one.
"""

from __future__ import annotations

import json
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hearts_widget.table.places import Place, Visit


class Courier:
    """`send` and `on_end` are called from any thread. No method blocks."""

    def __init__(self, place: Place, send: Callable[[str], None], on_end: Callable[[], None]):
        self._place, self._send, self._on_end = place, send, on_end
        self._inbox: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        self._visit: Visit | None = None
        self._is_over = False
        self._sending = threading.Lock()
        self._last_shown = ""
        threading.Thread(target=self._run, name="hearts-guest", daemon=True).start()

    @property
    def backlog(self) -> int:
        return self._inbox.qsize()

    def carry(self, intent: dict[str, Any]) -> None:
        self._inbox.put(intent)

    def end(self) -> None:
        self._is_over = True
        self._inbox.put(None)

    def _run(self) -> None:
        try:
            visit = self._visit = self._place.connect(self._show)
            try:
                self._show(only_if_first=True)
                while (intent := self._inbox.get()) is not None and not self._is_over:
                    self._send(_encoded(visit.handle(intent)))
            finally:
                self._visit = None
                visit.leave()
        finally:
            self._on_end()

    def _show(self, *, only_if_first: bool = False) -> None:
        """The table calls this locked, which keeps snapshots in order. The first may be late."""
        if not self._place.is_open:
            self.end()
        if (visit := self._visit) is None or self._is_over:
            return
        text = _encoded({"type": "snapshot", "snapshot": visit.snapshot()})
        with self._sending:
            if text != self._last_shown and not (only_if_first and self._last_shown):
                self._last_shown = text
                self._send(text)


def _encoded(message: dict[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"))
