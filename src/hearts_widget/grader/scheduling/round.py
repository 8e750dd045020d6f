"""Gets a report for each of some blocks: from the cache, by playing it, or by playing it again."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.grader.scheduling.block import Attempt, Block, BlockReport
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.parallel import play_in_parallel
from hearts_widget.grader.scheduling.task_group import TaskGroup
from hearts_widget.grader.scheduling.totals import FailureRecord


class Round:
    """Some blocks that are played side by side.

    `updated_block` is asked just before a block is played, and gives the block to play in its
    place, or None to skip it. `on_report` is given each final report, and its block's number.
    """

    def __init__(
        self,
        blocks: Sequence[Block],
        updated_block: Callable[[Block], Block | None],
        on_report: Callable[[int, BlockReport], None],
        cache: Cache | None,
    ) -> None:
        self._blocks, self._cache = blocks, cache
        self._updated_block, self._on_report = updated_block, on_report
        self._path = [str(Path(folder).absolute()) for folder in sys.path]
        self._group = TaskGroup()
        self.seconds_used: dict[str, float] = {}
        """The time that each entrant has used in the final reports so far."""

    def play(self, title: str, *, jobs: int | None, progress: bool) -> None:
        unplayed: dict[int, Mapping[str, FailureRecord]] = {}
        for number, block in enumerate(self._blocks):
            if cached := self._cache and self._cache.get(block):
                self._accept(number, cached)
            else:
                unplayed[number] = {}
        if not (blocks := [attempt.block for attempt in self._attempts(unplayed)]):
            return
        size, unit = sum(block.size for block in blocks), "checks" if blocks[0].check else "deals"
        with (
            progress_bar(size, unit, title, is_shown=progress) as bar,
            self._group.reporting_to(bar.update),
        ):
            if troubled := self._play(unplayed, jobs):
                # One at a time, since the others may have used up the memory, disk or cores.
                self._play(troubled, 1)

    def _play(
        self, earlier_stops: Mapping[int, Mapping[str, FailureRecord]], jobs: int | None
    ) -> dict[int, Mapping[str, FailureRecord]]:
        """Play these blocks, and return the stops of those that are worth a second attempt."""
        first, troubled = self._blocks[0], dict[int, Mapping[str, FailureRecord]]()
        processes = 2 if first.against or first.check else max(4, len(first.entrants))
        with play_in_parallel(self._attempts(earlier_stops), self._group, jobs, processes) as done:
            for number, report in done:
                if not earlier_stops[number]:
                    self._group.report_progress(self._blocks[number].size - report.progress_shown)
                    if any(stop.cause.kind.is_worth_retrying for stop in report.stops.values()):
                        troubled[number] = report.stops
                        continue
                if self._cache:
                    self._cache.put(self._blocks[number], report)
                self._accept(number, report)
        return dict(sorted(troubled.items()))

    def _attempts(
        self, earlier_stops: Mapping[int, Mapping[str, FailureRecord]]
    ) -> Iterator[Attempt]:
        for number, stops in earlier_stops.items():
            if block := self._updated_block(self._blocks[number]):
                used = {each.name: self.seconds_used.get(each.name, 0) for each in block.entrants}
                yield Attempt(number, block, self._path, bool(self._cache), used, stops)

    def _accept(self, number: int, report: BlockReport) -> None:
        for name, totals in report.totals.items():
            self.seconds_used[name] = self.seconds_used.get(name, 0) + totals.seconds_used
        self._on_report(number, report)
