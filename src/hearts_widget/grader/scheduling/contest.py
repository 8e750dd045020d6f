"""Cutting a contest into blocks, and adding up what comes back."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from hearts_widget.core import Rules, Seat
from hearts_widget.core.match import assemble_match
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.grader.bots.errors import TotalTimeError
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.entrant_list import enter
from hearts_widget.grader.graded_deal import Failure, GradedDeal, format_frames
from hearts_widget.grader.process.messages import Fault
from hearts_widget.grader.scheduling.block_player import AGAINST, Block, Report
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.parallel import check_room_for, dispatch
from hearts_widget.grader.scheduling.task_group import Run
from hearts_widget.grader.scheduling.totals import SITTINGS_COMPARED, FailureRecord, Sitting, Tally
from hearts_widget.grader.seating import Lineup, balanced_lineups, opening

# A block starts its own processes, which takes about as long as twenty deals from four seats.
DEALS_A_BLOCK = 200
TOURNAMENT_DEALS_A_BLOCK = 50
TRIAL_DEALS = 4


@dataclass(frozen=True)
class Terms:
    """All of a contest but its entrants. With nobody to play `against`, it is a tournament."""

    against: Entrant | None
    seeds: range
    rules: Rules
    limits: Limits
    jobs: int | None
    progress: bool
    cache: Cache | None

    def for_comparing_choices(self) -> "Terms":
        """The deals that `Schedule.picks` come from."""
        deals = SITTINGS_COMPARED // 4 if self.against else TRIAL_DEALS
        return replace(self, against=self.against or enter("classic"), seeds=self.seeds[:deals])


class Schedule:
    """Plays a contest. Afterwards each entrant's name is in `tallies` or in `failures`."""

    def __init__(self, entrants: list[Entrant], terms: Terms) -> None:
        self.entrants, self.terms = {each.name: each for each in entrants}, terms
        self._players = {**self.entrants, AGAINST: terms.against or enter("classic")}
        self.tallies: dict[str, Tally] = {}
        self.picks: dict[str, list[str]] = {}
        """Each entrant's choices in its first sittings against the same opponent."""
        self.notes: dict[str, list[str]] = {}
        self.failures = {
            each.name: FailureRecord(Fault(each.flaw)) for each in entrants if each.flaw
        }

    def play(self, title: str = "Grading") -> "Schedule":
        if self.terms.against:
            self._play_against(self.terms.seeds, title)
        else:
            self._play_tournament()
        return self

    def deal(self, sitting: Sitting) -> GradedDeal:
        match = opening(sitting.seed, self.terms.rules).after(sitting.cards.split())
        if match.deals[0].is_over:  # it ends there, since no second deal was graded
            match = assemble_match(match.setup, (), match.deals[0])
        table = tuple(self._players[player] for player in sitting.table)
        opponents = tuple(seat for seat in range(4) if sitting.table[seat] == AGAINST)
        # A process with three seats fails at whichever of them is to move.
        seat = match.turn if sitting.seat in opponents and match.turn in opponents else None
        return GradedDeal(match, seat or Seat(sitting.seat), table, opponents)

    def failure(self, player: str) -> Failure:
        entrant = self._players[player]
        fault, printed, sitting = self.failures[player]
        deal = self.deal(sitting) if sitting and not fault.is_overall else None
        trace = format_frames(fault, entrant)
        return Failure(entrant.name, fault.reason, deal, trace, printed, entrant, fault.is_overall)

    def _play_against(self, seeds: range, title: str) -> None:
        blocks = [
            self._block((entrant,), self._players[AGAINST], stretch)
            for stretch in _cut(seeds, DEALS_A_BLOCK)
            for entrant in self._standing()
        ]
        self._play(blocks, title, processes=2)
        self.picks = {name: tally.picks for name, tally in self.tallies.items()}

    def _play_tournament(self) -> None:
        """A failure voids the round, so the others' results are as if it had never entered.

        A short trial against Classic first finds most broken bots before they can cost a round.
        """
        check_room_for(len(self._standing()))
        self._play_against(self.terms.seeds[:TRIAL_DEALS], "Trying each bot")
        while starters := self._standing():
            lineups = balanced_lineups(len(starters))
            blocks = [
                self._block(starters, None, stretch, tuple(islice(lineups, len(stretch))))
                for stretch in _cut(self.terms.seeds, TOURNAMENT_DEALS_A_BLOCK)
            ]
            self._play(blocks, "Tournament", max(4, len(starters)))
            if len(self._standing()) == len(starters):
                return

    def _standing(self) -> tuple[Entrant, ...]:
        return tuple(each for name, each in self.entrants.items() if name not in self.failures)

    def _block(
        self,
        entrants: tuple[Entrant, ...],
        against: Entrant | None,
        seeds: range,
        lineups: tuple[Lineup, ...] = (),
    ) -> Block:
        terms = self.terms
        block = Block(entrants, against, seeds, terms.rules, terms.limits, lineups)
        return replace(block, key=terms.cache.key(block)) if terms.cache else block

    def _play(self, blocks: list[Block], title: str, processes: int) -> None:
        run, cache, spent = Run(), self.terms.cache, Counter[str]()
        reports: list[Report] = []
        path = [str(Path(folder).absolute()) for folder in sys.path]

        def take(report: Report) -> None:
            reports.append(report)
            spent.update({name: tally.spent for name, tally in report.tallies.items()})
            self._take_failures(report, spent)

        def wanted() -> Iterator[Block]:
            for block in unplayed:
                # A tournament plays on after a failure, or who else fails would depend on timing.
                if not (block.against and block.entrants[0].name in self.failures):
                    so_far = {each.name: spent[each.name] for each in block.entrants}
                    yield replace(block, path=path, spent=so_far)

        unplayed = []
        for block in blocks:
            if kept := cache and cache.get(block.key):
                take(kept)
            else:
                unplayed.append(block)
        if tables := sum(block.table_count for block in wanted()):
            with (
                progress_bar(tables, "deals", title, is_shown=self.terms.progress) as bar,
                run.reporting_to(bar.update),
                dispatch(wanted(), run, self.terms.jobs, processes) as done,
            ):
                for report in done:
                    take(report)
                    if cache:
                        cache.put(report.key, report)
                    run.report(report.unreported)
        self.tallies = {entrant.name: Tally() for entrant in self._standing()}
        for report in sorted(reports, key=lambda report: report.first_seed):
            for name in report.tallies.keys() & self.tallies.keys():
                self.tallies[name].extend(report.tallies[name])

    def _take_failures(self, report: Report, spent: Counter[str]) -> None:
        self.notes |= report.notes
        for player, record in report.failures.items():
            first = self.failures.get(player, record)
            self.failures[player] = min(first, record, key=lambda each: each.order)
        if AGAINST in self.failures:
            raise ValueError(f"Nobody can be graded. The opponent {self.failure(AGAINST)}")
        for name in report.tallies.keys() - self.failures.keys():
            try:  # blocks that ran side by side could not see each other's time
                self.terms.limits.enforce_total(spent[name])
            except TotalTimeError as error:
                self.failures[name] = FailureRecord(Fault(str(error), is_overall=True))


def _cut(seeds: range, size: int) -> Iterator[range]:
    return (seeds[start : start + size] for start in range(0, len(seeds), size))
