"""The facts of a deal that playing a card never changes, which all its states share."""

from __future__ import annotations

from copy import copy
from functools import cached_property

from hearts_widget.core.card import Cards
from hearts_widget.core.history import Start
from hearts_widget.core.knowledge import PastDeal
from hearts_widget.core.passing import Direction, Pass
from hearts_widget.core.rules import Rules, heart_breakers
from hearts_widget.core.seat import PerSeat, Seat

NO_POINTS = PerSeat((0, 0, 0, 0))


class DealOrigin:
    def __init__(
        self,
        rules: Rules,
        pass_direction: Direction,
        start: Start,
        scores: PerSeat[int],
        hands: PerSeat[Cards],
        passes: tuple[Pass, ...],
    ) -> None:
        self.rules, self.breakers = rules, heart_breakers(rules)
        self.pass_direction = pass_direction
        self.start, self.scores = start, scores
        self.hands, self.passes = hands, passes

    def with_passes(self, passes: tuple[Pass, ...]) -> DealOrigin:
        origin = copy(self)
        origin.passes = passes
        vars(origin).pop("sent", None)
        return origin

    @cached_property
    def sent(self) -> dict[Seat, Cards]:
        return {made.seat: Cards(made) for made in self.passes}

    def past_deals(self, seat: Seat) -> tuple[PastDeal, ...]:
        """Return no deals. A Match keeps them itself, so that not every deal stores them."""
        return ()

    def _identity(self) -> tuple[object, ...]:
        scores = self.scores if self.rules.moon == "best" else None  # no other rule reads them
        return self.rules, self.pass_direction, self.start, scores, self.hands, self.passes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DealOrigin):
            return NotImplemented
        return self is other or self._identity() == other._identity()
