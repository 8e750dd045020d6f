"""Keeps some tokens on a server, and moves them from one address to another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hearts_widget.guests import server_pool
from hearts_widget.guests.addresses import ServerAddress
from hearts_widget.guests.tokens import AnyToken
from hearts_widget.table.protocol.answers import DisconnectReason

if TYPE_CHECKING:
    from hearts_widget.guests.server import Server


class Hosting:
    """One table's tokens, or one audience's. Hold `server_pool.lock` to change anything."""

    def __init__(self) -> None:
        self.reach = ServerAddress()
        self.server: Server | None = None
        self.base_url = ""
        self._tokens: list[AnyToken] = []

    def exposure_warning(self) -> str | None:
        server = self.server
        return self.reach.exposure_warning(server.port) if server else None

    def add(self, token: AnyToken) -> None:
        self._tokens.append(token)
        if self.server:
            self.server.add_token(token, self.base_url)

    def remove(self, token: AnyToken, why: DisconnectReason) -> None:
        self._tokens.remove(token)
        if self.server:
            self.server.remove_token(token, why)

    def serve(self, reach: ServerAddress) -> None:
        """Serve every token at this address, or raise and leave them where they were."""
        old = self.server
        if old and reach == self.reach:
            return
        # One port cannot be held at two overlapping addresses, even for an instant.
        if old and reach.port == old.port and reach.address != old.address:
            self.leave()
        try:
            self._move(reach, reach.port)
        except OSError:
            if old and not self.server:
                self._move(self.reach, old.port)
            raise

    def leave(self) -> None:
        server, self.server = self.server, None
        if server:
            for token in self._tokens:
                server.remove_token(token, "moved")
            server_pool.release(server)

    def _move(self, reach: ServerAddress, port: int | None) -> None:
        base_url = reach.base_url()
        server = server_pool.acquire(reach.address, port)
        if server is self.server:
            server_pool.release(server)
        else:
            self.leave()
        self.reach, self.server = reach, server
        self.base_url = base_url.replace("{port}", str(server.port))
        for token in self._tokens:
            server.add_token(token, self.base_url)
