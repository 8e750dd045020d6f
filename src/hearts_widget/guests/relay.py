"""Carries one connection's messages to its table, and snapshots back.

It has a thread of its own, because a table may be locked or thinking for as long as it likes,
and the server's loop must never wait for one.
"""

import json
import threading
from collections.abc import Callable, Mapping
from queue import SimpleQueue
from typing import Any

from hearts_widget.table.guest_link import GuestLink


class Relay:
    """Runs one connection's thread. No method blocks. `send` and `on_end` run on any thread."""

    def __init__(self, link: GuestLink, send: Callable[[str], None], on_end: Callable[[], None]):
        self.link, self._send, self._on_end = link, send, on_end
        self._inbox: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        self._is_over = False
        self._last_snapshot = ""
        threading.Thread(target=self._run, name="hearts-guest", daemon=True).start()

    @property
    def backlog(self) -> int:
        return self._inbox.qsize()

    def submit(self, message: dict[str, Any]) -> None:
        self._inbox.put(message)

    def end(self) -> None:
        self._is_over = True
        self._inbox.put(None)

    def _run(self) -> None:
        try:
            self.link.connect(self._send_snapshot)
            while (message := self._inbox.get()) is not None and not self._is_over:
                self._send(_to_json(self.link.handle(message)))
        finally:
            self.link.disconnect(self._send_snapshot)
            self._on_end()

    def _send_snapshot(self) -> None:
        if self.link.end_reason:
            self.end()
        if not self._is_over:
            text = _to_json({"type": "snapshot", "snapshot": self.link.snapshot()})
            if text != self._last_snapshot:
                self._last_snapshot = text
                self._send(text)


def _to_json(message: Mapping[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"))
