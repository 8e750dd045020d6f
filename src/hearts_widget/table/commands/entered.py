"""Putting an entered game on the table, where it may replace an earlier part of itself."""

from dataclasses import replace

from hearts_widget.core import IllegalMoveError, Match
from hearts_widget.core.match import start
from hearts_widget.core.setup import Setup
from hearts_widget.players.seating import Seating, roles_of
from hearts_widget.storage.notes import Notes, merged
from hearts_widget.storage.summary_cache import saves_with_seed
from hearts_widget.table.commands import matches
from hearts_widget.table.commands.settings import move_person, person_moved_to
from hearts_widget.table.errors import Refusal
from hearts_widget.table.history.line import Line
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import Assign, NewMatch, ShowEntered
from hearts_widget.table.seen_cards import with_all_seen
from hearts_widget.table.state import State
from hearts_widget.table.visit import end_visit


def assign_match(state: State, actor: Actor, command: Assign) -> State:
    match = matches.check_match(command.match)
    if match.is_entered and match.setup != state.match.setup:
        return _put_entered(state, match, may_correct=False)
    return matches.assign_match(state, actor, command)


def new_match(state: State, actor: Actor, command: NewMatch) -> State:
    """Start a match, with the person back in the seat that an entered game moved them from."""
    state = end_visit(state)
    entered, seat = state.match.setup.entered, state.own_seat
    is_away = entered is not None and entered.seat is state.options.human
    state = matches.new_match(replace(state, own_seat=None), actor, command)
    return move_person(state, seat) if is_away and seat else state


def show_entered(state: State, actor: Actor, command: ShowEntered) -> State:
    """The editor's last step. The match that was on the table stays under Lines."""
    if state.links.open:
        raise Refusal("Your guests are using this table. Enter the game at another one.")
    state, match = end_visit(state), command.match
    old = state.history.record.match
    if match.is_entered:
        state = _put_entered(state, match, may_correct=True)
    else:  # whoever set up a position knows its cards, so a win from it must not count
        state = with_all_seen(matches.assign_match(state, actor, Assign(match)))
    is_kept = any(each.line.match == old for each in state.history.abandoned)
    if old.is_over or old.is_entered or not is_kept:
        return state
    return state.with_notice("info", "The match that you were playing is kept under Lines.")


def _put_entered(state: State, match: Match, *, may_correct: bool) -> State:
    state, entered = end_visit(state), match.setup.entered
    assert entered is not None
    if not state.match.is_entered:
        state = replace(state, own_seat=state.options.human)
    options = state.options.with_changes(**person_moved_to(state.options, entered.seat))
    seating = Seating(roles_of(options.kinds), options.shown_names)
    earlier = _earlier_part(state, match, may_correct=may_correct)
    line = Line(match, options.seated).with_default_seating(seating)
    if earlier is None:
        state = matches.put_on_table(state, line)
    else:
        if earlier.setup != state.match.setup:
            state = matches.put_on_table(state, Line(earlier, options.seated))
        state = _in_place_of_record(state, line)
    return at_first_look(move_person(state, entered.seat))


def at_first_look(state: State) -> State:
    """A game that stops at the end of a deal opens at that deal's start, not on made-up cards."""
    match = state.match
    if state.history.study or not match.is_entered or match.deal.move_count or len(match.deals) < 2:
        return state
    entered = match.setup.entered
    is_made_up = entered is not None and len(match.deals) > len(entered.deals)
    return state.with_cursor_at(state.line.starts[-2]) if is_made_up else state


def _earlier_part(state: State, match: Match, *, may_correct: bool) -> Match | None:
    """The entered game, on the table or in the data folder, that this one goes on from."""
    known = [state.history.record.match]
    if state.options.autosave is True:
        known += [saved.match for saved in saves_with_seed(match.seed)]
    if any(each.setup == match.setup for each in known):
        return None
    return next((old for old in known if _goes_on_from(match.setup, old.setup, may_correct)), None)


def _goes_on_from(new: Setup, old: Setup, may_correct: bool) -> bool:
    """Whether both start from one hand, and `new` has all of `old`, or corrects its last deal."""
    if not (new.entered and old.entered and len(new.entered.deals) >= len(old.entered.deals)):
        return False
    seat = new.entered.seat
    for number, (now, then) in enumerate(zip(new.entered.deals, old.entered.deals, strict=False)):
        is_corrected = may_correct and len(now.plays) >= len(then.plays)
        if new.hands[number][seat] != old.hands[number][seat] or seat is not old.entered.seat:
            return False
        if now.plays[: len(then.plays)] != then.plays and not is_corrected:
            return False
    return True


def _in_place_of_record(state: State, line: Line) -> State:
    """Replace an entered record, in its file too. Its studies and notes come along."""
    history, old, setup = state.history, state.match.setup, line.match.setup
    notes: Notes = {at: text for at, text in history.notes.items() if at.setup != old}
    for at, text in state.notes_of_match.items():
        notes = merged(notes, {_carried_over(at, setup): text})
    lines = [each.line for each in history.abandoned if each.line.match.setup == old]
    others = tuple(each for each in history.abandoned if each.line.match.setup != old)
    lines += [each for each in (history.study, history.record) if each]
    history = replace(history, notes=notes, study=None).with_record(line)
    history = replace(history, abandoned=others)
    for each in lines:
        carried = _carried_over(each.match, setup)
        seatings = tuple(change for change in each.seatings if change.start < carried.move_count)
        study = Line(carried, each.players, seatings=seatings)
        history = history.with_abandoned(study, is_study=True, is_taken_back=False)
    return state.with_history(history, coaching=None)


def _carried_over(match: Match, setup: Setup) -> Match:
    """The same moves on the new set-up, as far as they fit, with its own guesses at the passes."""
    old, new, carried = match.setup.entered, setup.entered, start(setup)
    assert old is not None and new is not None
    try:
        for number, deal in enumerate(match.deals):
            passes = deal.passes
            if number < len(old.deals) and passes == old.deals[number].passes[: len(passes)]:
                passes = new.deals[number].passes[: len(passes)]
            if len(carried.deals) != number + 1:
                break
            for move in (*passes, *deal.moves[len(deal.passes) :]):
                if carried.deal.is_passing and isinstance(move, str):
                    return carried
                carried = carried.after([move])
    except IllegalMoveError:
        pass
    return carried
