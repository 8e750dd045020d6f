"""Guest links and audiences: other people's browsers, served from a thread of this process."""

from hearts_widget.guests.audience.audience import Audience, Poll
from hearts_widget.guests.invitation import Invitation
from hearts_widget.guests.invitation_manager import InvitationManager

__all__ = ["Audience", "Invitation", "InvitationManager", "Poll"]
