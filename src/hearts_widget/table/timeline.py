"""The part of a snapshot that maps the whole line. It tells only what was played face up."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from hearts_widget.core import Card, Deal
from hearts_widget.table.line import Line, shared_moves

MOST_DEALS = 40


def describe_timeline(line: Line, cursor: int, left: Mapping[int, Line]) -> dict[str, Any]:
    deals = line.match.deals
    starts = [0, *accumulate(deal.move_count for deal in deals[:-1])]
    current = sum(start <= cursor for start in starts) - 1
    first = max(0, min(current - MOST_DEALS // 2, len(deals) - MOST_DEALS))
    shown = range(len(deals))[first : first + MOST_DEALS]
    return {
        "cursor": cursor,
        "length": line.length,
        "deals": [_deal(place + 1, deals[place], starts[place]) for place in shown],
        "branches": [{"id": key, **_branch(other, line)} for key, other in left.items()],
    }


def _deal(number: int, deal: Deal, start: int) -> dict[str, Any]:
    passes = 0 if deal.pass_direction == "hold" else 4
    plays_from = start + passes - len(deal.start.trick.cards)
    queen = deal.queen_place
    taker = None if queen is None else deal.all_tricks[queen // 4].winner
    return {
        "number": number,
        "start": start,
        "tricks_from": plays_from - len(deal.start.gone),
        "queen": None if queen is None else max(start, plays_from + queen + 1),
        "queen_taker": taker and int(taker),
    }


def _branch(other: Line, line: Line) -> dict[str, Any]:
    fork = shared_moves(line.match, other.match)
    card = None
    if fork is None:
        number, deal = len(other.match.deals), other.match.deal
        trick = None if deal.is_passing else deal.trick_number
    else:
        number, deal, place = other.locate(fork)
        move = deal.moves[place]
        card = str(move) if isinstance(move, Card) else None
        cards_before = place - len(deal.passes) + len(deal.start.gone) + len(deal.start.trick.cards)
        trick = cards_before // 4 + 1 if card else None
    return {"fork": fork, "length": other.length, "deal": number, "trick": trick, "card": card}
