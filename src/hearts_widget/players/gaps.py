"""The gap between a judge's own move and another, and how large a gap must be to count."""

from typing import NamedTuple

from hearts_widget.core import Move, Rules
from hearts_widget.core.rules import STANDARD_RULES
from hearts_widget.players.estimates import Estimate

# In the standard game's points against the table. `point_scale` turns them into another game's.
LEAST_SLIP, LEAST_MISTAKE, LEAST_BLUNDER = 0.5, 1.0, 4.0
# About what one point is worth to the chance of winning a close match.
WIN_CHANCE_A_POINT = 0.02


def point_scale(rules: Rules) -> float:
    """How many of this game's points matter as much as one does in the standard game."""
    return rules.moon_points / STANDARD_RULES.moon_points


class Gap(NamedTuple):
    rules: Rules
    best: Move
    expected: float
    """The points against the table that `best` leads to."""
    cost: Estimate
    """How many more the other move leads to."""
    deals: int | None = None
    """How many imagined deals the two were tried in, if that is known."""
    win_cost: Estimate | None = None
    """How much of the chance to win the other move gives up, where that chance decides."""
    win_chance: float | None = None
    """The chance to win after `best`, where that chance decides."""
    is_larger_by_reading: bool = False
    """Whether these figures are by counting alone, and the play so far suggests a larger gap."""

    @property
    def size(self) -> Estimate:
        """The cost in the standard game's points, or what the chance to win is worth in them."""
        if self.win_cost is None:
            return Estimate(*(each / point_scale(self.rules) for each in self.cost))
        return Estimate(*(each / WIN_CHANCE_A_POINT for each in self.win_cost))
