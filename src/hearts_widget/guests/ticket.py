"""The secret in a link, and the place that it admits to."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from hearts_widget.table.places import Place

TOKEN_BYTES = 16

Farewell = Literal[
    "unknown", "revoked", "closed", "moved", "replaced", "full", "flood", "malformed", "silent"
]
"""Why a connection is being ended. The guest page has the words for each."""


@dataclass(frozen=True, eq=False)
class Ticket:
    place: Place
    # Hexadecimal, since chat programs cut a link short at a final "-" or "_".
    token: str = field(default_factory=lambda: secrets.token_hex(TOKEN_BYTES), repr=False)

    def is_opened_by(self, token: str) -> bool:
        is_right = secrets.compare_digest(self.token.encode(), token.encode(errors="replace"))
        return is_right and self.place.is_open
