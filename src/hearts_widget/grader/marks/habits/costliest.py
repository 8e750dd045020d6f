"""The habits that cost a bot most, each with a position that the coach calls a mistake."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_widget.coach.review.grading import Grade, find_mistake
from hearts_widget.core import Move, Rules, View
from hearts_widget.grader.marks.habits.catalogue import Habit, habits_in
from hearts_widget.grader.marks.habits.counting import Lapse
from hearts_widget.grader.marks.habits.forecasts import forecast_points
from hearts_widget.players.estimates import Interval, interval
from hearts_widget.players.gaps import point_scale

HABITS_SHOWN = 3
MOST_LAPSES_VALUED = 250
MOST_LAPSES_PLAYED_OUT = 1000  # a deal's result is noisier than the value network's estimate
EXAMPLE_SHORTLIST = 15
MOST_POSITIONS_JUDGED = 5
LEAST_COST_A_DEAL = 0.05
# A point taken is also a point that the other three do not take, so it counts 4/3 against them.
_OWN_POINTS_FOR_ONE_AGAINST_THE_TABLE = 3 / 4


class Example(NamedTuple):
    lapse: Lapse
    grade: Grade


class CostlyHabit(NamedTuple):
    habit: Habit
    times: int
    cost: Interval
    """An estimate of the points a deal that the habit adds."""
    example: Example | None
    """None if the coach found fault with none of the positions that it was asked about."""


def judged_mistake(view: View, move: Move) -> Grade | None:
    """The coach's own verdict on one move, if that is a mistake. A page gives no other verdict."""
    return find_mistake(view, move)


def costliest_habits(
    lapses: Mapping[Habit, list[Lapse]], seeds: range, rules: Rules
) -> list[CostlyHabit]:
    """The habits whose cost is clear in these deals, costliest first."""
    rng = random.Random(0)
    most = MOST_LAPSES_VALUED if rules.has_standard_values else MOST_LAPSES_PLAYED_OUT
    valued = {h: rng.sample(each, min(len(each), most)) for h, each in lapses.items()}
    losses = _losses(valued)
    costs = {h: _cost_a_deal(valued[h], losses[h], len(lapses[h]), seeds) for h in lapses}
    least = LEAST_COST_A_DEAL * point_scale(rules)
    costly = [h for h, cost in costs.items() if cost.is_clear and cost.mean >= least]
    found: list[CostlyHabit] = []
    for habit in sorted(costly, key=lambda habit: -costs[habit].mean)[:HABITS_SHOWN]:
        shown = [each.example.lapse.deal for each in found if each.example]
        worst_first = (valued[habit][index] for index in np.argsort(-losses[habit], kind="stable"))
        example = _find_example(habit, [each for each in worst_first if each.deal not in shown])
        found.append(CostlyHabit(habit, len(lapses[habit]), costs[habit], example))
    return found


def _losses(lapses: Mapping[Habit, list[Lapse]]) -> dict[Habit, NDArray[np.float64]]:
    """For each lapse, how many more points the move made leads to than the move advised."""
    if not (every := [lapse for each in lapses.values() for lapse in each]):
        return {}
    deals = [lapse.after(move) for lapse in every for move in (lapse.made, lapse.advised)]
    points = forecast_points(deals, [lapse.sitting.seat for lapse in every for _ in range(2)])
    losses = (points[::2] - points[1::2]) * _OWN_POINTS_FOR_ONE_AGAINST_THE_TABLE
    ends = np.cumsum([len(each) for each in lapses.values()])
    return dict(zip(lapses, np.split(losses, ends[:-1]), strict=True))


def _cost_a_deal(
    valued: Sequence[Lapse], losses: NDArray[np.float64], times: int, seeds: range
) -> Interval:
    """A deal's four sittings make one sample, as they do for the bot's own points."""
    deal_numbers = [seeds.index(lapse.sitting.seed) for lapse in valued]
    by_deal = np.bincount(deal_numbers, losses, len(seeds))
    return interval(by_deal * times / len(valued) / 4)


def _find_example(habit: Habit, lapses: Sequence[Lapse]) -> Example | None:
    """One of the first lapses that the coach calls a mistake, and mends without the habit."""
    for lapse in sorted(lapses[:EXAMPLE_SHORTLIST], key=_complexity)[:MOST_POSITIONS_JUDGED]:
        view = lapse.deal.view(lapse.sitting.seat)
        grade = judged_mistake(view, lapse.made)
        if grade and habit not in dict(habits_in(view, grade.better)):
            return Example(lapse, grade)
    return None


def _complexity(lapse: Lapse) -> tuple[int, int]:
    """How many things the position may be about, a moon among them, and then the cards held.

    A position with few cards is quicker both to read and to judge.
    """
    view = lapse.deal.view(lapse.sitting.seat)
    habits = list(habits_in(view, lapse.made))
    return len(habits) + (len(view.penalty_takers) == 1), len(view.hand)
