"""Entering a game one tap at a time: a hand, the pass, who led, and then each card as it fell."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Literal

from hearts_widget.core import DECK, SEATS, TWO_OF_CLUBS, Card, Cards, Match, Seat
from hearts_widget.core.card import NO_CARDS
from hearts_widget.core.checks import one_of
from hearts_widget.core.match import start
from hearts_widget.core.passing import DIRECTIONS, PASS_SIZE, Direction, giver
from hearts_widget.core.records.building import build_match
from hearts_widget.core.records.facts import DealFacts, GameFacts, Play
from hearts_widget.core.records.filling import (
    Slip,
    before_the_lead,
    hands_and_passes,
    play_through,
)
from hearts_widget.core.records.placing import KnownPlay
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.core.seat import parse_seat
from hearts_widget.table.errors import Refusal

Step = Literal["hand", "direction", "passed", "received", "leader", "play", "over"]


class DealEntry:
    """A game whose last deal is being entered. It never changes: each press gives a new one."""

    def __init__(self, game: GameFacts) -> None:
        self.game, self.seat, self.deal = game, game.seat, game.deals[-1]
        self.hand = self.deal.hands.get(self.seat, NO_CARDS)
        self.passed = self.deal.passed.get(self.seat, NO_CARDS)
        self.received = self.deal.received.get(self.seat, NO_CARDS)

    @staticmethod
    def resumed(game: GameFacts) -> "DealEntry":
        """Go on from any record. Its last deal is put as the taps would have left it."""
        game = replace(game, resigned=None, study=None, study_resigned=None)
        deal, seat = deepcopy(game.deals[-1]), game.seat
        deal.points = deal.scores = None
        deal.leader = deal.leader or (deal.plays[0].seat if deal.plays else None)
        if deal.direction not in (None, "hold") and deal.leader:
            passer = giver(seat, deal.direction or "hold")
            if passer in deal.passed:
                deal.received[seat] = deal.passed.pop(passer)
        return DealEntry(replace(game, deals=[*game.deals[:-1], deal]))

    @property
    def is_empty(self) -> bool:
        return len(self.game.deals) == 1 and not (self.hand or self.deal.plays)

    @cached_property
    def step(self) -> Step:
        deal = self.deal
        if deal.leader:
            return "over" if self.play.is_over else "play"
        if len(self.hand) < HAND_SIZE:
            return "hand"
        if deal.direction is None:
            return "direction"
        if deal.direction != "hold" and len(self.passed) < PASS_SIZE:
            return "passed"
        return (
            "received" if deal.direction != "hold" and len(self.received) < PASS_SIZE else "leader"
        )

    @cached_property
    def play(self) -> KnownPlay:
        """The tricks so far, once the leader is known."""
        return play_through(self._opening(self.deal.leader or self.seat), self.deal.plays)

    def _opening(self, leader: Seat) -> KnownPlay:
        direction = self.deal.direction or "hold"
        hands, passes = hands_and_passes(self.deal, direction)
        return before_the_lead(hands, passes, direction, leader, self.game.rules)

    @property
    def chosen(self) -> Cards:
        """The cards picked at this step, which a second tap puts back."""
        picks = {"hand": self.hand, "passed": self.passed, "received": self.received}
        return picks.get(self.step, NO_CARDS)

    @cached_property
    def possible(self) -> Cards:
        return Cards(card for card in DECK if self.why_not(card) is None)

    @property
    def directions(self) -> tuple[Direction, ...]:
        rules = self.game.rules
        if not rules.passing or len(set(rules.pass_cycle)) == 1:
            return rules.pass_cycle[:1] if rules.passing else ("hold",)
        return DIRECTIONS

    @cached_property
    def leaders(self) -> list[Seat]:
        """The seats that may hold 2♣."""
        seats = []
        for seat in SEATS:
            with suppress(Slip):
                self._opening(seat)
                seats.append(seat)
        return seats

    def why_not(self, card: Card) -> str | None:
        if self.step == "play":
            return self.play.why_not(card)
        if self.step == "passed" and card not in self.hand:
            return f"{card.label} is not in your hand, so you cannot have passed it."
        if self.step == "received" and card in self.hand:
            return f"You were dealt {card.label}, so nobody can have passed it to you."
        return _NO_CARD_NOW.get(self.step)

    def tap(self, card: Card) -> "DealEntry":
        if why := self.why_not(card):
            raise Refusal(why[0].upper() + why[1:])
        if self.step == "play":
            return self._with_play(card)
        cards = [each for each in self.chosen if each is not card]
        return self._with_chosen(self.step, Cards(cards if card in self.chosen else [*cards, card]))

    def choose(self, answer: str) -> "DealEntry":
        """Answer the question of this step. A second press of a button does nothing."""
        if self.step == "direction" and answer in DIRECTIONS:
            return self._with(direction=one_of(answer, "The pass", self.directions))
        if self.step == "leader" and answer.isdecimal() and parse_seat(int(answer)) in self.leaders:
            return self._with(leader=parse_seat(int(answer)))
        if self.step == "over" and answer == "next" and not self.match.is_over:
            return DealEntry(replace(self.game, deals=[*self.game.deals, DealFacts()]))
        return self

    def forced(self) -> "DealEntry | None":
        """The entry one step on, if that step can go only one way."""
        if self.step == "direction" and len(self.directions) == 1:
            return self._with(direction=self.directions[0])
        if self.step == "leader" and len(self.leaders) == 1:
            return self._with(leader=self.leaders[0])
        if self.step == "play" and not self.deal.plays and not self.deal.position:
            return self._with_play(TWO_OF_CLUBS)
        if self.step == "play" and len(self.possible) == 1:
            return self._with_play(self.possible[0])
        return None

    def settled(self) -> "DealEntry":
        entry = self
        while further := entry.forced():
            entry = further
        return entry

    def undone(self) -> "DealEntry":
        """Take back the last press, with whatever was filled in after it."""
        entry = self._one_step_back()
        while entry.forced():
            entry = entry._one_step_back()
        return entry

    def _one_step_back(self) -> "DealEntry":
        deal = self.deal
        if deal.plays:
            return self._with(plays=deal.plays[:-1])
        if deal.leader:  # and with it whatever a pasted record said of the other seats
            own = (deal.hands, deal.passed, deal.received)
            hands, passed, received = ({s: each[s] for s in each if s is self.seat} for each in own)
            return self._with(leader=None, hands=hands, passed=passed, received=received)
        for step, cards in (("received", self.received), ("passed", self.passed)):
            if cards:
                return self._with_chosen(step, Cards(cards[:-1]))
        if deal.direction:
            return self._with(direction=None)
        if self.hand:
            return self._with_chosen("hand", Cards(self.hand[:-1]))
        earlier = self.game.deals[:-1]
        return DealEntry.resumed(replace(self.game, deals=earlier)) if earlier else self

    @property
    def can_finish(self) -> bool:
        return len(self.game.deals) > 1 or self.step not in ("hand", "direction")

    @cached_property
    def match(self) -> Match:
        """The match so far, without a hand or a pass that is only partly entered."""
        deal, earlier = self.deal, self.game.deals[:-1]
        last = {
            "hand": [],
            "direction": [],
            "passed": [replace(deal, passed={})],
            "received": [replace(deal, received={})],
            "leader": [] if deal.direction == "hold" else [replace(deal, received={})],
        }.get(self.step, [deal])
        if not (earlier or last):
            raise Refusal("Enter your hand, the pass and who led first.")
        return build_match(replace(self.game, deals=earlier + last), start)

    def _with(self, **changes: object) -> "DealEntry":
        deal = replace(self.deal, **changes)  # type: ignore[arg-type]
        return DealEntry(replace(self.game, deals=[*self.game.deals[:-1], deal]))

    def _with_play(self, card: Card) -> "DealEntry":
        entry = self._with(plays=[*self.deal.plays, Play(card, self.play.turn)])
        entry.play = self.play.after(card)
        return entry

    def _with_chosen(self, step: str, cards: Cards) -> "DealEntry":
        name = "hands" if step == "hand" else step
        stated = {**getattr(self.deal, name), self.seat: cards}
        return self._with(**{name: {seat: each for seat, each in stated.items() if each}})


_NO_CARD_NOW: Mapping[Step, str] = {
    "direction": "Say which way the pass went first.",
    "leader": "Say who led 2♣ first.",
    "over": "This deal is complete.",
}
