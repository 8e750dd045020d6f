"""Builds a table's first state. Arguments outrank a save, which outranks remembered options."""

from dataclasses import replace
from typing import Any

from hearts_widget.core import Match, Rules
from hearts_widget.core.checks import brief
from hearts_widget.core.named_games import parse_game_name
from hearts_widget.core.rules import RULE_OPTIONS, VALUE_OPTIONS
from hearts_widget.core.saves.files import SaveError, remove_drafts
from hearts_widget.players.seating import entries_by_seat, shortest_form
from hearts_widget.storage.autosave_format import SavedMatch, load_if_exists
from hearts_widget.storage.folder import data_folder, matches_folder
from hearts_widget.storage.save_file import SaveFile, retry_failed_writes
from hearts_widget.storage.summary_cache import unfinished_saves
from hearts_widget.table.commands.entered import at_first_look
from hearts_widget.table.commands.matches import check_match, resume_save
from hearts_widget.table.commands.settings import person_moved_to
from hearts_widget.table.history.cursor import Cursor
from hearts_widget.table.history.line import Line
from hearts_widget.table.history.table_history import TableHistory
from hearts_widget.table.notices import Notices
from hearts_widget.table.options import Options, autosave_path, check_option_names
from hearts_widget.table.remembered_options import clockwise_from, remembered_options
from hearts_widget.table.rule_choices import changed_rules, mixed_rules, rules_set_by
from hearts_widget.table.state import State


def initial_state(
    match: Match | SavedMatch | None, seed: int | None, arguments: dict[str, Any]
) -> State:
    """The state that a new table starts in. An argument of None counts as left out.

    A SavedMatch brings its lines, notes and players, but its file is not the table's to write.
    """
    check_option_names(arguments)
    given = {name: value for name, value in arguments.items() if value is not None}
    loaded, match = (match, match.match) if isinstance(match, SavedMatch) else (None, match)
    state = _state_from_arguments(match, seed, given)
    options, path = state.options, autosave_path(state.options.autosave)
    retry_failed_writes()
    casual_folders = [data_folder(), matches_folder()] if options.autosave else []
    for folder in [path.parent] if path else casual_folders:
        remove_drafts(folder)
    if saved := load_if_exists(path):
        if not state.is_casual and saved.match.seed != state.match.seed:
            state = state.with_notice("info", f"This is the match in {path}, not the one given.")
        state = resume_save(state, saved, keep=given)
    elif loaded or path:
        state = resume_save(state, loaded, keep=given) if loaded else state
        state = state.with_saves(casual=None, named=SaveFile(path) if path else None)
    elif state.is_casual and options.autosave:
        state = _offer_unfinished_match(state)
    state = state.call_next_person()
    history = state.history.with_current_line(state.line.with_default_seating(state.seating))
    history = replace(history, record=history.record.with_default_seating(state.seating))
    cursors = Cursor(history.record.match), Cursor(history.line.match)
    history = replace(history, guest_cursor=cursors[0], host_cursor=cursors[1])
    return at_first_look(replace(state, history=history))


def _state_from_arguments(match: Match | None, seed: int | None, given: dict[str, Any]) -> State:
    is_casual = match is None and seed is None
    options = Options(autosave=is_casual)
    if match is not None:
        options = replace(options, rules=check_match(match).rules)
        given = _without_name_of_game(match, given)
    options = options.with_changes(**given)
    if match is not None:
        _check_arguments_fit_match(match, seed, options)
        if match.setup.entered and not given.keys() & {"players", "names"}:
            options = options.with_changes(**person_moved_to(options, match.setup.entered.seat))

    remembered, notices = {}, Notices()
    try:
        if is_casual and options.autosave is not False:
            remembered = _remembered_for_seating(options)
    except ValueError as error:
        notices = notices.with_notice("warning", str(error))
    defaults = {"paused": not options.people, "reveal": not options.people, **remembered}
    if remembered:
        rules = mixed_rules(changed_rules(Rules(), remembered), options.rules, rules_set_by(given))
        options = replace(options, rules=rules)
    left_out = defaults.keys() - given.keys() - RULE_OPTIONS.keys()
    options = options.with_changes(**{name: defaults[name] for name in left_out})
    history = TableHistory.of(Line(match or Match(seed=seed, rules=options.rules), options.seated))
    chosen_rules = rules_set_by(given | remembered)
    return State(options, history, is_casual, chosen_rules, notices)


def _without_name_of_game(match: Match, given: dict[str, Any]) -> dict[str, Any]:
    """A game's name fits any match of that game, whatever its target and passes."""
    game = given.get("rules")
    is_same = isinstance(game, str) and parse_game_name(game) == match.rules.name
    return {name: value for name, value in given.items() if name != "rules" or not is_same}


def _check_arguments_fit_match(match: Match, seed: int | None, options: Options) -> None:
    if seed is not None and seed != match.seed:
        raise ValueError(f"seed={brief(seed)} contradicts the match, which has its own seed.")
    for name in sorted(RULE_OPTIONS, key=lambda name: name not in VALUE_OPTIONS):
        if options[name] != (value := getattr(match.rules, name)):
            raise ValueError(
                f"{name}={options[name]!r} contradicts the match, which has {name}={value!r}."
            )


def _remembered_for_seating(options: Options) -> dict[str, Any]:
    values = remembered_options()
    names = values.pop("names", None)
    if names and options.human is not None:
        pairs = zip(clockwise_from(-options.human, names), options.default_names, strict=True)
        values["names"] = tuple(name or default for name, default in pairs)
    if "players" in values:
        values["players"] = shortest_form(entries_by_seat(values["players"]))
    return values


def _offer_unfinished_match(state: State) -> State:
    """Offer the latest unfinished casual match, and warn of any damaged file found first."""
    for saved in unfinished_saves():
        if isinstance(saved, SaveError):
            state = state.with_notice("warning", f"{saved} The file is left as it is.")
        elif _can_continue(saved):
            had_people = saved.table is None or bool(saved.table.current.players.people)
            if had_people == bool(state.options.people):
                return state.with_saves(offer=saved)
    return state


def _can_continue(saved: SavedMatch) -> bool:
    if saved.table is None:
        return bool(saved.match.move_count) and not (saved.match.is_over or saved.match.is_entered)
    kept = (line for line in saved.table.every_line if not line.is_taken_back)
    has_begun = bool(saved.table.notes) or any(line.match.move_count for line in kept)
    return has_begun and not saved.table.is_finished
