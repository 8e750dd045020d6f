"""Runs a bot in the caller's process with no limits, where Python cannot start another."""

from collections.abc import Iterator
from contextlib import contextmanager

from hearts_widget.grader.bots.stops import failure_cause
from hearts_widget.grader.process.inputs import Input
from hearts_widget.grader.process.messages import (
    BotStoppedError,
    CheckReply,
    PlayReply,
    PlayRequest,
    ProcessSetup,
)
from hearts_widget.grader.process.runner import BotRunner


class UnwatchedProcess:
    """Has the methods of a WatchedProcess."""

    def __init__(self, setup: ProcessSetup) -> None:
        self._runner = BotRunner(setup)
        self.log = self._runner.log

    def load(self) -> None:
        with self._catching_failures():
            self._runner.load()

    def check(self) -> CheckReply:
        with self._catching_failures():
            return self._runner.check()

    def play(self, request: PlayRequest) -> PlayReply:
        with self._catching_failures():
            return self._runner.play(request)

    def inputs(self) -> list[Input] | None:
        """None, since a module that is already imported here reads nothing again.

        A built-in reads only this package.
        """
        return [] if self._runner.setup.entrant.is_built_in else None

    def close(self) -> None:
        self._runner.clear_table()

    @contextmanager
    def _catching_failures(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise BotStoppedError(failure_cause(error), self._runner.added_cards) from None
