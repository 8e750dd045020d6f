"""Whose seat the host's table is drawn from, and the curtain between people who share it."""

from collections.abc import Sequence

from hearts_widget.core import Seat


class Chair:
    def __init__(self) -> None:
        self.seat = Seat.SOUTH
        self.watched = Seat.SOUTH
        """The seat to draw from when nobody at the screen has one."""
        self.is_lifted = False
        """Whether the person in `seat` is known to be the one at the screen."""
        self.curtain: Seat | None = None
        """The person who is asked to come to the screen."""

    def settle(self, humans: Sequence[Seat], waiting: Sequence[Seat], *, reveal: bool) -> None:
        """Call the next person, unless the one at the screen is among those waited for."""
        self.curtain = None
        if len(humans) <= 1:
            self.seat, self.is_lifted = humans[0] if humans else self.watched, bool(humans)
            return
        if self.seat not in humans:
            self.seat, self.is_lifted = humans[0], False
        called = [seat for seat in waiting if seat in humans]
        if not called or (self.is_lifted and self.seat in called):
            return
        self.is_lifted = False
        if reveal:
            self.seat = called[0]
        else:
            self.curtain = called[0]

    def lift(self, seat: Seat) -> None:
        self.seat, self.is_lifted, self.curtain = seat, True, None
