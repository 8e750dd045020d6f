"""Cuts a contest into blocks of deals, has them played, and adds up their reports."""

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
from hearts_widget.grader.entrant_list import make_entrant
from hearts_widget.grader.failure import Failure, format_traceback
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.process.messages import FailureCause
from hearts_widget.grader.scheduling.block_player import AGAINST, Block, BlockReport
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.parallel import jobs_within_file_limit, play_in_parallel
from hearts_widget.grader.scheduling.task_group import TaskGroup
from hearts_widget.grader.scheduling.totals import EntrantTotals, FailureRecord, Sitting
from hearts_widget.grader.seating import balanced_lineups, starting_match

# A block starts its own processes, which takes about as long as twenty deals from four seats.
DEALS_A_BLOCK = 200
TOURNAMENT_DEALS_A_BLOCK = 50
TRIAL_DEALS = 4


@dataclass(frozen=True)
class ContestSettings:
    """How a contest is played. With nobody to play `against`, it is a tournament."""

    against: Entrant | None
    seeds: range
    rules: Rules
    limits: Limits
    jobs: int | None
    progress: bool
    cache: Cache | None


class Contest:
    """Plays a contest. Afterwards each entrant's name is in `totals` or in `failures`."""

    def __init__(self, entrants: list[Entrant], settings: ContestSettings) -> None:
        self.entrants, self.settings = {each.name: each for each in entrants}, settings
        self._players = {**self.entrants, AGAINST: settings.against or make_entrant("classic")}
        self.totals: dict[str, EntrantTotals] = {}
        self.chosen_moves: dict[str, list[str]] = {}
        """Each entrant's moves in its first sittings, all against the same opponent."""
        self.notes: dict[str, list[str]] = {}
        problems = {each.name: each.problem for each in entrants if each.problem}
        self.failures = {name: FailureRecord(FailureCause(why)) for name, why in problems.items()}

    def play(self, title: str = "Grading") -> "Contest":
        if self.settings.against:
            self._play_against(self.settings.seeds, title)
        else:
            self._play_tournament()
        return self

    def deal(self, sitting: Sitting) -> GradedDeal:
        match = starting_match(sitting.seed, self.settings.rules).after(sitting.cards.split())
        if match.deals[0].is_over:  # it ends there, since no second deal was graded
            match = assemble_match(match.setup, (), match.deals[0])
        table = tuple(self._players[player] for player in sitting.table)
        opponents = tuple(seat for seat in range(4) if sitting.table[seat] == AGAINST)
        # A process with three seats fails at whichever of them is to move.
        seat = match.turn if sitting.seat in opponents and match.turn in opponents else None
        return GradedDeal(match, seat or Seat(sitting.seat), table, opponents)

    def failure(self, player: str) -> Failure:
        entrant = self._players[player]
        cause, printed, sitting = self.failures[player]
        deal = self.deal(sitting) if sitting and not cause.is_overall else None
        trace = format_traceback(cause, entrant)
        return Failure(entrant.name, cause.reason, deal, trace, printed, entrant, cause.is_overall)

    def _play_against(self, all_seeds: range, title: str) -> None:
        rules, limits = self.settings.rules, self.settings.limits
        blocks = [
            Block((entrant,), self._players[AGAINST], seeds, rules, limits)
            for seeds in _split_seeds(all_seeds, DEALS_A_BLOCK)
            for entrant in self._entrants_left()
        ]
        self._play_blocks(blocks, title, processes=2)
        self.chosen_moves = {name: each.chosen_moves for name, each in self.totals.items()}

    def _play_tournament(self) -> None:
        """Play the tournament. After a failure, play it again without the entrant that failed.

        A short trial against Classic first finds most broken bots before they can cost a round.
        """
        jobs_within_file_limit(len(self._entrants_left()))  # raises if not even one task fits
        self._play_against(self.settings.seeds[:TRIAL_DEALS], "Trying each bot")
        rules, limits = self.settings.rules, self.settings.limits
        while remaining := self._entrants_left():
            lineups = balanced_lineups(len(remaining))
            blocks = [
                Block(remaining, None, seeds, rules, limits, tuple(islice(lineups, len(seeds))))
                for seeds in _split_seeds(self.settings.seeds, TOURNAMENT_DEALS_A_BLOCK)
            ]
            self._play_blocks(blocks, "Tournament", max(4, len(remaining)))
            if len(self._entrants_left()) == len(remaining):
                return

    def _entrants_left(self) -> tuple[Entrant, ...]:
        return tuple(each for name, each in self.entrants.items() if name not in self.failures)

    def _play_blocks(self, blocks: list[Block], title: str, processes: int) -> None:
        group, cache, seconds_used = TaskGroup(), self.settings.cache, Counter[str]()
        reports: list[BlockReport] = []
        path = [str(Path(folder).absolute()) for folder in sys.path]

        def add_report(report: BlockReport) -> None:
            reports.append(report)
            seconds_used.update({name: each.seconds_used for name, each in report.totals.items()})
            self._record_failures(report, seconds_used)

        def blocks_to_play() -> Iterator[Block]:
            for block in unplayed:
                # Skip a failed entrant, except in a tournament, where timing would then matter.
                if not (block.against and block.entrants[0].name in self.failures):
                    so_far = {each.name: seconds_used[each.name] for each in block.entrants}
                    yield replace(block, path=path, seconds_used=so_far)

        unplayed = []
        for block in blocks:
            key = cache.key(block) if cache else ""
            if cached := cache and cache.get(key):
                add_report(cached)
            else:
                unplayed.append(replace(block, key=key))
        if tables := sum(block.table_count for block in blocks_to_play()):
            with (
                progress_bar(tables, "deals", title, is_shown=self.settings.progress) as bar,
                group.reporting_to(bar.update),
                play_in_parallel(blocks_to_play(), group, self.settings.jobs, processes) as done,
            ):
                for report in done:
                    add_report(report)
                    if cache:
                        cache.put(report.key, report)
                    group.report_progress(report.unreported_tables)
        self.totals = {entrant.name: EntrantTotals() for entrant in self._entrants_left()}
        for report in sorted(reports, key=lambda report: report.first_seed):
            for name in report.totals.keys() & self.totals.keys():
                self.totals[name].extend(report.totals[name])

    def _record_failures(self, report: BlockReport, seconds_used: Counter[str]) -> None:
        self.notes |= report.notes
        for player, record in report.failures.items():
            first = self.failures.get(player, record)
            self.failures[player] = min(first, record, key=lambda each: each.order)
        if AGAINST in self.failures:
            raise ValueError(f"Nobody can be graded. The opponent {self.failure(AGAINST)}")
        for name in report.totals.keys() - self.failures.keys():
            try:  # blocks that ran side by side could not see each other's time
                self.settings.limits.enforce_total(seconds_used[name])
            except TotalTimeError as error:
                self.failures[name] = FailureRecord(FailureCause(str(error), is_overall=True))


def _split_seeds(seeds: range, size: int) -> Iterator[range]:
    return (seeds[start : start + size] for start in range(0, len(seeds), size))
