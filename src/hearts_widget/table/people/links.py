"""Who has a link to a table, and who is connected by it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from hearts_widget.core import Seat
from hearts_widget.table.notices import Notices
from hearts_widget.table.protocol.answers import DisconnectReason


@dataclass(frozen=True)
class Link:
    seat: Seat | None
    """None for a watch-only link."""
    name: str | None = None
    """The name that the guest chose, which is kept apart from the host's options."""
    connections: int = 0
    notices: Notices = field(default_factory=Notices)
    end_reason: DisconnectReason | None = None


@dataclass(frozen=True)
class LinkRegistry:
    issued: tuple[Link, ...] = ()
    """A link's place here is its id. An ended link stays, to record why it ended."""

    @cached_property
    def open(self) -> dict[int, Link]:
        return {link_id: link for link_id, link in enumerate(self.issued) if not link.end_reason}

    @cached_property
    def by_seat(self) -> dict[Seat, Link]:
        return {link.seat: link for link in self.open.values() if link.seat is not None}

    @property
    def watchers(self) -> int:
        return sum(link.connections for link in self.open.values() if link.seat is None)

    def with_changes(self, link_id: int, **changes: Any) -> "LinkRegistry":
        link = replace(self.issued[link_id], **changes)
        return LinkRegistry((*self.issued[:link_id], link, *self.issued[link_id + 1 :]))

    def with_all_ended(self, why: DisconnectReason) -> "LinkRegistry":
        ended = (replace(link, end_reason=link.end_reason or why) for link in self.issued)
        return LinkRegistry(tuple(ended))

    def with_warning(self, text: str, seats: set[Seat]) -> "LinkRegistry":
        links = self
        for link_id, link in self.open.items():
            if link.seat in seats:
                notices = link.notices.with_notice("warning", text)
                links = links.with_changes(link_id, notices=notices)
        return links
