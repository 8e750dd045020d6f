"""Who is connected to one server, and whether there is room for more."""

import asyncio
from typing import Protocol

from tornado.iostream import IOStream

from hearts_widget.guests import limits
from hearts_widget.guests.tokens import Token
from hearts_widget.table.protocol.answers import DisconnectReason


class ConnectionLike(Protocol):
    stream: IOStream
    is_open: bool

    def disconnect_with(self, why: DisconnectReason) -> None: ...


class ConnectionRegistry:
    """One server's valid tokens and its connections. Only the server's loop may use it."""

    def __init__(self) -> None:
        self.base_urls: dict[Token, str] = {}
        self._pending: dict[IOStream, asyncio.TimerHandle] = {}
        self._admitted: dict[ConnectionLike, Token] = {}

    @property
    def are_all_closed(self) -> bool:
        return all(connection.stream.closed() for connection in self._admitted)

    def add_token(self, token: Token, base_url: str) -> None:
        self.base_urls[token] = base_url

    def remove_token(self, token: Token, why: DisconnectReason) -> None:
        del self.base_urls[token]
        for connection in self._connections_with(token):
            connection.disconnect_with(why)

    def add_stream(self, stream: IOStream) -> None:
        """Start a new connection's timer. The oldest gives way, so idlers cannot bar a guest."""
        for closed in [each for each in self._pending if each.closed()]:
            self._drop(closed)
        if len(self._pending) >= limits.PENDING_CONNECTIONS:
            self._drop(next(iter(self._pending)))
        loop = asyncio.get_running_loop()
        self._pending[stream] = loop.call_later(limits.PENDING_SECONDS, self._drop, stream)

    def admit(self, connection: ConnectionLike, secret: str) -> Token | DisconnectReason:
        # Every token is compared, so that the time taken says nothing of which one matched.
        matches = [token for token in self.base_urls if token.matches(secret)]
        if not matches or connection.stream not in self._pending:
            return "unknown"
        token = matches[0]
        if token.link.end_reason:
            return token.link.end_reason
        if not self._make_room(token):
            return "full"
        self._pending.pop(connection.stream).cancel()
        self._admitted[connection] = token
        return token

    def remove_connection(self, connection: ConnectionLike) -> None:
        del self._admitted[connection]

    def drop_everyone(self) -> None:
        for stream in list(self._pending):
            self._drop(stream)
        for connection in self._admitted:
            connection.stream.close()

    def _make_room(self, token: Token) -> bool:
        existing = self._connections_with(token)
        if token.link.seat is None:
            has_room = len(existing) < limits.WATCHERS_A_TABLE
            return has_room and len(self._admitted) < limits.CONNECTIONS_A_SERVER
        # A phone that lost its signal leaves a dead connection behind, so the newest one wins.
        # A closed connection counts until its thread ends, which limits the number of threads.
        if len(existing) >= 2 * limits.CONNECTIONS_A_SEAT:
            return False
        present = [connection for connection in existing if connection.is_open]
        if len(present) >= limits.CONNECTIONS_A_SEAT:
            present[0].disconnect_with("replaced")
        # A server full of watchers must not keep a player from their seat.
        return not present or len(self._admitted) < limits.CONNECTIONS_A_SERVER

    def _connections_with(self, token: Token) -> list[ConnectionLike]:
        return [connection for connection, held in self._admitted.items() if held is token]

    def _drop(self, stream: IOStream) -> None:
        self._pending.pop(stream).cancel()
        stream.close()
