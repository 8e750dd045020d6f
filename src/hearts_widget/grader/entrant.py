"""An entrant: a named bot that can be sent to another process and loaded there."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from hearts_widget.core.checks import brief
from hearts_widget.grader.bots.copying import unpickle_bot
from hearts_widget.grader.bots.errors import BotError, HeldError
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.submissions.load_log import NO_STEP, LoadLog
from hearts_widget.grader.submissions.loading import load_names, load_program
from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.program import OnError, Program
from hearts_widget.grader.submissions.student import Student
from hearts_widget.grader.submissions.workspace import Workspace, WorkspaceBot
from hearts_widget.players import Bot


@dataclass(frozen=True, repr=False)
class Entrant:
    """A bot whose code has not been run yet: either a pickle or a student's program."""

    name: str
    pickled: bytes = b""
    program: Program | None = None
    student: Student | None = None
    is_built_in: bool = False
    outcome: Outcome = field(default_factory=Outcome)
    """As far as it is known without running the code."""
    notes: tuple[str, ...] = ()

    @property
    def problem(self) -> str:
        """Why the bot has failed already, or else empty."""
        return self.outcome.reason * self.outcome.is_failed

    @property
    def doubt(self) -> str:
        """Why the entrant is held already, or else empty."""
        return self.outcome.reason * self.outcome.is_held

    def without_step(self, step: int, reason: str) -> "Entrant | None":
        """This entrant without a statement that did not end. None for a script, which must run."""
        if not self.program or self.program.on_error is OnError.FAIL or step == NO_STEP:
            return None
        skipped = (*self.program.skipped_steps, (step, reason))
        return replace(self, program=replace(self.program, skipped_steps=skipped))

    def load_names(
        self, wanted: Collection[str], root: Path | None = None, log: LoadLog | None = None
    ) -> dict[str, Any]:
        """Run the entrant's code as `load` does, and return its globals for checks."""
        if self.program is None:
            return {"bot": self.load()()}
        reseed("loading")
        workspace = Workspace(self.program, root)
        if root:
            workspace.enter()
        with nullcontext() if root else workspace.temporarily_entered():
            return load_names(self.program, workspace.root, log or LoadLog(), wanted)

    def load(self, root: Path | None = None, log: LoadLog | None = None) -> Callable[[], Bot]:
        """Run the entrant's code in this process. Each call of the result gives a fresh bot.

        With `root`, a student's files are unpacked there, and this process's working folder and
        import path change for good. What was skipped and graded goes into `log`.
        """
        if self.outcome.reason:
            raise (HeldError if self.doubt else BotError)(self.outcome.reason)
        reseed("loading")
        if self.program is None:
            return _bot_factory(partial(unpickle_bot, self.pickled))
        workspace = Workspace(self.program, root)
        load = partial(load_program, self.program, workspace.root, log or LoadLog())
        if root:
            workspace.enter()
            return _bot_factory(load())
        with workspace.temporarily_entered():
            return partial(WorkspaceBot, _bot_factory(load()), workspace)


def _bot_factory(copy: Callable[[], Any]) -> Callable[[], Bot]:
    _as_bot(copy())  # so that a value that is no bot fails before any deal
    return lambda: _as_bot(copy())


def _as_bot(value: Any) -> Bot:
    bot: Bot = value() if isinstance(value, type) else value
    if not callable(bot):
        what = f"{value.__name__} has no __call__" if bot is not value else f"it is {brief(bot)}"
        raise BotError(f"A bot is called with a View, but {what}.")
    return bot
