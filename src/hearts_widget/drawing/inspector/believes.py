"""Believes: a heat map of who holds each unseen card."""

from collections.abc import Mapping, Sequence
from math import isclose

import htpy as h

from hearts_widget.core import SEATS, Card, Seat
from hearts_widget.drawing.chips import chip, prose, suit_class
from hearts_widget.drawing.inspector.parts import by_suit, note, other_seats, rank, suit_mark
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import percent
from hearts_widget.players.expert.belief_clues import Clue, describe_seats, strongest_clues
from hearts_widget.players.expert.working import Working

Chances = Mapping[Card, Sequence[float]]
WHITE_TEXT_FROM = 0.95
CARDS_WITH_CLUES_SHOWN = 3
MOST_CARDS_SET_APART = 4


def believes_panel(subject: Subject) -> h.Node:
    view = subject.decision.view
    beliefs: Chances = subject.decision.beliefs or {}
    seats = other_seats(view.seat) if view else list(SEATS)
    if any(row[seat] for row in beliefs.values() for seat in SEATS if seat not in seats):
        seats = list(SEATS)  # A student's bot may have beliefs about its own hand.
    holders = {
        card: seat for seat, hand in zip(SEATS, subject.truth or (), strict=False) for card in hand
    }
    working = subject.working if subject.measured_deals else None
    is_experts = isinstance(working, Working)
    clues = (
        strongest_clues(working.view)
        if isinstance(working, Working) and working.has_own_beliefs
        else {}
    )

    def cell(card: Card, seat: Seat, sign: str = "") -> h.Element:
        chance, is_true = beliefs[card][seat], holders.get(card) is seat
        figure = percent(chance).removesuffix("%")
        summary = f"{card.label}, {subject.names[seat]}: {figure}%{', and true' * is_true}"
        return h.td(
            class_={"true": is_true, "hot": chance >= WHITE_TEXT_FROM, "long": len(figure) > 2},
            style=f"--heat:{chance:.0%}",
            title="\n".join(
                [summary, *(_describe_clue(clue, subject) for clue in clues.get(card, ()))]
            ),
            data_card=card,
            data_seat=int(seat),
            data_chance=repr(chance),
        )[figure + sign if chance or sign else h.span(".soft")["·"]]

    def large(cards: list[Card]) -> h.Element:
        return h.table(".heat.queen")[
            h.tr[h.td(".corner"), [h.th[h.bdi[subject.names[seat]]] for seat in seats]],
            [
                h.tr[h.th(".corner")[chip(card)], [cell(card, seat, "%") for seat in seats]]
                for card in cards
            ],
        ]

    def block(suit: str, cards: list[Card]) -> h.Element:
        gap = h.td(colspan=widest - len(cards)) if len(cards) < widest else None
        ranks = [h.th(scope="col", class_=[suit_class(suit)])[rank(card)] for card in cards]
        rows = [
            h.tr[
                h.th(scope="row")[h.bdi[subject.names[seat]]],
                [cell(card, seat) for card in cards],
                gap,
            ]
            for seat in seats
        ]
        return h.table(".heat")[h.tr[h.th(".corner")[suit_mark(suit)], ranks, gap], rows]

    big = subject.rules.big_cards[:MOST_CARDS_SET_APART]
    hidden = [card for card in big if card in beliefs]
    suits = by_suit(card for card in beliefs if card not in big)
    widest = max(map(len, suits.values()), default=0)
    return [
        large(hidden) if hidden else None,
        _where_they_are(subject, [card for card in big if card not in hidden]),
        h.div(class_=["heat-map", widest > 10 and "crowded"])[
            [block(suit, cards) for suit, cards in suits.items()]
        ],
        note("The chance in 100 that a seat holds each card. ", _how_beliefs_were_made(subject)),
        _real_holder_key(beliefs, holders),
        _playing_styles(subject) if is_experts else None,
        _clue_list(subject, beliefs, clues) if clues else None,
    ]


def _where_they_are(subject: Subject, cards: Sequence[Card]) -> h.Node:
    if (view := subject.decision.view) is None:
        return None
    places = [
        [chip(card), " is in this hand." if card in view.hand else " has been played."]
        for card in cards
        if card not in view.unseen
    ]
    return [h.p[place] for place in places]


def _playing_styles(subject: Subject) -> h.Element:
    return h.ul(".readings", data_part="readings")[
        [
            h.li[h.b[h.bdi[subject.names[seat]]], f" {words}."]
            for seat, words in describe_seats(subject.working.view).items()
        ]
    ]


def _describe_clue(clue: Clue, subject: Subject) -> str:
    return f"{clue.direction} {subject.names[clue.seat]}, who {clue.action}."


def _clue_list(subject: Subject, beliefs: Chances, clues: Mapping[Card, list[Clue]]) -> h.Element:
    """List the clues for the big cards and the most surprising cards, and fold the rest away."""
    counted = subject.view.chances()

    def interest(card: Card) -> tuple[bool, float]:
        shifts = (abs(beliefs[card][seat] - counted[card][seat]) for seat in SEATS)
        return card in subject.rules.big_cards, max(shifts)

    def listed(cards: Sequence[Card]) -> h.Element:
        return h.dl(".clues")[
            [
                h.div[
                    h.dt[chip(card)],
                    h.dd[[h.p[prose(_describe_clue(clue, subject))] for clue in clues[card]]],
                ]
                for card in cards
            ]
        ]

    shown = sorted(clues, key=interest, reverse=True)[:CARDS_WITH_CLUES_SHOWN]
    rest = [card for cards in by_suit(clues).values() for card in cards if card not in shown]
    return h.div(data_part="clues")[
        h.h4["What moved these beliefs most"],
        listed(shown),
        rest and h.details[h.summary(".note")["The other cards"], listed(rest)],
    ]


def _how_beliefs_were_made(subject: Subject) -> str:
    view, beliefs = subject.decision.view, subject.decision.beliefs
    if not view or not beliefs or not (subject.measured_deals or subject.tree):
        return ""
    if isinstance(subject.working, Working) and subject.working.has_own_beliefs:
        if view.is_passing:
            return "Before the pass there is nothing to go on."
        return "Each play counts as it would for that kind of player."
    counted = view.chances()
    if set(beliefs) == set(counted) and all(
        isclose(beliefs[card][seat], counted[card][seat], abs_tol=1e-6)
        for card in counted
        for seat in SEATS
    ):
        return "Every deal that fits what it knows counts as equally likely."
    return "A belief model weighs the deals that fit what it knows."


def _real_holder_key(beliefs: Chances, holders: Mapping[Card, Seat]) -> h.Node:
    given = [row[holders[card]] for card, row in beliefs.items() if card in holders]
    if not given:
        return None
    average = percent(sum(given) / len(given))
    return h.p(".note.key", data_part="truth")[
        h.span[h.i(".true"), f"The real holder, to whom it gave {average} on average."]
    ]
