"""How an Invitation shows itself in a notebook."""

import threading

import anywidget

from hearts_widget.drawing.bundles import bundle
from hearts_widget.guests import Invitation

OFFERS, SECONDS_BETWEEN_OFFERS = 20, 0.5


class InvitationCard(anywidget.AnyWidget):
    """Shows a guest's link, sent by message because JupyterLab may save a widget's state."""

    _esm = bundle("invitation.js")

    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self._invitation: Invitation | None = invitation
        self._words = repr(invitation)
        self._was_asked = threading.Event()
        invitation._listeners.append(self.show_link)
        self.on_msg(self._receive)
        threading.Thread(target=self._offer_link, daemon=True).start()

    def __repr__(self) -> str:
        return self._words

    def show_link(self) -> None:
        link = self._invitation and self._invitation._link_details()
        if link is None:
            self._invitation = None  # so that a closed table can be freed
        self.send({"link": link})

    def _offer_link(self) -> None:
        """Send the link unasked, since a view's request is not heard while a cell is running."""
        for _ in range(OFFERS):
            if self._was_asked.wait(SECONDS_BETWEEN_OFFERS):
                return
            self.show_link()

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        self._was_asked.set()
        if self._invitation and message == {"type": "revoke"}:
            self._invitation.revoke()
        self.show_link()
