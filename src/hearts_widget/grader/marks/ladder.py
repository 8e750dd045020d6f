"""Where each entrant stands among the built-in players, and the default mark."""

from dataclasses import astuple, replace
from typing import NamedTuple

from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant_list import enter
from hearts_widget.grader.scheduling.contest import Schedule
from hearts_widget.players.estimates import Interval, interval

FOR_FINISHING = 40
FOR_BEATING = {"random": 20, "beginner": 20, "classic": 20}
"""Weakest first. With `FOR_FINISHING`, the default mark, in per cent."""


class Rung(NamedTuple):
    """A built-in player, as one entrant compares with it."""

    player: str
    points: float
    gap: Interval
    """The entrant's points a deal less this player's."""

    @property
    def is_beaten(self) -> bool:
        return self.gap.is_clear and self.gap.mean < 0


class Ladder:
    """Plays the built-ins on the entrants' deals, against the same opponent."""

    def __init__(self, played: Schedule) -> None:
        self.entrants = played
        """Their play against one opponent. A tournament has none, so they play Classic too."""
        if played.terms.against is None:
            finishers = [played.entrants[name] for name in played.tallies]
            terms = replace(played.terms, against=enter("classic"))
            self.entrants = Schedule(finishers, terms).play("Playing Classic")
        # The class's limits may be too tight for a built-in.
        limits = Limits(*map(max, astuple(played.terms.limits), astuple(Limits())))
        terms = replace(self.entrants.terms, limits=limits)
        self._built_ins = Schedule(list(map(enter, FOR_BEATING)), terms).play("Playing the ladder")

    def rungs(self, name: str) -> list[Rung]:
        """Empty for an entrant that failed."""
        if name not in self.entrants.tallies:
            return []
        own = self.entrants.tallies[name].points_a_deal
        theirs = {player: tally.points_a_deal for player, tally in self._built_ins.tallies.items()}
        return [
            Rung(player, interval(points).mean, interval(own - points))
            for player, points in theirs.items()
        ]


def default_mark(rungs: list[Rung]) -> int:
    beaten = sum(FOR_BEATING[rung.player] for rung in rungs if rung.is_beaten)
    return FOR_FINISHING + beaten if rungs else 0
