"""The table's Review pane. Each question grades a little more, so the browser can stop at will."""

import threading
import time
from typing import Any

from hearts_widget.analysis.review import Reviewer
from hearts_widget.analysis.review.reviewer import Turn, grade_turn
from hearts_widget.core import Match, Seat
from hearts_widget.core.checks import whole_number
from hearts_widget.core.seat import parse_seat
from hearts_widget.drawing.review import Live, review_html
from hearts_widget.players import Expert
from hearts_widget.players.decision import parse_move
from hearts_widget.table import matches, stepping
from hearts_widget.table.sight import may_see
from hearts_widget.table.state import Table

SECONDS_A_QUESTION = 0.1


class Reviewing:
    """It follows the table's line, but holds on to the old one while a mistake is tried again."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._answering = threading.Lock()
        self._reviewer: Reviewer | None = None
        self._retrying: Turn | None = None
        self._retried_from: Match | None = None
        """The table's line when the retry began, which may be that of an earlier try."""

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """`seat` and `deal` say what to show, `retry` names a move, and `grade` asks for more."""
        table = self._table
        deal, retry = (_number(request, name) for name in ("deal", "retry"))
        with self._answering:
            with table.lock:
                asked = request.get("seat")
                seat = table.seat if asked is None else parse_seat(asked)
                reviewer = self._reviewer_for(seat)
                is_own = seat in table.options.humans
                if retry is not None:
                    self._retry(reviewer, retry, is_own=is_own)
                names, tried = table.names, self._new_try()
            deal = self._deal_to_show(reviewer, deal)
            if request.get("grade") is True:
                _grade_some(reviewer, deal)
            retrying = self._retrying.index if self._retrying else None
            retried = grade_turn(tried, seat, Expert()) if tried else None
            live = Live(names, deal, retrying, retried, is_own, not reviewer.ungraded())
            return {
                "html": review_html(reviewer.so_far(), live),
                "done": reviewer.done,
                "total": len(reviewer.turns),
            }

    def _reviewer_for(self, seat: Seat) -> Reviewer:
        table, old = self._table, self._reviewer
        if old is None or old.seat is not seat or not self._is_still_retrying(seat):
            self._retrying = None
        match = old.match if old and self._retrying else table.match
        if not may_see(table, seat, table.match.move_count):
            match = match.at(match.move_count - match.deal.move_count * (not match.deal.is_over))
        if old and old.seat is seat and old.match == match:
            return old
        self._reviewer = Reviewer(match, seat, Expert())
        if old:
            self._reviewer.carry_over(old)
        return self._reviewer

    def _is_still_retrying(self, seat: Seat) -> bool:
        """Whoever plays a second card on the new line has taken it as their game."""
        if self._retrying is None:
            return False
        position, match = self._retrying.position, self._table.match
        index = position.move_count
        if match.move_count < index or self._table.line.at(index) != position:
            return False
        is_reviewed = self._reviewer is not None and match == self._reviewer.match
        return is_reviewed or match == self._retried_from or match.movers[index:].count(seat) < 2

    def _retry(self, reviewer: Reviewer, index: int, *, is_own: bool) -> None:
        turn = next((turn for turn in reviewer.turns if turn.index == index), None)
        if turn is None:
            raise ValueError(f"Move {index} is not one of {reviewer.seat}'s choices.")
        table = self._table
        if table.match.moves[: index + 1] != reviewer.match.moves[: index + 1]:
            matches.assign(table, reviewer.match)
        self._retrying, self._retried_from = turn, table.match
        if is_own:
            stepping.retry(table, index)
        else:
            stepping.look(table, index + 1)

    def _new_try(self) -> Turn | None:
        """What stands on the table's line in place of the move being retried."""
        if self._retrying is None or self._reviewer is None:
            return None
        position, match = self._retrying.position, self._table.match
        index = position.move_count
        if match.movers[index : index + 1] != (self._reviewer.seat,):
            return None
        move = parse_move(match.moves[index])
        return None if move == self._retrying.move else Turn(position, move)

    def _deal_to_show(self, reviewer: Reviewer, asked: int | None) -> int | None:
        numbers = [turn.deal for turn in reviewer.turns]
        if asked in numbers:
            return asked
        return self._retrying.deal if self._retrying else max(numbers, default=None)


def _number(request: dict[str, Any], name: str) -> int | None:
    value = request.get(name)
    return None if value is None else whole_number(value, f'"{name}"', 0, 10**9)


def _grade_some(reviewer: Reviewer, first_deal: int | None) -> None:
    deadline = time.monotonic() + SECONDS_A_QUESTION
    for turn in sorted(reviewer.ungraded(), key=lambda turn: turn.deal != first_deal):
        reviewer.grade(turn)
        if time.monotonic() > deadline:
            break
