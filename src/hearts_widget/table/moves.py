"""Making moves and taking them back. The table must be locked."""

from typing import Any

from hearts_widget.core import (
    Card,
    CardsLike,
    IllegalMoveError,
    Match,
    Move,
    Pass,
    Seat,
    parse_pass,
)
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.table.coaching import Coaching
from hearts_widget.table.line import Choice, last_move_by
from hearts_widget.table.state import Table
from hearts_widget.table.vantage import Vantage


def next_human(table: Table) -> Seat:
    """The seat that a cell means when it names none: the displayed one, or the next to move."""
    waiting = [seat for seat in table.match.waiting if seat in table.options.humans]
    return table.seat if table.seat in waiting or not waiting else waiting[0]


def require_human(table: Table, seat: SeatLike | None = None) -> Seat:
    if not table.options.humans:
        raise ValueError('Nobody at this table is "human". step() makes a computer\'s move.')
    chosen = next_human(table) if seat is None else parse_seat(seat)
    if chosen not in table.options.humans:
        player = "a guest" if chosen in table.options.guests else "a computer"
        raise ValueError(f'{chosen} is played by {player}. seat= takes a seat that is "human".')
    return chosen


def as_play(card: CardsLike, match: Match) -> Card:
    card = Card(card)
    if match.deal.is_passing and not match.is_over:
        raise IllegalMoveError("No card can be played until every seat has passed three.")
    return card


def as_pass(cards: CardsLike, seat: Seat) -> Pass:
    return Pass(parse_pass(cards), seat)


def from_intent(intent: dict[str, Any], match: Match, seat: Seat) -> Move:
    if intent["type"] == "pass":
        return as_pass(intent["cards"], seat)
    return as_play(intent["card"], match)


def move_human(table: Table, at: Vantage, seat: Seat, move: Move, *, by_click: bool) -> None:
    """Make a move for one of the host's people. `Turns.coach` must follow."""
    match, view = at.match.after(move, seat), at.match.view(seat)
    is_coached = table.options.coach and len(view.legal) > 1
    coaching = Coaching(at.match.move_count, view, move, by_click) if is_coached else None
    _arrive(table, at, match, coaching=coaching, by_human=True)


def make_move(
    table: Table, at: Vantage, seat: Seat, move: Move, choice: Choice | None = None
) -> None:
    _arrive(table, at, at.match.after(move, seat), choice)


def _arrive(
    table: Table,
    at: Vantage,
    match: Match,
    choice: Choice | None = None,
    *,
    coaching: Coaching | None = None,
    by_human: bool = False,
) -> None:
    """From an earlier point, the line's own move follows the line, and any other leaves it."""
    line, index = table.line, at.match.move_count
    is_at_end = index == line.length
    if not is_at_end and line.contains(line.continued(match)):
        table.line = line.recording(choice)
        table.point_at(line.at(index + 1))
        table.announce()
        return
    if not is_at_end:
        table.switch(line.branched(match).recording(choice), jump=False, coaching=coaching)
        return
    if by_human:
        table.coaching = coaching
    table.extend(line.continued(match).recording(choice))


def resign(table: Table, seat: Seat) -> None:
    line = table.line.continued(table.match.resign(seat))
    table.coaching = None
    table.extend(line)


def undo_point(table: Table) -> int | None:
    """How many moves the host's undo would leave, or None if there is nothing to take back."""
    match, humans = table.match, table.options.humans
    if match.resigned is not None:
        return match.move_count
    if table.options.paused or not humans:
        return match.move_count - 1 if match.move_count else None
    return last_move_by(humans, match)


def own_undo_point(match: Match, seat: Seat) -> int | None:
    """The same for a guest, who can take back nothing but their own move or resignation."""
    if match.resigned is not None:
        return match.move_count if match.resigned is seat else None
    return last_move_by([seat], match)


def go_back(table: Table, point: int | None) -> None:
    if point is None:
        raise ValueError("There is no move to undo.")
    table.switch(table.line.branched(table.match.at(point)))


def take_back(table: Table) -> None:
    """Go back to before the move that the coach has spoken of."""
    if table.coaching and table.coaching.mistake:
        go_back(table, table.coaching.index)


def carry_on(table: Table) -> None:
    """Dismiss the coach."""
    if table.coaching:
        table.coaching = None
        if not table.is_looking_back:
            table.call_next_person()
        table.announce()
