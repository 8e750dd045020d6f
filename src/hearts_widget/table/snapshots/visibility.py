"""What the host's browser may be shown, and the decision under its cursor."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from hearts_widget.core import Cards, Match, Move, Seat, View
from hearts_widget.core.card import NO_CARDS
from hearts_widget.core.guesses import guess_in_view
from hearts_widget.players.seating import PEOPLE, roles_at
from hearts_widget.table.history.line import ComputerMove, Line
from hearts_widget.table.protocol.snapshot import FocusKind
from hearts_widget.table.state import State


@dataclass(frozen=True)
class FocusedMove:
    """One decision. Nothing in it may reach the browser unless `is_open`."""

    line: Line = field(repr=False)
    index: int
    seat: Seat
    kind: FocusKind
    move: Move
    choice: ComputerMove | None
    is_open: bool

    @cached_property
    def view(self) -> View:
        """What the seat knew."""
        return self.line.at(self.index).view(self.seat)


def may_see(state: State, seat: Seat, index: int) -> bool:
    """Whether the seat's hand and reasons at that move may be shown."""
    is_own = seat is state.seat and state.shows_hand
    return is_own or state.options.reveal or state.line.is_deal_over(index)


def shown_hint(state: State) -> ComputerMove | None:
    cursor = state.history.host_cursor
    is_lit = state.shows_hand and cursor.idea_only is not state.seat
    return cursor.hints.get(state.seat) if is_lit else None


def focus(state: State) -> FocusedMove | None:
    """The hint while one is lit, else what Think has shown, else the last move shown."""
    cursor = state.shown_match.move_count
    if hint := shown_hint(state):
        return FocusedMove(state.line, cursor, hint.seat, "hint", hint.decision.move, hint, True)
    if thought := state.history.host_cursor.thought:
        seat, move = thought.seat, thought.decision.move
        is_open = may_see(state, seat, cursor)
        return FocusedMove(state.line, cursor, seat, "thinking", move, thought, is_open)
    return focus_on(state, cursor - 1) if cursor else None


def focus_on(state: State, index: int) -> FocusedMove:
    """The move at `index` of the current line. Raises a Refusal if there is none."""
    line = state.line
    seat, move = line.move_at(index)
    choice = line.computer_move_at(index)
    is_person = roles_at(line.seatings, index)[seat] in PEOPLE
    kind: FocusKind = "computer" if choice else "person" if is_person else "unrecorded"
    if not choice and line.claim_at(index):
        kind = "claimed"
    # Nobody here chose an entered move, so with a guessed hand there is nothing true to show.
    is_guess = choice is None and guess_behind(line, seat, index)
    is_open = may_see(state, seat, index) and not is_guess
    return FocusedMove(line, index, seat, kind, move, choice, is_open)


def guess_behind(line: Line, seat: Seat, index: int) -> str | None:
    """Why what the seat knew at this move is a guess, if it is."""
    return guess_in_view(line.match, seat, bisect_right(line.starts, index))


def guessed_on_show(match: Match, hands: Iterable[Cards | None]) -> list[str]:
    """The guessed cards among these hands and the trick."""
    shown = {card for hand in (*hands, match.deal.played) for card in hand or ()}
    return [str(card) for card in match.guessed if card in shown]


def public_view(view: View) -> View:
    """The View with the seat's own cards and passes taken out."""
    past = tuple(replace(deal, passed=NO_CARDS, received=NO_CARDS) for deal in view.past_deals)
    nothing = dict.fromkeys(("hand", "legal", "passed", "received"), NO_CARDS)
    return replace(view, past_deals=past, **nothing)  # type: ignore[arg-type]
