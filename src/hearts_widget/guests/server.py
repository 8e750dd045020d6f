"""One listening port, on a thread and loop of its own so that it answers while a cell runs."""

import asyncio
import logging
import re
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application, RedirectHandler

from hearts_widget.guests import limits
from hearts_widget.guests.connection import GuestConnection
from hearts_widget.guests.connection_registry import ConnectionRegistry
from hearts_widget.guests.page import SCRIPTS, PageHandler
from hearts_widget.guests.tokens import CODE_LENGTH, CODE_LETTERS, AnyToken
from hearts_widget.table.protocol.answers import DisconnectReason

SHUTDOWN_SECONDS = 0.2
HEADER_BYTES = 32 * 1024
THREAD_NAME = "hearts-server"

# A kernel's log may be printed under a cell, where a stranger's bad requests must not appear.
for _log in ("tornado.access", "tornado.general"):
    logging.getLogger(_log).addFilter(lambda record: record.threadName != THREAD_NAME)


class Server:
    """A Tornado server. Other threads call its methods, which wait until its loop has acted."""

    def __init__(self, address: str, port: int | None) -> None:
        listener = listen(address, port or 0)
        self.address = address
        self.port: int = listener.getsockname()[1]
        self._registry = ConnectionRegistry()
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(
            target=self._run, args=[listener], name=THREAD_NAME, daemon=True
        )
        self._thread.start()

    def add_token(self, token: AnyToken, base_url: str) -> None:
        self._run_on_loop(lambda: self._registry.add_token(token, base_url))

    def remove_token(self, token: AnyToken, why: DisconnectReason) -> None:
        self._run_on_loop(lambda: self._registry.remove_token(token, why))

    def call_soon(self, action: Callable[[], None]) -> None:
        """Have the loop act, unless it has stopped. This alone does not wait."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run_on_loop(self, action: Callable[[], None]) -> None:
        async def act() -> None:
            action()

        asyncio.run_coroutine_threadsafe(act(), self._loop).result()

    def _run(self, listener: socket.socket) -> None:
        asyncio.set_event_loop(self._loop)
        try:
            self._loop.run_until_complete(self._serve(listener))
        finally:
            self._loop.close()

    async def _serve(self, listener: socket.socket) -> None:
        server = _RegisteringHTTPServer(
            _application(self._registry),
            max_header_size=HEADER_BYTES,
            max_body_size=limits.MESSAGE_BYTES,
            max_buffer_size=4 * HEADER_BYTES,
        )
        server.registry = self._registry
        server.add_socket(listener)
        await self._stopping.wait()
        server.stop()
        deadline = self._loop.time() + SHUTDOWN_SECONDS
        while not self._registry.are_all_closed and self._loop.time() < deadline:
            await asyncio.sleep(0.005)
        self._registry.drop_everyone()
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(tasks)


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    backlog = limits.PENDING_CONNECTIONS + limits.PHONES_AT_ONCE
    try:
        listener = socket.create_server((address, port), family=family, backlog=backlog)
    except OSError as error:
        place = f"port {port} at {address}" if port else address
        cause = str(error.strerror or error).split(" (")[0]
        raise OSError(f"Guests cannot be served on {place}: {cause}.") from None
    listener.setblocking(False)
    return listener


class _RegisteringHTTPServer(HTTPServer):
    registry: ConnectionRegistry

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.registry.add_stream(stream)
        super().handle_stream(stream, address)


def _application(registry: ConnectionRegistry) -> Application:
    """Route by a path's last part alone, so that a proxy may keep its prefix or strip it."""
    code = f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}"
    return Application(
        [
            (r".*/socket", GuestConnection, {"registry": registry}),
            (rf".*/({'|'.join(map(re.escape, SCRIPTS))})", PageHandler),
            (r".*/", PageHandler),
            # An audience's address, typed without its "#" or scanned with that escaped.
            (rf"(?i).*/(?:%23)?({code})", RedirectHandler, {"url": "./#{0}"}),
        ],
        websocket_max_message_size=limits.MESSAGE_BYTES,
    )
