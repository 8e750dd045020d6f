"""The command that gives a seat to the room, and takes it back."""

from dataclasses import replace

from hearts_widget.core.checks import whole_number
from hearts_widget.players.seating import HUMAN
from hearts_widget.table.commands.settings import give_seat
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import GiveSeat, SeatRoom
from hearts_widget.table.state import State

LONGEST_TURN_SECONDS = 600


def seat_room(state: State, actor: Actor, command: SeatRoom) -> State:
    if not command.is_playing:
        return state.with_room(is_playing=False)
    if (seconds := command.seconds) is not None:
        with refuse_bad_input():
            seconds = whole_number(seconds, "seconds", 1, LONGEST_TURN_SECONDS)
    if state.room_seat is not None:
        return state.with_room(seconds=seconds)
    options = state.options
    if state.history.keeps_record:
        raise Refusal("This match has been played already. Start a new one for the room to play.")
    if len(options.humans) > 1:
        raise Refusal("The room needs this screen to itself, and several people share it.")
    if not options.humans:
        if state.seat in options.guests:
            raise Refusal(f"{state.names[state.seat]} is a guest, and keeps that seat.")
        state = give_seat(state, actor, GiveSeat(state.seat, HUMAN))
    # The class watches this screen, so it must show no more than their seat knows.
    state = replace(state, options=replace(state.options, paused=False, reveal=False))
    return state.with_room(is_playing=True, seconds=seconds, is_covered=False).with_cursor_at(None)
