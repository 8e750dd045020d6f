"""Setting up a position: each tap puts a card in the place that is chosen, or takes it out."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hearts_widget.core import DECK, SEATS, Card, Cards, Match, Rules, Seat, sort_cards
from hearts_widget.core.card import NO_CARDS
from hearts_widget.core.checks import one_of
from hearts_widget.core.records.facts import DealFacts, GameFacts, PositionFacts
from hearts_widget.core.rules import HAND_SIZE, STANDARD_RULES
from hearts_widget.core.seat import parse_seat
from hearts_widget.core.text import counted, in_display_order
from hearts_widget.table.editor.deal_view import button, seat_name
from hearts_widget.table.errors import Refusal
from hearts_widget.table.protocol.editor import CardLook, ChoiceRow, EditorSeat, EditorView

PLACES = {"hand": "Holds", "taken": "Has won", "trick": "The trick"}
SEED = 1
"""Deals the hands that are left out, so that the line of Python always makes the same position."""


@dataclass(frozen=True)
class PositionEntry:
    game: GameFacts
    owner: Seat
    place: str = "hand"
    before: "PositionEntry | None" = None

    @staticmethod
    def blank(seat: Seat, rules: Rules) -> "PositionEntry":
        deal = DealFacts(leader=seat, position=PositionFacts())
        return PositionEntry(GameFacts(seat, rules, deals=[deal]), seat)

    @property
    def deal(self) -> DealFacts:
        return self.game.deals[0]

    @property
    def _position(self) -> PositionFacts:
        return self.deal.position or PositionFacts()

    @property
    def _chosen(self) -> Cards:
        if self.place == "trick":
            return self._position.trick
        by_seat = self.deal.hands if self.place == "hand" else self._position.taken
        return by_seat.get(self.owner, NO_CARDS)

    @property
    def _placed(self) -> set[Card]:
        groups = (*self.deal.hands.values(), *self._position.taken.values(), self._position.trick)
        return {card for cards in groups for card in cards}

    @property
    def is_empty(self) -> bool:
        return not self._placed

    def tap(self, card: Card) -> "PositionEntry":
        """Move the card to the chosen place, from wherever it is."""
        is_added = card not in self._chosen
        if is_added and (why := self._why_full()):
            raise Refusal(why)
        deal, position = deepcopy(self.deal), deepcopy(self._position)
        position.trick = Cards(each for each in position.trick if each is not card)
        for name, by_seat in (("hand", deal.hands), ("taken", position.taken)):
            for seat in SEATS:
                cards = [each for each in by_seat.pop(seat, ()) if each is not card]
                if cards := cards + [card] * (
                    is_added and (name, seat) == (self.place, self.owner)
                ):
                    by_seat[seat] = Cards(cards)
        if is_added and self.place == "trick":
            position.trick = Cards((*position.trick, card))
        return self._with(replace(deal, position=position))

    def _why_full(self) -> str | None:
        if self.place == "trick" and len(self._chosen) == len(SEATS) - 1:
            return "A trick in progress has three cards at most."
        is_full = self.place == "hand" and len(self._chosen) == HAND_SIZE
        return "A hand has 13 cards at most." if is_full else None

    def choose(self, answer: str) -> "PositionEntry":
        kind, _, value = answer.partition(" ")
        if kind == "leader":
            return self._with(replace(self.deal, leader=parse_seat(value)))
        if kind == "seat":
            place = "hand" if self.place == "trick" else self.place
            return replace(self, owner=parse_seat(value), place=place)
        return replace(self, place=one_of(value, "The place", tuple(PLACES)))

    def undone(self) -> "PositionEntry":
        return self.before or self

    def _with(self, deal: DealFacts) -> "PositionEntry":
        return replace(self, game=replace(self.game, deals=[deal]), before=self)

    @property
    def _arguments(self) -> dict[str, Any]:
        def by_name(by_seat: dict[Seat, Cards]) -> dict[str, str]:
            seats = (seat for seat in SEATS if seat in by_seat)
            return {seat.name.lower(): " ".join(in_display_order(by_seat[seat])) for seat in seats}

        rules, leader = self.game.rules, self.deal.leader or self.game.seat
        optional = {
            "trick": str(self._position.trick),
            "taken": by_name(self._position.taken),
            "rules": rules != STANDARD_RULES and rules,
            "seed": SEED,
        }
        given = {name: value for name, value in optional.items() if value}
        return {"hands": by_name(self.deal.hands), "leader": leader.name.lower(), **given}

    def match(self) -> Match:
        """Raises ValueError, saying what is impossible."""
        if not self.deal.hands:
            raise ValueError("Give at least one hand. Those left empty are dealt at random.")
        return Match.from_position(**self._arguments)

    @property
    def python(self) -> str:
        arguments = self._arguments
        written = [repr(arguments.pop("hands"))]
        written += [f"{name}={value!r}" for name, value in arguments.items()]
        return f"Match.from_position({', '.join(written)})".replace("'", '"')

    @cached_property
    def fault(self) -> str | None:
        try:
            self.match()
        except ValueError as error:
            return str(error).replace("`taken`", "Has won")
        return None

    def describe(self) -> EditorView:
        own, placed = self.game.seat, self._placed
        holders = {card: seat for seat, hand in self.deal.hands.items() for card in hand}

        def look(card: Card) -> CardLook:
            return "chosen" if card in self._chosen else "barred" if card in placed else "possible"

        return {
            "mode": "position",
            "seat": own,
            "stage": "A position",
            "prompt": self._prompt(),
            "remark": self.fault,
            "is_refusal": False,
            "deck": {str(card): {"look": look(card), "holder": holders.get(card)} for card in DECK},
            "seats": list(map(self._describe_seat, SEATS)),
            "hand": in_display_order(sort_cards(self.deal.hands.get(own, ()))),
            "rows": self._switches(),
            "can_undo": self.before is not None,
            "can_clear": not self.is_empty,
            "finish": None if self.fault else "Play it",
            "text": "" if self.fault else self.python,
            "shown": None,
        }

    def _prompt(self) -> str:
        is_own = self.owner is self.game.seat
        return {
            "hand": f"Tap the cards that {'you hold' if is_own else f'{self.owner} holds'}",
            "taken": f"Tap the cards that {'you have' if is_own else f'{self.owner} has'} won",
            "trick": "Tap the cards of the trick, in the order played",
        }[self.place]

    def _switches(self) -> list[ChoiceRow]:
        def seats(kind: str, on: Seat | None) -> list[Any]:
            own = self.game.seat
            around = (SEATS[(own + step) % 4] for step in range(4))
            return [button("choose", f"{kind} {s}", seat_name(s, own), "", s is on) for s in around]

        places = [
            button("choose", f"place {name}", label, "", name == self.place)
            for name, label in PLACES.items()
        ]
        return [
            {
                "label": "Seat",
                "choices": seats("seat", None if self.place == "trick" else self.owner),
            },
            {"label": "Cards", "choices": places},
            {"label": "Leader", "choices": seats("leader", self.deal.leader)},
        ]

    def _describe_seat(self, seat: Seat) -> EditorSeat:
        trick, held = self._position.trick, len(self.deal.hands.get(seat, ()))
        place = (seat - (self.deal.leader or 0)) % 4
        return {
            "name": seat_name(seat, self.game.seat),
            "card": str(trick[place]) if place < len(trick) else None,
            "detail": counted(held, "card") if held else "at random",
            "is_next": place == len(trick),
            "is_winning": False,
        }
