"""What the host's browser may be shown, and the decision under its cursor."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from hearts_widget.core import Move, Seat, View
from hearts_widget.core.card import NO_CARDS
from hearts_widget.table.line import Choice, Line
from hearts_widget.table.state import Table

Kind = Literal["hint", "computer", "person", "unrecorded"]


@dataclass(frozen=True)
class Focus:
    """One decision. Nothing in it may reach the browser unless `is_open`."""

    line: Line = field(repr=False)
    index: int
    seat: Seat
    kind: Kind
    move: Move
    choice: Choice | None
    is_open: bool

    @cached_property
    def view(self) -> View:
        """What the seat knew."""
        return self.line.at(self.index).view(self.seat)


def may_see_all(table: Table, index: int) -> bool:
    """Whether every hand at that move may be shown."""
    return table.options.reveal or table.line.is_settled(index)


def may_see(table: Table, seat: Seat, index: int) -> bool:
    """Whether the seat's hand and reasons at that move may be shown."""
    return (seat is table.seat and table.shows_hand) or may_see_all(table, index)


def lit_hint(table: Table) -> Choice | None:
    return table.host.hints.get(table.seat) if table.shows_hand else None


def focus(table: Table) -> Focus | None:
    """The hint while one is lit, or else the last move shown."""
    if hint := lit_hint(table):
        return Focus(table.line, table.cursor, hint.seat, "hint", hint.decision.move, hint, True)
    return focus_on(table, table.cursor - 1) if table.cursor else None


def focus_on(table: Table, index: int, line: Line | None = None) -> Focus:
    """Any move of the line. Raises ValueError if it has no such move."""
    line = line or table.line
    seat, move = line.move_at(index)
    choice = line.choice_at(index)
    unrecorded: Kind = "person" if seat in table.options.people else "unrecorded"
    kind: Kind = "computer" if choice else unrecorded
    return Focus(line, index, seat, kind, move, choice, may_see(table, seat, index))


def public_view(view: View) -> View:
    """What somebody standing behind that seat knows, if its cards are face down."""
    past = tuple(replace(deal, passed=NO_CARDS, received=NO_CARDS) for deal in view.past_deals)
    nothing = dict.fromkeys(("hand", "legal", "passed", "received"), NO_CARDS)
    return replace(view, past_deals=past, **nothing)  # type: ignore[arg-type]
