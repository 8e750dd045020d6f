"""A guest's or a watcher's access to a table, with no network code."""

from collections.abc import Callable
from dataclasses import replace

from hearts_widget.core import Seat
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.error_notices import show_errors, show_errors_and_output
from hearts_widget.table.errors import REFUSALS, ConfirmationNeeded, ObserverFailure, Refusal
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.people.links import Link
from hearts_widget.table.protocol.answers import DisconnectReason, Outcome, Receipt
from hearts_widget.table.protocol.messages import read_message, receipt
from hearts_widget.table.protocol.snapshot import Snapshot
from hearts_widget.table.snapshots.roles import guest_snapshot
from hearts_widget.table.state import State
from hearts_widget.table.table import Listener


class GuestLink:
    """A guest's access to one seat, or to watching, and to nothing else. It never raises."""

    def __init__(self, dispatcher: Dispatcher, link_id: int) -> None:
        self._dispatcher, self._table, self._id = dispatcher, dispatcher.table, link_id
        self.seat: Seat | None = self._table.state.links.issued[link_id].seat

    @property
    def end_reason(self) -> DisconnectReason | None:
        """Why the link has ended, or None while it works."""
        return self._table.state.links.issued[self._id].end_reason

    def snapshot(self) -> Snapshot:
        return guest_snapshot(self._table.state, self._id)

    def connect(self, listener: Listener) -> None:
        """Call `listener` at once and after every change, in order, with the table locked."""
        self._table.listeners.add(listener)
        self._update(lambda link: replace(link, connections=link.connections + 1))

    def disconnect(self, listener: Listener) -> None:
        self._table.listeners.discard(listener)
        self._update(lambda link: replace(link, connections=link.connections - 1))

    def close(self, why: DisconnectReason = "revoked") -> None:
        """End the link. Its seat stays a guest's, for a new link or a computer to take."""
        self._update(lambda link: replace(link, end_reason=link.end_reason or why))

    def handle(self, message: object) -> Receipt:
        outcome = Outcome()
        with show_errors_and_output(self._table):
            try:
                self._apply(message)
            except ConfirmationNeeded as warning:
                outcome["confirm"] = str(warning)
            except REFUSALS as refusal:
                outcome["error"] = str(refusal)
            except ObserverFailure:
                raise  # the move was still made
            except Exception:
                outcome["error"] = "That did not work. The host has been told why."
                raise
        # Watchers share one link, so a notice would reach them all.
        if (error := outcome.get("error")) and self.seat:
            self._update(lambda old: replace(old, notices=old.notices.with_notice("error", error)))
        return receipt(message, self._table.state.history.guest_cursor.revision, outcome)

    def _apply(self, message: object) -> None:
        command, revision, is_confirmed = read_message(message)
        if self.seat and isinstance(message, dict) and message.get("seat", self.seat) != self.seat:
            raise Refusal(f"You can act only for your own seat, {self.seat}.")
        role = Role.GUEST if self.seat else Role.WATCHER
        self._dispatcher.apply(Actor(role, self.seat, self._id, revision, is_confirmed), command)

    def _update(self, update: Callable[[Link], Link]) -> None:
        def apply_update(state: State) -> State:
            link = update(state.links.issued[self._id])
            return replace(state, links=state.links.with_changes(self._id, **vars(link)))

        with show_errors(self._table):
            self._table.change(apply_update)
