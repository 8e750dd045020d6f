"""Knows: everything in the View that bears on the move."""

from collections.abc import Sequence

import htpy as h

from hearts_widget.core import DECK, SEATS, Card, parse_cards, receiver
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.passing import giver
from hearts_widget.drawing.chips import chip, chips, prose
from hearts_widget.drawing.inspector.parts import SUITS, by_suit, note, rank, suit_mark
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.rule_words import scoring_notes


def knows_panel(subject: Subject, hides_move: bool = False) -> h.Node:
    hand = _hand_section(subject, () if hides_move else parse_cards(subject.decision.move))
    return h.div(".columns")[
        h.div(".stack")[hand, _trick_section(subject), _passes(subject)],
        h.div(".stack")[_deck_section(subject), _seats(subject), _scoring(subject)],
    ]


def _hand_section(subject: Subject, chosen: Sequence[Card]) -> h.Element:
    view = subject.view
    cards = [card for suit in by_suit(view.hand).values() for card in suit]
    barred = [card for card in cards if card not in view.legal]
    if view.is_passing:
        rule = f"Any three may go to {subject.names[receiver(view.seat, view.pass_direction)]}."
    elif barred:
        rule = view.why_not(barred[0]) or ""
    elif view.trick.suit and view.trick.suit not in by_suit(cards):
        rule = f"With no {SUIT_NAMES[view.trick.suit]} to follow with, every card is legal."
    else:
        rule = "Every card is legal."
    heading = f"Hand: {len(view.legal)} of {len(cards)} legal" if barred else "Hand"
    return h.div(data_part="hand")[
        h.h4[heading],
        h.span(".chips.large")[
            [chip(card, card in chosen and "lit", card in barred and "dim") for card in cards]
        ],
        h.p(data_part="rule")[prose(rule)],
    ]


def _trick_section(subject: Subject) -> h.Node:
    view = subject.view
    if view.is_passing:
        return None
    plays = [
        h.span(".pair")[h.bdi[subject.names[seat]], chip(card)] for seat, card in view.trick.plays
    ]
    hearts = ", hearts broken" if view.hearts_broken else ", hearts not broken"
    return h.div(data_part="trick")[
        h.h4[f"Trick {view.trick_number}{hearts * view.rules.must_break_hearts}"],
        h.p(".pairs")[plays or "No card has been led."],
    ]


def _passes(subject: Subject) -> h.Node:
    view, names = subject.view, subject.names
    if not view.passed:
        return None
    exchanges = [
        ("passed", "Passed to", receiver(view.seat, view.pass_direction), view.passed),
        ("received", "Received from", giver(view.seat, view.pass_direction), view.received),
    ]
    return h.div(".halves")[
        [
            h.div(data_part=part)[h.h4[f"{words} ", h.bdi[names[seat]]], chips(cards)]
            for part, words, seat, cards in exchanges
            if cards
        ]
    ]


def _deck_section(subject: Subject) -> h.Node:
    view = subject.view
    if view.is_passing:
        return note("No card has been played, so the other 39 could be anywhere.")
    places = dict.fromkeys(DECK, "gone")
    places |= dict.fromkeys(view.hand, "held") | dict.fromkeys(view.unseen, "out")
    words = {"held": "in hand", "out": "unseen", "gone": "gone"}

    def cell(card: Card) -> h.Element:
        place = places[card]
        return h.td(class_=place, data_card=card, title=f"{card.label}: {words[place]}")[rank(card)]

    rows = [
        h.tr[h.th(scope="row")[suit_mark(suit)], map(cell, cards)]
        for suit, cards in by_suit(DECK).items()
    ]
    key = [
        h.span[h.i(class_=place), f"{[*places.values()].count(place)} {said}"]
        for place, said in words.items()
    ]
    return h.div(data_part="deck")[h.h4(".key")[h.b["Deck"], key], h.table(".deck")[h.tbody[rows]]]


def _seats(subject: Subject) -> h.Element:
    view = subject.view
    rows = [
        h.tr(data_seat=int(seat))[
            h.th(scope="row", class_={"own": seat is view.seat})[h.bdi[subject.names[seat]]],
            h.td(data_part="voids")[
                [suit_mark(suit) for suit in SUITS if suit in view.voids[seat]] or "–"
            ],
            h.td[view.points[seat]],
            h.td[view.scores[seat]],
        ]
        for seat in SEATS
    ]
    heads = [h.th[words] for words in ("Seat", "Shown void in", "Taken", "Score")]
    return h.table(".seats")[h.thead[h.tr[heads]], h.tbody[rows]]


def _scoring(subject: Subject) -> h.Node:
    view = subject.view
    notes = scoring_notes(view.rules)
    if view.rules.no_trick_bonus and view.tricks and view.trickless:
        notes.append(f"No trick yet: {joined(subject.names[seat] for seat in view.trickless)}.")
    return [note(prose(text)) for text in notes]
