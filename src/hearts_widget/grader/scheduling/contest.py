"""Cuts a contest into blocks of deals, has them played, and adds up their reports."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from hearts_widget.core import Rules, Seat, View
from hearts_widget.core.match import assemble_match
from hearts_widget.course.steps.check import Check, CheckResult
from hearts_widget.grader.bots.errors import TotalTimeError
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.bots.stops import failure_cause
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.entrant_list import make_entrant
from hearts_widget.grader.failure import Failure, format_traceback
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.process.messages import OnFault
from hearts_widget.grader.scheduling.block import AGAINST, Block, BlockReport
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.check_blocks import CheckBlocks
from hearts_widget.grader.scheduling.dropouts import Dropouts
from hearts_widget.grader.scheduling.parallel import jobs_within_file_limit
from hearts_widget.grader.scheduling.round import Round
from hearts_widget.grader.scheduling.sittings import Sitting
from hearts_widget.grader.scheduling.totals import EntrantTotals, FailureRecord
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
    on_fault: OnFault = "fail"
    checks: tuple[Check, ...] = ()


class Contest:
    """Runs the checks and plays the deals.

    Afterwards each entrant is in one of `totals`, `failures` and `held`. With no deals to play,
    most are in none.
    """

    def __init__(self, entrants: list[Entrant], settings: ContestSettings) -> None:
        self.entrants, self.settings = {each.name: each for each in entrants}, settings
        self._players = {**self.entrants, AGAINST: settings.against or make_entrant("classic")}
        self.totals: dict[str, EntrantTotals] = {}
        self.chosen_moves: dict[str, list[str]] = {}
        """Each entrant's moves in its first sittings, all against the same opponent."""
        self.notes: dict[str, list[str]] = {}
        self.graded: dict[str, str] = {}
        """The file, cell and function that each entrant's loading settled on."""
        self.checks: dict[str, dict[str, CheckResult]] = {}
        """Each check's result, for the entrants that are neither built-in nor held."""
        self._dropouts = Dropouts(entrants)
        self.failures = self._dropouts.failures
        self.held = self._dropouts.held
        """Why each entrant that has no result has none, and what would settle it."""

    def play(self, title: str = "Grading") -> "Contest":
        checks = CheckBlocks(self.settings.checks, self.entrants.values(), self.settings.limits)
        checked = checks.results(self._play_round(checks.blocks, "Checking"))
        if self.settings.against:
            self._play_against(self.settings.seeds, title)
        elif self.settings.seeds:
            self._play_tournament()
        self.checks = {name: each for name, each in checked.items() if name not in self.held}
        return self

    def deal(self, sitting: Sitting) -> GradedDeal:
        match = starting_match(sitting.seed, self.settings.rules).after(sitting.cards.split())
        if match.deals[0].is_over:  # it ends there, since no second deal was graded
            match = assemble_match(match.setup, (), match.deals[0])
        table = tuple(self._players[player] for player in sitting.table)
        opponents = tuple(seat for seat in range(4) if sitting.table[seat] == AGAINST)
        # A process with three seats fails at whichever of them is to move.
        seat = match.turn if sitting.seat in opponents and match.turn in opponents else None
        substituted = frozenset(self._substituted_views(sitting))
        return GradedDeal(match, seat or Seat(sitting.seat), table, opponents, substituted)

    def _substituted_views(self, sitting: Sitting) -> Iterator[View]:
        """Each position in this deal in which a move was substituted, for any seat."""
        start = starting_match(sitting.seed, self.settings.rules)
        for name in self.totals.keys() & sitting.table:
            for result in self.totals[name].sittings if self.totals[name].fault_count else ():
                seed, seat, table, cards = result.sitting
                if (seed, table) == (sitting.seed, sitting.table):
                    yield from (
                        start.after(cards.split()[:n]).view(seat) for n in result.substituted
                    )

    def failure(self, player: str) -> Failure:
        return self._as_failure(player, self.failures[player])

    def faults(self, name: str) -> list[Failure]:
        """The entrant's first few faults for which a move was substituted."""
        records = self.totals[name].first_faults if name in self.totals else []
        return [self._as_failure(name, record) for record in records]

    def _as_failure(self, player: str, record: FailureRecord) -> Failure:
        entrant, (cause, printed, sitting) = self._players[player], record
        deal = self.deal(sitting) if sitting and not cause.is_overall else None
        trace = format_traceback(cause, entrant)
        return Failure(entrant.name, cause.reason, deal, trace, printed, entrant, cause.is_overall)

    def _play_against(self, all_seeds: range, title: str) -> None:
        blocks = [
            self._block((entrant,), self._players[AGAINST], seeds)
            for seeds in _split_seeds(all_seeds, DEALS_A_BLOCK)
            for entrant in self._entrants_left()
        ]
        self._play_deals(blocks, title)
        self.chosen_moves = {name: each.chosen_moves for name, each in self.totals.items()}

    def _play_tournament(self) -> None:
        """Play the tournament. If an entrant fails or is held, play it again without that one.

        A short trial against Classic first finds most broken bots before they can cost a round.
        """
        jobs_within_file_limit(len(self._entrants_left()))  # raises if not even one task fits
        self._play_against(self.settings.seeds[:TRIAL_DEALS], "Trying each bot")
        while remaining := self._entrants_left():
            lineups = balanced_lineups(len(remaining))
            blocks = [
                replace(
                    self._block(remaining, None, seeds), lineups=tuple(islice(lineups, len(seeds)))
                )
                for seeds in _split_seeds(self.settings.seeds, TOURNAMENT_DEALS_A_BLOCK)
            ]
            self._play_deals(blocks, "Tournament")
            if len(self._entrants_left()) == len(remaining):
                return

    def _block(self, entrants: tuple[Entrant, ...], against: Entrant | None, seeds: range) -> Block:
        settings = self.settings
        return Block(entrants, against, seeds, settings.rules, settings.limits, settings.on_fault)

    def _entrants_left(self) -> tuple[Entrant, ...]:
        return tuple(each for name, each in self.entrants.items() if name not in self._dropouts)

    def _play_deals(self, blocks: list[Block], title: str) -> None:
        self.totals = {}
        for _, report in self._play_round(blocks, title):
            for name, totals in report.totals.items():
                if name in self.totals:
                    self.totals[name].extend(totals)
                elif name not in self._dropouts:
                    self.totals[name] = totals

    def _play_round(self, blocks: list[Block], title: str) -> list[tuple[Block, BlockReport]]:
        """Play the blocks, and return those that were needed, in order, with their reports."""
        reports: dict[int, BlockReport] = {}

        def add_report(number: int, report: BlockReport) -> None:
            reports[number] = report
            self._add_loading(report)
            self._add_stops(blocks[number], report)
            for name in report.totals:  # blocks that ran side by side did not see each other's time
                try:
                    self.settings.limits.enforce_total(this_round.seconds_used[name])
                except TotalTimeError as error:
                    if name not in self._dropouts:
                        self._dropouts.add(name, FailureRecord(failure_cause(error)))

        this_round = Round(blocks, self._updated_block, add_report, self.settings.cache)
        this_round.play(title, jobs=self.settings.jobs, progress=self.settings.progress)
        return [(blocks[number], reports[number]) for number in sorted(reports)]

    def _updated_block(self, block: Block) -> Block | None:
        """The block with its entrants as they last loaded, or None if it can change nothing."""
        name = block.entrants[0].name
        if block.check and name in self.held:
            return None
        # In a tournament, skipping would make timing matter.
        if block.against and self._dropouts.has_stopped_before(name, block.seeds.start):
            return None
        entrants = tuple(self._players[each.name] for each in block.entrants)
        return replace(block, entrants=entrants, against=block.against and self._players[AGAINST])

    def _add_loading(self, report: BlockReport) -> None:
        self.notes |= report.notes
        self.graded |= {name: graded for name, graded in report.graded.items() if graded}
        for name, steps in report.skipped_steps.items():
            entrant = self._players[name]
            assert entrant.program
            self._players[name] = replace(
                entrant, program=replace(entrant.program, skipped_steps=steps)
            )
            if name != AGAINST:
                self.entrants[name] = self._players[name]

    def _add_stops(self, block: Block, report: BlockReport) -> None:
        for player, record in report.stops.items():
            cause = record.cause
            if player != AGAINST:
                if not (block.check and cause.kind.is_bots_fault):  # that fails only the check
                    self._dropouts.add(player, record)
            elif cause.kind.is_worth_retrying:
                cause = cause._replace(reason=f"Its opponent could not play. {cause.reason}")
                self._dropouts.add(block.entrants[0].name, record._replace(cause=cause))
            else:
                failure = self._as_failure(AGAINST, record)
                raise ValueError(f"Nobody can be graded. The opponent {failure}")


def _split_seeds(seeds: range, size: int) -> Iterator[range]:
    return (seeds[start : start + size] for start in range(0, len(seeds), size))
