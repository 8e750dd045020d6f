"""Making moves and taking them back."""

from dataclasses import replace

from hearts_widget.core import Card, IllegalMoveError, Match, Move, Pass, Seat, parse_pass
from hearts_widget.table.errors import Refusal, refusing
from hearts_widget.table.history.line import ComputerMove, Line, last_move_by
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import Command, PassCards, PlayCard
from hearts_widget.table.state import Coaching, State, Where


def where_of(actor: Actor) -> Where:
    return {Role.HOST: Where.CURSOR, Role.CELL: Where.END}.get(actor.role, Where.RECORD)


def next_human(state: State) -> Seat:
    """The seat that a cell means when it names none: the displayed one, or the next to move."""
    waiting = [seat for seat in state.match.waiting if seat in state.options.humans]
    return state.seat if state.seat in waiting or not waiting else waiting[0]


def at_the_screen(state: State) -> Seat:
    if not state.shows_hand:
        why = "Lift the curtain first" if state.options.humans else "You have no seat at this table"
        raise Refusal(f"{why}.")
    return state.seat


def seat_of(state: State, actor: Actor) -> Seat:
    """The seat that the actor plays."""
    if actor.role is Role.GUEST and actor.seat is not None:
        return actor.seat
    seat = at_the_screen(state) if actor.role is Role.HOST else actor.seat or next_human(state)
    if not state.options.humans:
        raise Refusal('Nobody at this table is "human". step() makes a computer\'s move.')
    if seat not in state.options.humans:
        player = "a guest" if seat in state.options.guests else "a computer"
        raise Refusal(f'{seat} is played by {player}. seat= takes a seat that is "human".')
    return seat


def brought_to(state: State, actor: Actor) -> State:
    """A cell brings the host's table to the end of the line, where it acts."""
    return state.looking_at(None) if actor.role is Role.CELL else state


def play(state: State, actor: Actor, command: PlayCard) -> State:
    with refusing():
        card = Card(command.card)
    seat, match = seat_of(state, actor), state.match_at(where_of(actor))
    if match.deal.is_passing and not match.is_over:
        raise IllegalMoveError("No card can be played until every seat has passed three.")
    return _by_person(state, actor, seat, card)


def pass_cards(state: State, actor: Actor, command: PassCards) -> State:
    with refusing():
        cards = parse_pass(command.cards)
    seat = seat_of(state, actor)
    return _by_person(state, actor, seat, Pass(cards, seat))


def _by_person(state: State, actor: Actor, seat: Seat, move: Move) -> State:
    state, where = brought_to(state, actor), where_of(actor)
    if actor.role is not Role.GUEST:
        match = state.match_at(where)
        view = match.view(seat)
        is_coached = state.options.coach and len(view.legal) > 1
        coaching = Coaching(match.move_count, view, move, actor.role is Role.HOST)
        return moved(state, where, seat, move, coaching=coaching if is_coached else None)
    return moved(state, where, seat, move, coaching=state.coaching)


def moved(
    state: State,
    where: Where,
    seat: Seat,
    move: Move,
    choice: ComputerMove | None = None,
    *,
    coaching: Coaching | None,
) -> State:
    """From an earlier point, the line's own move follows the line, and any other starts a study."""
    history, position = state.history, state.match_at(where)
    is_record, match = state.is_record(where), position.after(move, seat)
    line = history.record if is_record else state.line
    is_at_end = position.move_count == line.length
    if not is_at_end and line.contains(line.branched(match)):
        if choice and (history.study or not line.records(choice)):
            require_open_to_study(state, position)
            history = history.studying(line.recording(choice), jump=False)
        return state.with_history(history.looking_at(match.move_count, jump=False))
    if not (is_at_end and is_record):
        require_open_to_study(state, position)
    line = (line if is_at_end else line.branched(position)).continued(match, state.seating)
    if is_at_end:
        history = history.extended(line.recording(choice), is_record=is_record)
        return state.with_history(history, coaching=coaching)
    history = history.studying(line.recording(choice), jump=False)
    return state.with_history(history, coaching=None if choice else coaching)


def require_open_to_study(state: State, position: Match) -> None:
    if state.is_closed_to_study(position):
        raise Refusal(
            "A study of this deal would show cards that your guests have yet to play. "
            "It can be studied once it is over."
        )


def resign(state: State, actor: Actor, _: Command) -> State:
    where = Where.RECORD if actor.role is Role.GUEST else Where.END
    match, is_record = state.match_at(where), state.is_record(where)
    if actor.role is Role.HOST:
        actor = Actor(Role.CELL, state.seat if state.screen.is_lifted else None)
    elif actor.role is Role.CELL:
        match.resign(state.seat)  # a cell is told if the match is over, and a second click is not
    if match.is_over:
        return state
    line = state.history.record if is_record else state.line
    line = line.continued(match.resign(seat_of(state, actor)), state.seating)
    state = brought_to(state, actor)
    return state.with_history(state.history.extended(line, is_record=is_record), coaching=None)


def undo_point(state: State) -> int | None:
    """How many moves the host's undo would leave, or None if there is nothing to take back."""
    match, humans = state.match, state.options.humans
    if match.resigned is not None:
        return match.move_count
    if state.options.paused or not humans:
        return match.move_count - 1 if match.move_count else None
    return last_move_by(humans, match)


def own_undo_point(match: Match, seat: Seat) -> int | None:
    """The same for a guest: their own resignation, or their last move in a match under way."""
    if match.is_over:
        return match.move_count if match.resigned is seat else None
    return last_move_by([seat], match)


def undo(state: State, actor: Actor, _: Command) -> State:
    record, is_guest = state.history.record, actor.role is Role.GUEST
    point = own_undo_point(record.match, seat_of(state, actor)) if is_guest else undo_point(state)
    if point is None:
        raise Refusal("There is no move to undo.")
    if is_guest or (state.history.study is None and record.match.resigned is not None):
        history = state.history.rewritten(record.branched(record.match.at(point)))
        return state.with_history(history, coaching=None)
    return revised(state, state.line.branched(state.match.at(point)))


def revised(state: State, line: Line) -> State:
    """On another line of the same match. It is the record's only while that is being played."""
    history = state.history
    if line.match == history.record.match:
        history = history.studying(None)
    elif history.study or history.record.match.is_over:
        history = history.studying(line)
    else:
        history = history.rewritten(line)
    return state.with_history(history, coaching=None)


def take_back(state: State, _actor: Actor, _: Command) -> State:
    if state.coaching is None or state.coaching.mistake is None:
        return state
    return revised(state, state.line.branched(state.match.at(state.coaching.index)))


def carry_on(state: State, *_: object) -> State:
    if state.coaching is None:
        return state
    state = replace(state, coaching=None)
    return state if state.history.is_looking_back else state.calling()
