"""Paces the computers' moves at a table with guest links, or where the room plays."""

import json
import threading
import time
from importlib.resources import files

from hearts_widget.table.autosave import check_save_conflict
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.error_notices import show_errors, show_errors_and_output
from hearts_widget.table.history.line import Line
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import Advance
from hearts_widget.table.snapshots.game import marked_big_cards
from hearts_widget.table.state import Location, State

# How long each animation step lasts, in ms at normal speed. The browser reads the same file.
_TIMINGS = json.loads((files("hearts_widget.table.protocol") / "beats.json").read_bytes())
SECONDS_BETWEEN_FILE_CHECKS = 1.0


class Pacer:
    """Makes the computers' moves on its own thread, for as long as the table needs that."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._table = dispatcher, dispatcher.table
        self._has_changed = threading.Event()
        self._thread_lock = threading.Lock()

    def start(self) -> None:
        with self._thread_lock:
            if self._has_changed.set not in self._table.listeners:
                self._table.listeners.add(self._has_changed.set)
                threading.Thread(target=self._run, name="hearts-widget pacer", daemon=True).start()

    def _run(self) -> None:
        table = self._table
        seen, seen_at = None, 0.0
        while True:
            self._has_changed.clear()
            with self._thread_lock:
                if not (state := table.state).needs_pacer:
                    table.listeners.discard(self._has_changed.set)
                    return
            if state.history.guest_cursor.revision != seen:
                seen, seen_at = state.history.guest_cursor.revision, time.monotonic()
            wait = seen_at + _seconds_before_move(state) - time.monotonic()
            if self._has_changed.wait(min(wait, SECONDS_BETWEEN_FILE_CHECKS)):
                continue
            if wait <= SECONDS_BETWEEN_FILE_CHECKS:
                with show_errors_and_output(table):
                    self._dispatcher.apply(Actor(Role.PACER, revision=seen), Advance())
                seen = None
            else:
                with show_errors(table):
                    table.change(check_save_conflict)


def _seconds_before_move(state: State) -> float:
    """How long to wait before the record's next computer move. Infinite if none is due."""
    is_coached = state.is_being_coached and state.coaching and state.coaching.is_from_browser
    is_held = state.options.paused or (is_coached and state.is_record(Location.END))
    if is_held or not state.waits_for_computer(Location.RECORD):
        return float("inf")
    return seconds_to_show(state.history.record) / state.options.speed


def seconds_to_show(line: Line) -> float:
    """The seconds that a browser spends on the last move."""
    match, deal, trick = line.match, line.match.deal, ["play", "won", "sweep", "lead"]
    if line.claim_at(line.length - 1):
        beats = ["claim", "sweep", "lead"]
    elif not deal.move_count:
        beats = trick if match.move_count else ["deal"]
    elif deal.is_passing:
        beats = ["lead"]
    elif deal.trick.cards:
        beats = ["play"]
    elif not deal.tricks:
        beats = ["exchange", "lead"]
    else:
        is_big = any(card in deal.tricks[-1].cards for card in marked_big_cards(deal.rules))
        beats = trick + ["big"] * is_big
    sheet: int = _TIMINGS["unattended_sheet"] if match.move_count and not deal.move_count else 0
    return float(sum(_TIMINGS["beats"][beat] for beat in beats) + sheet) / 1000
