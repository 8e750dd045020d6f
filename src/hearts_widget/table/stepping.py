"""Moving the host's cursor, and choosing among lines. The table must be locked."""

from dataclasses import replace

from hearts_widget.core import Seat
from hearts_widget.table.moves import carry_on
from hearts_widget.table.state import Table


def look(table: Table, cursor: int | None = None) -> None:
    """Show the position after so many moves, or the end of the line. Play is not affected."""
    length = table.line.length
    cursor = length if cursor is None else max(0, min(cursor, length))
    if cursor != table.cursor:
        _turn_to(table, cursor)
        table.announce()


def retry(table: Table, index: int) -> None:
    """Look at the position before a person's move, and call that person to the screen."""
    seat, _ = table.line.move_at(index)
    if seat not in table.options.humans:
        raise ValueError(f'{table.names[seat]} is not "human", so that move is not yours to try.')
    table.coaching = None
    _turn_to(table, index)
    table.call_next_person(among=[seat])
    table.announce()


def play_on(table: Table) -> None:
    """Let the match go on from the position shown."""
    table.options = replace(table.options, paused=False)
    table.is_paused_by_failure = False
    if table.is_looking_back:
        table.switch(table.line.branched(table.shown), jump=False)
    else:
        carry_on(table)
        table.announce()


def lift(table: Table, seat: Seat) -> None:
    """A second click, or one for a turn that has passed, does nothing."""
    if table.chair.curtain and seat in table.options.humans and seat in table.shown.waiting:
        table.chair.lift(seat)
        table.host.outdate()
        table.announce()


def _turn_to(table: Table, cursor: int) -> None:
    """Whoever is at the screen stays there while looking back, and nobody else is called."""
    table.host.show(table.line.at(cursor), jump=True)
    table.call_next_person(among=() if table.is_looking_back else None)
