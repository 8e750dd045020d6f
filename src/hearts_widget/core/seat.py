"""The four seats."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, SupportsIndex, TypeVar, overload

from hearts_widget.core.checks import brief

T = TypeVar("T")


class Seat(IntEnum):
    """A place at the table, clockwise from South. `Seat("west")` and `Seat("W")` work too."""

    SOUTH = 0
    WEST = 1
    NORTH = 2
    EAST = 3

    @classmethod
    def _missing_(cls, value: object) -> Seat:
        if isinstance(value, str):
            for seat in cls:
                if value.strip().upper() in (seat.name, seat.name[0]):
                    return seat
        raise _not_a_seat(value)

    def __bool__(self) -> bool:
        # South is 0, but `if trick.winner:` must not mistake it for nobody.
        return True

    def __str__(self) -> str:
        return self.name.title()

    def __repr__(self) -> str:
        return f"Seat.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)


SEATS = tuple(Seat)
SEATS_BY_BITS = [[seat for seat in SEATS if bits >> seat & 1] for bits in range(16)]
SeatLike = Seat | int | str


def parse_seat(value: SeatLike) -> Seat:
    """Return the Seat for a Seat, a number or a name."""
    if type(value) is Seat:
        return value
    if isinstance(value, bool | float):
        raise _not_a_seat(value)
    return Seat(value)  # type: ignore[arg-type]


def _not_a_seat(value: object) -> ValueError:
    return ValueError(f"{brief(value)} is not a seat. The seats are south, west, north and east.")


class PerSeat(tuple[T, ...]):
    """Four values, South first, that a seat's name also indexes: `scores["west"]`."""

    __slots__ = ()

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> T: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[T, ...]: ...
    def __getitem__(self, key: Any) -> Any:
        return tuple.__getitem__(self, parse_seat(key) if isinstance(key, str) else key)
