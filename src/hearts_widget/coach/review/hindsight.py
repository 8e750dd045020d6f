"""The last tricks of a finished deal with all hands open, and the exact value of each card.

No grade uses this: a verdict rests only on what the seat knew.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import htpy as h

from hearts_widget.core import SEATS, Card, Deal, Match, Seat, labels
from hearts_widget.core.text import in_display_order
from hearts_widget.drawing.chips import chip, chips, prose, suit_class
from hearts_widget.drawing.latex import described_latex
from hearts_widget.drawing.page import standalone
from hearts_widget.drawing.scale import signed
from hearts_widget.players import solve

TRICKS_SHOWN = 6  # each further trick takes the solver several times as long
POSITIONS_CACHED = 64
WARNING = "These hands were hidden at the time, so no grade uses them."
ASSUMPTION = (
    "Each figure is the exact points against the table for the deal, if all hands are open and "
    "the other three gang up on this seat. Lower is better."
)
STYLES = Path(__file__).parent
_SIDES = ("own", "left", "across", "right")


@lru_cache(POSITIONS_CACHED)
def _solved_values(deal: Deal) -> dict[Card, float]:
    return {Card(str(each.move)): each.points for each in solve(deal).candidates}


class OpenTurn(NamedTuple):
    """One of the seat's turns, with every hand known."""

    deal: Deal
    """The deal just before the card was played."""
    played: Card

    @property
    def trick(self) -> int:
        return self.deal.trick_number

    @property
    def values(self) -> dict[Card, float]:
        """Each legal card's exact points against the table. They are solved when first read."""
        return dict(_solved_values(self.deal))

    @property
    def remark(self) -> str:
        values = self.values
        own, least = values[self.played], min(values.values())
        played = f"{self.played.label} was played"
        if len(values) == 1:
            return f"{self.played.label} was the only legal card."
        if least == max(values.values()):
            return f"{played}. With open hands, every card comes to the same."
        if own == least:
            return f"{played}. With open hands, no card does better."
        best = [card for card, value in values.items() if value == least]
        better = f"{labels(best)} {'do' if best[1:] else 'does'} better"
        return f"{played}. With open hands, {better}: {signed(least)} against {signed(own)}."


@dataclass(frozen=True, repr=False)
class Hindsight:
    """A seat's turns in the last tricks of a finished deal."""

    seat: Seat
    deal: int
    turns: tuple[OpenTurn, ...]

    def _repr_html_(self) -> str:
        names = list(map(str, SEATS))
        turns = [
            h.section[h.h3[f"Trick {turn.trick}"], _draw_turn(self.seat, turn, names)]
            for turn in self.turns
        ]
        title = h.h2[f"{self.seat}’s last tricks in deal {self.deal}"]
        content = [title, _warning(), h.p(".soft")[ASSUMPTION], h.div(".open-turns")[turns]]
        return standalone(STYLES, content)

    def _repr_latex_(self) -> str:
        return described_latex(self)

    def __repr__(self) -> str:
        return f"<Hindsight of {self.seat} in deal {self.deal}>"

    def __str__(self) -> str:
        lines = [f"Trick {turn.trick}: {turn.remark}" for turn in self.turns]
        return "\n  ".join([f"Hindsight, not a verdict. {WARNING}", *lines, ASSUMPTION])


def hindsight(match: Match, seat: Seat, number: int) -> Hindsight | None:
    """The seat's last turns in that deal, as yet unsolved. None unless the deal is over."""
    finished = match.deals[number - 1]
    if not finished.is_over or has_guessed_hands(match, number):
        return None
    end = sum(deal.move_count for deal in match.deals[:number])
    count = min(4 * TRICKS_SHOWN, finished.move_count - len(finished.passes))
    deal, turns = match.at(end - count).deal, []
    for card in finished.played[-count:]:
        if deal.turn is seat and len(deal.held[seat]) > 1:
            turns.append(OpenTurn(deal, card))
        deal = deal.after(card)
    return Hindsight(seat, number, tuple(turns)) if turns else None


def has_guessed_hands(match: Match, number: int) -> bool:
    entered = match.setup.entered
    return bool(entered and (number > len(entered.deals) or entered.deals[number - 1].guessed))


def draw_one_trick(found: Hindsight, trick: int, names: Sequence[str]) -> h.Element:
    """For the table's pane: that trick, or else the first, with a button for each of the others."""
    shown = next((turn for turn in found.turns if turn.trick == trick), found.turns[0])
    buttons = [
        h.button(
            type="button",
            data_act="hindsight",
            data_value=turn.trick,
            aria_label=f"Trick {turn.trick}",
            aria_pressed=str(turn is shown).lower(),
        )[turn.trick]
        for turn in found.turns
    ]
    return h.div(".hindsight", data_key="hindsight")[
        _warning(),
        h.p(".trick-buttons")[h.span(".soft")["Trick"], buttons],
        _draw_turn(found.seat, shown, names),
        h.p(".soft.assumption")[ASSUMPTION],
    ]


def _warning() -> h.Element:
    return h.p(".warning")[h.b["Hindsight, not a verdict."], f" {WARNING}"]


def _draw_turn(seat: Seat, turn: OpenTurn, names: Sequence[str]) -> h.Node:
    deal, values = turn.deal, turn.values
    seats = {side: SEATS[(seat + step) % 4] for step, side in enumerate(_SIDES)}
    in_trick = dict(deal.trick.plays)

    def valued_card(card: Card) -> h.Element:
        value = values.get(card)
        is_best = value == min(values.values())
        return h.span(".own-card", data_card=card, data_exact=value is not None and repr(value))[
            h.span(class_=["chip", suit_class(card.suit), value is None and "barred"])[
                card.label,
                value is not None and h.b(class_=["worth", is_best and "least"])[signed(value)],
            ],
            card is turn.played and h.small["played"],
        ]

    def hand(side: str) -> h.Element:
        held = list(map(Card, in_display_order(deal.held[seats[side]])))
        cards = h.span(".chips")[map(valued_card, held)] if side == "own" else chips(held)
        return h.div(class_=["hand", side], data_seat=int(seats[side]))[
            h.bdi[names[seats[side]]], cards
        ]

    trick = [
        chip(in_trick[each], side) if each in in_trick else h.span(class_=["place", side])
        for side, each in seats.items()
    ]
    return [
        h.div(".felt")[h.div(".open-trick")[trick], map(hand, _SIDES)],
        h.p(data_part="remark")[prose(turn.remark)],
    ]
