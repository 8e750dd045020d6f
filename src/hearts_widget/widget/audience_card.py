"""How an Audience or a Poll shows itself in a notebook."""

import threading
import time

from hearts_widget.drawing.bundles import bundle
from hearts_widget.guests.audience.room import Room
from hearts_widget.guests.audience.screen import describe_screen, press
from hearts_widget.guests.audience.voting import Voting
from hearts_widget.table.errors import Refusal
from hearts_widget.table.protocol.commands import AskRoom
from hearts_widget.table.protocol.messages import read_message
from hearts_widget.table.protocol.room import AudienceCardState
from hearts_widget.widget.json_widget import JsonWidget

# A view's request is not heard while a cell is running, so a new card is told unasked.
SECONDS_OF_OFFERS = 10
# A cell that asks a question usually shows its Poll next.
SECONDS_TO_GET_A_SCREEN = 0.5


class AudienceCard(JsonWidget):
    """The teacher's screen. It is all sent by message, so the notebook saves no link or answer."""

    _esm = bundle("room.js")

    def __init__(self, room: Room, voting: Voting | None, words: str) -> None:
        """With no `voting`, it shows the code, and any poll that has no screen of its own."""
        super().__init__()
        self._room, self._first, self._words = room, voting, words
        self._lock = threading.Lock()
        self._sent: AudienceCardState | None = None
        self._offers_until = time.monotonic() + SECONDS_OF_OFFERS
        room.screens.append(self._update)
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return self._words

    @property
    def _voting(self) -> Voting | None:
        if self._first:
            return self._first.latest
        shown = self._room.shown
        is_settled = shown and time.monotonic() > shown.asked_at + SECONDS_TO_GET_A_SCREEN
        return shown if shown and is_settled and not shown.has_screen else None

    def _update(self, error: str | None = None, *, is_asked: bool = False) -> None:
        room = self._room
        with self._lock:
            voting = self._voting
            screen, link = describe_screen(room, voting), room.link
            # An earlier question's card has no need to keep up.
            if self._first and voting is not room.shown:
                screen, link = {**screen, "phones": 0}, None
            state: AudienceCardState = {"screen": screen, "link": link, "error": None}
            if is_asked or state != self._sent or time.monotonic() < self._offers_until:
                self._sent = state
                self.send({**state, "error": error})

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        self._offers_until, error = 0, None
        try:
            if isinstance(pressed := read_message(message).command, AskRoom):
                press(self._room, self._voting, pressed)
        except Refusal as refusal:
            error = str(refusal)
        self._room.update_screens()
        self._update(error, is_asked=True)
