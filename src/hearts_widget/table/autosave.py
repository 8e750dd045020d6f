"""Keeps a table's file equal to its match. Play goes on whatever the disk does."""

import logging
from dataclasses import replace
from pathlib import Path

from hearts_widget.core import SEATS
from hearts_widget.storage.autosave_format import MatchToSave
from hearts_widget.storage.folder import new_match_path
from hearts_widget.storage.save_file import SaveConflict, SaveFile, retry_failed_writes
from hearts_widget.storage.summary_cache import cache_summary, find_saved
from hearts_widget.table.history.line import Line, last_move_by
from hearts_widget.table.state import State

_log = logging.getLogger("hearts_widget")


def save_changes(state: State) -> State:
    """Write what has changed: the record to a casual file, or the current line to a named one."""
    retry_failed_writes(but=state.saves.file_for(state.options.autosave))
    if state.saves.given_up:
        state.saves.given_up.rewrite_quietly(is_given_up=True)
        state = state.with_saves(given_up=None)
    is_casual = state.options.autosave is True
    line = state.history.record if is_casual else state.line
    if is_casual and state.saves.casual is None and _is_worth_saving(state, line):
        known = find_saved(line.match) if line.match.is_over else None
        file = SaveFile.of(known) if known and known.match == line.match else None
        state = state.with_saves(casual=file or SaveFile(new_match_path()), offer=None)
    file = state.saves.file_for(state.options.autosave)
    if file is None:
        return state
    names = tuple(state.options.names)
    contents = MatchToSave(line.match, line.seatings, state.players_of(line), names)
    warning_id = state.saves.warning_id
    try:
        is_final = is_casual and file.has_finished(line.match)
        if not is_final and file.write(contents) and is_casual and line.match.is_over:
            cache_summary(file.path, line.match, line.seatings)
    except SaveConflict as conflict:
        return _report_conflict(conflict, state)
    except OSError as error:
        state = warn_cannot_save(state, file.path, error)
        return state.with_saves(warning_id=warning_id or state.notices.last_id)
    if warning_id is None:
        return state
    return replace(state, notices=state.notices.without(warning_id)).with_saves(warning_id=None)


def check_save_conflict(state: State) -> State:
    """Check whether a newer table has taken the file, which an idle table would never learn."""
    try:
        if file := state.saves.file_for(state.options.autosave):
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
    _log.warning(text)  # for a table that is driven from cells and never shown
    return state.with_notice("warning", text)


def _report_conflict(conflict: SaveConflict, state: State) -> State:
    text = f"This table has stopped saving. {conflict}"
    if conflict.is_taken_over and state.links.open:
        text += " Its guests have been told that the match has moved."
        state = replace(state, links=state.links.with_all_ended("continued"))
    return log_and_warn(state, text)


def _is_worth_saving(state: State, line: Line) -> bool:
    """Whether the match is over or a person has moved. With no people, any move counts."""
    return line.match.is_over or last_move_by(state.options.people or SEATS, line.match) is not None
