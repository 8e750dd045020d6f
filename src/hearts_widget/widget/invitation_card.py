"""How an Invitation shows itself in a notebook."""

from pathlib import Path
from typing import Any

import anywidget

from hearts_widget.guests import Invitation


class InvitationCard(anywidget.AnyWidget):
    """It has no state, since Lab may save that: each view asks for the link by message."""

    _esm = Path(__file__).parent / "static" / "invitation.js"

    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self._invitation = invitation
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return repr(self._invitation)

    def show_link(self) -> None:
        self.send({"link": self._invitation._described()})

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"type": "revoke"}:
            self._invitation.revoke()
        self.show_link()


def _bundle(invitation: Invitation, **kwargs: Any) -> Any:
    card = InvitationCard(invitation)
    invitation._listeners.append(card.show_link)
    return card._repr_mimebundle_(**kwargs)


def teach_invitations_to_draw() -> None:
    """The method is added from here so that `guests` need not import Jupyter."""
    setattr(Invitation, "_repr_mimebundle_", _bundle)  # noqa: B010 (mypy does not know it)
