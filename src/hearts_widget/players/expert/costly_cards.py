"""Finds the card that wins the extra points after a worse move, and why it does.

Each possible cause marks some tricks after either move. It is worth the difference in the points
that the seat takes in them. A card that wins the lead is also charged for the leads that follow.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from hearts_widget.core import Card, Move, View, parse_cards
from hearts_widget.players.estimates import Estimate, estimate
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.played_tricks import PlayedTricks, first_trick
from hearts_widget.players.ideas.findings import Cause, CauseKind
from hearts_widget.players.ideas.play_criteria import flushed_by
from hearts_widget.players.ideas.situation import Situation

# A point taken is also a point that another seat does not take.
AGAINST_THE_TABLE_A_POINT = 4 / 3
# The better move is said to spare a card in some way if it does so in this share of the deals in
# which the card strikes.
LEAST_SHARE_OF_ESCAPES = 0.4
LEAST_SHARE_TO_NAME_A_TRICK, LEAST_CASES_TO_NAME_A_TRICK = 0.75, 15
# A rare event with nothing to account for it teaches nothing.
LEAST_SHARE_WITH_NO_MECHANISM = 0.1

TrickMarker = Callable[[PlayedTricks], Ints]


class FoundCause(NamedTuple):
    cause: Cause
    worth: Estimate
    """How much of the gap it accounts for, in points against the table."""
    evidence: float
    """By how many standard errors its own card or seat differs between the two moves."""
    tricks: Ints
    """For each deal, the trick in which it strikes, counted from the one in progress; or -1."""


class CostlyCards:
    def __init__(
        self, view: View, moves: tuple[Move, Move], better: PlayedTricks, worse: PlayedTricks
    ) -> None:
        self._view, self._now = view, Situation(view, view.legal)
        self._better, self._worse = better, worse
        good, bad = (set(parse_cards(move)) for move in moves)
        self._kept, self._spent = sorted(good - bad), sorted(bad - good)
        """The cards that only the worse move keeps, and those that only it parts with."""
        self._others = [card for card in view.hand if card not in good | bad]
        self._has_no_moon = (better.shooter < 0) & (worse.shooter < 0)

    def causes(self) -> Iterator[FoundCause | None]:
        """Yield the possible causes, those that are easiest to see first."""
        if not self._view.is_passing:
            yield self._found("this trick", self._spent[0], self._worth(_this_trick))
        if not self._worse.reach_the_end:
            return
        if not self._view.is_passing:
            yield from map(self._not_flushed, flushed_by(self._now, self._kept[0]))
        # A low card is seldom parted with for its own danger, but to empty its suit.
        is_low = all(self._now.unseen_below(c) <= self._now.unseen_above(c) for c in self._kept)
        not_thrown = map(self._not_thrown, self._others)
        if is_low:
            yield from not_thrown
        yield self._kept_card()
        yield from map(self._unguarded, self._spent)
        if not self._view.is_passing:
            yield self._left_on_lead()
            yield self._no_exit(self._spent[0])
        yield from not_thrown

    def other_causes(self) -> Iterator[FoundCause | None]:
        """Yield each card that wins more, with no word on how the move brought that about."""
        for card in self._others if self._worse.reach_the_end else ():
            found = self._found("wins later", card, self._worth(_playing([card])))
            yield found if found and found.cause.share >= LEAST_SHARE_WITH_NO_MECHANISM else None

    def _kept_card(self) -> FoundCause | None:
        """The better move gets rid of a card that would cost more than the one it keeps instead."""
        # With two equal cards in hand, either may be the one that wins.
        higher = [
            card for card in self._kept if not any(self._is_over(s, card) for s in self._spent)
        ]
        suspects = [each for card in higher for each in self._equals_held(card)]
        found = self._blame("kept", suspects, self._spent)
        if not self._view.is_passing:
            # The card kept instead may only win what another of its suit would have won.
            suits = {each.suit for each in self._kept + self._spent}
            traded = [*self._spent, *(each for each in self._others if each.suit in suits)]
            both = filter(None, (found, self._blame("kept", suspects, traded)))
            found = max(both, key=lambda each: each.worth.mean, default=None)
        if found is None:
            return None
        spared, blamed = self._worth(_playing(self._spent)), self._worth(_playing(suspects))
        can_wait = -spared.mean <= blamed.mean / 2
        equal = None if found.cause.card in self._kept else self._kept[0]
        return found._replace(cause=found.cause._replace(other_can_wait=can_wait, equal_kept=equal))

    def _unguarded(self, guard: Card) -> FoundCause | None:
        guarded = [each for each in self._others if self._now.needs_guard(each, guard)]
        # If the better move spends a higher card of the suit, that card is the cause or nothing is.
        guarded = [each for each in guarded if not any(self._is_over(k, each) for k in self._kept)]
        found = self._blame("unguarded", guarded, traded=[guard, *self._kept])
        better = self._better
        is_used = better.plays(guard) & better.is_suit(guard.suit) & ~better.is_won
        if not found or not self._is_how_it_escapes(found, is_used):
            return None
        return found._replace(cause=found.cause._replace(guard=guard))

    def _left_on_lead(self) -> FoundCause | None:
        """The worse card wins this trick, and the leads that follow win points."""
        wins, wins_anyway = (each.is_won[:, 0].mean() for each in (self._worse, self._better))
        if wins - wins_anyway < LEAST_SHARE_OF_ESCAPES:
            return None

        def leads(line: PlayedTricks) -> Ints:
            return line.with_leads_after(_this_trick(line)) & ~_this_trick(line)

        card = self._costliest([*self._others, *self._kept], leads)
        found = self._found("left on lead", card, self._worth(leads), leads)
        return found and found._replace(cause=found.cause._replace(wins_this_trick=wins))

    def _no_exit(self, spent: Card) -> FoundCause | None:
        """The worse card is one that the better line leads later, to lose the lead."""
        if self._now.unseen_below(spent) > self._now.unseen_above(spent):
            return None

        def leads(line: PlayedTricks) -> Ints:
            return line.is_own_lead & ~_this_trick(line)

        card = self._costliest([*self._others, *self._kept], leads)
        found = self._found("no exit", card, self._worth(leads), leads)
        better = self._better
        is_used = better.plays(spent) & better.is_own_lead & ~better.is_won
        return found if found and self._is_how_it_escapes(found, is_used) else None

    def _not_flushed(self, big: Card) -> FoundCause | None:
        """The better move leads low in a big card's suit, and it falls there and not on us."""
        if self._spent[0].suit == big.suit:
            return None
        in_better, in_worse = (
            line.is_won & line.has(big) & (line.shooter != self._view.seat)[:, None]
            for line in (self._better, self._worse)
        )
        share, share_after_better = (each.any(axis=1).mean() for each in (in_worse, in_better))
        worth = self._worth(lambda line: line.has(big))
        strikes = first_trick(in_worse & ~in_better.any(axis=1, keepdims=True))
        cause = Cause("not flushed", share, share_after_better, prize=big)
        found = FoundCause(cause, worth, worth.in_stderrs, strikes)
        is_flushed = self._better.has(big) & self._better.is_suit(big.suit)
        return found if worth.is_clear and self._is_how_it_escapes(found, is_flushed) else None

    def _not_thrown(self, card: Card) -> FoundCause | None:
        """The better move shortens a suit, and `card` is later thrown on it."""
        kept, spent = (Counter(c.suit for c in cards) for cards in (self._kept, self._spent))
        better = self._better
        for suit in sorted((kept - spent).keys() - {card.suit}):
            is_thrown = better.plays(card) & better.is_thrown & better.is_suit(suit)
            found = self._found("not thrown", card, self._worth(_playing([card])))
            if found and self._is_how_it_escapes(found, is_thrown):
                return found._replace(cause=found.cause._replace(suit=suit))
        return None

    def _is_over(self, card: Card, other: Card) -> bool:
        """Whether `card` is the greater danger of two in a suit."""
        is_cheaper = self._now.is_big(other) and self._now.penalty_of(card) < self._now.penalty_of(
            other
        )
        return card.suit == other.suit and card > other and not is_cheaper

    def _equals_held(self, card: Card) -> list[Card]:
        equals = [] if self._view.is_passing else self._now.equals_of(card)
        return [card, *(each for each in equals if each in self._others)]

    def _blame(
        self, kind: CauseKind, suspects: list[Card], traded: list[Card]
    ) -> FoundCause | None:
        """Blame the costliest suspect. What the `traded` cards win instead is set against them."""
        if not suspects:
            return None
        involved = _playing([*suspects, *traded])
        direct = self._worth(involved)
        with_leads = self._worth(lambda line: line.with_leads_after(involved(line)))
        if direct.mean >= with_leads.mean / 2:
            return self._found(kind, self._costliest(suspects, lambda line: line.is_won), direct)
        card = max(suspects, key=lambda card: self._worth(_with_leads_after(card)).mean)
        return self._found(kind, card, with_leads, then_leads=True)

    def _costliest(self, cards: list[Card], among: TrickMarker) -> Card:
        def worth(card: Card) -> float:
            return self._worth(lambda line: line.plays(card) & among(line)).mean

        return max(cards, key=worth)

    def _worth(self, marker: TrickMarker) -> Estimate:
        """How much more the seat pays for these tricks after the worse move, moons aside."""
        better, worse = (
            (line.penalty * (line.is_won & marker(line))).sum(axis=1)
            for line in (self._better, self._worse)
        )
        return estimate(AGAINST_THE_TABLE_A_POINT * (worse - better) * self._has_no_moon)

    def _found(
        self,
        kind: CauseKind,
        card: Card,
        worth: Estimate,
        among: TrickMarker = lambda line: line.is_won,
        *,
        then_leads: bool = False,
    ) -> FoundCause | None:
        """Count how often `card` wins points. None unless it clearly costs more than it would."""

        def blamed(line: PlayedTricks) -> Ints:
            if kind == "this trick":
                return _this_trick(line)
            later = line.plays(card) & among(line) & (self._view.is_passing | ~_this_trick(line))
            return line.with_leads_after(later) if then_leads else later

        own_worth = self._worth(blamed)
        if own_worth.mean <= 0 or not own_worth.is_clear:
            return None

        def is_most_of_it(big: Card) -> bool:
            return self._worth(lambda line: blamed(line) & line.has(big)).mean > own_worth.mean / 2

        prize = next(filter(is_most_of_it, self._view.rules.big_cards), None)
        in_better, in_worse = (
            blamed(line)
            & line.is_won
            & (line.has(prize) if prize else line.penalty > 0)
            & (line.shooter != self._view.seat)[:, None]
            for line in (self._better, self._worse)
        )
        by_trick, trick = in_worse.sum(axis=0), None
        is_concentrated = by_trick.max() >= max(
            LEAST_CASES_TO_NAME_A_TRICK, LEAST_SHARE_TO_NAME_A_TRICK * by_trick.sum()
        )
        if is_concentrated and kind not in ("this trick", "wins later") and not then_leads:
            trick = self._view.trick_number + int(by_trick.argmax())
            in_better, in_worse = (
                each & (np.arange(len(by_trick)) == by_trick.argmax())
                for each in (in_better, in_worse)
            )
        share, share_after_better = (each.any(axis=1).mean() for each in (in_worse, in_better))
        cause = Cause(
            kind,
            share,
            share_after_better,
            card,
            prize=prize,
            then_leads=then_leads,
            trick=trick,
        )
        strikes = in_worse & ~in_better.any(axis=1, keepdims=True)
        # Being on lead is one cause, however many cards then win. Any other is its card's doing.
        worth = worth if kind in ("left on lead", "no exit") else min(worth, own_worth)
        return FoundCause(cause, worth, own_worth.in_stderrs, first_trick(strikes))

    def _is_how_it_escapes(self, found: FoundCause, in_better: Ints) -> bool:
        strikes = found.tricks >= 0
        return bool(in_better[strikes].any(axis=1).sum() > LEAST_SHARE_OF_ESCAPES * strikes.sum())


def _this_trick(line: PlayedTricks) -> Ints:
    return np.broadcast_to(np.arange(line.suit.shape[1]) == 0, line.suit.shape)


def _playing(cards: list[Card]) -> TrickMarker:
    return lambda line: line.plays(*cards)


def _with_leads_after(card: Card) -> TrickMarker:
    return lambda line: line.with_leads_after(line.plays(card))
