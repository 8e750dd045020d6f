"""The part of a snapshot that maps the lines. It tells only what was played face up."""

from bisect import bisect_right
from typing import Literal

from hearts_widget.core import Card, Deal
from hearts_widget.table.history.line import Line, shared_moves
from hearts_widget.table.history.table_history import RECORD_ID, TableHistory
from hearts_widget.table.protocol.snapshot import Timeline, TimelineBranch, TimelineDeal

MOST_DEALS = 40


def describe_timeline(line: Line, cursor: int, branches: list[TimelineBranch]) -> Timeline:
    deals, starts = line.match.deals, line.starts
    current = bisect_right(starts, cursor) - 1
    first = max(0, min(current - MOST_DEALS // 2, len(deals) - MOST_DEALS))
    shown = range(len(deals))[first : first + MOST_DEALS]
    return {
        "cursor": cursor,
        "length": line.length,
        "deals": [_deal(place + 1, deals[place], starts[place]) for place in shown],
        "branches": branches,
    }


def describe_branches(history: TableHistory) -> list[TimelineBranch]:
    """The lines that the host can go back to. In a study, the record comes first."""
    branches = [_branch(history, RECORD_ID, "record", history.record)] if history.study else []
    for key, line, is_study in history.abandoned:
        branches.append(_branch(history, key, "study" if is_study else "undone", line))
    return branches


def _deal(number: int, deal: Deal, start: int) -> TimelineDeal:
    passes = 0 if deal.pass_direction == "hold" else 4
    plays_from = start + passes - len(deal.start.trick.cards)
    queen = deal.queen_play_index
    return {
        "number": number,
        "start": start,
        "tricks_from": plays_from - len(deal.start.gone),
        "queen": None if queen is None else max(start, plays_from + queen + 1),
        "queen_taker": None if queen is None else deal.all_tricks[queen // 4].winner,
    }


def _branch(
    history: TableHistory, key: int, kind: Literal["record", "study", "undone"], line: Line
) -> TimelineBranch:
    """Describes a line by its first move that no other line has, so that no two read alike."""
    fork = shared_moves(history.line.match, line.match)
    others = (history.record, history.line, *(each.line for each in history.abandoned))
    own = max(shared_moves(each.match, line.match) or 0 for each in others if each is not line)
    number, deal, mover, card = len(line.match.deals), line.match.deal, None, None
    trick = None if deal.is_passing else deal.trick_number
    if kind != "record" and fork is not None and own < line.length:
        number, deal, place = line.locate(own)
        mover, move = deal.movers[place], deal.moves[place]
        card = str(move) if isinstance(move, Card) else None
        cards_before = place - len(deal.passes) + len(deal.start.gone) + len(deal.start.trick.cards)
        trick = cards_before // 4 + 1 if card else None
    return TimelineBranch(
        id=key,
        kind=kind,
        fork=fork,
        length=line.length,
        deal=number,
        trick=trick,
        mover=mover,
        card=card,
    )
