"""Making the computers' moves at a watchable pace, for a table that others are connected to."""

import threading
import time

from hearts_widget.core import QUEEN_OF_SPADES, Match
from hearts_widget.table.reporting import reporting
from hearts_widget.table.state import Table
from hearts_widget.table.turns import Turns

# In seconds at normal speed: about as long as the browser takes to show each of these.
PASS, EXCHANGE, CARD, TRICK, QUEEN, SCORE_SHEET = 0.15, 1.0, 0.55, 1.95, 1.7, 8.0


class Pacer:
    """Its thread lives while the table has links, and needs neither a browser nor an idle cell."""

    def __init__(self, table: Table, turns: Turns) -> None:
        self._table, self._turns = table, turns
        self._is_running = False

    def start(self) -> None:
        """Call it with the table locked."""
        if not self._is_running:
            threading.Thread(target=self._run, name="hearts-widget pacer", daemon=True).start()
            self._is_running = True

    def _run(self) -> None:
        table = self._table
        seen, seen_at = None, 0.0
        while True:
            with table.lock:
                if not table.company.links:
                    self._is_running = False
                    return
                table.has_news.clear()
                if table.live.revision != seen:
                    seen, seen_at = table.live.revision, time.monotonic()
                rest = self._rest()
            wait = None if rest is None else seen_at + rest - time.monotonic()
            if not table.has_news.wait(wait):
                with reporting(table):
                    self._turns.step(table.live, seen, unless_paused=True)
                seen = None

    def _rest(self) -> float | None:
        """How long the position is to stand before a computer moves. None if none is to."""
        table = self._table
        waits_for_host = table.is_being_coached and table.coaching and table.coaching.by_click
        if table.options.paused or waits_for_host or not table.waits_for_computer(table.match):
            return None
        return time_to_show(table.match) / table.options.speed


def time_to_show(match: Match) -> float:
    """The seconds that a browser spends on the last move."""
    deal = match.deal
    if not deal.move_count:
        return SCORE_SHEET if match.move_count else EXCHANGE
    if deal.is_passing:
        return PASS
    if deal.trick.cards:
        return CARD
    if not deal.tricks:
        return EXCHANGE
    return TRICK + QUEEN * (QUEEN_OF_SPADES in deal.tricks[-1].cards)
