"""Follows a deal card by card without seeing every hand, and says what cannot have happened."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from hearts_widget.core.card import DECK, NO_CARDS, TWO_OF_CLUBS, Card, Cards
from hearts_widget.core.checks import IllegalMoveError, joined
from hearts_widget.core.history import Start, TrickHistory
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.rules import HAND_SIZE, Rules
from hearts_widget.core.sampling.inference import cannot_hold
from hearts_widget.core.seat import SEATS, Seat
from hearts_widget.core.text import counted
from hearts_widget.core.trick import Trick

Holders = Mapping[Card, tuple[Seat, ...]]


@dataclass(frozen=True)
class KnownPlay(TrickHistory):
    """A deal after its pass, as far as it is known. `after` raises IllegalMoveError for a slip."""

    rules: Rules
    start: Start
    placed: Mapping[Card, Seat]
    """Who is known to hold, or to have played, each card."""
    trick: Trick
    tricks: tuple[Trick, ...] = ()
    passed: Cards = NO_CARDS
    """The cards that are placed because they are known to have been passed."""

    @property
    def all_tricks(self) -> tuple[Trick, ...]:
        return (*self.tricks, self.trick)

    @property
    def is_over(self) -> bool:
        return self._tricks_finished == HAND_SIZE

    @property
    def turn(self) -> Seat:
        return SEATS[((self.trick.leader or 0) + len(self.trick.cards)) % 4]

    @cached_property
    def played_in(self) -> dict[Card, int]:
        """The number of the trick that each card was played to."""
        numbered = enumerate(self.all_tricks, len(self.start.gone) // 4 + 1)
        return {card: number for number, trick in numbered for card in trick.cards}

    def held_by(self, seat: Seat) -> Cards:
        """The cards that the seat is known to hold still."""
        held = (card for card in DECK if self.placed.get(card) is seat)
        return Cards(card for card in held if card not in self.played_in)

    @cached_property
    def room(self) -> tuple[int, ...]:
        """How many of each seat's cards are not known."""
        seats, size = list(self.placed.values()), HAND_SIZE - len(self.start.gone) // 4
        return tuple(size - seats.count(seat) for seat in SEATS)

    @cached_property
    def holders(self) -> Holders:
        """For each card that is not placed, the seats that the rules allow to hold it."""
        cards = [card for card in DECK if card not in self.placed and card not in self.start.gone]
        lacks = cannot_hold(cards, self.start, self.all_tricks, self.rules)
        seats = [seat for seat in SEATS if self.room[seat]]
        return {card: tuple(seat for seat in seats if card not in lacks[seat]) for card in cards}

    def after(self, card: Card, label: Seat | None = None) -> KnownPlay:
        """The play with one more card. `check_fit` says whether the other cards still fit."""
        seat = self.turn
        self._check_card(card, label)
        if earlier := self._play_denying(seat, card):
            raise IllegalMoveError(f"{seat} cannot have {card.label}, having {earlier}")
        trick, tricks = Trick(self.trick.leader, Cards((*self.trick.cards, card))), self.tricks
        if trick.winner:
            trick, tricks = Trick(trick.winner), (*tricks, trick)
        play = replace(self, placed={**self.placed, card: seat}, trick=trick, tricks=tricks)
        held = play.held_by(seat)
        if lacks := cannot_hold(held, self.start, play.all_tricks, self.rules)[seat] & set(held):
            lead = (*self.trick.cards, card)[0]
            kept = min(lacks, key=lambda each: (each.suit != lead.suit, each))
            raise IllegalMoveError(
                f"{seat} cannot play {card.label} while holding {kept.label}. "
                + _rule_broken(lead, card, kept)
            )
        return play

    def _check_card(self, card: Card, label: Seat | None) -> None:
        seat, owner = self.turn, self.placed.get(card)
        if self.is_over:
            raise IllegalMoveError(
                f"{card.label} is one card too many. Start a further deal with a line such as "
                '"Deal 2".'
            )
        if card in self.played_in or card in self.start.gone:
            number = self.played_in.get(card)
            where = "this trick" if number == self.trick_number else f"trick {number}"
            raise IllegalMoveError(
                f"{card.label} was already played{f' in {where}' if number else ''}."
            )
        if not (self.start.gone or self.played_in) and card is not TWO_OF_CLUBS:
            raise IllegalMoveError(f"{card.label} comes first, but 2♣ must lead the first trick.")
        if label not in (None, seat):
            fault = f"is marked as {label}’s"
        elif owner not in (None, seat):
            fault = f"was passed to {owner}" if card in self.passed else f"is {owner}’s card"
        elif owner is None and not self.room[seat]:
            fault = f"is not in {seat}’s hand"
        else:
            return
        raise IllegalMoveError(f"{self._whose_turn()}, but {card.label} {fault}.")

    def _whose_turn(self) -> str:
        if self.trick.cards:
            return f"it is {self.turn}’s turn, after {self.trick.cards[-1].label}"
        if self.tricks and (winning := self.tricks[-1].winning):
            last = self.trick_number - 1
            return f"{self.turn} leads, having won trick {last} with {winning[1].label}"
        return f"{self.turn} leads"

    def _play_denying(self, seat: Seat, card: Card) -> str | None:
        """Describe the earlier play which proved that the seat has no such card, if any did."""

        def is_denied(tricks: tuple[Trick, ...]) -> bool:
            return card in cannot_hold([card], self.start, tricks, self.rules)[seat]

        if not is_denied(self.all_tricks):
            return None
        trick = next(each for n, each in enumerate(self.tricks, 1) if is_denied(self.tricks[:n]))
        played = dict(trick.plays)[seat]
        verb = "led" if seat is trick.leader else "played"
        rule = _rule_broken(trick.cards[0], played, card)
        return f"{verb} {played.label} in trick {self.played_in[played]}. {rule}"

    def check_fit(self) -> None:
        """Raise unless the cards still out can be shared among the hands."""
        if (crowded := _crowded(self.holders, self.room)) is None:
            return
        seats, cards = crowded
        suits = joined(name for suit, name in SUIT_NAMES.items() if suit in {c.suit for c in cards})
        if not seats:
            raise IllegalMoveError(
                f"somebody must hold {cards[0].label}, but by now every hand that could has shown "
                f"that it has no {SUIT_NAMES[cards[0].suit]}."
            )
        raise IllegalMoveError(
            f"by now only {joined(map(str, seats))} can hold the {suits} that are left, which is "
            f"{counted(len(cards), 'card')}, with room for {sum(self.room[s] for s in seats)}. "
            "A player who fails to follow suit has none of that suit."
        )

    def why_not(self, card: Card) -> str | None:
        """Why this card cannot be the next, or None if it can."""
        try:
            self.after(card).check_fit()
        except IllegalMoveError as error:
            return str(error)
        return None


