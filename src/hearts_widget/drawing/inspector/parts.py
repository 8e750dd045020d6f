"""Pieces that several panels use."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import htpy as h

from hearts_widget.core import SEATS, Card, Cards, Rules, Seat, Trick, View
from hearts_widget.core.card import SUIT_SYMBOLS
from hearts_widget.drawing.chips import chip, suit_class
from hearts_widget.drawing.scale import signed

SUITS = "SHDC"
LONGEST_TEXT = 600
LONGEST_LABEL = 40
ICONS = {
    "first": "M6 5h2.5v14H6ZM19 5v14l-9.5-7Z",
    "back": "m15 4 1.8 1.8L10.6 12l6.2 6.2L15 20l-8-8Z",
    "next": "M9 4 7.2 5.8l6.2 6.2-6.2 6.2L9 20l8-8Z",
    "play": "M7 4v16l13-8Z",
    "pause": "M6 5h4v14H6ZM14 5h4v14h-4Z",
    "last": "M18 5h-2.5v14H18ZM5 5v14l9.5-7Z",
}


def note(*content: h.Node) -> h.Element:
    return h.p(".note")[content]


def buttons(actions: Mapping[str, str]) -> h.Node:
    """A button for each `{action: label}`. The first is the primary one."""
    each = [
        h.button(class_=[not place and "primary"], data_act=act, data_key=act)[label]
        for place, (act, label) in enumerate(actions.items())
    ]
    return each and h.div(".actions")[each]


def other_seats(seat: Seat) -> list[Seat]:
    """The other three seats, clockwise from the left."""
    return [SEATS[(seat + step) % 4] for step in (1, 2, 3)]


def by_suit(cards: Iterable[Card]) -> dict[str, list[Card]]:
    """Group cards by suit: spades first, highest first, and empty suits left out."""
    ranked = sorted(cards, reverse=True)
    suits = {suit: [card for card in ranked if card.suit == suit] for suit in SUITS}
    return {suit: held for suit, held in suits.items() if held}


def suit_mark(suit: str) -> h.Element:
    return h.span(class_=["suit", suit_class(suit)])[SUIT_SYMBOLS[suit]]


def rank(card: Card) -> str:
    return card.label[:-1]


def guessed_hands(
    view: View, names: Sequence[str], hands: Sequence[Cards], passes: Sequence[Cards] | None = None
) -> h.Element:
    """The other three hands in one imagined deal. Cards picked for a pass are underlined."""
    return list_hands(view.rules, other_seats(view.seat), names, hands, passes)


def list_hands(
    rules: Rules,
    seats: Sequence[Seat],
    names: Sequence[str],
    hands: Sequence[Cards],
    passes: Sequence[Cards] | None = None,
) -> h.Element:

    def holding(suit: str, cards: list[Card], picked: Collection[Card]) -> h.Element:
        ranks = [
            h.span(class_={"queen": card in rules.big_cards, "picked": card in picked})[rank(card)]
            for card in cards
        ]
        return h.span(class_=["holding", suit_class(suit)])[SUIT_SYMBOLS[suit], ranks]

    def row(seat: Seat) -> h.Element:
        picked = passes[seat] if passes else ()
        suits = [holding(suit, cards, picked) for suit, cards in by_suit(hands[seat]).items()]
        return h.div(data_seat=int(seat), data_hand=" ".join(hands[seat]))[
            h.dt[h.bdi[names[seat]]], h.dd[suits or "no cards"]
        ]

    return h.dl(".guessed")[map(row, seats)]


def group_into_tricks(trick: Trick, cards: Sequence[Card]) -> list[Trick]:
    """The tricks that these cards make, starting with the rest of `trick`."""
    played = [*trick.cards, *cards]
    tricks, leader = [], trick.leader
    for start in range(0, len(played), 4):
        tricks.append(Trick(leader, Cards(played[start : start + 4])))
        leader = tricks[-1].winner
    return tricks


def trick_table(
    view: View, names: Sequence[str], tricks: Sequence[Trick], marks: dict[int, h.Node]
) -> h.Element:
    """A table with a row for each trick. `marks[n]` is a remark to go after n tricks."""

    def cell(trick: Trick, seat: Seat) -> h.Element:
        card = dict(trick.plays)[seat]
        points = view.rules.points_of(trick.cards) if seat is trick.winner else 0
        return h.td[
            h.span(class_=["played", seat is trick.leader and "led"])[
                chip(card, seat is trick.winner and "lit"),
                (points and h.small(".taken")[signed(points, 0)]) or None,
            ]
        ]

    rows = []
    for count, trick in enumerate(tricks, 1):
        number = h.th(scope="row")[view.trick_number + count - 1]
        rows.append(h.tr[number, [cell(trick, seat) for seat in SEATS]])
        if count in marks:
            rows.append(h.tr(".remark")[h.td(colspan=5)[marks[count]]])
    heads = [h.th(class_={"own": seat is view.seat})[h.bdi[names[seat]]] for seat in SEATS]
    return h.table(".tricks")[h.thead[h.tr[h.th["Trick"], heads]], h.tbody[rows]]


def stepper(step: int, last: int, caption: str, is_playing: bool, stride: int = 1) -> h.Element:
    """Controls for a sequence of steps from 0 to `last`. The slider moves `stride` at a time."""

    def button(icon: str, label: str, act: str, value: int) -> h.Element:
        is_off = act == "step" and (value == step or not 0 <= value <= last)
        return h.button(
            class_=[act == "auto" and "primary"],
            data_act=act,
            data_value=value,
            data_repeats=act == "step",
            aria_label=label,
            title=label,
            aria_disabled=str(is_off).lower(),
        )[h.svg(viewBox="0 0 24 24", aria_hidden="true")[h.path(d=ICONS[icon])]]

    icon, label = ("pause", "Stop running") if is_playing else ("play", "Run through")
    slider = h.input(
        type="range",
        min=0,
        max=last,
        step=stride,
        value=step - step % stride,
        data_act="step",
        aria_label="Progress of the search",
        aria_valuetext=caption,
    )
    return h.div(".stepper", data_step=step)[
        button("first", "To the start", "step", 0),
        button("back", "One back", "step", step - 1),
        button(icon, label, "auto", 0 if step == last else step),
        button("next", "One on", "step", step + 1),
        button("last", "To the end", "step", last),
        h.label[h.b[caption], slider],
    ]
