"""The processes of one task's players: starts and loads them, and records how they stop."""

from contextlib import ExitStack
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, TypeAlias

from hearts_widget.grader.bots.stops import StopKind
from hearts_widget.grader.process.messages import NOT_LOADING, BotStoppedError, ProcessSetup
from hearts_widget.grader.process.unwatched import UnwatchedProcess
from hearts_widget.grader.scheduling.block import AGAINST, Attempt, BlockReport
from hearts_widget.grader.scheduling.sittings import Sitting
from hearts_widget.grader.scheduling.task_group import TaskGroup
from hearts_widget.grader.scheduling.totals import FailureRecord

if TYPE_CHECKING:
    from hearts_widget.grader.process.watcher import WatchedProcess

MOST_STEPS_SKIPPED = 3

ProcessKey: TypeAlias = tuple[str, int]
"""A player's name, and which of its copies at a table this is."""
Process: TypeAlias = "WatchedProcess | UnwatchedProcess"


class BlockProcesses:
    """The running process of each player of a block, by its key."""

    def __init__(
        self, attempt: Attempt, report: BlockReport, group: TaskGroup, *, is_watched: bool
    ) -> None:
        block = attempt.block
        self._attempt, self._report, self._group = attempt, report, group
        self._is_watched = is_watched
        self._running: dict[ProcessKey, Process] = {}
        self._entrants = {entrant.name: entrant for entrant in block.entrants}
        if block.against:
            self._entrants[AGAINST] = block.against
        self.rules = block.rules
        self.built_in = block.against if block.against and block.against.is_built_in else None
        """An opponent that needs no process of its own."""

    def __getitem__(self, key: ProcessKey) -> Process:
        return self._running[key]

    def start(self, key: ProcessKey) -> bool:
        """Start and load the player's process if need be, and return whether it is running."""
        player = key[0]
        while key not in self._running and player not in self._report.stops:
            try:
                self._running[key] = self._new_process(player)
                self._running[key].load()
            except BotStoppedError as stopped:
                self.stop(player, stopped)
                if stopped.step != NOT_LOADING:
                    self._go_on_without(player, stopped.step)
        return key in self._running

    def stop(self, player: str, stopped: BotStoppedError, sitting: Sitting | None = None) -> None:
        """Record why the player stopped, and end its processes."""
        record = FailureRecord(stopped.cause, stopped.printed, sitting)
        earlier = self._attempt.earlier_stops.get(player)
        if record.cause.kind is StopKind.UNCONFIRMED and earlier and earlier.is_like(record):
            record = record._replace(cause=record.cause._replace(kind=StopKind.LIMIT))
        self._report.stops[player] = record
        self._close([key for key in self._running if key[0] == player])

    def close(self) -> None:
        self._close(list(self._running))
        self._report.skipped_steps = {
            player: entrant.program.skipped_steps
            for player, entrant in self._entrants.items()
            if entrant.program and entrant.program.skipped_steps
        }

    def _go_on_without(self, player: str, step: int) -> None:
        """Take back a stop in a notebook's statement, so that it is loaded again without that."""
        cause, entrant = self._report.stops[player].cause, self._entrants[player]
        may_skip = entrant.program and len(entrant.program.skipped_steps) < MOST_STEPS_SKIPPED
        shorter = entrant.without_step(step, cause.reason) if may_skip else None
        if shorter and cause.kind is StopKind.LIMIT:
            self._entrants[player] = shorter
            del self._report.stops[player]

    def _new_process(self, player: str) -> Process:
        attempt, block = self._attempt, self._attempt.block
        has_total = player != AGAINST and not block.check
        setup = ProcessSetup(
            self._entrants[player],
            self.built_in,
            block.rules,
            block.limits if has_total else replace(block.limits, total_seconds=inf),
            attempt.seconds_used.get(player, 0),
            "fail" if player == AGAINST else block.on_fault,
            block.check,
            attempt.records_inputs,
        )
        if not self._is_watched:
            return UnwatchedProcess(setup)
        # Imported here because the watcher needs psutil, which Pyodide lacks.
        from hearts_widget.grader.process.watcher import WatchedProcess

        return WatchedProcess(setup, attempt.path, self._group.check_cancelled)

    def _close(self, keys: list[ProcessKey]) -> None:
        report = self._report
        closed = [(key[0], self._running.pop(key)) for key in keys]
        with ExitStack() as closing_all:
            for _, process in closed:
                closing_all.callback(process.close)
            for player, process in closed:
                report.notes[player], report.graded[player] = process.log.notes, process.log.graded
                if report.inputs is not None:
                    inputs = process.inputs()
                    report.inputs = None if inputs is None else report.inputs.union(inputs)
