"""An audience's phones and polls, and the two threads that it has however many phones there are."""

from __future__ import annotations

import logging
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TYPE_CHECKING

from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.guests import limits, server_pool
from hearts_widget.guests.addresses import ServerAddress, qr_code
from hearts_widget.guests.audience.phone import Phone
from hearts_widget.guests.audience.voting import Voting
from hearts_widget.guests.hosting import Hosting
from hearts_widget.guests.tokens import Token, short_secret
from hearts_widget.table.bot_driver import BotDriver
from hearts_widget.table.errors import Refusal
from hearts_widget.table.people.room import is_same_position
from hearts_widget.table.protocol.answers import DisconnectReason
from hearts_widget.table.protocol.room import AudienceLink

if TYPE_CHECKING:
    from hearts_widget.guests.audience.audience import Audience

TICK_SECONDS = 0.2
THREAD_NAME = "hearts-audience"
CLOSED = "This audience is closed. Audience() makes a new one."

_PHONE_ID = re.compile(r"[0-9a-f]{32}")
_INSTEAD = (
    "Run the notebook in JupyterLab on your own computer, or on a server that they can reach."
)
_log = logging.getLogger("hearts_widget")


class Room:
    """What an Audience holds. Any thread may use it."""

    latest: Room | None = None
    """The one that a table's button uses: the last to be made or asked from a cell."""

    def __init__(self, reach: ServerAddress) -> None:
        server_pool.require_server("An audience", _INSTEAD)
        self.lock = threading.RLock()
        """The server's loop takes it, so nothing slow may be done or waited for with it held."""
        self.audience: Audience | None = None
        self.votings: list[Voting] = []
        self.shown: Voting | None = None
        """The poll that the phones have. No other is open."""
        self.phones: dict[int, Phone] = {}
        """Those that are connected, by their numbers."""
        self.seat_holder: object = None
        """The table at which the room plays, until something else is asked."""
        self.screens: list[Callable[[], None]] = []
        """Each brings one of the teacher's screens up to date. Called with the room unlocked."""
        self.link: AudienceLink | None = None
        self.link_id: str | None = None
        self._unfinished: list[Voting] = []
        self._numbers: dict[str, int] = {}
        self._has_closed = threading.Event()
        self._token, self._hosting = Token(self, short_secret()), Hosting()
        self._hosting.add(self._token)
        self.serve(reach)
        for task in (self._keep_time, self._mark_votes):
            threading.Thread(
                target=self._repeat, args=[task], name=THREAD_NAME, daemon=True
            ).start()
        Room.latest = self

    @property
    def reach(self) -> ServerAddress:
        return self._hosting.reach

    @property
    def end_reason(self) -> DisconnectReason | None:
        return "closed" if self._has_closed.is_set() else None

    def serve(self, reach: ServerAddress) -> None:
        with server_pool.lock:
            self.require_open()
            self._hosting.serve(reach)
            url = f"{self._hosting.base_url}#{self._token.secret}"
            exposure = self._hosting.exposure_warning()
            self.link = {"url": url, "qr": qr_code(url), "reach": reach.kind, "exposure": exposure}
            self.link_id = secrets.token_hex(4)

    def close(self) -> None:
        with server_pool.lock:
            if self.end_reason:
                return
            with self.lock:
                self._has_closed.set()
                self.close_poll(self.shown)
            self._hosting.remove(self._token, "closed")
            self._hosting.leave()
            self.link = self.link_id = None

    def require_open(self) -> None:
        if self.end_reason:
            raise Refusal(CLOSED)

    def connect(
        self,
        phone_id: object,
        send: Callable[[str], None],
        disconnect: Callable[[DisconnectReason], None],
    ) -> Phone | DisconnectReason:
        """Let a phone in. Its id is its own secret, by which it gets its vote back."""
        if not isinstance(phone_id, str) or not _PHONE_ID.fullmatch(phone_id):
            return "malformed"
        with self.lock:
            # A phone that slept leaves a dead connection behind, so the newest one wins.
            if old := self.phones.get(self._numbers.get(phone_id, 0)):
                old.disconnect("replaced")
            is_new = phone_id not in self._numbers
            if len(self.phones) >= limits.PHONES_AT_ONCE or (
                is_new and len(self._numbers) >= limits.PHONES_IN_ALL
            ):
                return "full"
            number = self._numbers.setdefault(phone_id, len(self._numbers) + 1)
            phone = self.phones[number] = Phone(self, number, send, disconnect)
        return phone

    def ask(
        self, marker: Marker, question: str, *, seat_holder: object = None, is_turn: bool = False
    ) -> Voting:
        with self.lock:
            self.require_open()
            self.close_poll(self.shown)
            alike = (
                each
                for each in reversed(self.votings)
                if is_same_position(each.marker.view, marker.view) and any(each.votes.values())
            )
            voting = Voting(len(self.votings) + 1, marker, question, next(alike, None))
            with self.changing(voting):
                self.votings.append(voting)
                self.shown, self.seat_holder = voting, seat_holder
                voting.is_turn = is_turn
        return voting

    def ask_again(self, voting: Voting) -> None:
        with self.lock:
            holder = self.seat_holder if voting is self.shown else None
            is_turn = holder is not None and voting.is_turn and voting.played is None
            again = self.ask(voting.marker, voting.question, seat_holder=holder, is_turn=is_turn)
            # It is for the screen on which the button was pressed, which need not wait for it.
            again.has_screen, again.asked_at = voting.has_screen, voting.asked_at
            voting.asked_again = again

    def close_poll(self, voting: Voting | None) -> None:
        with self.lock:
            if voting and voting.stage == "open":
                with self.changing(voting):
                    voting.stage = "closed"

    def reveal(self, voting: Voting) -> None:
        with self.changing(voting):
            if self.shown and self.shown is not voting and self.shown.stage == "open":
                raise Refusal(
                    f"The phones are still voting on question {self.shown.number}. Close that "
                    f"before you reveal question {voting.number}."
                )
            voting.stage, self.shown = "revealed", voting
            self._unfinished.append(voting)
        while self.end_reason and self.mark_next(voting):  # the threads have ended
            pass

    def set_timer(self, voting: Voting, seconds: int | None) -> None:
        with self.changing(voting):
            voting.seconds = seconds
            voting.deadline = time.monotonic() + (inf if seconds is None else seconds)

    @contextmanager
    def changing(self, voting: Voting) -> Iterator[None]:
        """Lock the room while a poll is changed, and then have the phones told."""
        with self.lock:
            yield
            self._note_change(voting, tells_phones=True)

    def update_screens(self) -> None:
        for update in list(self.screens):
            update()

    def mark_next(self, voting: Voting) -> bool:
        """Take the next step in marking a poll, with the room unlocked. False if there is none."""
        with self.lock:
            move = voting.next_to_mark()
        if voting.failure or (move is None and voting.answer is not None):
            return False
        try:
            if voting.answer is None or move is None:
                voting.answer = voting.marker.answer
            else:
                voting.marks[move] = voting.marker.mark(move)
        except Exception as error:  # an exercise may have a user's own bot for its judge
            voting.failure = f"{type(error).__name__}: {error}"
        self._note_change(voting, tells_phones=voting.stage == "revealed")
        return True

    def _note_change(self, voting: Voting, *, tells_phones: bool) -> None:
        with self.lock:
            voting.changes += 1
        if tells_phones and (server := self._hosting.server):
            server.call_soon(self._tell_phones)

    def _tell_phones(self) -> None:
        with self.lock:
            for phone in list(self.phones.values()):
                phone.catch_up()

    def _repeat(self, task: Callable[[], None]) -> None:
        while not self._has_closed.wait(TICK_SECONDS):
            try:
                task()
            except Exception:  # the lecture must go on
                _log.exception("An audience could not be brought up to date.")

    def _keep_time(self) -> None:
        with self.lock:
            if self.shown and self.shown.deadline <= time.monotonic():
                self.close_poll(self.shown)
        self.update_screens()

    def _mark_votes(self) -> None:
        """Mark while the room is voting, so that the reveal has nothing to wait for."""
        while (voting := self.shown) and not self.end_reason:
            # Expert thinks about one thing at a time, and a table's player is being waited for.
            is_quiet = time.monotonic() > BotDriver.last_asked + TICK_SECONDS
            is_due = voting.stage == "revealed" or (is_quiet and not voting.is_turn)
            if not (is_due and self.mark_next(voting)):
                break
        # An earlier poll may have been revealed before all its votes were marked.
        if self._unfinished and not self.mark_next(self._unfinished[0]):
            self._unfinished.pop(0)
