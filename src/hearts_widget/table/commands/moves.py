"""The commands that make moves and take them back."""

from collections.abc import Container
from dataclasses import replace

from hearts_widget.core import (
    SEATS,
    Card,
    IllegalMoveError,
    Match,
    Move,
    Pass,
    Seat,
    parse_pass,
)
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.history.line import ComputerMove, Line
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import Command, PassCards, PlayCard
from hearts_widget.table.state import CoachedMove, Location, State


def location_for(actor: Actor) -> Location:
    return {Role.HOST: Location.CURSOR, Role.CELL: Location.END}.get(actor.role, Location.RECORD)


def default_seat(state: State) -> Seat:
    """The seat that a cell means when it names none: the displayed one, or the next to move."""
    waiting = [seat for seat in state.match.waiting if seat in state.options.humans]
    return state.seat if state.seat in waiting or not waiting else waiting[0]


def seat_at_screen(state: State) -> Seat:
    if not state.shows_hand:
        why = "Lift the curtain first" if state.options.humans else "You have no seat at this table"
        raise Refusal(f"{why}.")
    return state.seat


def seat_of(state: State, actor: Actor) -> Seat:
    """The seat that the actor plays."""
    if actor.role is Role.GUEST and actor.seat is not None:
        return actor.seat
    seat = seat_at_screen(state) if actor.role is Role.HOST else actor.seat or default_seat(state)
    if not state.options.humans:
        raise Refusal('Nobody at this table is "human". step() makes a computer\'s move.')
    if seat not in state.options.humans:
        player = "a guest" if seat in state.options.guests else "a computer"
        raise Refusal(f'{seat} is played by {player}. seat= takes a seat that is "human".')
    return seat


def look_at_end_if_cell(state: State, actor: Actor, _: Command | None = None) -> State:
    """Move the host's cursor to the end of the line if a cell is acting, since it acts there."""
    return state.with_cursor_at(None) if actor.role is Role.CELL else state


def play(state: State, actor: Actor, command: PlayCard) -> State:
    with refuse_bad_input():
        card = Card(command.card)
    seat, match = seat_of(state, actor), state.match_at(location_for(actor))
    if match.deal.is_passing and not match.is_over:
        raise IllegalMoveError("No card can be played until every seat has passed three.")
    return _apply_persons_move(state, actor, seat, card)


def pass_cards(state: State, actor: Actor, command: PassCards) -> State:
    with refuse_bad_input():
        cards = parse_pass(command.cards)
    seat = seat_of(state, actor)
    return _apply_persons_move(state, actor, seat, Pass(cards, seat))


def _apply_persons_move(state: State, actor: Actor, seat: Seat, move: Move) -> State:
    state, where = look_at_end_if_cell(state, actor), location_for(actor)
    if actor.role is Role.GUEST:
        return apply_move(state, where, seat, move, coaching=state.coaching)
    match = state.match_at(where)
    view = match.view(seat)
    is_coached = state.options.coach and len(view.legal) > 1
    coaching = CoachedMove(match.move_count, view, move, actor.role is Role.HOST)
    return apply_move(state, where, seat, move, coaching=coaching if is_coached else None)


def apply_move(
    state: State,
    where: Location,
    seat: Seat,
    move: Move,
    choice: ComputerMove | None = None,
    *,
    coaching: CoachedMove | None,
) -> State:
    """Make a move. From a past position, a move that differs from the line's starts a study."""
    history, position = state.history, state.match_at(where)
    is_record, match = state.is_record(where), position.after(move, seat)
    line = history.record if is_record else state.line
    is_at_end = position.move_count == line.length
    if not is_at_end and line.contains(line.branch_to(match)):
        known = line.computer_move_at(position.move_count)
        if choice and (history.study or known is None or known.bot != choice.bot):
            require_open_to_study(state, position)
            history = history.with_study(line.with_computer_move(choice), jump=False)
        return state.with_history(history.with_cursor_at(match.move_count, jump=False))
    if not (is_at_end and is_record):
        require_open_to_study(state, position)
    line = (line if is_at_end else line.branch_to(position)).with_move(match, state.seating)
    if is_at_end:
        history = history.with_longer_line(line.with_computer_move(choice), is_record=is_record)
        return state.with_history(history, coaching=coaching)
    history = history.with_study(line.with_computer_move(choice), jump=False)
    return state.with_history(history, coaching=None if choice else coaching)


