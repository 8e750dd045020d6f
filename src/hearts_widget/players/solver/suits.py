"""A suit as the solver sees it: who holds each card, in order, with the ranks forgotten.

Only the order of the cards still out matters. So many positions share one SuitLayout, and a seat's
neighbouring cards of equal worth are one play. Plays are listed likeliest first, which changes how
soon alpha-beta can stop, and never its answer.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

ME = 0
"""Seats are counted clockwise from the one that the deal is solved for."""
PENALTY, BREAKS_HEARTS = 1, 2

Play = tuple[float, int, bool, int, int, int, "SuitLayout"]
"""One way to play a card, as a plain tuple, which unpacks fastest.

It holds: its place in the order of trying; the *bar* after it, which is how many of the led suit's
cards are too low to win the trick; whether it is now winning; its cost, flags and suit; and the
layout of that suit without it.
"""

by_order = itemgetter(0)


class HeldCard(NamedTuple):
    seat: int
    cost: int
    """What winning it costs."""
    flags: int
    """PENALTY and BREAKS_HEARTS, where they apply."""


class _Run(NamedTuple):
    """Neighbouring cards that are alike. Places are counted from the suit's lowest card."""

    card: HeldCard
    lowest: int
    highest: int
    rest: SuitLayout


class SuitLayout:
    """The cards of one suit that are still in the hands, lowest first."""

    def __init__(self, suit: int, cards: tuple[HeldCard, ...]) -> None:
        self._suit, self._cards = suit, cards
        self.places: list[list[int]] = [[], [], [], []]
        """The places of each seat's cards."""
        for place, card in enumerate(cards):
            self.places[card.seat].append(place)
        self.penalties = sum(card.cost for card in cards if card.cost > 0)
        self.bonuses = sum(card.cost for card in cards if card.cost < 0)
        theirs = [place for place, card in enumerate(cards) if card.seat != ME]
        self.is_safe = all(map(int.__lt__, self.places[ME], theirs))
        """Whether ME can play under every card of the suit that the others might lead."""
        self.known_follows: dict[tuple[int, int, bool, bool], list[Play]] = {}

    @cached_property
    def _runs(self) -> list[list[_Run]]:
        runs: list[list[_Run]] = [[], [], [], []]
        cards, place = self._cards, 0
        for card, alike in groupby(cards):
            rest = suit_layout(self._suit, cards[:place] + cards[place + 1 :])
            count = len(list(alike))
            runs[card.seat].append(_Run(card, place, place + count - 1, rest))
            place += count
        return runs

    def _play(self, run: _Run, order: float, bar: int, wins: bool) -> Play:
        return order, bar, wins, run.card.cost, run.card.flags, self._suit, run.rest

    @cached_property
    def leads(self) -> list[list[Play]]:
        """Each seat's leads."""
        return [
            [self._play(run, self._lead_order(run), run.lowest, True) for run in runs]
            for runs in self._runs
        ]

    def _lead_order(self, run: _Run) -> float:
        """ME tries a card that must lose the trick, and the others a card that ME must beat."""
        mine, place = self.places[ME], run.lowest
        if run.card.seat != ME:
            return place - 10 * (place < mine[0]) - 5 * (not self.is_safe) if mine else 10
        theirs = [places for places in self.places[1:] if places]
        must_lose = any(places[0] > place for places in theirs)
        must_win = all(places[-1] < place for places in theirs)
        return (
            10 * (must_win - must_lose)
            + len(mine)
            - 3 * (not self.is_safe)
            + (-place if must_lose else place)
        )

    @cached_property
    def discards(self) -> list[list[list[Play]]]:
        """Each seat's discards: on a trick that ME may escape, and on one that ME may not."""
        return [
            [
                [self._play(run, self._discard_order(run, is_mine), 0, False) for run in runs]
                for is_mine in (False, True)
            ]
            for runs in self._runs
        ]

    def _discard_order(self, run: _Run, is_my_trick: bool) -> float:
        """High cards go first. The others keep their penalty cards for ME."""
        height, cost = (run.highest + 1) / len(self._cards), run.card.cost
        if run.card.seat == ME:
            return len(self.places[ME]) - height - 2 * (not self.is_safe) - cost / 20
        return -height + (-cost if is_my_trick else cost / 4)

    def follows(self, seat: int, bar: int, is_me_winning: bool, is_me_to_play: bool) -> list[Play]:
        """The seat's ways to follow suit, which it also keeps in `known_follows`."""
        plays = []
        for run in self._runs[seat]:
            cost = run.card.cost
            if run.lowest < bar:
                order = -run.lowest + (-cost if seat == ME or is_me_winning else cost)
                plays.append(self._play(run, order, bar - 1, False))
            if run.highest >= bar:
                ducks_first = seat == ME or is_me_winning or is_me_to_play
                order = (1000 if ducks_first else -1000) + cost - run.lowest
                plays.append(self._play(run, order, max(run.lowest, bar), True))
        plays.sort(key=by_order)
        self.known_follows[seat, bar, is_me_winning, is_me_to_play] = plays
        return plays


suit_layout = lru_cache(maxsize=8192)(SuitLayout)
"""Makes a SuitLayout, or finds the one already made, so that layouts compare by identity."""
