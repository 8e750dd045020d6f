"""The default mark: for the bot's strength, for the checks passed, or the mean of the two."""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

import numpy as np

from hearts_widget.grader.marks.ladder import BEGINNER, CLASSIC, RANDOM, STARTER, Ladder
from hearts_widget.players.gaps import point_scale

LEAST_MARK, BEGINNER_MARK, CLASSIC_MARK, FULL_MARK = 40, 60, 85, 100
POINTS_BETTER_FOR_FULL_MARK = 1.0  # in the standard game


class ScalePoint(NamedTuple):
    """A number of points a deal, and the mark that it earns."""

    points: float
    mark: int
    player: str
    """The player whose level this is or, for full marks, who must be bettered."""


class DefaultMark(NamedTuple):
    """One entrant's default mark, in per cent, with each figure that goes into it."""

    strength: float | None = None
    """The mark for the bot's points: 0 if it failed, and None if no deals were played."""
    checks: float | None = None
    faults: int = 0
    choices: int = 0
    """The bot's own choices, those with a fault included."""

    @property
    def bot(self) -> float | None:
        return self.strength and self.strength * (1 - self.faults / max(1, self.choices))

    @property
    def value(self) -> float | None:
        parts = [part for part in (self.bot, self.checks) if part is not None]
        return round(fmean(parts), 2) if parts else None


def default_mark(name: str, ladder: Ladder) -> DefaultMark:
    """The mark of an entrant that is not held."""
    graded, played = ladder.graded, ladder.contest
    results = graded.checks.get(name, {})
    passed = sum(map(bool, results.values()))
    checks = FULL_MARK * passed / len(graded.settings.checks) if graded.settings.checks else None
    if name not in played.totals:
        return DefaultMark(0.0 if graded.settings.seeds else None, checks)
    strength = mark_on_scale(float(played.totals[name].points_a_deal.mean()), ladder_scale(ladder))
    totals = [contest.totals[name] for contest in ladder.contests]
    faults = sum(each.fault_count for each in totals)
    return DefaultMark(strength, checks, faults, sum(each.own_choice_count for each in totals))


def ladder_scale(ladder: Ladder) -> list[ScalePoint]:
    levels = {player: float(each.points_a_deal.mean()) for player, each in ladder.totals.items()}
    scale = point_scale(ladder.contest.settings.rules)
    return mark_scale(levels, round(POINTS_BETTER_FOR_FULL_MARK * scale, 1))


def mark_scale(
    points: Mapping[str, float], better_by: float = POINTS_BETTER_FOR_FULL_MARK
) -> list[ScalePoint]:
    """The points that earn each mark, from the ladder's points a deal. Lowest mark first.

    Fewer points never earn less, whatever order the players came out in.
    """
    floor = STARTER if points.get(STARTER, np.inf) < points[RANDOM] else RANDOM
    scale = [ScalePoint(points[floor], LEAST_MARK, floor)]
    # Whoever plays as well as Classic has its mark, even on deals where Beginner did better.
    if points[CLASSIC] < points[BEGINNER] < points[floor]:
        scale.append(ScalePoint(points[BEGINNER], BEGINNER_MARK, BEGINNER))
    if points[CLASSIC] < points[floor]:
        scale.append(ScalePoint(points[CLASSIC], CLASSIC_MARK, CLASSIC))
    best = scale[-1]
    return [*scale, ScalePoint(best.points - better_by, FULL_MARK, best.player)]


def mark_on_scale(points: float, scale: list[ScalePoint]) -> float:
    """The mark on the straight lines between the scale's points. Beyond its ends it is level."""
    return float(np.interp(-points, [-each.points for each in scale], [e.mark for e in scale]))
