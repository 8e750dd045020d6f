"""Looking at a past match: what may be added to its file, and the way back from it."""

from dataclasses import replace

from hearts_widget.core import SEATS
from hearts_widget.core.saves.files import SaveError
from hearts_widget.players.seating import COMPUTER, Seating, SeatingChange
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.storage.save_file import SaveFile
from hearts_widget.storage.saved_table import SavedTable
from hearts_widget.table.saved_lines import saved_table_of, with_saved_lines
from hearts_widget.table.state import State, Visit

_PREFERENCES = (
    *("adviser", "coach", "idea_first", "speed", "sounds", "autoplay", "four_colours"),
    *("hand_order", "guest_hints", "guest_undo"),
)


def end_visit(state: State, *_: object) -> State:
    """Bring back the table's own match. It takes on any rules or preferences chosen meanwhile."""
    if state.visit is None:
        return state
    own, now = state.visit.own, state.history.host_cursor
    changes = {name: state.options[name] for name in _PREFERENCES}
    if state.options.rules != state.match.rules:
        changes["rules"] = state.options.rules
    cursor = now.moved_to(own.shown_match, jump=True)
    if not state.is_saving and state.notes_of_match:  # they stay under Lines instead
        own = with_saved_lines(own, replace(saved_table_of(state), has_seen_cards=False))
    return replace(
        own,
        options=replace(own.options, **changes),
        history=replace(own.history, host_cursor=cursor),
        screen=own.screen.with_hand_hidden(),
        chosen_rules=own.chosen_rules | state.chosen_rules,
        notices=state.notices,
    ).call_next_person()


def earlier_state_of(before: State, after: State) -> State:
    """What to compare `after` with, since going to or from a past match changes no match."""
    if after.visit is None:
        return before.visit.own if before.visit else before
    return before if before.visit and before.visit.saved is after.visit.saved else after


def studies_of(state: State) -> object:
    """A value that changes when there is something new to keep, and not by merely looking."""
    table = saved_table_of(state)
    return {line.match for line in table.every_line}, table.notes, _has_lost_a_win(table)


def _has_lost_a_win(table: SavedTable) -> bool:
    """Whether cards have been seen in a match that might yet be continued and won."""
    match = table.record.match
    return table.has_seen_cards and not (match.is_over or match.is_entered)


def with_past_file(state: State, visit: Visit) -> State:
    """Take over the past match's file, with all that another table has put in it meanwhile."""
    try:
        saved = load_saved(visit.saved.path)
    except SaveError:  # the write will replace a deleted file, and leave a damaged one alone
        saved = visit.saved
    state = state if saved.table == visit.saved.table else with_saved_lines(state, saved.table)
    file = SaveFile(saved.path, saved.owner, keeps_date=True)
    file.contents = saved.table or _played_by_nobody(saved_table_of(state))
    file.contents = replace(file.contents, is_given_up=saved.is_given_up)
    return state.with_saves(casual=file)


def with_studies(past: SavedTable, state: State) -> SavedTable:
    """A past match with the table's lines and notes. Nothing that is counted or offered changes."""
    now, kept = saved_table_of(state), (past.record.match, past.current.match)
    return replace(
        past,
        lines=tuple(line for line in now.every_line if line.match not in kept),
        notes=now.notes,
        has_seen_cards=past.has_seen_cards or _has_lost_a_win(now),
    )


def _played_by_nobody(table: SavedTable) -> SavedTable:
    """A file from `Match.save` does not say who played, so it must go on counting for nothing."""
    seatings = (SeatingChange(0, Seating((COMPUTER,) * len(SEATS), table.names)),)
    return SavedTable(replace(table.record, seatings=seatings), table.names)
