"""The commands that change a table's options and players."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hearts_widget.core import SEATS, Seat
from hearts_widget.core.checks import brief, one_a_seat, one_of
from hearts_widget.core.match import with_rules
from hearts_widget.players.seating import (
    SeatedPlayer,
    at_effort,
    entries_by_seat,
    shortest_form,
    shown_name,
)
from hearts_widget.storage.autosave_format import load_if_exists
from hearts_widget.storage.save_file import SaveFile
from hearts_widget.table.commands.matches import resume_save, start_over
from hearts_widget.table.errors import refuse_bad_input
from hearts_widget.table.history.line import Line, last_move_by
from hearts_widget.table.options import ADVISERS_IN_THE_PANEL, PANEL_OPTIONS, Options, autosave_path
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import GiveSeat, SetOptions
from hearts_widget.table.rule_choices import rules_set_by
from hearts_widget.table.state import Location, State
from hearts_widget.table.visit import end_visit


def set_options(state: State, actor: Actor, command: SetOptions) -> State:
    with refuse_bad_input():
        changes = command.options
        changes = _changes_from_panel(state, changes) if actor.role is Role.HOST else changes
    return _apply_changes(state, changes)


def give_seat(state: State, _: Actor, command: GiveSeat) -> State:
    entries = list(entries_by_seat(state.options.players))
    with refuse_bad_input():
        player = entries[command.seat] if command.player is None else command.player
        entries[command.seat] = at_effort(player, command.effort)
    return _apply_changes(state, {"players": shortest_form(entries)})


def seat_players(state: State, players: Sequence[SeatedPlayer]) -> State:
    if tuple(players) == state.options.seated:
        return state
    return _apply_changes(state, {"players": shortest_form([player.entry for player in players])})


def move_person(state: State, seat: Seat) -> State:
    changes = person_moved_to(state.options, seat)
    return _apply_changes(state, changes) if changes else state


def person_moved_to(options: Options, seat: Seat) -> dict[str, Any]:
    """The changes that have a table's only person swap places, and any names, with a computer."""
    old = options.human
    if old is None or old is seat or options.guests:
        return {}
    order = [{old: seat, seat: old}.get(each, each) for each in SEATS]
    entries, names = entries_by_seat(options.players), options.names
    pairs = zip(SEATS, order, strict=True)
    return {
        "players": shortest_form([entries[each] for each in order]),
        "names": tuple(str(to) if names[of] == str(of) else names[of] for to, of in pairs),
    }


def pause_after_failure(state: State) -> State:
    """Pause the table, to stop asking a bot that has failed. Changing the players unpauses it."""
    if state.options.paused:
        return state
    return replace(state, options=replace(state.options, paused=True), is_paused_by_failure=True)


def _apply_changes(state: State, changes: dict[str, Any]) -> State:
    if changes.get("autosave", state.options.autosave) != state.options.autosave:
        state = end_visit(state)
    before = state.options
    with refuse_bad_input():
        options = before.with_changes(**changes)
        path = autosave_path(options.autosave)
        is_new_file = options.autosave != before.autosave
        saved = load_if_exists(path) if is_new_file else None
        is_redealt = options.rules != before.rules and not saved and _rules_can_change(state)
        redealt = with_rules(state.match, options.rules) if is_redealt else None
    if state.is_paused_by_failure and changes.keys() & {"paused", "players"}:
        options = replace(options, paused=changes.get("paused", False))
        state = replace(state, is_paused_by_failure=False)
    chosen_rules = state.chosen_rules | rules_set_by(changes)
    state = _drop_outdated(replace(state.with_options(options), chosen_rules=chosen_rules), before)
    if saved:
        return _keep_lines_of(state, resume_save(state, saved, keep=changes))
    if is_new_file:
        state = state.with_saves(
            named=SaveFile(path) if path else None, offer=None, is_named_outdated=False
        )
    if redealt:
        return start_over(state, Line(redealt, options.seated))
    if options.humans != before.humans:
        cursor = state.history.host_cursor.moved_to(state.shown_match, jump=True)
        state = state.with_cursor(Location.CURSOR, cursor)
    if not state.history.is_looking_back:
        return state.call_next_person()
    return state.call_next_person([state.screen.curtain] if state.screen.curtain else [])


