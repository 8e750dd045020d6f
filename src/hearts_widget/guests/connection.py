"""A guest's or a phone's WebSocket. js/src/connection/socket.ts is the other end.

The token comes in the first message, and in a link it follows the "#". So it is in no request
line or header, which is what servers and proxies log.
"""

import asyncio
import json
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.iostream import IOStream
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hearts_widget.guests import limits
from hearts_widget.guests.addresses import is_own_origin
from hearts_widget.guests.connection_registry import ConnectionRegistry
from hearts_widget.guests.relay import Relay
from hearts_widget.guests.tokens import Client, Token
from hearts_widget.table.guest_link import GuestLink
from hearts_widget.table.protocol.answers import DisconnectReason

CLOSING_SECONDS = 0.5
SYSTEM_BUFFER_BYTES = 32 * 1024
_HEARTBEAT = '{"type":"heartbeat"}'


class GuestConnection(WebSocketHandler):
    def initialize(self, registry: ConnectionRegistry) -> None:
        self._registry = registry
        self._loop = asyncio.get_running_loop()
        self._rate_limiter = limits.RateLimiter(self._loop.time())
        self._client: Client | None = None
        self._is_phone = False
        self._heartbeat: asyncio.TimerHandle | None = None
        self._heartbeats_missed = self._unread_bytes = 0
        self.stream: IOStream = self.request.connection.stream  # type: ignore[union-attr]
        self.is_open = True

    def prepare(self) -> None:
        """Newer Tornados skip `check_origin` for any Origin that matches the Host header."""
        origin = self.request.headers.get("Origin")
        if origin is not None and not self.check_origin(origin):
            raise HTTPError(403)

    def check_origin(self, origin: str) -> bool:
        return is_own_origin(origin, self.request.host, self._registry.base_urls.values())

    def on_message(self, message: str | bytes) -> None:
        if not self._is_within_rate():
            return
        self._heartbeats_missed = 0
        intent = _parse_object(message)
        if intent is None:
            self.disconnect_with("malformed")
        elif self._client is None:
            self._authenticate(intent)
        elif self._client.backlog >= limits.MESSAGES_IN_A_BURST:
            self.disconnect_with("flood")
        elif intent.get("type") != "heartbeat":
            self._client.submit(intent)

    def on_ping(self, data: bytes) -> None:
        self._is_within_rate()

    on_pong = on_ping

    def on_close(self) -> None:
        self.is_open = False
        if self._heartbeat:
            self._heartbeat.cancel()
        if self._client:
            self._client.end()
        if self._is_phone:  # a guest's connection counts until its thread has ended
            self._is_phone, self._client = False, None
            self._registry.remove_connection(self)

    def disconnect_with(self, why: DisconnectReason) -> None:
        """Close the connection. The reason goes in a message, as proxies drop a close frame's."""
        if not self.is_open:
            return
        self._write(json.dumps({"type": "farewell", "why": why}))
        self.close()
        self.on_close()
        self._loop.call_later(CLOSING_SECONDS, self.stream.close)

    def _is_within_rate(self) -> bool:
        if not self._rate_limiter.allow_message(self._loop.time()):
            self.disconnect_with("flood")
        return self.is_open

    def _authenticate(self, hello: dict[str, Any]) -> None:
        secret = hello.get("token")
        token = self._registry.admit(self, secret) if isinstance(secret, str) else "unknown"
        if not isinstance(token, Token):
            self.disconnect_with(token)
            return
        if isinstance(token.link, GuestLink):
            self._client = Relay(
                token.link,
                partial(self._schedule, self._write),
                partial(self._schedule, self._on_relay_end, token.link),
            )
        else:
            self._is_phone = True
            phone = token.link.connect(hello.get("phone"), self._write, self.disconnect_with)
            if isinstance(phone, str):
                self.disconnect_with(phone)
                return
            self._client = phone
        with suppress(OSError, AttributeError):  # the other end has already gone
            # Left alone, the system would hold megabytes for a client that does not read.
            self.stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER_BYTES)
            self.stream.set_nodelay(True)
        self._heartbeat = self._loop.call_later(limits.HEARTBEAT_SECONDS, self._send_heartbeat)
        if self._is_phone:
            self._client.submit({"type": "hello"})

    def _on_relay_end(self, link: GuestLink) -> None:
        self._registry.remove_connection(self)
        self.disconnect_with(link.end_reason or "revoked")
        self._client = None

    def _send_heartbeat(self) -> None:
        """Send a message, not a ping: a proxy answers pings itself, and a page cannot see them."""
        self._heartbeats_missed += 1
        if self._heartbeats_missed > limits.HEARTBEATS_MISSED:
            self.disconnect_with("silent")
        else:
            self._heartbeat = self._loop.call_later(limits.HEARTBEAT_SECONDS, self._send_heartbeat)
            self._write(_HEARTBEAT)

    def _schedule(self, action: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(action, *arguments)

    def _write(self, text: str) -> None:
        if not self.is_open:
            return
        self._unread_bytes += len(text)
        if self._unread_bytes > limits.UNREAD_BYTES and self.stream.writing():
            self.stream.close()
            self.on_close()
            return
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(partial(self._on_written, len(text)))

    def _on_written(self, size: int, outcome: "asyncio.Future[None]") -> None:
        if not outcome.cancelled() and outcome.exception() is None:
            self._unread_bytes -= size


def _parse_object(message: str | bytes) -> dict[str, Any] | None:
    try:
        found = json.loads(message) if isinstance(message, str) else None
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
