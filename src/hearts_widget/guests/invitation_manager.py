"""One table's guest links."""

from hearts_widget.core import Seat
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.guests import server_pool
from hearts_widget.guests.addresses import ServerAddress, parse_address
from hearts_widget.guests.hosting import Hosting
from hearts_widget.guests.invitation import Invitation
from hearts_widget.guests.tokens import Token
from hearts_widget.table import Session
from hearts_widget.table.errors import Refusal
from hearts_widget.table.protocol.answers import DisconnectReason, LinkList
from hearts_widget.table.protocol.commands import AskLinks, Invite, Revoke

_INSTEAD = 'People can still share this table: put several "human"s in players.'


class InvitationManager:
    """Makes and revokes a table's invitations, from any thread. No server runs until the first."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._hosting = Hosting()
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
        reach = parse_address(address, port, public_url) if has_address else self._hosting.reach
        self._serve(reach)
        if has_address and (exposure := self._hosting.exposure_warning()):
            print(exposure)
        if invitation := self._open_invitation(seat):
            if seat is not None:
                self._session.seat_guest(seat)
            return invitation
        invitation = Invitation(Token(self._session.open_link(seat)), self._revoke)
        with server_pool.lock:
            self._unpublish(self._invitations.get(seat), "revoked")
            if self._hosting.server:
                self._invitations[seat] = invitation
                self._hosting.add(invitation._token)
                invitation._set_address((self._hosting.base_url, self._hosting.reach))
        return invitation

    def _revoke(self, invitation: Invitation) -> None:
        with server_pool.lock:
            self._unpublish(invitation, "revoked")
        invitation._token.link.close()

    def close(self) -> None:
        self._is_closed = True
        if not self._hosting.server:  # the garbage collector may be the caller, so take no lock
            return
        with server_pool.lock:
            invitations = list(self._invitations.values())
            for invitation in invitations:
                self._unpublish(invitation, "closed")
            self._hosting.leave()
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
            "reach": self._hosting.reach.kind,
            "exposure": self._hosting.exposure_warning(),
        }

    def _apply_request(self, request: AskLinks | Invite | Revoke) -> None:
        match request:
            case AskLinks(reach) if reach is not None:
                self._serve(self._hosting.reach.moved_to(reach))
            case Invite(seat):
                self.invite(seat)
            case Revoke(seat) if invitation := self._open_invitation(seat):
                self._revoke(invitation)

    def _open_invitation(self, seat: Seat | None) -> Invitation | None:
        invitation = self._invitations.get(seat)
        return invitation if invitation and not invitation._token.link.end_reason else None

    def _unpublish(self, invitation: Invitation | None, why: DisconnectReason) -> None:
        if invitation and self._invitations.get(invitation.seat) is invitation:
            del self._invitations[invitation.seat]
            self._hosting.remove(invitation._token, why)
            invitation._set_address(None)

    def _serve(self, reach: ServerAddress) -> None:
        server_pool.require_server("Guest links", _INSTEAD)
        with server_pool.lock:
            if self._is_closed:
                raise ValueError("This table is closed, so nobody can be invited to it.")
            before = self._hosting.base_url, self._hosting.reach
            self._hosting.serve(reach)
            if (served_at := (self._hosting.base_url, reach)) != before:
                for invitation in self._invitations.values():
                    invitation._set_address(served_at)