def _keep_lines_of(before: State, after: State) -> State:
    """Keep what was on the table as other lines, when a file's match has taken its place."""
    old, history = before.history, after.history
    for each in reversed(old.abandoned):
        history = history.with_abandoned(
            each.line, is_study=each.is_study, is_taken_back=each.is_taken_back
        )
    history = history.with_abandoned(old.record, is_study=False, is_taken_back=False)
    history = history.with_abandoned(old.study, is_study=True, is_taken_back=False)
    if history.last_id == after.history.last_id:
        return after
    text = "This is the match in that file. What was on the table is under Lines."
    return after.with_history(history).with_notice("info", text)


def _rules_can_change(state: State) -> bool:
    """Whether new rules apply at once: until the first move or, if people play, their first."""
    match, people = state.match, state.options.people
    has_lines = any(
        each.line.match.setup == match.setup and not each.is_taken_back
        for each in state.history.abandoned
    )
    has_studies = state.history.study or has_lines or state.notes_of_match
    if match.is_over or state.history.keeps_record or has_studies or len(match.deals) > 1:
        return False
    has_moved = last_move_by(people, match) is not None or bool(state.line.people_who_moved(0))
    return not match.move_count or (bool(people) and not has_moved)


def _changes_from_panel(state: State, changes: dict[str, Any]) -> dict[str, Any]:
    options, changes = state.options, dict(changes)
    for name in changes:
        if name not in PANEL_OPTIONS:
            raise ValueError(f"{brief(name)} is not an option that the table can set.")
    if "adviser" in changes:
        changes["adviser"] = one_of(changes["adviser"], "adviser", ADVISERS_IN_THE_PANEL)
    if "players" in changes:
        entries = one_a_seat(changes["players"], "players")
        pairs = zip(entries, entries_by_seat(options.players), strict=True)
        changes["players"] = shortest_form([old if new is None else new for new, old in pairs])
    if "names" in changes:
        named = zip(SEATS, one_a_seat(changes["names"], "names"), strict=True)
        changes["names"] = tuple(
            options.names[seat] if _is_name_as_shown(state, seat, name) else name
            for seat, name in named
        )
    return changes


def _is_name_as_shown(state: State, seat: Seat, name: object) -> bool:
    """Whether the panel has only sent back what it showed, which may be a shortened name.

    It shows the account's name in an unnamed seat, which the person may just have left.
    """
    is_unnamed = state.names[seat] == state.options.default_names[seat]
    is_accounts = state.is_casual and is_unnamed and name == state.account_name
    return is_accounts or name == state.names[seat]


def _drop_outdated(state: State, before: Options) -> State:
    """Drop the hints, thought, guests' names and coaching that the new options make out of date."""
    options, links = state.options, state.links
    if options.adviser != before.adviser:
        for where in (Location.CURSOR, Location.RECORD):
            state = state.with_cursor(where, replace(state.cursor_at(where), hints={}))
    thought = state.history.host_cursor.thought
    if thought and options.seated[thought.seat] != before.seated[thought.seat]:
        state = state.with_cursor(Location.CURSOR, replace(state.history.host_cursor, thought=None))
    for key, link in links.open.items():
        if link.seat and link.name and options.names[link.seat] != before.names[link.seat]:
            # The host has the last word on a guest's name.
            links = links.with_changes(key, name=shown_name(options.names[link.seat]) or link.name)
    is_still_coached = options.coach and (options.humans, options.adviser) == (
        before.humans,
        before.adviser,
    )
    return replace(state, links=links, coaching=state.coaching if is_still_coached else None)
