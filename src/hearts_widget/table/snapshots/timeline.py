"""The part of a snapshot that maps the lines. It tells only what was played face up."""

from bisect import bisect_right
from itertools import pairwise

from hearts_widget.core import Card, Deal
from hearts_widget.core.text import clip
from hearts_widget.storage.notes import passes_through
from hearts_widget.table.history.line import Line, shared_moves
from hearts_widget.table.history.table_history import RECORD_ID, TableHistory
from hearts_widget.table.protocol.snapshot import BranchKind, Timeline, TimelineBranch, TimelineDeal
from hearts_widget.table.snapshots.game import marked_big_cards
from hearts_widget.table.state import State

MOST_DEALS = 40
LINE_BREAK_ROOM = 60
LONGEST_QUOTE = 70


def describe_timeline(state: State, cursor: int, branches: list[TimelineBranch]) -> Timeline:
    line, notes = state.line, state.notes
    deals, starts = line.match.deals, line.starts
    current = bisect_right(starts, cursor) - 1
    first = max(0, min(current - MOST_DEALS // 2, len(deals) - MOST_DEALS))
    shown = range(len(deals))[first : first + MOST_DEALS]
    return {
        "cursor": cursor,
        "length": line.length,
        "deals": [_deal(place + 1, deals[place], starts[place]) for place in shown],
        "branches": branches,
        "notes": list(notes),
        "longest_note": max(
            (len(text) + LINE_BREAK_ROOM * text.count("\n") for text in notes.values()), default=0
        ),
    }


def describe_branches(history: TableHistory) -> list[TimelineBranch]:
    """The lines that the host can go back to. In a study, the record comes first."""
    own = _moves_shared_with_any(
        [history.record, history.line, *(each.line for each in history.abandoned)]
    )
    current = history.line
    branches = [_branch(current, RECORD_ID, "record", history.record, 0)] if history.study else []
    elsewhere = [at for at in history.notes if not passes_through(current.match, at)]
    elsewhere.sort(key=lambda at: at.move_count)
    for each, shared in zip(history.abandoned, own[2:], strict=True):
        kind: BranchKind = "study" if each.is_study else "undone"
        branches.append(_branch(current, each.id, kind, each.line, shared))
        if noted := next((at for at in elsewhere if passes_through(each.line.match, at)), None):
            branches[-1]["note"] = clip(" ".join(history.notes[noted].split()), LONGEST_QUOTE)
    return branches


def _moves_shared_with_any(lines: list[Line]) -> list[int]:
    """For each line, the most opening moves that it has in common with another of them."""

    def sort_key(place: int) -> tuple[int, list[str]]:
        match = lines[place].match
        return hash(match.setup), [deal.transcript for deal in match.deals]

    # In sorted order, the line that shares most with another is next to it.
    most = [0] * len(lines)
    for one, other in pairwise(sorted(range(len(lines)), key=sort_key)):
        shared = shared_moves(lines[one].match, lines[other].match) or 0
        most[one], most[other] = max(most[one], shared), max(most[other], shared)
    return most


def _deal(number: int, deal: Deal, start: int) -> TimelineDeal:
    passes = 0 if deal.pass_direction == "hold" else 4
    plays_from = start + passes - len(deal.start.trick.cards)
    return {
        "number": number,
        "start": start,
        "tricks_from": plays_from - len(deal.start.gone),
        "big_cards": [
            {
                "card": str(card),
                "at": max(start, plays_from + place + 1),
                "taker": deal.all_tricks[place // 4].winner,
            }
            for card, place in deal.big_card_places.items()
            if card in marked_big_cards(deal.rules)
        ],
    }


def _branch(current: Line, key: int, kind: BranchKind, line: Line, own: int) -> TimelineBranch:
    """Describes a line by move `own`, its first that no other has, so that no two read alike."""
    fork = shared_moves(current.match, line.match)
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
        note=None,
    )