def _rule_broken(lead: Card, played: Card, held: Card) -> str:
    """The rule that forbids `played` to a hand with `held` in it."""
    if played is lead:
        return "Hearts cannot be led until they are broken, except from a hand of nothing else."
    if held.suit == lead.suit:
        return f"{SUIT_NAMES[lead.suit].title()} were led, and a player must follow suit if able."
    return "Points cannot be thrown on the first trick, except from a hand of nothing else."


def _crowded(holders: Holders, room: tuple[int, ...]) -> tuple[tuple[Seat, ...], list[Card]] | None:
    """The fewest seats that would have to hold more cards than they can (Hall's theorem)."""
    open_seats = [seat for seat in SEATS if room[seat]]
    for size in range(len(open_seats)):
        for seats in combinations(open_seats, size):
            cards = [card for card, may in holders.items() if set(may).issubset(seats)]
            if len(cards) > sum(room[seat] for seat in seats):
                return seats, cards
    return None


def deduced(holders: Holders, room: tuple[int, ...]) -> dict[Card, Seat]:
    """The cards that only one seat can hold, by the rules or by counting."""
    only: dict[tuple[Seat, ...], list[Seat]] = {}
    for card, seats in holders.items():
        if seats not in only:
            only[seats] = [s for s in seats if not _crowded({**holders, card: (s,)}, room)]
    return {card: only[seats][0] for card, seats in holders.items() if len(only[seats]) == 1}
