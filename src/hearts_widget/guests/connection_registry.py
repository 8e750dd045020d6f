"""Who is connected to one server, and whether there is room for more."""

import asyncio
from typing import Protocol

from tornado.iostream import IOStream

from hearts_widget.guests import limits
from hearts_widget.guests.tokens import AnyToken
from hearts_widget.table.guest_link import GuestLink
from hearts_widget.table.protocol.answers import DisconnectReason


class ConnectionLike(Protocol):
    stream: IOStream
    is_open: bool

    def disconnect_with(self, why: DisconnectReason) -> None: ...


class ConnectionRegistry:
    """One server's valid tokens and its connections. Only the server's loop may use it."""

    def __init__(self) -> None:
        self.base_urls: dict[AnyToken, str] = {}
        self._pending: dict[IOStream, asyncio.TimerHandle] = {}
        self._admitted: dict[ConnectionLike, AnyToken] = {}

    @property
    def are_all_closed(self) -> bool:
        return all(connection.stream.closed() for connection in self._admitted)

    def add_token(self, token: AnyToken, base_url: str) -> None:
        self.base_urls[token] = base_url

    def remove_token(self, token: AnyToken, why: DisconnectReason) -> None:
        del self.base_urls[token]
        for connection in self._connections_with(token):
            connection.disconnect_with(why)

    def add_stream(self, stream: IOStream) -> None:
        """Start a new connection's timer. The oldest gives way, so idlers cannot bar a guest."""
        if len(self._pending) >= limits.PENDING_CONNECTIONS:
            for closed in [each for each in self._pending if each.closed()]:
                self._drop(closed)
        if self._pending and len(self._pending) >= self._most_pending():
            self._drop(next(iter(self._pending)))
        loop = asyncio.get_running_loop()
        self._pending[stream] = loop.call_later(limits.PENDING_SECONDS, self._drop, stream)

    def admit(self, connection: ConnectionLike, secret: str) -> AnyToken | DisconnectReason:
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
        for connection in list(self._admitted):
            connection.stream.close()

    def _most_pending(self) -> int:
        """A whole hall loads the page at once, so an audience makes room for more."""
        has_audience = any(token.is_for_phones for token in self.base_urls)
        wanted = limits.PENDING_CONNECTIONS + has_audience * limits.PHONES_AT_ONCE
        return min(wanted, limits.most_sockets() - len(self._admitted))

    def _make_room(self, token: AnyToken) -> bool:
        has_room = len(self._admitted) < limits.most_sockets() - limits.PENDING_CONNECTIONS
        if not isinstance(token.link, GuestLink):
            return has_room  # the audience counts its own phones
        guests = sum(not each.is_for_phones for each in self._admitted.values())
        has_room &= guests < limits.CONNECTIONS_A_SERVER
        existing = self._connections_with(token)
        if token.link.seat is None:
            return has_room and len(existing) < limits.WATCHERS_A_TABLE
        # A phone that lost its signal leaves a dead connection behind, so the newest one wins.
        # A closed connection counts until its thread ends, which limits the number of threads.
        if len(existing) >= 2 * limits.CONNECTIONS_A_SEAT:
            return False
        present = [connection for connection in existing if connection.is_open]
        if len(present) >= limits.CONNECTIONS_A_SEAT:
            present[0].disconnect_with("replaced")
        # A server full of watchers must not keep a player from their seat.
        return has_room or not present

    def _connections_with(self, token: AnyToken) -> list[ConnectionLike]:
        return [connection for connection, held in self._admitted.items() if held is token]

    def _drop(self, stream: IOStream) -> None:
        self._pending.pop(stream).cancel()
        stream.close()
