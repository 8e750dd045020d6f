"""Putting a match on a table: a new one, an assigned one or a saved one."""

import random
from collections.abc import Container, Iterable
from dataclasses import replace

from hearts_widget.core import Match, Seat
from hearts_widget.core.checks import brief
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.players.seating import GUEST, four_entries, shortest_form
from hearts_widget.storage.autosave_format import Saved, load_saved, mark_given_up, reseat
from hearts_widget.storage.save_file import SaveFile
from hearts_widget.storage.summary import find_saved
from hearts_widget.table.commands.moves import revised
from hearts_widget.table.errors import Refusal, refusing
from hearts_widget.table.history.line import Line
from hearts_widget.table.options import Options
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import Assign, Command, NewMatch
from hearts_widget.table.saving import failing, warning
from hearts_widget.table.state import State


def check_match(match: object) -> Match:
    if not isinstance(match, Match):
        raise TypeError(
            f"match must be a Match, not {brief(match)}. "
            "For a seed, write seed=...; for a file, Match.load(path)."
        )
    return match


def new_match(state: State, _: Actor, command: NewMatch) -> State:
    seed, saves = command.seed, state.saves
    if seed is None and not state.is_casual:
        # A lesson must come out the same every time that it is run.
        seed = random.Random(f"after {state.match.seed}").getrandbits(32)
    with refusing():
        match = Match(seed=seed, rules=state.options.rules)
    is_given_up = state.options.autosave is True and not state.history.record.match.is_over
    saves = replace(saves, casual=None, offer=None, given_up=saves.casual if is_given_up else None)
    return restarted(replace(state, saves=saves), Line(match, state.options.seated))


def continue_match(state: State, _actor: Actor, _: Command) -> State:
    if state.saves.offer is None:
        raise Refusal("This table has no unfinished match on offer.")
    with refusing():  # it is read again because an older table may have played on since
        saved = load_saved(state.saves.offer.path)
    return resumed(state, saved)


def decline(state: State, _actor: Actor, _: Command) -> State:
    offer = state.saves.offer
    if offer is None:
        return state
    state = replace(state, saves=replace(state.saves, offer=None))
    try:
        mark_given_up(offer.path)
    except OSError as error:
        return failing(state, offer.path, error)
    return state


def assign(state: State, _: Actor, command: Assign) -> State:
    match = check_match(command.match)
    if match == state.match and match.is_over == state.match.is_over:
        return state.looking_at(None)
    return put_on_table(state, state.history.line_of(match).attributed(state.seating))


def put_on_table(state: State, line: Line) -> State:
    """Rule options follow the match, but for those left pending."""
    match, rules = line.match, state.match.rules
    if match.setup == state.match.setup:
        return revised(state, line)
    pending = [name for name in RULE_OPTIONS if state.options[name] != getattr(rules, name)]
    state = replace(state, options=_with_rules_of(match, state.options, keep=pending))
    # A match that is already in the data folder is that file's, and is not counted again.
    saved = find_saved(match) if state.options.autosave is True and match.move_count else None
    saves = replace(state.saves, casual=SaveFile.of(saved) if saved else None, offer=None)
    history = state.history.studying(None) if state.history.study else state.history
    if saved is None:
        return state.with_history(history.rewritten(line), saves=saves, coaching=None)
    record = replace(history.line_of(saved.match), seatings=saved.seatings)
    record = record.attributed(state.seating)
    if line.contains(record) and not saved.match.is_over:
        record = replace(line, seatings=record.branched(match).seatings)
    history = history.rewritten(record)
    history = history if record.match == match else history.studying(line)
    return state.with_history(history, saves=saves, coaching=None)


def restarted(state: State, line: Line) -> State:
    history = state.history.restarted(line)
    return state.with_history(history, screen=state.screen.lowered(), coaching=None)


def resumed(state: State, saved: Saved, keep: Container[str] = ()) -> State:
    """With a save's match, file and seating, but for the options named in `keep`."""
    options, seating = state.options, saved.seating
    if seating is not None:
        if "players" in keep:
            options = _keeping_seats_of(seating.guests, options)
        else:
            players, replaced = reseat(seating, options.seated)
            options = options.changed(players=shortest_form(players))
            if replaced:
                state = warning(state, " ".join(replaced))
            if not options.people:
                watching = {name: True for name in ("paused", "reveal") if name not in keep}
                options = options.changed(**watching)
        if "names" not in keep and options.human is seating.human:
            options = options.changed(names=seating.names)
    options, file = _with_rules_of(saved.match, options, state.chosen_rules), SaveFile.of(saved)
    casual, named = (file, None) if options.autosave is True else (None, file)
    saves = replace(state.saves, casual=casual, named=named, offer=None)
    state = replace(state, options=options, saves=saves)
    line = Line(saved.match, options.seated, seatings=saved.seatings)
    return restarted(state, line.attributed(state.seating))


def _keeping_seats_of(guests: Iterable[Seat], options: Options) -> Options:
    """A cell that is run again seats computers first, which would move before it can invite."""
    kept = [seat for seat in guests if seat not in options.people]
    entries = enumerate(four_entries(options.players))
    players = shortest_form([GUEST if seat in kept else entry for seat, entry in entries])
    return options.changed(players=players) if kept else options


def _with_rules_of(match: Match, options: Options, keep: Iterable[str]) -> Options:
    return replace(options, rules=replace(match.rules, **{name: options[name] for name in keep}))
