"""How each candidate stands against the move chosen. The bars and the verdict both show this."""

from math import hypot, isclose, isfinite, nan
from typing import Literal, NamedTuple

import htpy as h

from hearts_widget.core import Move
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import Scale, error_bar
from hearts_widget.players import Candidate
from hearts_widget.players.estimates import Estimate, paired
from hearts_widget.players.expert.network import Floats
from hearts_widget.players.ideas.equals import are_equals

ROUNDING_ERROR = 1e-9

StandingKind = Literal["worse", "better", "close", "level"]


class Standing(NamedTuple):
    candidate: Candidate
    gap: Estimate
    """How much worse it is than the move chosen: in points, or for the match, in wins in 100."""
    has_error: bool = False
    """False if the values are exact, or the player gave no standard errors."""
    deals: int | None = None
    """How many imagined deals both moves met, if the gap was taken deal by deal."""

    @property
    def kind(self) -> StandingKind:
        if self.gap.mean == self.gap.stderr == 0:
            return "level"
        if not self.gap.is_clear:
            return "close"
        return "worse" if self.gap.mean > 0 else "better"


def standing(subject: Subject, candidate: Candidate) -> Standing:
    """Compare a candidate with the move chosen. The gap is NaN where there is none to take."""
    chosen = subject.chosen
    if chosen is None:
        return Standing(candidate, Estimate(nan, 0.0))
    mean = _cost(subject, candidate) - _cost(subject, chosen)
    if not isfinite(mean):
        return Standing(candidate, Estimate(nan, 0.0))
    mean = 0.0 if abs(mean) < ROUNDING_ERROR else mean
    if candidate is chosen or subject.assumption:
        return Standing(candidate, Estimate(mean, 0.0))
    if subject.conclusion and are_equals(subject.view, chosen.move, candidate.move):
        return Standing(candidate, Estimate(0.0, 0.0))
    if costs := _costs_by_deal(subject):
        ours, theirs = costs[chosen.move], costs[candidate.move]
        gap = paired(theirs, ours)
        # A student's candidates may be something other than the means of these deals.
        if isclose(gap.mean, mean, abs_tol=1e-6):
            return Standing(candidate, gap.as_printed(), True, min(len(ours), len(theirs)))
    if subject.is_for_the_match or None in (chosen.stderr, candidate.stderr):
        return Standing(candidate, Estimate(mean, 0.0))
    gap = Estimate(mean, hypot(chosen.error, candidate.error))
    return Standing(candidate, gap.as_printed(), True)


def _cost(subject: Subject, candidate: Candidate) -> float:
    if not subject.is_for_the_match:
        return candidate.points
    return nan if candidate.win_chance is None else -100 * candidate.win_chance


def _costs_by_deal(subject: Subject) -> dict[Move, Floats]:
    if not (samples := subject.measured_deals):
        return {}
    if not subject.is_for_the_match:
        return samples.outcomes
    return {move: -100 * chances for move, chances in samples.win_chances.items()}


def gap_scale(standings: list[Standing], ticks: int) -> Scale:
    ends = (each.gap.mean + side * each.gap.margin for each in standings for side in (-1, 1))
    return Scale.covering([0, *ends, *(each.gap.mean for each in standings)], ticks)


def gap_bar(scale: Scale, found: Standing) -> h.Element:
    """A bar that reaches the zero line exactly when the gap is too close to call."""
    attributes = {"data-gap": repr(found.gap.mean), "data-margin": repr(found.gap.margin)}
    return h.div(".gap", attributes, data_standing=found.kind)[
        error_bar(scale, found.gap.mean, found.gap.margin)
    ]
