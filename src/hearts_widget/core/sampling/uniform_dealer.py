"""Counts the ways to share classes of cards between hands, to list them or pick one fairly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import combinations, islice, product
from math import factorial, prod
from operator import or_

from hearts_widget.core.card import Card
from hearts_widget.core.masks import mask_of
from hearts_widget.core.seat import SEATS, Seat

Counts = tuple[int, ...]
"""A number of cards for each seat."""
Shape = tuple[tuple[tuple[Seat, ...], int], ...]
"""Classes of cards: for each, the seats that may hold its cards, and how many cards it has."""


class UniformDealer:
    """Fills the room in each hand, giving every card to one of its possible holders.

    Cards with the same possible holders form a class. Each class in turn is split between its
    holders, a split being weighted by the number of whole deals that it leads to.
    """

    def __init__(self, holders: Mapping[Card, tuple[Seat, ...]], room: Counts) -> None:
        classes: dict[tuple[Seat, ...], list[Card]] = {}
        for card, seats in holders.items():
            classes.setdefault(seats, []).append(card)
        # The widest class comes last, where it has only one split: into the room that is left.
        self._classes = sorted(classes.items(), key=lambda item: (len(item[0]), item[0]))
        self._shape = tuple((seats, len(cards)) for seats, cards in self._classes)
        self._room = room

    def hands(
        self, below: Callable[[int], int], shuffled: Callable[[list[Card]], Sequence[Card]]
    ) -> list[list[Card]]:
        """Deal the hands. All deals are equally likely if `below(n)` and `shuffled` are fair."""
        hands: list[list[Card]] = [[], [], [], []]
        room = self._room
        for place, (_, cards) in enumerate(self._classes):
            shape = self._shape[place:]
            split = _split_at_index(below(count_deals(shape, room)), shape, room)
            stock = iter(shuffled(cards))
            for hand, count in zip(hands, split, strict=True):
                hand.extend(islice(stock, count))
            room = _room_after(room, split)
        return hands

    def lasting_hands(self, key: str, order: Sequence[Card]) -> list[list[Card]]:
        """Deal by the SHA-256 of `key` and a shuffled deck. The result must never change."""

        def below(count: int) -> int:
            return int.from_bytes(sha256(f"{key}:{count}".encode()).digest(), "big") % count

        return self.hands(below, lambda cards: sorted(cards, key=order.index))

    def count(self) -> int:
        return count_deals(self._shape, self._room)

    def every_deal(self) -> Iterator[Counts]:
        """Yield every way to fill the hands, as four masks."""
        return self._deals_from(0, self._room)

    def _deals_from(self, place: int, room: Counts) -> Iterator[Counts]:
        if place == len(self._classes):
            yield 0, 0, 0, 0
            return
        for split, _ in _weighted_splits(self._shape[place:], room):
            rests = list(self._deals_from(place + 1, _room_after(room, split)))
            for shares in _share_out(self._classes[place][1], split):
                yield from (tuple(map(or_, shares, rest)) for rest in rests)


def _share_out(cards: Sequence[Card], split: Counts) -> Iterator[Counts]:
    """Yield every way to give each seat its number of these cards, as masks."""
    if not split:
        yield ()
        return
    for share in combinations(cards, split[0]):
        left = [card for card in cards if card not in share]
        yield from ((mask_of(share), *rest) for rest in _share_out(left, split[1:]))


def _split_at_index(index: int, shape: Shape, room: Counts) -> Counts:
    for split, deals in _weighted_splits(shape, room):
        index -= deals
        if index < 0:
            return split
    raise AssertionError("the weights add up to the count")


def count_deals(shape: Shape, room: Counts) -> int:
    """Count the ways in which these classes of cards can exactly fill the room in each hand."""
    if not shape:
        return int(not any(room))
    return sum(deals for _, deals in _weighted_splits(shape, room))


@lru_cache(maxsize=4096)
def _weighted_splits(shape: Shape, room: Counts) -> tuple[tuple[Counts, int], ...]:
    """Each split of the first class, with the number of deals that begin that way."""
    (holders, size), rest = shape[0], shape[1:]
    return tuple(
        (split, factorial(size) // prod(map(factorial, split)) * deals)
        for split in _splits(holders, size, room)
        if (deals := count_deals(rest, _room_after(room, split)))
    )


def _splits(holders: tuple[Seat, ...], size: int, room: Counts) -> Iterator[Counts]:
    most = [room[seat] if seat in holders else 0 for seat in SEATS]
    spare = sum(most) - size
    for split in product(*(range(max(0, top - spare), min(top, size) + 1) for top in most)):
        if sum(split) == size:
            yield split


def _room_after(room: Counts, split: Counts) -> Counts:
    return tuple(free - used for free, used in zip(room, split, strict=True))
