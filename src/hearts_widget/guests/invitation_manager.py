"""One table's guest links."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hearts_widget.core import Seat
from hearts_widget.core.checks import one_of
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.guests import server_pool
from hearts_widget.guests.addresses import EVERY_ADDRESS, LOOPBACK, ServerAddress, parse_address
from hearts_widget.guests.invitation import Invitation
from hearts_widget.guests.tokens import Token
from hearts_widget.table import Session
from hearts_widget.table.errors import Refusal
from hearts_widget.table.protocol.answers import DisconnectReason, LinkList
from hearts_widget.table.protocol.commands import AskLinks, Invite, Revoke

if TYPE_CHECKING:
    from hearts_widget.guests.server import Server

_PANEL_ADDRESSES = {"computer": LOOPBACK, "network": EVERY_ADDRESS}


class InvitationManager:
    """Makes and revokes a table's invitations, from any thread. No server runs until the first."""

    def __init__(self, session: Session) -> None:
        self.reach = ServerAddress()
        self._session = session
        self._server: Server | None = None
        self._base_url = ""
        self._invitations: dict[Seat | None, Invitation] = {}
        self._is_closed = False
        session.question_handlers |= dict.fromkeys((AskLinks, Invite, Revoke), self._answer_panel)

    def invite(
        self,
        seat: SeatLike | None,
        *,
        address: str | None = None,
        port: int | None = None,
        public_url: str | None = None,
    ) -> Invitation:
        """The seat's link, made if it has none. Any keyword moves all of the table's links."""
        seat = None if seat is None else parse_seat(seat)
        has_address = any(given is not None for given in (address, port, public_url))
        reach = parse_address(address, port, public_url) if has_address else self.reach
        self._serve(reach)
        if has_address and (exposure := self._exposure_warning()):
            print(exposure)
        if invitation := self._open_invitation(seat):
            if seat is not None:
                self._session.seat_guest(seat)
            return invitation
        invitation = Invitation(Token(self._session.open_link(seat)), self._revoke)
        with server_pool.lock:
            self._unpublish(self._invitations.get(seat), "revoked")
            if self._server:
                self._invitations[seat] = invitation
                self._publish(invitation, self._server)
        return invitation

    def _revoke(self, invitation: Invitation) -> None:
        with server_pool.lock:
            self._unpublish(invitation, "revoked")
        invitation._token.link.close()

    def close(self) -> None:
        self._is_closed = True
        if self._server is None:  # the garbage collector may be the caller, so take no lock
            return
        with server_pool.lock:
            invitations = list(self._invitations.values())
            for invitation in invitations:
                self._unpublish(invitation, "closed")
            self._leave_server()
        for invitation in invitations:
            invitation._token.link.close("closed")

    def _answer_panel(self, request: AskLinks | Invite | Revoke) -> LinkList:
        """Do what the Invite panel asks, and return the table's links."""
        try:
            self._apply_request(request)
        except (OSError, RuntimeError, ValueError) as error:
            raise Refusal(str(error)) from None
        links = (invitation._link_details() for invitation in list(self._invitations.values()))
        return {
            "links": [link for link in links if link],
            "reach": self.reach.kind,
            "exposure": self._exposure_warning(),
        }

    def _apply_request(self, request: AskLinks | Invite | Revoke) -> None:
        match request:
            case AskLinks(reach) if reach is not None:
                kind = one_of(reach, "reach", tuple(_PANEL_ADDRESSES))
                self._serve(ServerAddress(_PANEL_ADDRESSES[kind], self.reach.port))
            case Invite(seat):
                self.invite(seat)
            case Revoke(seat) if invitation := self._open_invitation(seat):
                self._revoke(invitation)

    def _publish(self, invitation: Invitation, server: Server) -> None:
        server.add_token(invitation._token, self._base_url)
        invitation._set_address((self._base_url, self.reach))

    def _open_invitation(self, seat: Seat | None) -> Invitation | None:
        invitation = self._invitations.get(seat)
        return invitation if invitation and not invitation._token.link.end_reason else None

    def _exposure_warning(self) -> str | None:
        server = self._server
        return self.reach.exposure_warning(server.port) if server else None

    def _unpublish(self, invitation: Invitation | None, why: DisconnectReason) -> None:
        if invitation and self._server and self._invitations.get(invitation.seat) is invitation:
            del self._invitations[invitation.seat]
            self._server.remove_token(invitation._token, why)
            invitation._set_address(None)

    def _serve(self, reach: ServerAddress) -> None:
        """Serve every link at this address, or raise and leave them where they were."""
        with server_pool.lock:
            if self._is_closed:
                raise ValueError("This table is closed, so nobody can be invited to it.")
            old = self._server
            if old and reach == self.reach:
                return
            # One port cannot be held at two overlapping addresses, even for an instant.
            if old and reach.port == old.port and reach.address != old.address:
                self._leave_server()
            try:
                self._move_to_server(reach, reach.port)
            except OSError:
                if old and not self._server:
                    self._move_to_server(self.reach, old.port)
                raise

    def _move_to_server(self, reach: ServerAddress, port: int | None) -> None:
        base_url = reach.base_url()
        server = server_pool.acquire(reach.address, port)
        if server is self._server:
            server_pool.release(server)
        else:
            self._leave_server()
        self.reach, self._server = reach, server
        self._base_url = base_url.replace("{port}", str(server.port))
        for invitation in self._invitations.values():
            self._publish(invitation, server)

    def _leave_server(self) -> None:
        server, self._server = self._server, None
        if server:
            for invitation in self._invitations.values():
                server.remove_token(invitation._token, "moved")
            server_pool.release(server)
