"""The commands that put a match on a table: a new, an assigned or a saved one."""

import random
from collections.abc import Container, Iterable
from dataclasses import replace

from hearts_widget.core import Match, Seat
from hearts_widget.core.checks import brief
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.players.seating import GUEST, entries_by_seat, shortest_form
from hearts_widget.storage.autosave_format import SavedMatch, load_saved
from hearts_widget.storage.save_file import SaveFile, mark_given_up
from hearts_widget.storage.saved_table import restore_players
from hearts_widget.storage.summary_cache import find_saved
from hearts_widget.table.autosave import log_and_warn, warn_cannot_save
from hearts_widget.table.commands.moves import switch_to_line
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.history.line import Line
from hearts_widget.table.options import Options
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import Assign, Command, NewMatch
from hearts_widget.table.rule_choices import mixed_rules
from hearts_widget.table.saved_lines import restore_line, saved_table_of, with_saved_lines
from hearts_widget.table.state import State
from hearts_widget.table.visit import end_visit


def check_match(match: object) -> Match:
    if not isinstance(match, Match):
        raise TypeError(
            f"match must be a Match, not {brief(match)}. "
            "For a seed, write seed=...; for a file, Match.load(path)."
        )
    return match


def new_match(state: State, actor: Actor, command: NewMatch) -> State:
    state = end_visit(state)
    seed, file = command.seed, state.saves.casual
    if seed is None and not state.is_casual:
        # A lesson must come out the same every time that it is run.
        seed = random.Random(f"after {state.match.seed}").getrandbits(32)
    with refuse_bad_input():
        match = Match(seed=seed, rules=state.options.rules)
    if actor.role is Role.HOST and state.counts_wins:  # All hands was agreed to for one match
        state = replace(state, options=replace(state.options, reveal=False))
    is_finished = saved_table_of(state).is_finished
    given_up = file if state.options.autosave is True and not is_finished else None
    is_named = state.saves.named is not None
    state = start_over(state, Line(match, state.options.seated))
    return state.with_saves(casual=None, offer=None, given_up=given_up, is_named_outdated=is_named)


def continue_match(state: State, _actor: Actor, _: Command) -> State:
    state = end_visit(state)
    if state.saves.offer is None:
        raise Refusal("This table has no unfinished match on offer.")
    with refuse_bad_input():  # reread the save, since an older table may have played on
        saved = load_saved(state.saves.offer.path)
    return resume_save(state, saved)


def decline_offer(state: State, _actor: Actor, _: Command) -> State:
    offer = state.saves.offer
    if offer is None:
        return state
    state = state.with_saves(offer=None)
    try:
        mark_given_up(offer.path)
    except OSError as error:
        return warn_cannot_save(state, offer.path, error)
    return state


def assign_match(state: State, _: Actor, command: Assign) -> State:
    match = check_match(command.match)
    state = state if match.setup == state.match.setup else end_visit(state)
    if match == state.match and match.is_over == state.match.is_over:
        return state.with_cursor_at(None)
    line = state.history.line_for_match(match)
    return put_on_table(state, line.with_default_seating(state.seating))


def put_on_table(state: State, line: Line) -> State:
    """Switch to any line. The rule options follow its match, except those that are pending."""
    state = state if line.match.setup == state.match.setup else end_visit(state)
    match, rules = line.match, state.match.rules
    if match.setup == state.match.setup:
        return switch_to_line(state, line)
    pending = [name for name in RULE_OPTIONS if state.options[name] != getattr(rules, name)]
    if not match.is_entered:  # rules from elsewhere must not spread to the next game
        state = replace(state, options=_with_rules_of(match, state.options, keep=pending))
    # A match that is already in the data folder keeps its file, so that it is not counted twice.
    saved = find_saved(match) if state.options.autosave is True and match.move_count else None
    state = state.with_saves(casual=SaveFile.of(saved) if saved else None, offer=None)
    history = state.history.with_study(None) if state.history.study else state.history
    if saved is None:
        return state.with_history(history.with_record(line), coaching=None)
    record = replace(history.line_for_match(saved.match), seatings=saved.seatings)
    record = replace(record, claims=saved.table.record.claims) if saved.table else record
    record = record.with_default_seating(state.seating)
    if line.contains(record) and not saved.match.is_over:
        record = replace(line, seatings=record.branch_to(match).seatings)
    history = history.with_record(record)
    history = history if record.match == match else history.with_study(line)
    return with_saved_lines(state.with_history(history, coaching=None), saved.table)


def start_over(state: State, line: Line) -> State:
    state = end_visit(state)
    saved = state.match.setup if state.is_saving else None
    history = state.history.with_only_record(line, saved=saved)
    return state.with_history(history, screen=state.screen.with_hand_hidden(), coaching=None)


def resume_save(state: State, saved: SavedMatch, keep: Container[str] = ()) -> State:
    """Take up a save's lines, file and seating. The options named in `keep` stay as they are."""
    options, table = state.options, saved.table
    if table is not None:
        seating = table.current.players
        if "players" in keep:
            options = _keep_guest_seats(seating.guests, options)
        else:
            players, replaced = restore_players(seating, options.seated)
            options = options.with_changes(players=shortest_form(players))
            if replaced:
                state = log_and_warn(state, " ".join(replaced))
            if not options.people:
                watching = {name: True for name in ("paused", "reveal") if name not in keep}
                options = options.with_changes(**watching)
        if "names" not in keep and options.human is seating.human:
            options = options.with_changes(names=table.names)
    options, file = _with_rules_of(saved.match, options, state.chosen_rules), SaveFile.of(saved)
    casual, named = (file, None) if options.autosave is True else (None, file)
    present = (*options.seated, *state.options.seated)
    state = replace(state, options=options)
    state = state.with_saves(casual=casual, named=named, offer=None, is_named_outdated=False)
    if table is None:
        record = Line(saved.match, options.seated).with_default_seating(state.seating)
    else:
        record = restore_line(table.record, present)
    history = state.history.with_only_record(record)
    if table and table.study:
        history = history.with_study(restore_line(table.study, present))
    state = state.with_history(history, screen=state.screen.with_hand_hidden(), coaching=None)
    return with_saved_lines(state, table)


def _keep_guest_seats(guests: Iterable[Seat], options: Options) -> Options:
    """Keep a save's guests seated, or computers would move for them before a cell can invite."""
    kept = [seat for seat in guests if seat not in options.people]
    entries = enumerate(entries_by_seat(options.players))
    players = shortest_form([GUEST if seat in kept else entry for seat, entry in entries])
    return options.with_changes(players=players) if kept else options


def _with_rules_of(match: Match, options: Options, keep: Iterable[str]) -> Options:
    return replace(options, rules=mixed_rules(match.rules, options.rules, keep))
