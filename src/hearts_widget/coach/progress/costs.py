"""What a player's choices have cost over many matches, apart from luck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from hearts_widget.core import Move
from hearts_widget.players.estimates import Estimate, estimate
from hearts_widget.players.ideas import Idea

MOST_MATCHES_COMPARED = 10


class CostlyChoice(NamedTuple):
    """A choice that cost something."""

    move: int
    """Its place in `match.moves`."""
    better: Move
    cost: float
    """What the deal is charged for it."""
    idea: Idea | None
    is_mistake: bool


GradedDeal = Sequence[CostlyChoice]
GradedMatch = Sequence[GradedDeal]


class Trend(NamedTuple):
    matches: int
    """How many matches are in each of the two groups compared."""
    before: float
    lately: float
    is_clear: bool


def _deal_costs(matches: Sequence[GradedMatch]) -> list[float]:
    return [sum(choice.cost for choice in deal) for match in matches for deal in match]


@dataclass(frozen=True)
class Progress:
    matches: Sequence[GradedMatch]
    """Oldest first, each with at least one graded deal."""

    @property
    def deals(self) -> int:
        return sum(map(len, self.matches))

    @property
    def cost_a_deal(self) -> list[float]:
        """For each match, the mean number of points that the player's choices cost per deal."""
        return [estimate(_deal_costs([match])).mean for match in self.matches]

    @property
    def by_idea(self) -> list[tuple[Idea | None, float]]:
        """The points a deal lost by missing each idea, the costliest first."""
        costs: dict[Idea | None, float] = defaultdict(float)
        for choice in (choice for match in self.matches for deal in match for choice in deal):
            costs[choice.idea] += choice.cost / self.deals
        return sorted((each for each in costs.items() if each[1] > 0), key=lambda each: -each[1])

    @property
    def weakest_idea(self) -> Idea | None:
        return next((idea for idea, _ in self.by_idea if idea), None)

    @property
    def trend(self) -> Trend | None:
        """Compare the latest matches with as many before them. None with only one match."""
        size = min(MOST_MATCHES_COMPARED, len(self.matches) // 2)
        if not size:
            return None
        before = estimate(_deal_costs(self.matches[-2 * size : -size]))
        lately = estimate(_deal_costs(self.matches[-size:]))
        change = Estimate(lately.mean - before.mean, hypot(before.stderr, lately.stderr))
        return Trend(size, before.mean, lately.mean, change.is_clear)
