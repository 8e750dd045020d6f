"""The secret in a link, and the seat that it admits to."""

import secrets
from dataclasses import dataclass, field

from hearts_widget.table.guest_link import GuestLink

TOKEN_BYTES = 16


@dataclass(frozen=True, eq=False)
class Token:
    link: GuestLink
    # Hexadecimal, since chat programs cut a link short at a final "-" or "_".
    secret: str = field(default_factory=lambda: secrets.token_hex(TOKEN_BYTES), repr=False)

    def matches(self, secret: str) -> bool:
        return secrets.compare_digest(self.secret.encode(), secret.encode(errors="replace"))
