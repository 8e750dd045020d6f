"""Who has a link to a table, and who is connected by it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from hearts_widget.core import Seat

_log = logging.getLogger("hearts_widget")


@dataclass(eq=False)
class Link:
    seat: Seat | None
    """None for one that only watches."""
    listeners: dict[object, Callable[[], None]] = field(default_factory=dict)
    """One for each connection."""

    def tell(self) -> None:
        """One connection's failure must not keep the news from the others, or undo a move."""
        for listener in list(self.listeners.values()):
            try:
                listener()
            except Exception:
                _log.exception("A guest could not be told of a change.")


class Company:
    def __init__(self) -> None:
        self.links: list[Link] = []
        self.names: dict[Seat, str] = {}
        """What guests call themselves. It is kept apart from the host's options."""

    @property
    def seats(self) -> set[Seat]:
        return {link.seat for link in self.links if link.seat is not None}

    def connections(self, seat: Seat | None) -> int:
        return sum(len(link.listeners) for link in self.links if link.seat is seat)

    def remove(self, link: Link) -> None:
        self.links.remove(link)
        self.names = {seat: name for seat, name in self.names.items() if seat in self.seats}
