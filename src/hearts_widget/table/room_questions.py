"""Which of a table's positions the room may be asked about, and what asking does to the table."""

from dataclasses import replace

from hearts_widget.core import Match, Seat, View
from hearts_widget.core.guesses import guess_in_view
from hearts_widget.table.errors import Refusal
from hearts_widget.table.seen_cards import with_seen
from hearts_widget.table.snapshots.visibility import may_see
from hearts_widget.table.state import Location, State


def seat_to_ask(state: State) -> Seat:
    """The seat to move at the cursor. Raises a Refusal if its hand is not the host's to show."""
    match = state.shown_match
    if match.is_over:
        raise Refusal("The match is over. Step back to a position to ask about.")
    thought = state.history.host_cursor.thought
    bottom = state.seat if state.seat in match.waiting else None
    seat = thought.seat if thought else bottom or match.waiting[0]
    if state.history.study is None:
        require_real_cards(match, seat)
    has_people = state.has_guests or state.options.humans
    if has_people and not may_see(state, seat, match.move_count):
        raise Refusal(
            f"It is {seat}’s turn, and that hand is hidden from this screen. Step back to "
            "your own move, or turn on All hands to show it to the room."
        )
    require_choice(match.view(seat))
    return seat


def require_real_cards(match: Match, seat: Seat) -> None:
    if guess := guess_in_view(match, seat, len(match.deals)):
        raise Refusal(f"{guess} A vote would not be about the real game.")


def require_choice(view: View) -> None:
    if len(view.legal) == 1:
        raise Refusal(f"{view.seat} can play only one card here, so there is nothing to vote on.")


def hold_for_question(state: State, seat: Seat) -> State:
    """Note what the question shows, and pause before a computer can give its answer away."""
    if not may_see(state, seat, state.shown_match.move_count):
        state = with_seen(state, [seat])
    if seat in state.computers_to_move(Location.CURSOR) and not state.history.is_looking_back:
        state = replace(state, options=replace(state.options, paused=True))
    return state.with_room(asked_about=state.shown_match.view(seat))
