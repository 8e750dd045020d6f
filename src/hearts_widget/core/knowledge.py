"""What one seat knows: the fields of a View, and its memory of past deals."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import cached_property
from operator import sub

from hearts_widget.core.card import NO_CARDS, Card, Cards, labels, sort_cards
from hearts_widget.core.history import FRESH_START, Start, TrickHistory, Voids
from hearts_widget.core.legality import legal_cards
from hearts_widget.core.masks import WHOLE_DECK, cards_of, mask_of
from hearts_widget.core.passing import Direction
from hearts_widget.core.rules import STANDARD_RULES, Rules
from hearts_widget.core.seat import SEATS_BY_BITS, PerSeat, Seat
from hearts_widget.core.text import describe_hand, describe_taken, describe_totals
from hearts_widget.core.trick import Trick


@dataclass(frozen=True, repr=False)
class PastDeal(TrickHistory):
    """A finished deal as one seat remembers it: without the passes it took no part in."""

    pass_direction: Direction
    passed: Cards
    received: Cards
    tricks: tuple[Trick, ...]
    points: PerSeat[int]
    """Each seat's points, with any moon or no-trick bonus applied."""
    start: Start = FRESH_START
    rules: Rules = STANDARD_RULES

    def __repr__(self) -> str:
        return f"<PastDeal: {self.pass_direction}, points {self.points}>"


@dataclass(frozen=True, repr=False)
class Knowledge(TrickHistory):
    """The base class of View, with everything that does not build a Deal or a Match."""

    seat: Seat
    hand: Cards
    """The cards held, lowest first."""
    legal: Cards
    """What this seat may choose from now: the whole hand while passing, nothing out of turn."""
    waiting: tuple[Seat, ...]
    pass_direction: Direction
    passed: Cards
    received: Cards
    """The cards passed to this seat. Empty until all four seats have passed."""
    trick: Trick
    """The trick in progress."""
    tricks: tuple[Trick, ...]
    """This deal's finished tricks, less any from before the position that it started from."""
    hearts_broken: bool
    points: PerSeat[int]
    """What each seat has taken in this deal, before any moon or no-trick bonus."""
    scores: PerSeat[int]
    hand_sizes: PerSeat[int]
    rules: Rules
    past_deals: tuple[PastDeal, ...]
    resigned: Seat | None
    start: Start = FRESH_START

    @property
    def all_tricks(self) -> tuple[Trick, ...]:
        return (*self.tricks, self.trick)

    @property
    def is_passing(self) -> bool:
        """True until all four seats have passed."""
        return self.trick.leader is None

    @cached_property
    def played(self) -> Cards:
        """This deal's cards in the order played, the trick in progress included.

        Those gone before a position come first, lowest first.
        """
        return Cards([*self.start.gone, *[card for each in self.all_tricks for card in each.cards]])

    @cached_property
    def taken(self) -> PerSeat[Cards]:
        """The scoring cards that each seat has won in this deal, lowest first."""
        won = [list(cards) for cards in self.start.taken]
        for trick in self.tricks:
            won[trick.winner or 0] += trick.cards
        return PerSeat(sort_cards(filter(self.rules.points, cards)) for cards in won)

    @property
    def penalty_takers(self) -> set[Seat]:
        return set(SEATS_BY_BITS[self._taker_bits])

    @cached_property
    def _taker_bits(self) -> int:
        """A bit for each of `penalty_takers`. A Deal fills it in for its Views, since it knows."""
        return sum(1 << seat for seat in super().penalty_takers)

    @cached_property
    def unseen(self) -> Cards:
        """The cards that the other seats hold, lowest first. Cards passed to them count."""
        return cards_of(WHOLE_DECK & ~mask_of(self.hand + self.played))

    @cached_property
    def voids(self) -> Voids:
        """The suits that each seat has failed to follow, or that a position says it lacks."""
        return self.start.voids_after(self.all_tricks)

    @property
    def scores_before(self) -> PerSeat[int]:
        """The scores when this deal began. They differ from `scores` only once it has ended."""
        if any(self.hand_sizes):
            return self.scores
        if (shooter := self.shooter) is None:
            points = self.rules.after_no_moon(self.points, self.trickless)
            return PerSeat(map(sub, self.scores, points))
        # A "best" moon depends on the scores being sought, so both ways of scoring it are tried.
        for moon in ("add", "subtract"):
            points = replace(self.rules, moon=moon).after_a_moon(self.points, shooter, self.scores)
            before = PerSeat(map(sub, self.scores, points))
            if self.rules.after_a_moon(self.points, shooter, before) == points:
                break
        return before

    @cached_property
    def public_past(self) -> tuple[PastDeal, ...]:
        """`past_deals` as the whole table saw them."""
        return tuple(replace(deal, passed=NO_CARDS, received=NO_CARDS) for deal in self.past_deals)

    @property
    def can_claim(self) -> bool:
        """Whether this seat is on lead, and no unseen card could beat any of its own."""
        if self.is_passing or self.trick.cards or not self.legal:
            return False
        unseen = mask_of(self.unseen)
        return all(unseen & card.suit_bits < card.bit for card in self.hand)

    def why_not(self, card: str) -> str | None:
        """The rule that stops this seat from choosing `card` now, or None if it may."""
        card = Card(card)
        if card in self.legal:
            return None
        if card not in self.hand:
            return f"You do not hold {card.label}."
        if not self.legal:
            return "It is not your turn." if self.waiting else "The match is over."
        return legal_cards(self.hand, self.trick.suit, self.hearts_broken, self.rules)[1]

    def rng(self) -> random.Random:
        """A new generator seeded by this View alone, so that a position replays the same way."""
        # Who else has passed is left out: the order of passing must not change anyone's choice.
        return random.Random(
            f"{self.seat}|{len(self.past_deals)}|{self.scores}|{self.pass_direction}|"
            f"{self.hand}|{self.passed}|{self.received}|{self.played}"
        )

    def __repr__(self) -> str:
        return f"<View of {self.seat}: {self._stage()}, holding {describe_hand(self.hand)}>"

    def __str__(self) -> str:
        rows = {
            "Hand": describe_hand(self.hand),
            "Passed": self.passed and labels(self.passed),
            "Received": self.received and labels(self.received),
            "Trick": self.trick.cards and str(self.trick),
            "Taken": self.start.is_position and describe_taken(self.taken),
            "Legal": not self.is_passing and self.legal and describe_hand(self.legal),
            "Points": describe_totals(self.points),
            "Scores": describe_totals(self.scores),
        }
        lines = (f"{name + ':':<9} {text}" for name, text in rows.items() if text)
        return "\n".join([f"{self.seat}, {self._stage()}", *lines])

    def _stage(self) -> str:
        if not self.waiting:
            return "match over"
        step = f"trick {self.trick_number}"
        if self.is_passing:
            step = f"passing {self.pass_direction}"
        return f"deal {len(self.past_deals) + 1}, {step}"
