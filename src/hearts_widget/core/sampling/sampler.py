"""Exact draws of the hidden cards, made by counting rather than by trial and error."""

import random
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from typing import Any

from hearts_widget.core.card import Card, labels
from hearts_widget.core.knowledge import Knowledge
from hearts_widget.core.masks import mask_of
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.core.sampling.inference import possible_holders
from hearts_widget.core.seat import SEATS
from hearts_widget.core.text import counted

_EQUAL_WEIGHTS = (1.0, 1.0, 1.0, 1.0)
# If each weight is at least this share of its card's largest, 39 multiply without underflow.
_LEAST_FOR_FLOATS = 1e-7
_CARDS_NAMED = 6


class Sampler:
    """Deals the unseen cards so that a deal's chance is in proportion to its weights' product.

    The cards go out one at a time. A *room* is how many each of the three hidden hands still needs,
    which also says which card is next. Summing the product over all the ways to fill each room
    gives the exact odds for that card.
    """

    def __init__(self, view: Knowledge, weights: Mapping[Card, Sequence[float]]) -> None:
        self._view = view
        self._seats = [seat for seat in SEATS if seat is not view.seat]
        self._holders = possible_holders(view)
        self._rows = {
            card: self._legal_row(card, weights.get(card, _EQUAL_WEIGHTS)) for card in view.unseen
        }
        if view.is_passing:  # the seat's own pass is in no hand yet
            self._rows = {card: row for card, row in self._rows.items() if card not in view.passed}
        self._needs = [HAND_SIZE if view.is_passing else view.hand_sizes[s] for s in self._seats]
        if weights:
            self._check_fit(weights)
        self._bits = [card.bit for card in reversed(self._rows)]
        _, second, third = self._needs
        self._strides = (second + 1) * (third + 1), third + 1
        self._odds = self._odds_by_room()

    def _legal_row(self, card: Card, weights: Sequence[float]) -> list[float]:
        holders = self._holders[card]
        row = [weights[seat] if seat in holders else 0.0 for seat in self._seats]
        if not any(row):
            raise ValueError(
                f"The weights for {card.label} leave no possible deal: only "
                f"{' or '.join(map(str, holders))} can hold it, and {list(weights)} rules that out."
            )
        return row

    def _check_fit(self, weights: Mapping[Card, Sequence[float]]) -> None:
        """Refuse weights that force more cards on some seats than they hold (Hall's theorem)."""
        for places in (*combinations(range(3), 1), *combinations(range(3), 2)):
            others = [place for place in range(3) if place not in places]
            left = [card for card, row in self._rows.items() if not any(row[at] for at in others)]
            if len(left) > (room := sum(self._needs[place] for place in places)):
                blamed = [card for card in reversed(left) if 0 in weights.get(card, ())]
                more = " and others" * (len(blamed) > _CARDS_NAMED)
                seats = " or ".join(str(self._seats[place]) for place in places)
                raise ValueError(
                    f"The weights for {labels(blamed[:_CARDS_NAMED])}{more} leave no possible "
                    f"deal: {counted(len(left), 'card')} could only be with {seats}, "
                    f"where there is room for {room}."
                )

    def _odds_by_room(self) -> list[tuple[float, float, float]]:
        """Work out, for each room, the chances that its card goes to each of the three hands."""
        given = list(self._rows.values())
        fits = all(not each or each / max(row) > _LEAST_FOR_FLOATS for row in given for each in row)
        number: Any = float if fits else Decimal
        rows = [[number(each) / number(max(row)) for each in row] for row in given]
        first_stride, second_stride = self._strides
        ways, odds = [number(1)], [(0.0, 0.0, 0.0)]
        for first in range(self._needs[0] + 1):
            for second in range(self._needs[1] + 1):
                for third in range(not first and not second, self._needs[2] + 1):
                    x, y, z = rows[first + second + third - 1]
                    x = first and x * ways[-first_stride]
                    y = second and y * ways[-second_stride]
                    z = third and z * ways[-1]
                    ways.append(total := x + y + z)
                    odds.append((x / total, y / total, z / total) if total else odds[0])
        return odds if fits else [(float(x), float(y), float(z)) for x, y, z in odds]

    def hands(self, rng: random.Random) -> list[int]:
        """Draw each seat's cards, as masks. During the pass, the other seats' are as dealt."""
        odds, draw, room = self._odds, rng.random, len(self._odds) - 1
        first_stride, second_stride = self._strides
        first = second = third = 0
        for bit in self._bits:
            x, y, z = odds[room]
            luck = draw()
            if luck < x:
                first |= bit
                room -= first_stride
            elif luck < x + y or not z:
                second |= bit
                room -= second_stride
            else:
                third |= bit
                room -= 1
        hands = [first, second, third]
        hands.insert(self._view.seat, mask_of(self._view.hand))
        return hands

    def chances(self) -> dict[Card, list[float]]:
        """For each unseen card, exactly how often `hands` gives it to each seat."""
        chances = {card: [0.0] * 4 for card in self._view.unseen}
        reached = {len(self._odds) - 1: 1.0}
        for card in reversed(self._rows):
            rooms, reached = reached, {}
            for room, share in rooms.items():
                ways_on = zip(self._seats, (*self._strides, 1), self._odds[room], strict=True)
                for seat, stride, odds in ways_on:
                    if odds:
                        chances[card][seat] += share * odds
                        reached[room - stride] = reached.get(room - stride, 0.0) + share * odds
        for card in chances.keys() - self._rows:
            chances[card][self._holders[card][0]] = 1.0
        return {card: [each / sum(row) for each in row] for card, row in chances.items()}
