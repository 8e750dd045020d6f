"""One joblib task: plays a block of deals, passing the turn between the bots' processes."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from math import inf
from typing import TYPE_CHECKING

from hearts_widget.core import Rules
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.process.messages import (
    BotStoppedError,
    PlayReply,
    PlayRequest,
    ProcessSetup,
)
from hearts_widget.grader.process.runner import BotRunner, failure_cause
from hearts_widget.grader.scheduling.task_group import TaskGroup
from hearts_widget.grader.scheduling.totals import EntrantTotals, FailureRecord, Sitting
from hearts_widget.grader.seating import Lineup, starting_match, tables

if TYPE_CHECKING:
    from hearts_widget.grader.process.watcher import WatchedProcess

CAN_START_PROCESSES = sys.platform not in ("emscripten", "wasi")
AGAINST = "\0"
"""The name of the `against` player at a table. No entrant can have this name."""


@dataclass(frozen=True)
class Block:
    """The work for one task. How deals are cut into blocks never depends on `jobs`."""

    entrants: tuple[Entrant, ...]
    against: Entrant | None
    seeds: range
    rules: Rules
    limits: Limits
    lineups: tuple[Lineup, ...] = ()
    """The seating for each deal of a tournament."""
    path: list[str] = field(default_factory=list)
    """The caller's `sys.path`."""
    seconds_used: Mapping[str, float] = field(default_factory=dict)
    """The seconds that each entrant has used in other blocks."""
    key: str = ""
    """The block's file name in a cache."""

    @property
    def table_count(self) -> int:
        return len(self.seeds) * (4 if self.against else len(self.entrants))

    def tables_for(self, seed: int) -> list[tuple[str, ...]]:
        names = [entrant.name for entrant in self.entrants]
        if self.against:
            return [
                tuple(names[0] if seat == own else AGAINST for seat in range(4)) for own in range(4)
            ]
        lineup = self.lineups[self.seeds.index(seed)]
        return [tuple(names[place] for place in table) for table in tables(lineup, len(names))]


@dataclass
class BlockReport:
    key: str
    first_seed: int
    totals: dict[str, EntrantTotals]
    unreported_tables: int
    """How many tables are not yet counted on the progress bar."""
    failures: dict[str, FailureRecord] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)


class UnwatchedProcess:
    """Runs a bot in this process with no limits, where Python cannot start another."""

    def __init__(self, setup: ProcessSetup) -> None:
        self._runner = BotRunner(setup)
        with self._catching_failures():
            self.notes = self._runner.load()

    def play(self, request: PlayRequest) -> PlayReply:
        with self._catching_failures():
            return self._runner.play(request)

    def close(self) -> None:
        self._runner.clear_table()

    @contextmanager
    def _catching_failures(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise BotStoppedError(failure_cause(error), self._runner.added_cards) from None


class BlockPlayer:
    def __init__(self, block: Block, group: TaskGroup) -> None:
        self._block, self._group = block, group
        self._processes: dict[tuple[str, int], WatchedProcess | UnwatchedProcess] = {}
        self._built_in = block.against if block.against and block.against.is_built_in else None
        totals = {entrant.name: EntrantTotals() for entrant in block.entrants}
        self._report = BlockReport(block.key, block.seeds[0], totals, block.table_count)

    def play_all(self) -> BlockReport:
        report = self._report
        for seed in self._block.seeds:
            for own_totals in report.totals.values():
                own_totals.begin_deal()
            first_turn = starting_match(seed, self._block.rules).waiting[0]
            for table in self._block.tables_for(seed):
                if report.failures.keys().isdisjoint(table):
                    self._play_table(seed, table, first_turn)
                    report.unreported_tables -= self._group.report_progress(1)
        return report

    def close(self) -> None:
        with ExitStack() as closing_all:
            for process in self._processes.values():
                closing_all.callback(process.close)

    def _play_table(self, seed: int, table: tuple[str, ...], turn: int) -> None:
        # An entrant that sits twice has two processes, so that its copies share nothing.
        keys = [
            (player, 0 if player == AGAINST else table[:seat].count(player))
            for seat, player in enumerate(table)
        ]
        seated = [key for key in dict.fromkeys(keys) if key[0] != AGAINST or not self._built_in]
        if not all(map(self._ensure_started, seated)):
            return None
        totals, cards, asked = self._report.totals, list[str](), set()
        chosen_moves: dict[str, list[str]] = {player: [] for player in table}
        while True:
            key = keys[turn] if keys[turn] in seated else seated[0]
            seats = tuple(seat for seat in range(4) if keys[seat] == key)
            try:
                reply = self._processes[key].play(PlayRequest(seed, seats, cards, key not in asked))
            except BotStoppedError as stopped:
                sitting = Sitting(seed, seats[0], table, " ".join(cards + stopped.cards))
                return self._fail(key[0], FailureRecord(stopped.cause, stopped.printed, sitting))
            asked.add(key)
            cards += reply["cards"]
            if own_totals := totals.get(key[0]):
                own_totals.add_reply(reply)
                chosen_moves[key[0]] += reply["chosen_moves"]
            if deal_result := reply["deal_result"]:
                break
            assert reply["turn"] is not None
            turn = reply["turn"]
        for seat, player in enumerate(table):
            if player != AGAINST:
                sitting = Sitting(seed, seat, table, " ".join(cards))
                totals[player].add_sitting(sitting, deal_result, chosen_moves[player])
        return None

    def _ensure_started(self, key: tuple[str, int]) -> bool:
        """Start the player's process if need be, and return whether it is running."""
        player = key[0]
        if key not in self._processes and player not in self._report.failures:
            try:
                self._processes[key] = self._new_process(player)
                self._report.notes[player] = self._processes[key].notes
            except BotStoppedError as stopped:
                self._fail(player, FailureRecord(stopped.cause, stopped.printed))
        return key in self._processes

    def _new_process(self, player: str) -> "WatchedProcess | UnwatchedProcess":
        block, limits = self._block, self._block.limits
        if block.against and player == AGAINST:
            entrant, limits = block.against, replace(limits, total_seconds=inf)
        else:
            entrant = next(each for each in block.entrants if each.name == player)
        seconds_used = block.seconds_used.get(player, 0)
        setup = ProcessSetup(entrant, self._built_in, block.rules, limits, seconds_used)
        if not CAN_START_PROCESSES:
            return UnwatchedProcess(setup)
        # Imported here because the watcher needs psutil, which Pyodide lacks.
        from hearts_widget.grader.process.watcher import WatchedProcess

        return WatchedProcess(setup, block.path, self._group.check_cancelled)

    def _fail(self, player: str, failure: FailureRecord) -> None:
        self._report.failures[player] = failure
        for key in [key for key in self._processes if key[0] == player]:
            self._processes.pop(key).close()


def play_block(block: Block, group: TaskGroup) -> BlockReport:
    with group.running_task(), closing(BlockPlayer(block, group)) as player:
        return player.play_all()
