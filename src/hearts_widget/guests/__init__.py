"""Guest links: a table served to other people's browsers, from a thread of this process."""

from hearts_widget.guests.invitation import Invitation
from hearts_widget.guests.invitation_manager import InvitationManager

__all__ = ["Invitation", "InvitationManager"]
