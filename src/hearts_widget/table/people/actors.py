"""Whoever gives a table a command."""

from dataclasses import dataclass
from enum import Flag, auto

from hearts_widget.core import Seat


class Role(Flag):
    CELL = auto()
    HOST = auto()
    """The browser that shows the widget."""
    GUEST = auto()
    WATCHER = auto()
    PACER = auto()


@dataclass(frozen=True)
class Actor:
    role: Role
    seat: Seat | None = None
    """A guest's own seat, or the seat that a cell has named."""
    link: int | None = None
    revision: int | None = None
    """The revision of the snapshot that a browser acted on."""
    is_confirmed: bool = True
    """False for a browser until its person has said yes to a warning."""
