"""Who is connected to one server, and whether there is room for more."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tornado.iostream import IOStream

from hearts_widget.guests import limits
from hearts_widget.guests.ticket import Farewell, Ticket

if TYPE_CHECKING:
    from hearts_widget.guests.connection import Connection


class Door:
    """Used only on the server's loop."""

    def __init__(self) -> None:
        self._base_urls: dict[Ticket, str] = {}
        self._strangers: dict[IOStream, asyncio.TimerHandle] = {}
        self._admitted: dict[Connection, Ticket] = {}

    @property
    def base_urls(self) -> Mapping[Ticket, str]:
        return self._base_urls

    @property
    def is_quiet(self) -> bool:
        return all(connection.stream.closed() for connection in self._admitted)

    def honour(self, ticket: Ticket, base_url: str) -> None:
        self._base_urls[ticket] = base_url

    def cancel(self, ticket: Ticket, why: Farewell) -> None:
        del self._base_urls[ticket]
        for connection in self._holders(ticket):
            connection.turn_away(why)

    def notice(self, stream: IOStream) -> None:
        """Start a new connection's clock. The oldest gives way, so idlers cannot bar a guest."""
        for stranger in [each for each in self._strangers if each.closed()]:
            self._drop(stranger)
        if len(self._strangers) >= limits.STRANGERS:
            self._drop(next(iter(self._strangers)))
        loop = asyncio.get_running_loop()
        self._strangers[stream] = loop.call_later(limits.STRANGER_SECONDS, self._drop, stream)

    def admit(self, connection: Connection, token: str) -> Ticket | Farewell:
        # Every ticket is compared, so that the time taken says nothing of which one matched.
        matches = [ticket for ticket in self._base_urls if ticket.is_opened_by(token)]
        if not matches or connection.stream not in self._strangers:
            return "unknown"
        ticket = matches[0]
        if not self._make_room(ticket):
            return "full"
        self._strangers.pop(connection.stream).cancel()
        self._admitted[connection] = ticket
        return ticket

    def forget(self, connection: Connection) -> None:
        del self._admitted[connection]

    def drop_everyone(self) -> None:
        for stranger in list(self._strangers):
            self._drop(stranger)
        for connection in self._admitted:
            connection.stream.close()

    def _make_room(self, ticket: Ticket) -> bool:
        holders = self._holders(ticket)
        if ticket.place.seat is None:
            has_room = len(holders) < limits.WATCHERS_A_TABLE
            return has_room and len(self._admitted) < limits.CONNECTIONS_A_SERVER
        # A phone that lost its signal leaves a dead connection behind, so the newest one wins.
        # One that has left keeps its place until its hint is done, which bounds the threads.
        if len(holders) >= 2 * limits.CONNECTIONS_A_SEAT:
            return False
        present = [connection for connection in holders if connection.is_open]
        if len(present) >= limits.CONNECTIONS_A_SEAT:
            present[0].turn_away("replaced")
        # A full house of watchers must not keep a player from their seat.
        return not present or len(self._admitted) < limits.CONNECTIONS_A_SERVER

    def _holders(self, ticket: Ticket) -> list[Connection]:
        return [connection for connection, held in self._admitted.items() if held is ticket]

    def _drop(self, stranger: IOStream) -> None:
        self._strangers.pop(stranger).cancel()
        stranger.close()
