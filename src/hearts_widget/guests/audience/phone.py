"""One phone's connection to its audience. Only the server's loop uses it, so it has no thread."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hearts_widget.core import IllegalMoveError
from hearts_widget.guests.audience.voting import NO_BALLOT
from hearts_widget.table.protocol.answers import DisconnectReason
from hearts_widget.table.protocol.room import Ballot

if TYPE_CHECKING:
    from hearts_widget.guests.audience.room import Room

TOO_LATE = "Voting had closed, so that was not counted."


@dataclass(eq=False)
class Phone:
    room: Room
    number: int
    send: Callable[[str], None]
    disconnect: Callable[[DisconnectReason], None]
    backlog: int = 0
    _last_ballot: Ballot | None = None

    def submit(self, message: dict[str, Any]) -> None:
        """A vote is all that a phone can give. Each is answered, so the phone knows it counted."""
        with self.room.lock:
            if message.get("type") == "vote":
                self.catch_up(is_reply=True, refusal=self._vote(message))
            elif message.get("type") == "hello":
                self.catch_up()
            else:
                self.disconnect("malformed")

    def end(self) -> None:
        with self.room.lock:
            if self.room.phones.get(self.number) is self:
                del self.room.phones[self.number]

    def catch_up(self, *, is_reply: bool = False, refusal: str | None = None) -> None:
        """Send whatever has changed. The room's lock must be held."""
        voting, last = self.room.shown, self._last_ballot
        ballot = voting.ballot(self.number) if voting else NO_BALLOT
        if voting and voting.stage == "open":
            voting.votes.setdefault(self.number, None)
        if voting and not (last and last["poll"] == voting.number):
            self.send(voting.question_json)
        if is_reply or ballot != last:
            self._last_ballot = ballot
            self.send(json.dumps({**ballot, "refusal": refusal}, separators=(",", ":")))

    def _vote(self, message: dict[str, Any]) -> str | None:
        """Count the vote, or say why not."""
        voting = self.room.shown
        if voting is None or message.get("poll") != voting.number:
            return "That was for an earlier question, and was not counted."
        try:
            move = voting.marker.read(message.get("cards"))
        except IllegalMoveError as error:
            return str(error)
        if voting.stage != "open":
            # A phone repeats a vote whose answer was lost on the way.
            return None if move == voting.votes.get(self.number) else TOO_LATE
        voting.votes[self.number] = move
        voting.changes += 1
        return None
