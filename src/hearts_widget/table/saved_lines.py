"""Turns a table's lines into what a file holds, and back."""

from collections.abc import Sequence
from dataclasses import replace

from hearts_widget.players.seating import SeatedPlayer, parse_player
from hearts_widget.storage.notes import merged
from hearts_widget.storage.saved_table import SavedLine, SavedTable, restore_players
from hearts_widget.table.history.line import Line
from hearts_widget.table.seen_cards import has_seen_cards, with_all_seen
from hearts_widget.table.state import State


def saved_table_of(state: State) -> SavedTable:
    """What to save. Lines of other matches are left out, since those have files of their own."""
    history, record = state.history, state.history.record
    lines = tuple(
        replace(each.line.saved, is_study=each.is_study, is_taken_back=each.is_taken_back)
        for each in history.abandoned
        if each.line.match.setup == record.match.setup
    )
    return SavedTable(
        replace(record, players=state.players_of(record)).saved,
        tuple(state.options.names),
        replace(history.study.saved, is_study=True) if history.study else None,
        lines,
        has_seen_cards(state),
        notes=state.notes_of_match,
    )


def restore_line(saved: SavedLine, present: Sequence[SeatedPlayer]) -> Line:
    """A saved line. Its custom bots are looked for among the players who are `present`."""
    players = tuple(map(parse_player, restore_players(saved.players, present)[0]))
    return Line(saved.match, players, seatings=saved.seatings, claims=saved.claims)


def with_saved_lines(state: State, table: SavedTable | None) -> State:
    """Take in a save's other lines and notes, as a table must before it writes to that file."""
    if table is None:
        return state
    history = replace(state.history, notes=merged(state.history.notes, table.notes))
    for each in reversed(table.every_line):
        line = restore_line(each, state.options.seated)
        history = history.with_abandoned(
            line, is_study=each.is_study, is_taken_back=each.is_taken_back
        )
    state = state.with_history(history)
    return with_all_seen(state) if table.has_seen_cards else state
