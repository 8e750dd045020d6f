"""Builds deals and matches that one seat could not tell from the real ones."""

import random
from collections.abc import Sequence
from functools import cached_property
from operator import sub
from typing import Generic

from hearts_widget.core.card import NO_CARDS, Card, Cards, sort_cards
from hearts_widget.core.deal import AnyDeal
from hearts_widget.core.knowledge import Knowledge, PastDeal
from hearts_widget.core.masks import cards_of, mask_of
from hearts_widget.core.origin import DealOrigin
from hearts_widget.core.passing import PASS_SIZE, Pass, giver, receiver
from hearts_widget.core.rules import HAND_SIZE, heart_breakers
from hearts_widget.core.sampling.sampler import Sampler
from hearts_widget.core.seat import SEATS, PerSeat, Seat
from hearts_widget.core.setup import SEED_BITS, Setup, with_directions
from hearts_widget.core.trick import Trick

Opening = tuple[PerSeat[Cards], tuple[Pass, ...]]
"""The hands as dealt, and the passes."""


class DealImaginer(Generic[AnyDeal]):
    """Builds deals of class `kind` from a View, with the hidden hands that a Sampler draws."""

    def __init__(self, view: Knowledge, sampler: Sampler, kind: type[AnyDeal]) -> None:
        self._view, self._sampler, self._kind = view, sampler, kind
        self._scores = view.scores_before
        nothing = PerSeat([NO_CARDS] * 4)
        self._template = self._deal((nothing, ()), nothing)

    def deal(self, rng: random.Random) -> AnyDeal:
        view, held = self._view, self._sampler.hands(rng)
        origin = ImaginedOrigin(view, self._scores, held)
        if view.is_passing:
            held = list(map(mask_of, _hands_without_passes(origin.opening)))
        return self._template.with_hands(origin, held, view.seat)

    def match(self, rng: random.Random) -> tuple[Setup, list[AnyDeal]]:
        """Draw a set-up and its deals so far. Later deals come from a new seed."""
        view, held = self._view, list(map(cards_of, self._sampler.hands(rng)))
        opening = _draw_opening(view, held, rng)
        deals = [self._deal(opening, _hands_without_passes(opening) if view.is_passing else held)]
        for past in reversed(view.past_deals):
            scores = PerSeat(map(sub, deals[-1].scores, past.points))
            deals.append(self._past_deal(past, scores, rng))
        deals.reverse()
        first, cycle = deals[0], view.rules.pass_cycle
        is_in_turn = first.pass_direction in cycle or first.start.is_position
        setup = Setup(
            rng.getrandbits(SEED_BITS),
            view.rules,
            tuple(tuple(deal.hands) for deal in deals),
            first.pass_direction if is_in_turn else cycle[0],
            first.scores,
            first.start,
        )
        return with_directions(setup, [deal.pass_direction for deal in deals]), deals

    def _deal(self, opening: Opening, held: Sequence[Cards]) -> AnyDeal:
        view, (hands, passes) = self._view, opening
        return self._kind(
            *(view.rules, view.pass_direction, hands, held, passes, view.tricks, view.trick),
            *(view.points, view.hearts_broken, view.start, self._scores),
        )

    def _past_deal(self, past: PastDeal, scores: PerSeat[int], rng: random.Random) -> AnyDeal:
        """Rebuild a finished deal, drawing the other seats' passes, which are still hidden."""
        rules, empty = self._view.rules, (NO_CARDS,) * 4
        hands, passes = _before_the_pass(self._view.seat, past, empty, rng)
        taken = [rules.points_of(cards) for cards in past.start.taken]
        for trick in past.tricks:
            taken[trick.winner or 0] += rules.points_of(trick.cards)
        last = Trick(past.tricks[-1].winner)
        return self._kind(
            *(rules, past.pass_direction, hands, empty, passes, past.tricks, last),
            *(PerSeat(taken), True, past.start, scores),
        )


class ImaginedOrigin(DealOrigin):
    """Most searches never ask about the hidden passes, so those are filled in on demand."""

    def __init__(self, view: Knowledge, scores: PerSeat[int], held: list[int]) -> None:
        self.rules, self.breakers = view.rules, heart_breakers(view.rules)
        self.pass_direction = view.pass_direction
        self.start, self.scores = view.start, scores
        self._view, self._held = view, held

    @cached_property
    def opening(self) -> Opening:
        # Seeded by the hands, so that deals with the same hands are equal.
        rng = random.Random(str(self._held))
        return _draw_opening(self._view, list(map(cards_of, self._held)), rng)

    @cached_property
    def hands(self) -> PerSeat[Cards]:  # type: ignore[override]
        return self.opening[0]

    @cached_property
    def passes(self) -> tuple[Pass, ...]:  # type: ignore[override]
        return self.opening[1]

    def past_deals(self, seat: Seat) -> tuple[PastDeal, ...]:
        return self._view.past_deals if seat is self._view.seat else self._view.public_past


def _draw_opening(view: Knowledge, held: list[Cards], rng: random.Random) -> Opening:
    if not view.is_passing:
        return _before_the_pass(view.seat, view, held, rng)
    held[view.seat] = sort_cards(view.hand + view.passed)
    done = [seat for seat in SEATS if view.hand_sizes[seat] < HAND_SIZE]
    return PerSeat(held), tuple(
        Pass(view.passed if seat is view.seat else _random_pass(held[seat], rng), seat)
        for seat in rng.sample(done, len(done))
    )


def _hands_without_passes(opening: Opening) -> list[Cards]:
    hands, passes = opening
    passed = {card for made in passes for card in made}
    return [Cards(card for card in hand if card not in passed) for hand in hands]


def _before_the_pass(
    seat: Seat, known: Knowledge | PastDeal, held: Sequence[Sequence[Card]], rng: random.Random
) -> tuple[PerSeat[Cards], tuple[Pass, ...]]:
    """Draw hands as dealt, and passes, that would lead to these hands and tricks.

    A pass that `seat` did not see may be any three of its receiver's cards, so every hidden deal
    has the same number of histories, and drawing one keeps the whole sample uniform.
    """
    hands = [list(hand) for hand in held]
    for player, card in known.plays[len(known.start.trick.cards) :]:
        hands[player].append(card)
    direction = known.pass_direction
    if direction == "hold":
        return PerSeat(map(sort_cards, hands)), ()
    sent = {seat: known.passed, giver(seat, direction): known.received}
    for other in SEATS:
        if other not in sent:
            sent[other] = _random_pass(hands[receiver(other, direction)], rng)
    dealt = PerSeat(
        sort_cards({*hands[each], *sent[each]}.difference(sent[giver(each, direction)]))
        for each in SEATS
    )
    return dealt, tuple(Pass(sent[each], each) for each in rng.sample(SEATS, 4))


def _random_pass(cards: Sequence[Card], rng: random.Random) -> Cards:
    return sort_cards(rng.sample(cards, PASS_SIZE))
