"""The ladder: where each entrant stands among the built-in players, and the default mark."""

from dataclasses import astuple, replace
from typing import NamedTuple

from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant_list import make_entrant
from hearts_widget.grader.scheduling.contest import Contest
from hearts_widget.players.estimates import Interval, interval

MARKS_FOR_FINISHING = 40
MARKS_FOR_BEATING = {"random": 20, "beginner": 20, "classic": 20}
"""The marks, in per cent, for clearly beating each built-in player, weakest first."""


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

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        """The entrants against one opponent. After a tournament, they play Classic for this."""
        if contest.settings.against is None:
            finishers = [contest.entrants[name] for name in contest.totals]
            settings = replace(contest.settings, against=make_entrant("classic"))
            self.contest = Contest(finishers, settings).play("Playing Classic")
        # The class's limits may be too tight for a built-in.
        limits = Limits(*map(max, astuple(contest.settings.limits), astuple(Limits())))
        settings = replace(self.contest.settings, limits=limits)
        built_ins = Contest(list(map(make_entrant, MARKS_FOR_BEATING)), settings)
        self._built_in_totals = built_ins.play("Playing the ladder").totals

    def rungs(self, name: str) -> list[Rung]:
        """How the entrant compares with each built-in. Empty for an entrant that failed."""
        if name not in self.contest.totals:
            return []
        own = self.contest.totals[name].points_a_deal
        return [
            Rung(player, interval(theirs.points_a_deal).mean, interval(own - theirs.points_a_deal))
            for player, theirs in self._built_in_totals.items()
        ]


def default_mark(rungs: list[Rung]) -> int:
    beaten = sum(MARKS_FOR_BEATING[rung.player] for rung in rungs if rung.is_beaten)
    return MARKS_FOR_FINISHING + beaten if rungs else 0
