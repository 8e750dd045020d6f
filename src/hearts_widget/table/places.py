"""A table as a guest or a watcher reaches it, whatever carries their messages."""

from collections.abc import Callable
from typing import Any

from hearts_widget.core import Seat
from hearts_widget.table import moves
from hearts_widget.table.company import Link
from hearts_widget.table.messages import check_intent, receipt
from hearts_widget.table.notices import Notices
from hearts_widget.table.reporting import is_refusal, reporting, showing_errors
from hearts_widget.table.seating import check_name, shown_name
from hearts_widget.table.snapshot import Snapshot, guest_snapshot
from hearts_widget.table.state import Table
from hearts_widget.table.turns import Turns

_FOR_A_SEAT = ("play", "pass", "hint", "undo", "resign", "name")


class Place:
    """What one link gives: a seat, or a place to watch from."""

    def __init__(self, table: Table, turns: Turns, link: Link) -> None:
        self._table, self._turns, self._link = table, turns, link

    @property
    def seat(self) -> Seat | None:
        return self._link.seat

    @property
    def is_open(self) -> bool:
        return self._link in self._table.company.links

    def connect(self, on_change: Callable[[], None]) -> "Visit":
        """`on_change` is called from any thread, with the table locked, so it must not wait."""
        visit = Visit(self._table, self._turns, self._link)
        with showing_errors(self._table), self._table.lock:
            # It hears nothing until the others have: its caller has no Visit to ask yet.
            self._link.listeners[visit] = lambda: None
            try:
                self._table.announce()
            finally:
                self._link.listeners[visit] = on_change
        return visit

    def close(self) -> None:
        """Revoke the link. Its seat stays a guest's, for a new link or a computer to take."""
        with showing_errors(self._table), self._table.lock:
            if self.is_open:
                self._table.company.remove(self._link)
                self._link.tell()
                self._table.announce()


class Visit:
    """One connection. It sees and acts for its own seat alone, and has notices of its own."""

    def __init__(self, table: Table, turns: Turns, link: Link) -> None:
        self._table, self._turns, self._link = table, turns, link
        self._notices = Notices()

    def snapshot(self) -> Snapshot:
        with self._table.lock:
            return guest_snapshot(self._table, self._seat, self._notices)

    def handle(self, message: object) -> dict[str, Any]:
        """Deal with a message, and return its receipt. Nothing is raised."""
        table, outcome, notices = self._table, {}, self._notices.shown
        with reporting(table):
            try:
                self._carry_out(message)
            except (Exception, SystemExit) as error:
                if not is_refusal(table, error):
                    if error is not table.announcer.last_error:  # then the move was still made
                        outcome["error"] = "That did not work. The host has been told why."
                    raise
                outcome["error"] = str(error)
        with table.lock:
            if outcome:
                self._notices.post("error", outcome["error"])
            if self._notices.shown is not notices:
                self._link.tell()
            return receipt(message, table.live.revision, **outcome)

    def leave(self) -> None:
        with showing_errors(self._table), self._table.lock:
            if self._link.listeners.pop(self, None):
                self._table.announce()

    @property
    def _seat(self) -> Seat | None:
        """A link shows nothing once it is revoked, or while one of the host's has its seat."""
        table, seat = self._table, self._link.seat
        is_theirs = self._link in table.company.links and seat not in table.options.humans
        return seat if is_theirs else None

    def _carry_out(self, message: Any) -> None:
        table, intent = self._table, check_intent(message)
        with table.lock:
            if intent["type"] == "dismiss":
                self._notices.dismiss(intent["notice"])
            if intent["type"] in ("dismiss", "ping"):
                return
            if intent["type"] not in _FOR_A_SEAT:
                raise ValueError("Only the host can do that.")
            if (seat := self._seat) is None:
                raise ValueError("You have no seat at this table.")
            if message.get("seat", seat) != seat:
                raise ValueError(f"You can act only for your own seat, {seat}.")
            self._act(intent, seat)
            wants_hint = intent["type"] == "hint" and seat not in table.live.hints
        if wants_hint:
            self._turns.hint(table.live, intent["revision"], seat)

    def _act(self, intent: dict[str, Any], seat: Seat) -> None:
        table, live, options = self._table, self._table.live, self._table.options
        match intent["type"]:
            case "name":
                table.company.names[seat] = shown_name(check_name(intent["name"])) or str(seat)
                table.announce()
            case _ if seat not in options.guests:
                raise ValueError("A computer is playing your seat until the host hands it back.")
            case "hint" if not options.guest_hints:
                raise ValueError("The host has not allowed hints.")
            case "undo" if not options.guest_undo:
                raise ValueError("The host has not allowed undo.")
            case "undo" if not live.is_stale(intent["revision"]):
                moves.go_back(table, moves.own_undo_point(table.match, seat))
            case "play" | "pass" if not live.is_stale(intent["revision"], seat):
                moves.make_move(table, live, seat, moves.from_intent(intent, table.match, seat))
            case "resign" if not table.match.is_over:
                moves.resign(table, seat)
