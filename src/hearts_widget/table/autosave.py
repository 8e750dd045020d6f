"""Keeps a table's file equal to its match and lines. Play goes on whatever the disk does."""

import logging
from dataclasses import replace
from pathlib import Path

from hearts_widget.core import SEATS
from hearts_widget.core.checks import path_text
from hearts_widget.core.saves.files import StrPath, write_document
from hearts_widget.players.seating import PEOPLE, roles_at
from hearts_widget.storage.autosave_format import to_autosave
from hearts_widget.storage.folder import new_match_path
from hearts_widget.storage.save_file import SaveConflict, SaveFile, retry_failed_writes
from hearts_widget.storage.saved_table import SavedTable
from hearts_widget.storage.summary_cache import cache_summary, find_saved
from hearts_widget.table.history.line import last_move_by
from hearts_widget.table.notices import without_account_name
from hearts_widget.table.output_capture import skip_capture
from hearts_widget.table.people.room import ROOM_NAME
from hearts_widget.table.saved_lines import saved_table_of, with_saved_lines
from hearts_widget.table.state import State, Visit
from hearts_widget.table.visit import studies_of, with_past_file, with_studies

_log = logging.getLogger("hearts_widget")


def save_changes(state: State) -> State:
    """Write the match and its lines, if they have changed."""
    retry_failed_writes(but=state.save_file)
    if state.visit:
        return _save_past_match(state, state.visit)
    if state.saves.given_up:
        state.saves.given_up.rewrite_quietly(is_given_up=True)
        state = state.with_saves(given_up=None)
    is_casual = state.options.autosave is True
    if is_casual and state.saves.casual is None and _is_worth_saving(state):
        state = _with_casual_file(state)
    file = state.save_file
    if file is None:
        return state
    contents, old = saved_table_of(state), file.contents
    if is_casual and old and old.record.match.is_over and old.record.match == contents.record.match:
        # Changing seats after the end does not change who played.
        contents = replace(contents, record=old.record, names=old.names)
    elif is_casual and state.room_seat is not None and contents.record.match.is_over:
        # Not sooner, since a match that is continued takes its names from the file.
        pairs = zip(SEATS, contents.names, strict=True)
        names = tuple(ROOM_NAME if seat is state.room_seat else name for seat, name in pairs)
        contents = replace(contents, names=names)
    return _write(state, file, contents, is_casual=is_casual)


def _save_past_match(state: State, visit: Visit) -> State:
    if state.save_file is None and studies_of(state) != visit.studies:
        state = with_past_file(state, visit)
    if (file := state.save_file) and file.contents:
        return _write(state, file, with_studies(file.contents, state), is_casual=True)
    return state


def _write(state: State, file: SaveFile, contents: SavedTable, *, is_casual: bool) -> State:
    warning_id = state.saves.warning_id
    try:
        state = state if is_casual else _move_last_match_aside(state, file)
        if file.write(contents) and is_casual and contents.is_finished:
            cache_summary(file.path, contents)
    except SaveConflict as conflict:
        return _report_conflict(conflict, state)
    except OSError as error:
        state = warn_cannot_save(state, file.path, error)
        return state.with_saves(warning_id=warning_id or state.notices.last_id)
    if warning_id is None:
        return state
    return replace(state, notices=state.notices.without(warning_id)).with_saves(warning_id=None)


def save_copy(state: State, path: StrPath) -> None:
    """Write the match, its lines and its notes to a file of the user's. Raises OSError."""
    target = Path(path_text(path, "path", 'a file, such as "study.json"')).expanduser()
    own = state.save_file
    # The table's own file is up to date, and a write that is not an autosave would end the saving.
    if not (own and state.is_saving and target.exists() and own.path.resolve() == target.resolve()):
        write_document(path, to_autosave(saved_table_of(state), owner=0))


def check_save_conflict(state: State) -> State:
    """Check whether a newer table has taken the file, which an idle table would never learn."""
    try:
        if file := state.save_file:
            file.check_ownership()
    except SaveConflict as conflict:
        return _report_conflict(conflict, state)
    return state


def warn_cannot_save(state: State, path: Path, error: OSError) -> State:
    """Warn that a write failed, unless the last one failed too."""
    if state.saves.warning_id is not None:
        return state
    text = f"Cannot save to {path}: {error.strerror or error}."
    return log_and_warn(state, f"{text} Play goes on, but is not being saved.")


def log_and_warn(state: State, text: str) -> State:
    _write_to_log(text)
    return state.with_notice("warning", text)


def _write_to_log(text: str) -> None:
    """Log a notice, for a table that is driven from cells and never shown."""
    with skip_capture():  # or the table would also show it as something that the user printed
        _log.warning(without_account_name(text))


def _report_conflict(conflict: SaveConflict, state: State) -> State:
    text = f"This table has stopped saving. {conflict}"
    if conflict.is_taken_over and state.links.open:
        text += " Its guests have been told that the match has moved."
        state = replace(state, links=state.links.with_all_ended("continued"))
    if conflict.is_taken_over and state.room_seat is not None:
        text += " The room has left its seat."
        state = state.with_room(is_playing=False)
    return log_and_warn(state, text)


def _is_worth_saving(state: State) -> bool:
    """Whether it is over or entered, or has a note or a person's move. With no people, any."""
    if state.notes_of_match or state.match.is_entered:
        return True
    movers, record = state.options.people or SEATS, state.history.record.match
    return any(m.is_over or last_move_by(movers, m) is not None for m in (record, state.match))


def _with_casual_file(state: State) -> State:
    """Give the match a file. A finished one may have one already, and must not be counted twice."""
    match = state.history.record.match
    known = find_saved(match) if match.is_over or match.is_entered else None
    if known and known.match == match:
        state = with_saved_lines(state, known.table)
        return state.with_saves(casual=SaveFile.of(known), offer=None)
    return state.with_saves(casual=SaveFile(new_match_path()), offer=None)


def _move_last_match_aside(state: State, file: SaveFile) -> State:
    """Keep what was played in a named file, if the table has gone on to another match."""
    old, match = file.contents, state.history.record.match
    is_outdated = state.saves.is_named_outdated
    if old and (is_outdated or old.record.match.setup != match.setup):
        # New rules take back a computer's first lead, which is not worth a file.
        is_redealt = not is_outdated and old.record.match.seed == match.seed
        by_people = is_redealt and bool(old.record.players.people)
        if (old.notes or _has_play(old, by_people=by_people)) and (moved := file.move_aside()):
            text = f"The last match is kept in {moved.name}, beside {file.path.name}."
            _write_to_log(text)
            state = state.with_notice("info", text)
    return state.with_saves(is_named_outdated=False) if is_outdated else state


def _has_play(table: SavedTable, *, by_people: bool) -> bool:
    """Whether any line has a move, or with `by_people` a person's move."""
    return any(
        not by_people or roles_at(line.seatings, index)[seat] in PEOPLE
        for line in table.every_line
        for index, seat in enumerate(line.match.movers)
    )
