"""The commands that move the host's cursor, and that enter and leave studies."""

from dataclasses import replace

from hearts_widget.core import Seat
from hearts_widget.table.commands.matches import put_on_table
from hearts_widget.table.commands.moves import dismiss_coach, require_open_to_study
from hearts_widget.table.commands.settings import give_seat, move_person, seat_players
from hearts_widget.table.errors import Refusal
from hearts_widget.table.history.table_history import RECORD_ID
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol import commands as c
from hearts_widget.table.state import Location, State


def look(state: State, _: Actor, command: c.MoveCursor) -> State:
    return state.with_cursor_at(command.cursor)


def watch_from(state: State, _: Actor, command: c.WatchFrom) -> State:
    return replace(state, screen=replace(state.screen, watched=command.seat)).call_next_person(())


def lift_curtain(state: State, _: Actor, command: c.LiftCurtain) -> State:
    """Show a person's hand. A second click, or one for a turn that has passed, does nothing."""
    seat, waiting = command.seat, state.shown_match.waiting
    if not (state.screen.curtain and seat in state.options.humans and seat in waiting):
        return state
    state = replace(state, screen=replace(state.screen, seat=seat, is_lifted=True, curtain=None))
    return state.with_cursor(Location.CURSOR, state.history.host_cursor.with_new_revision())


def retry_move(state: State, _: Actor, command: c.Retry) -> State:
    seat, _move = state.line.move_at(command.move)
    if seat not in state.options.humans:
        raise Refusal(f'{state.names[seat]} is not "human", so that move is not yours to try.')
    return _look_before_own_move(state, seat, command.move)


def revisit_move(state: State, _: Actor, command: c.Revisit) -> State:
    """Go to a reviewed move: just before it if a person here may retry it, or else just after."""
    history, index = state.history, command.move
    line = history.line_for_match(command.match)
    wanted = line.branch_to(line.match.at(index + 1))
    if history.study and history.record.contains(line):
        state = _return_to_record(state)
    elif not state.line.contains(wanted):
        state = state.with_history(history.with_study(line.with_default_seating(state.seating)))
    seat, _move = state.line.move_at(index)
    if seat in state.options.humans:
        return _look_before_own_move(state, seat, index)
    return state.with_cursor_at(index + 1)


def _look_before_own_move(state: State, seat: Seat, index: int) -> State:
    return replace(state, coaching=None).with_cursor_at(index).call_next_person([seat])


def play_on(state: State, _actor: Actor, _: c.Command) -> State:
    options = replace(state.options, paused=False)
    state = replace(state, options=options, is_paused_by_failure=False)
    if not state.history.is_looking_back:
        return dismiss_coach(state)
    require_open_to_study(state, state.shown_match)
    history = state.history.with_study(state.line.branch_to(state.shown_match), jump=False)
    return state.with_history(history, coaching=None)


def prepare_to_redecide(state: State, actor: Actor, command: c.Redecide) -> State:
    """Start a study at a computer's move. A new player is seated in the study alone."""
    seat, _move = state.line.move_at(command.move)
    if seat in state.options.people:
        raise Refusal(f"{seat} is played by a person, so no computer decides for it.")
    require_open_to_study(state, state.line.at(command.move))
    state = state.with_history(state.history.with_study(state.line), coaching=None)
    if command.player is not None or command.effort is not None:
        state = give_seat(state, actor, c.GiveSeat(seat, command.player, command.effort))
    return state.with_cursor_at(command.move)


def return_to_line(state: State, _: Actor, command: c.GoBack) -> State:
    """Return to the record or an abandoned line. A double click's unknown id is ignored."""
    if command.branch == RECORD_ID:
        return _return_to_record(state) if state.history.study else state
    branch = next((each for each in state.history.abandoned if each.id == command.branch), None)
    if branch is None:
        return state
    line, is_entered = branch.line, state.match.is_entered or branch.line.match.is_entered
    was_another = line.match.setup != state.match.setup
    if branch.is_study and line.match.setup != state.match.setup:
        # The study is of another match, which comes back first so that the study stays a study.
        lines = (each.line for each in state.history.abandoned if not each.is_study)
        played = next((each for each in lines if each.match.setup == line.match.setup), None)
        state = put_on_table(state, played or line)
    if branch.is_study and line.match != state.history.record.match:
        state = state.with_history(state.history.with_study(line), coaching=None)
    else:
        state = put_on_table(state, line)
    if is_entered and was_another:  # an entered game may have moved the person to another seat
        state = move_person(state, line.saved.players.human or state.seat)
    return seat_players(state, state.players_of(line))


def _return_to_record(state: State) -> State:
    players = state.players_at(Location.RECORD)
    return seat_players(state.with_history(state.history.with_study(None), coaching=None), players)


def keep_study(state: State, _actor: Actor, _: c.Command) -> State:
    study = state.history.study
    if study is None:
        return state
    if state.visit:
        raise Refusal("A past match stays as it was played. The study is saved beside it.")
    if study.match.is_entered:
        raise Refusal("An entered game stays as it was played. The study is kept beside it.")
    return state.with_history(replace(state.history, study=None).with_record(study))
