"""The ladder: the players that a bot is measured against, on the same deals."""

from dataclasses import astuple, replace
from typing import NamedTuple

from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.entrant_list import make_entrant
from hearts_widget.grader.scheduling.contest import Contest, ContestSettings
from hearts_widget.grader.scheduling.totals import EntrantTotals
from hearts_widget.players.estimates import Interval, interval
from hearts_widget.players.simple import Beginner, Random

RANDOM, BEGINNER, CLASSIC, STARTER = "random", "beginner", "classic", "starter"


class Rung(NamedTuple):
    """A player of the ladder, as one entrant compares with it."""

    player: str
    points: float
    gap: Interval
    """The entrant's points a deal less this player's."""

    @property
    def is_beaten(self) -> bool:
        return self.gap.is_clear and self.gap.mean < 0


class Ladder:
    """Plays three built-ins and the starter on the entrants' deals, against the same opponent."""

    def __init__(self, graded: Contest, starter: Entrant | None = None) -> None:
        self.graded = graded
        """The contest as `compare` played it."""
        self.contest = graded
        """The entrants against one opponent. After a tournament, they play Classic for this."""
        self.totals: dict[str, EntrantTotals] = {}
        """The results of the ladder's own players. A starter that cannot play has none."""
        if not graded.totals:
            return
        settings = against_one_opponent(graded.settings)
        if graded.settings.against is None:
            finishers = [graded.entrants[name] for name in graded.totals]
            self.contest = Contest(finishers, settings).play("Playing Classic")
        ladder = Contest(_ladder_players(starter), with_room_to_finish(settings))
        played = ladder.play("Playing the ladder").totals
        self.totals = {name: each for name, each in played.items() if each.has_own_points}
        for player, why in ladder.held.items():
            raise ValueError(f"No bot can be marked until the {player} player has played. {why}")

    @property
    def contests(self) -> list[Contest]:
        """Each contest that the entrants played: two after a tournament, and otherwise one."""
        return list(dict.fromkeys([self.graded, self.contest]))

    def rungs(self, name: str) -> list[Rung]:
        """How the entrant compares with each player. Empty for one that did not finish."""
        if name not in self.contest.totals:
            return []
        own = self.contest.totals[name].points_a_deal
        return [
            Rung(player, interval(theirs.points_a_deal).mean, interval(own - theirs.points_a_deal))
            for player, theirs in self.totals.items()
        ]

    def beaten_by(self, name: str) -> tuple[str, ...]:
        """The built-in players that the entrant is clearly better than."""
        if name in self.contest.totals and not self.contest.totals[name].has_own_points:
            return ()
        return tuple(r.player for r in self.rungs(name) if r.is_beaten and r.player != STARTER)


def against_one_opponent(settings: ContestSettings) -> ContestSettings:
    """The settings with no checks, and with Classic to play against in place of a tournament."""
    return replace(settings, against=settings.against or make_entrant(CLASSIC), checks=())


def with_room_to_finish(settings: ContestSettings) -> ContestSettings:
    """The settings with at least the default limits, as the class's may be too tight."""
    return replace(settings, limits=Limits(*map(max, astuple(settings.limits), astuple(Limits()))))


def _ladder_players(starter: Entrant | None) -> list[Entrant]:
    # A bare method has no `pass_cards`, so Classic passes for it, as for most students' bots.
    return [
        replace(make_entrant(Random().__call__), name=RANDOM),
        replace(make_entrant(Beginner().__call__), name=BEGINNER),
        make_entrant(CLASSIC),
        *([replace(starter, name=STARTER)] if starter else []),
    ]
