"""A link to one seat, as its host holds it."""

from collections.abc import Callable
from typing import Any

from hearts_widget.core import Seat
from hearts_widget.guests.addresses import ServerAddress, qr_code
from hearts_widget.guests.tokens import Token
from hearts_widget.table.guest_link import GuestLink
from hearts_widget.table.protocol.answers import LinkDetails


class Invitation:
    """A link to one seat, or for watching. Whoever has it can use it.

    As a cell's result it shows a copy button and a QR code. Neither that nor its repr puts the
    link in the saved notebook; printing `url` does.
    """

    def __init__(self, token: Token[GuestLink], on_revoke: Callable[["Invitation"], None]) -> None:
        self._token, self._on_revoke = token, on_revoke
        self._served_at: tuple[str, ServerAddress] | None = None
        self._listeners: list[Callable[[], None]] = []

    @property
    def url(self) -> str:
        """The link, secret included. Raises ValueError once it has ended."""
        url = self._url()
        if url is None:
            raise ValueError("This invitation has ended. invite() makes a new one.")
        return url

    @property
    def seat(self) -> Seat | None:
        """None for a watch-only link."""
        return self._token.link.seat

    def revoke(self) -> None:
        """End the link, and disconnect whoever is using it."""
        self._on_revoke(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from hearts_widget.widget.invitation_card import InvitationCard

        return InvitationCard(self)._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        purpose = "to watch" if self.seat is None else f"for {self.seat}"
        state = "its link is in .url" if self._url() else "ended"
        return f"<Invitation {purpose}: {state}>"

    def _url(self) -> str | None:
        served_at = None if self._token.link.end_reason else self._served_at
        return f"{served_at[0]}#{self._token.secret}" if served_at else None

    def _set_address(self, served_at: tuple[str, ServerAddress] | None) -> None:
        """Set the link's base URL and server address, or None once the link has ended."""
        self._served_at = served_at
        for listener in self._listeners:
            listener()

    def _link_details(self) -> LinkDetails | None:
        """The link as the browser shows it, with its QR code. None once it has ended."""
        url, served_at = self._url(), self._served_at
        if url is None or served_at is None:
            return None
        return {
            "seat": self.seat,
            "url": url,
            "qr": qr_code(url),
            "reach": served_at[1].kind,
        }
