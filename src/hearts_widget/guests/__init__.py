"""Guest links: a table served to other people's browsers, from a thread of this process."""

from hearts_widget.guests.hosting import Hosting
from hearts_widget.guests.invitation import Invitation

__all__ = ["Hosting", "Invitation"]