def forced_card(state: State) -> Card | None:
    """The card that autoplay is to play for the person at the host's screen."""
    options, match = state.options, state.match
    if not (state.has_autoplay and state.seat in options.humans and state.shows_hand):
        return None
    # A move would withdraw the offer to continue a saved match.
    if options.paused or state.coaching or state.saves.offer or state.history.is_looking_back:
        return None
    is_closed = (
        state.is_closed_to_study(match) if state.history.study else state.history.keeps_record
    )
    legal = match.view(state.seat).legal
    return legal[0] if len(legal) == 1 and not is_closed else None


def seat_to_think(state: State) -> Seat | None:
    """The computer whose move Think would show. Looking back, that is the line's next move."""
    if state.history.is_looking_back:
        recorded = state.line.computer_move_at(state.shown_match.move_count)
        return recorded.seat if recorded else None
    return next(iter(state.computers_to_move(Location.CURSOR)), None)


def require_open_to_study(state: State, position: Match) -> None:
    if state.is_closed_to_study(position):
        raise Refusal(
            "A study of this deal would show cards that your guests have yet to play. "
            "It can be studied once it is over."
        )


def resign(state: State, actor: Actor, _: Command) -> State:
    where = Location.RECORD if actor.role is Role.GUEST else Location.END
    match, is_record = state.match_at(where), state.is_record(where)
    if actor.role is Role.HOST:
        actor = Actor(Role.CELL, state.seat if state.screen.is_lifted else None)
    elif actor.role is Role.CELL:
        match.resign(state.seat)  # raises if the match is over; a second click is just ignored
    if match.is_over:
        return state
    line = state.history.record if is_record else state.line
    line = line.with_move(match.resign(seat_of(state, actor)), state.seating)
    state = look_at_end_if_cell(state, actor)
    history = state.history.with_longer_line(line, is_record=is_record)
    return state.with_history(history, coaching=None)


def host_undo_point(state: State) -> int | None:
    """How many moves the host's undo would leave, or None if there is nothing to take back."""
    options, line = state.options, state.line
    if line.match.resigned is not None:
        return line.length
    if options.paused or not options.humans:
        return _last_choice(line, SEATS, autoplay=False)
    return _last_choice(line, options.humans, autoplay=state.has_autoplay)


def guest_undo_point(record: Line, seat: Seat) -> int | None:
    """How many moves a guest's undo would leave. It undoes their resignation or last choice."""
    if record.match.is_over:
        return record.length if record.match.resigned is seat else None
    return _last_choice(record, [seat], autoplay=True)  # only the guest's page knows if it is on


def _last_choice(line: Line, seats: Container[Seat], *, autoplay: bool) -> int | None:
    """The place of these seats' latest move, passing over any that autoplay would make again."""
    for index, seat in line.choices_from_last():
        if seat in seats and not (autoplay and len(line.at(index).view(seat).legal) == 1):
            return index
    return None


def undo(state: State, actor: Actor, _: Command) -> State:
    record, guest = state.history.record, actor.seat if actor.role is Role.GUEST else None
    point = guest_undo_point(record, guest) if guest else host_undo_point(state)
    if point is None:
        raise Refusal("There is no move to undo.")
    if guest or (state.history.study is None and record.match.resigned is not None):
        history = state.history.with_record(record.branch_to(record.match.at(point)), is_undo=True)
        return state.with_history(history, coaching=None)
    return switch_to_line(state, state.line.branch_to(state.match.at(point)), is_undo=True)


def switch_to_line(state: State, line: Line, *, is_undo: bool = False) -> State:
    """Switch to another line of the match: as the record if that is in play, else as a study."""
    history = state.history
    if line.match == history.record.match:
        history = history.with_study(None, is_undo=is_undo)
    elif history.study or history.record.match.is_over:
        history = history.with_study(line, is_undo=is_undo)
    else:
        history = history.with_record(line, is_undo=is_undo)
    return state.with_history(history, coaching=None)


def take_back_mistake(state: State, _actor: Actor, _: Command) -> State:
    if state.coaching is None or state.coaching.mistake is None:
        return state
    line = state.line.branch_to(state.match.at(state.coaching.index))
    return switch_to_line(state, line, is_undo=True)


def dismiss_coach(state: State, *_: object) -> State:
    if state.coaching is None:
        return state
    state = replace(state, coaching=None)
    return state if state.history.is_looking_back else state.call_next_person()
