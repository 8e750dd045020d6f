"""The lines of a replay. js/src/connection/replayModel.ts puts their positions together."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from hearts_widget.core.text import counted
from hearts_widget.table.history.line import Line, shared_moves
from hearts_widget.table.history.table_history import RECORD_ID, AbandonedLine
from hearts_widget.table.protocol.snapshot import Snapshot, TimelineBranch
from hearts_widget.table.snapshots.roles import replay_snapshots
from hearts_widget.table.snapshots.timeline import describe_branches
from hearts_widget.table.state import State

MOST_OTHER_MOVES = 3000
"""Once the other lines have this many moves of their own, those without notes are left out."""


def changes_of(snapshots: Iterable[Snapshot]) -> Iterator[dict[str, Any]]:
    """The fields that differ from one snapshot to the next. The page fills in the cursor."""
    before: dict[str, Any] = {}
    for snapshot in snapshots:
        now = {**snapshot, "timeline": {**(snapshot["timeline"] or {}), "cursor": 0}}
        yield {name: value for name, value in now.items() if before.get(name, ...) != value}
        before = now


def describe_lines(state: State, reveal: bool) -> list[dict[str, Any]]:
    """Each line, the current one first. Another has only its positions from where it parts."""
    carried = _lines_to_carry(state)
    described = []
    for place, each in enumerate(carried):
        entry: dict[str, Any] = {"id": each.id, "branches": _branches_from(each, carried, state)}
        if place:
            parent, fork = _nearest(carried[:place], each.line)
            snapshots = replay_snapshots(state, reveal, each.line, fork)
            shared = shared_moves(state.match, each.line.match) or 0
            changes = changes_of(_without_drawings(snapshot, shared) for snapshot in snapshots)
            entry |= {"parent": parent, "fork": fork, "changes": list(changes)}
        described.append(entry)
    return described


def _lines_to_carry(state: State) -> list[AbandonedLine]:
    """The lines of this match, but for those that were only taken back."""
    history = state.history
    carried = [AbandonedLine(RECORD_ID, history.record, is_study=False, is_taken_back=False)]
    if history.study:
        carried.insert(0, AbandonedLine(history.last_id + 1, history.study, True, False))
    others = [each for each in history.abandoned if each.line.match.setup == state.match.setup]
    noted = [each for each in others if history.own_notes(each.line.match)]
    plain = [each for each in others if not each.is_taken_back and each not in noted]
    moves = left_out = 0
    for place, each in enumerate(noted + plain):
        own = each.line.length - _nearest(carried, each.line)[1]
        if place < len(noted) or moves + own <= MOST_OTHER_MOVES:
            carried.append(each)
            moves += own
        else:
            left_out += 1
    if left_out:
        warnings.warn(
            f"The replay leaves out {counted(left_out, 'line')}, since it has room for "
            f"{MOST_OTHER_MOVES:,} moves of other lines. A line with a note is never left out.",
            stacklevel=6,
        )
    return carried


def _nearest(lines: list[AbandonedLine], line: Line) -> tuple[int, int]:
    """The place of the first line that shares most moves with this one, and how many."""
    shared = [shared_moves(each.line.match, line.match) or 0 for each in lines]
    return shared.index(max(shared)), max(shared)


def _branches_from(
    current: AbandonedLine, carried: list[AbandonedLine], state: State
) -> list[TimelineBranch]:
    others = tuple(each for each in carried if each.id not in (current.id, RECORD_ID))
    study = None if current.id == RECORD_ID else current.line
    return describe_branches(replace(state.history, study=study, abandoned=others))


def _without_drawings(snapshot: Snapshot, shared: int) -> Snapshot:
    """The inspector is drawn for the first line alone, with which `shared` moves are in common."""
    focus = snapshot["focus"]
    if focus and focus["kind"] == "computer" and focus["move"] >= shared:
        return {**snapshot, "focus": {**focus, "kind": "unrecorded"}}
    return snapshot
