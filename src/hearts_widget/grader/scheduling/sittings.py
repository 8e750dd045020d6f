"""The raw result of each sitting, packed so that a large class's all fit in memory."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from hearts_widget.core import DECK

_NUMBERS = {str(card): number for number, card in enumerate(DECK)}
_NOBODY = -1


class Sitting(NamedTuple):
    """One deal from one seat, as far as it went."""

    seed: int
    seat: int
    table: tuple[str, ...]
    """Each seat's player, by name."""
    cards: str
    """The cards in the order passed and played, with spaces between."""


class SittingResult(NamedTuple):
    sitting: Sitting
    points: tuple[int, ...]
    """Each seat's points, with the moon applied."""
    shooter: int | None
    queen_taker: int | None
    substituted: tuple[int, ...] = ()
    """For each of this seat's moves that was substituted, how many cards came before it."""


class SittingLog:
    """One entrant's finished sittings in the order played, at about 100 bytes each."""

    _LAYOUT = struct.Struct("<IIB4hbbQ65p")

    def __init__(self) -> None:
        self._records = bytearray()
        self._first_seed = 0
        self._tables: dict[tuple[str, ...], int] = {}

    def append(self, result: SittingResult) -> None:
        (seed, seat, table, cards), points, shooter, queen_taker, substituted = result
        if not self._records:
            self._first_seed = seed
        self._records += self._LAYOUT.pack(
            seed - self._first_seed,
            self._tables.setdefault(table, len(self._tables)),
            seat,
            *points,
            _NOBODY if shooter is None else shooter,
            _NOBODY if queen_taker is None else queen_taker,
            sum(1 << place for place in substituted),
            bytes(map(_NUMBERS.__getitem__, cards.split())),
        )

    def extend(self, later: "SittingLog") -> None:
        for result in later:
            self.append(result)

    def __len__(self) -> int:
        return len(self._records) // self._LAYOUT.size

    def __iter__(self) -> Iterator[SittingResult]:
        tables = list(self._tables)
        for record in self._LAYOUT.iter_unpack(self._records):
            deal, table, seat, *points, shooter, queen_taker, substituted, numbers = record
            cards = " ".join([DECK[number] for number in numbers])
            yield SittingResult(
                Sitting(self._first_seed + deal, seat, tables[table], cards),
                tuple(points),
                None if shooter == _NOBODY else shooter,
                None if queen_taker == _NOBODY else queen_taker,
                tuple(n for n in range(substituted.bit_length()) if substituted >> n & 1),
            )
