"""The blocks that run an instructor's checks, and the results in their reports."""

from collections.abc import Iterable, Sequence

from hearts_widget.core import Rules
from hearts_widget.course.steps.check import Check, CheckResult
from hearts_widget.grader.bots.copying import pickle_with_own_module
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.scheduling.block import Block, BlockReport


class CheckBlocks:
    """A block, and so a process, for each check of each entrant, so that none spoils another."""

    def __init__(
        self, checks: Sequence[Check], entrants: Iterable[Entrant], limits: Limits
    ) -> None:
        self._names = {_pickle_check(check): check.name for check in checks}
        self._entrants = [each for each in entrants if checks and not each.is_built_in]
        self.blocks = [
            Block((entrant,), None, range(0), Rules(), limits, check=pickled)
            for pickled in self._names
            for entrant in self._entrants
            if not entrant.problem
        ]

    def results(
        self, reports: Iterable[tuple[Block, BlockReport]]
    ) -> dict[str, dict[str, CheckResult]]:
        """Each entrant's result for each check. One with no code to run fails them all."""
        results = {
            each.name: dict.fromkeys(self._names.values(), CheckResult(False, each.problem))
            for each in self._entrants
        }
        for block, report in reports:
            name = block.entrants[0].name
            passed, message = report.check or (False, report.stops[name].cause.reason)
            results[name][self._names[block.check]] = CheckResult(passed, message)
        return results


def _pickle_check(check: Check) -> bytes:
    try:
        return pickle_with_own_module(check, check.function)
    except Exception as error:
        message = f"The check {check.name} cannot be copied to another process: {error}."
        raise ValueError(message) from None
