"""The one place where a table's state changes: it locks, saves and notifies listeners."""

import logging
import threading
from collections.abc import Callable

from hearts_widget.table.autosave import save_changes
from hearts_widget.table.errors import ObserverFailure
from hearts_widget.table.seen_cards import note_seen_cards
from hearts_widget.table.state import State
from hearts_widget.table.visit import earlier_state_of

_log = logging.getLogger("hearts_widget")

Listener = Callable[[], None]


class Table:
    """Holds the current State. Any thread may read `state` or call `change`."""

    def __init__(self, state: State) -> None:
        # Re-entrant, since an observer may make a move.
        self._lock = threading.RLock()
        self._state = _settle(state, state)
        self._is_observer_due = self._is_in_observer = False
        self.listeners: set[Listener] = set()
        """The guests' connections and the pacer. Called with the table locked: none may wait."""
        self.observer: Listener = lambda: None
        """The host's listener, which runs users' own code."""

    @property
    def state(self) -> State:
        return self._state

    def change(self, update: Callable[[State], State]) -> State:
        """Make `update(state)` the state, and return it. If that raises, nothing has changed."""
        with self._lock:
            state = update(self._state)
            if state is not self._state:
                state = self._state = _settle(self._state, state)
                self._notify_listeners()
            return state

    def _notify_listeners(self) -> None:
        """Call the guests' listeners, and then the observer, which may raise."""
        for listener in list(self.listeners):
            try:
                listener()
            except Exception:  # the other listeners must still be called
                _log.exception("A guest could not be told of a change.")
        # An observer that makes a move is called again once it returns, never recursively.
        self._is_observer_due = True
        if self._is_in_observer:
            return
        self._is_in_observer = True
        try:
            while self._is_observer_due:
                self._is_observer_due = False
                self.observer()
        except (Exception, SystemExit) as error:
            raise ObserverFailure(error) from None
        finally:
            self._is_in_observer = False


def _settle(before: State, after: State) -> State:
    """Note what the new state shows, and save it."""
    state, warning = note_seen_cards(earlier_state_of(before, after), after)
    return save_changes(state.with_notice("info", warning) if warning else state)
