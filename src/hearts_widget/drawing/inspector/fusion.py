"""Fusion: two solved deals in which a seat would see the same, and yet needs different cards."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import htpy as h

from hearts_widget.core import Card, Deal, Seat
from hearts_widget.core.text import counted
from hearts_widget.drawing.chips import chip, chips, prose
from hearts_widget.drawing.inspector.parts import guessed_hands, note
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.inspector.value_nodes import ValueNode
from hearts_widget.drawing.scale import signed
from hearts_widget.players import solve

MOST_DEALS_COMPARED = 100
MOST_TRICKS_COMPARED = 6


class SolvedTurn(NamedTuple):
    """A later turn of the seat's, on the best line of one deal."""

    number: int
    deal: Deal
    values: dict[Card, float]


def fusion_panel(subject: Subject, trees: Sequence[ValueNode]) -> h.Node:
    view, move = subject.view, Card(subject.decision.move)
    name, trees = subject.names[view.seat], trees[:MOST_DEALS_COMPARED]
    if len(view.hand) > MOST_TRICKS_COMPARED:
        return note(f"Fusion is looked for only in the last {MOST_TRICKS_COMPARED} tricks.")
    pair = _costliest_pair(trees, move, view.seat)
    if pair is None:
        return h.p[
            prose(
                f"None found. On the best lines after {move.label}, in "
                f"{counted(len(trees), 'deal')}, no two look the same to {name} and need different "
                "cards."
            )
        ]
    first, second = (min(turn.values, key=turn.values.__getitem__).label for turn in pair)
    return [
        h.p(".seen")[
            "After ", chips(pair[0].deal.played[len(view.played) :]), " ", h.bdi[name],
            " sees the same in both:",
        ],
        h.div(".halves")[[_draw_turn(subject, turn) for turn in pair]],
        h.p(".reason")[
            prose(
                f"The average counts on {first} in one deal and {second} in the other. "
                "A real player must pick one card for both."
            )
        ],
    ]  # fmt: skip


def _costliest_pair(
    trees: Sequence[ValueNode], move: Card, seat: Seat
) -> tuple[SolvedTurn, SolvedTurn] | None:
    """Of the turns that follow the same play, the two that lose most by sharing one card."""
    by_play: defaultdict[tuple[Card, ...], dict[Deal, int]] = defaultdict(dict)
    for number, tree in enumerate(trees, 1):
        for deal in tree.children[move].main_deals():
            if deal.turn is seat and len(deal.legal()) > 1:
                by_play[tuple(deal.played)].setdefault(deal, number)
    pairs = [
        pair
        for alike in by_play.values()
        if len(alike) > 1
        for pair in combinations([_solved(*each) for each in alike.items()], 2)
    ]
    worst = max(pairs, key=lambda pair: _cost_of_one_card(*pair), default=None)
    return worst if worst and _cost_of_one_card(*worst) > 0 else None


def _solved(deal: Deal, number: int) -> SolvedTurn:
    values = {Card(each.move): each.points for each in solve(deal).candidates}
    return SolvedTurn(number, deal, dict(sorted(values.items())))


def _cost_of_one_card(one: SolvedTurn, other: SolvedTurn) -> float:
    shared = min(one.values[card] + other.values[card] for card in one.values)
    return round(shared - min(one.values.values()) - min(other.values.values()), 6)


def _draw_turn(subject: Subject, turn: SolvedTurn) -> h.Element:
    best = min(turn.values.values())
    cards = [
        h.span(class_={"best": value == best})[
            chip(card, value == best and "lit"), h.b[signed(value)]
        ]
        for card, value in turn.values.items()
    ]
    return h.div(".solved-turn")[
        h.h4[f"Imagined deal {turn.number}"],
        guessed_hands(subject.view, subject.names, turn.deal.held),
        h.p(".choices")[cards],
    ]
