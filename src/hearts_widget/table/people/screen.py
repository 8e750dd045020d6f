"""Whose seat the host's screen is drawn from, and the curtain between people who share it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hearts_widget.core import Seat


@dataclass(frozen=True)
class Screen:
    seat: Seat = Seat.SOUTH
    watched: Seat = Seat.SOUTH
    """The seat to draw from when nobody at the screen has one."""
    is_lifted: bool = False
    """Whether the curtain is up: the person in `seat` is known to be at the screen."""
    curtain: Seat | None = None
    """The person who is asked to come to the screen."""

    def call_next(self, humans: Sequence[Seat], waiting: Sequence[Seat], reveal: bool) -> "Screen":
        """Lower the curtain for the next person, unless whoever is at the screen has a move."""
        if len(humans) <= 1:
            return Screen(humans[0] if humans else self.watched, self.watched, bool(humans))
        seat, is_lifted = (self.seat, self.is_lifted) if self.seat in humans else (humans[0], False)
        called = [each for each in waiting if each in humans]
        if not called or (is_lifted and seat in called):
            return Screen(seat, self.watched, is_lifted)
        if reveal:
            return Screen(called[0], self.watched)
        return Screen(seat, self.watched, curtain=called[0])

    def with_hand_hidden(self) -> "Screen":
        return replace(self, is_lifted=False)
