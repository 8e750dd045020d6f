"""One joblib task: a stretch of deals, played between the processes of the bots at its tables."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from math import inf
from typing import Protocol

from hearts_widget.core import Rules
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.process.messages import (
    BotStoppedError,
    Played,
    ProcessSetup,
    Request,
)
from hearts_widget.grader.process.runner import BotRunner, describe
from hearts_widget.grader.scheduling.task_group import Run
from hearts_widget.grader.scheduling.totals import FailureRecord, Sitting, Tally
from hearts_widget.grader.seating import Lineup, opening, tables

CAN_START_PROCESSES = sys.platform not in ("emscripten", "wasi")
AGAINST = "\0"
"""Stands in a table for the `against` player. No entrant can have this name."""


@dataclass(frozen=True)
class Block:
    """The work for one task. How deals are cut into blocks never depends on `jobs`."""

    entrants: tuple[Entrant, ...]
    against: Entrant | None
    seeds: range
    rules: Rules
    limits: Limits
    lineups: tuple[Lineup, ...] = ()
    """One for each deal of a tournament."""
    path: list[str] = field(default_factory=list)
    """The caller's `sys.path`."""
    spent: Mapping[str, float] = field(default_factory=dict)
    """The seconds that each entrant has used in other blocks."""
    key: str = ""
    """Its name in a cache."""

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
class Report:
    key: str
    first_seed: int
    tallies: dict[str, Tally]
    unreported: int
    """Tables that the progress bar has not been told of."""
    failures: dict[str, FailureRecord] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)


class Process(Protocol):
    notes: list[str]

    def play(self, request: Request) -> Played: ...
    def close(self) -> None: ...


class InThisProcess:
    """In place of a process, where Python can start none."""

    def __init__(self, setup: ProcessSetup) -> None:
        self._runner = BotRunner(setup)
        with self._stopping():
            self.notes = self._runner.load()

    def play(self, request: Request) -> Played:
        with self._stopping():
            return self._runner.play(request)

    def close(self) -> None:
        self._runner.clear_table()

    @contextmanager
    def _stopping(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise BotStoppedError(describe(error), self._runner.added) from None


class Referee:
    def __init__(self, block: Block, run: Run) -> None:
        self._block, self._run = block, run
        self._processes: dict[tuple[str, int], Process] = {}
        self._built_in = block.against if block.against and block.against.is_built_in else None
        tallies = {entrant.name: Tally() for entrant in block.entrants}
        self._report = Report(block.key, block.seeds[0], tallies, block.table_count)

    def play_all(self) -> Report:
        report = self._report
        for seed in self._block.seeds:
            for tally in report.tallies.values():
                tally.begin_deal()
            first_turn = opening(seed, self._block.rules).waiting[0]
            for table in self._block.tables_for(seed):
                if report.failures.keys().isdisjoint(table):
                    self._play(seed, table, first_turn)
                    report.unreported -= self._run.report(1)
        return report

    def close(self) -> None:
        with ExitStack() as closing_all:
            for process in self._processes.values():
                closing_all.callback(process.close)

    def _play(self, seed: int, table: tuple[str, ...], turn: int) -> None:
        # An entrant that sits twice has two processes, so that its copies share nothing.
        keys = [
            (player, 0 if player == AGAINST else table[:seat].count(player))
            for seat, player in enumerate(table)
        ]
        seated = [key for key in dict.fromkeys(keys) if key[0] != AGAINST or not self._built_in]
        if not all(map(self._start, seated)):
            return None
        tallies, cards, begun = self._report.tallies, list[str](), set()
        picks: dict[str, list[str]] = {player: [] for player in table}
        while True:
            key = keys[turn] if keys[turn] in seated else seated[0]
            seats = tuple(seat for seat in range(4) if keys[seat] == key)
            try:
                played = self._processes[key].play(Request(seed, seats, cards, key not in begun))
            except BotStoppedError as stopped:
                sitting = Sitting(seed, seats[0], table, " ".join(cards + stopped.cards))
                return self._retire(key[0], FailureRecord(stopped.fault, stopped.printed, sitting))
            begun.add(key)
            cards += played["cards"]
            if tally := tallies.get(key[0]):
                tally.count_effort(played)
                picks[key[0]] += played["picks"]
            if ending := played["ending"]:
                break
            assert played["turn"] is not None
            turn = played["turn"]
        for seat, player in enumerate(table):
            if player != AGAINST:
                sitting = Sitting(seed, seat, table, " ".join(cards))
                tallies[player].count(sitting, ending, picks[player])
        return None

    def _start(self, key: tuple[str, int]) -> bool:
        """Whether the player's process is running, once it has been started if need be."""
        player = key[0]
        if key not in self._processes and player not in self._report.failures:
            try:
                self._processes[key] = self._new_process(player)
                self._report.notes[player] = self._processes[key].notes
            except BotStoppedError as stopped:
                self._retire(player, FailureRecord(stopped.fault, stopped.printed))
        return key in self._processes

    def _new_process(self, player: str) -> Process:
        block, limits = self._block, self._block.limits
        if block.against and player == AGAINST:
            entrant, limits = block.against, replace(limits, total_seconds=inf)
        else:
            entrant = next(each for each in block.entrants if each.name == player)
        spent = block.spent.get(player, 0)
        setup = ProcessSetup(entrant, self._built_in, block.rules, limits, spent)
        if not CAN_START_PROCESSES:
            return InThisProcess(setup)
        # It needs psutil, which Pyodide lacks.
        from hearts_widget.grader.process.watcher import WatchedProcess

        return WatchedProcess(setup, block.path, self._run.check_cancelled)

    def _retire(self, player: str, failure: FailureRecord) -> None:
        self._report.failures[player] = failure
        for key in [key for key in self._processes if key[0] == player]:
            self._processes.pop(key).close()


def play_block(block: Block, run: Run) -> Report:
    with run.working(), closing(Referee(block, run)) as referee:
        return referee.play_all()
