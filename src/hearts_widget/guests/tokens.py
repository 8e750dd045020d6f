"""The secret in a link, and the seat or the audience that it admits to."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from hearts_widget.table.guest_link import GuestLink
from hearts_widget.table.protocol.answers import DisconnectReason

TOKEN_BYTES = 16
# An audience's secret is typed from a projector, so it has no look-alikes and spells no word.
CODE_LETTERS = "bcdfghjkmnpqrstvwxz"
CODE_LENGTH = 9


class Client(Protocol):
    """What a connection hands its messages to. No method blocks."""

    @property
    def backlog(self) -> int: ...

    def submit(self, message: dict[str, Any]) -> None: ...

    def end(self) -> None: ...


class PhoneLink(Protocol):
    """An audience, as the server's loop sees it."""

    @property
    def end_reason(self) -> DisconnectReason | None: ...

    def connect(
        self,
        phone_id: object,
        send: Callable[[str], None],
        disconnect: Callable[[DisconnectReason], None],
    ) -> Client | DisconnectReason: ...


Link = TypeVar("Link", bound=GuestLink | PhoneLink, covariant=True)


@dataclass(frozen=True, eq=False)
class Token(Generic[Link]):
    link: Link
    # Hexadecimal, since chat programs cut a link short at a final "-" or "_".
    secret: str = field(default_factory=lambda: secrets.token_hex(TOKEN_BYTES), repr=False)

    @property
    def is_for_phones(self) -> bool:
        return not isinstance(self.link, GuestLink)

    def matches(self, secret: str) -> bool:
        return secrets.compare_digest(self.secret.encode(), secret.encode(errors="replace"))


AnyToken = Token[GuestLink | PhoneLink]


def short_secret() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
