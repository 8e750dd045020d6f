"""Chooses a move from the results of a search."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from hearts_widget.core import Rules, Seat, View
from hearts_widget.players.estimates import paired
from hearts_widget.players.expert.working import Conclusion, Trial
from hearts_widget.players.gaps import point_scale
from hearts_widget.players.ideas.equals import are_equals
from hearts_widget.players.ideas.findings import Ground

# The policy has seen far more deals than one search imagines, so a rival must beat its favourite
# by a margin: so many standard errors, and so many points for each nat that the policy is surer.
ERRORS_TO_OVERRULE = 0.5
POINTS_A_NAT = 0.04
LEAST_PREFERENCE = 1e-5
# A rival is dropped once it falls short by this many standard errors.
ERRORS_TO_DROP = 1.0
# Whole playouts are noisy and several moves are compared, so the match needs firmer evidence.
ERRORS_FOR_THE_MATCH = 2.5
# A gain in the chance to win counts from this size, or sooner where the match is nearly decided.
LEAST_GAIN_IN_WIN_CHANCE = 0.01
WORRYING_SHARE_OF_LOSING_MOONS = 0.1


class MoveChoice(NamedTuple):
    chosen: Trial
    beaten_for_the_match: Trial | None = None
    """The move that was best on points among those ruled out, if the chance to win decided."""
    dodges_a_moon: bool = False
    """Whether the move ruled out came from another search, in which the seat went on to shoot."""


def _shortfall(rival: Trial, favourite: Trial, errors: float, rules: Rules) -> float:
    """Return the points that the rival lacks to overrule the favourite, negative if it does."""
    extra = paired(rival.points, favourite.points)
    nats = log(favourite.preference / max(rival.preference, LEAST_PREFERENCE))
    return extra.mean + errors * extra.stderr + POINTS_A_NAT * point_scale(rules) * nats


def is_in_the_running(rival: Trial, favourite: Trial, rules: Rules) -> bool:
    """Whether more samples might still make the rival the choice."""
    if len(rival.win_chances) and wins_more_matches(rival, favourite, errors=0.5):
        return True
    return _shortfall(rival, favourite, -ERRORS_TO_DROP, rules) < 0


def wins_more_matches(trial: Trial, other: Trial, errors: float = ERRORS_FOR_THE_MATCH) -> bool:
    gain = paired(trial.win_chances, other.win_chances)
    room_to_gain = float(min(trial.win_chances.mean(), 1 - other.win_chances.mean()))
    return gain.mean > max(min(LEAST_GAIN_IN_WIN_CHANCE, room_to_gain / 2), errors * gain.stderr)


def choose_move(trials: Sequence[Trial], rules: Rules) -> MoveChoice:
    """Choose by the chance to win the match where that tells the moves apart, or else by points."""
    favourite, *rivals = trials
    finalists = [rival for rival in rivals if len(rival.points) == len(favourite.points)]
    shortfalls = {favourite: 0.0} | {
        rival: _shortfall(rival, favourite, ERRORS_TO_OVERRULE, rules) for rival in finalists
    }
    on_points = min(shortfalls, key=shortfalls.__getitem__)
    if not rivals or not len(favourite.win_chances):
        return MoveChoice(on_points)
    if better := [trial for trial in shortfalls if wins_more_matches(trial, on_points)]:
        return MoveChoice(max(better, key=lambda trial: trial.win_chances.mean()), on_points)
    others = [trial for trial in trials if trial is not on_points]
    if all(wins_more_matches(on_points, other) for other in others):
        next_best = min(others, key=lambda other: paired(other.points, on_points.points).mean)
        return MoveChoice(on_points, next_best)
    return MoveChoice(on_points)


def main_rival(view: View, trials: Sequence[Trial], choice: MoveChoice) -> Trial | None:
    """Return the move that the match ruled out, or else the best on points that is no equal."""
    if choice.beaten_for_the_match:
        return choice.beaten_for_the_match
    others = (trial for trial in trials if not are_equals(view, trial.move, choice.chosen.move))
    return min(others, key=lambda t: paired(t.points, choice.chosen.points).mean, default=None)


def conclude(view: View, trials: Sequence[Trial], choice: MoveChoice) -> Conclusion:
    """Name the chosen move's main rival, and what put the move ahead of it."""
    chosen, rival = choice.chosen, main_rival(view, trials, choice)
    if rival is None:
        return Conclusion(chosen.move, None, "instinct")
    lead = paired(rival.points, chosen.points)
    ground: Ground
    if choice.beaten_for_the_match:
        ground = "the match"
    elif chosen is trials[0]:
        ground = "points" if lead.mean > 0 and lead.as_printed().is_clear else "instinct"
    else:
        ground = "points" if lead.mean > 0 else "points and instinct"
    return Conclusion(chosen.move, rival.move, ground)


def risks_a_losing_moon(trial: Trial, seat: Seat) -> bool:
    if not len(trial.win_chances):
        return False
    is_losing_moon = (trial.shooters == seat) & (trial.win_chances == 0)
    return bool(is_losing_moon.mean() >= WORRYING_SHARE_OF_LOSING_MOONS)


def choose_without_moon(trials: Sequence[Trial], shooting: Trial) -> MoveChoice | None:
    """Choose the best move for a seat that dodges points from here, if it beats `shooting`.

    Points would only lead back to the moon, so the chance to win decides alone.
    """
    finalists = [trial for trial in trials if len(trial.points) == len(trials[0].points)]
    best = max(finalists, key=lambda trial: trial.win_chances.mean())
    if best.win_chances.mean() <= shooting.win_chances.mean():
        return None
    return MoveChoice(best, shooting, dodges_a_moon=True)
