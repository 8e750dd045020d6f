"""Keeps a table's file equal to its match. Play goes on whatever the disk does."""

import logging
from dataclasses import replace
from pathlib import Path

from hearts_widget.core import SEATS
from hearts_widget.storage.autosave_format import Contents
from hearts_widget.storage.folder import new_match_path
from hearts_widget.storage.save_file import SaveConflict, SaveFile, write_overdue
from hearts_widget.storage.summary import find_saved, note_finished
from hearts_widget.table.history.line import Line, last_move_by
from hearts_widget.table.state import State

_log = logging.getLogger("hearts_widget")


def saved(state: State) -> State:
    """Write what has changed. A casual file holds the record, and a named one the current line."""
    write_overdue(but=state.saves.file_for(state.options.autosave))
    if state.saves.given_up:
        state.saves.given_up.give_up()
        state = replace(state, saves=replace(state.saves, given_up=None))
    is_casual = state.options.autosave is True
    line = state.history.record if is_casual else state.line
    if is_casual and state.saves.casual is None and _has_begun(state, line):
        known = find_saved(line.match) if line.match.is_over else None
        file = SaveFile.of(known) if known and known.match == line.match else None
        saves = replace(state.saves, casual=file or SaveFile(new_match_path()), offer=None)
        state = replace(state, saves=saves)
    file = state.saves.file_for(state.options.autosave)
    if file is None:
        return state
    contents = Contents(
        line.match, line.seatings, state.players_of(line), tuple(state.options.names)
    )
    warning_id = state.saves.disk_warning
    try:
        is_final = is_casual and file.has_finished(line.match)
        if not is_final and file.write(contents) and is_casual and line.match.is_over:
            note_finished(file.path, line.match, line.seatings)
    except SaveConflict as conflict:
        return _after(conflict, state)
    except OSError as error:
        state = failing(state, file.path, error)
        return replace(
            state, saves=replace(state.saves, disk_warning=warning_id or state.notices.last_id)
        )
    if warning_id is None:
        return state
    notices = state.notices.dismiss(warning_id)
    return replace(state, notices=notices, saves=replace(state.saves, disk_warning=None))


def checked(state: State) -> State:
    """Notice that a newer table has the file, which an idle table would otherwise never learn."""
    try:
        if file := state.saves.file_for(state.options.autosave):
            file.check()
    except SaveConflict as conflict:
        return _after(conflict, state)
    return state


def failing(state: State, path: Path, error: OSError) -> State:
    """One warning for each spell of failures."""
    if state.saves.disk_warning is not None:
        return state
    cause = error.strerror or error
    return warning(state, f"Cannot save to {path}: {cause}. Play goes on, but is not being saved.")


def warning(state: State, text: str) -> State:
    _log.warning(text)  # for a table that is driven from cells and never shown
    return state.posting("warning", text)


def _after(conflict: SaveConflict, state: State) -> State:
    text = f"This table has stopped saving. {conflict}"
    if conflict.is_taken_over and state.links.open:
        text += " Its guests have been told that the match has moved."
        state = replace(state, links=state.links.ended("continued"))
    return warning(state, text)


def _has_begun(state: State, line: Line) -> bool:
    """Whether there is anything to lose: a move by a person, or any if there is no person."""
    return line.match.is_over or last_move_by(state.options.people or SEATS, line.match) is not None
