"""An entrant: a named bot that can be sent to another process and loaded there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from hearts_widget.core.checks import brief
from hearts_widget.grader.bots.copying import unpickle_bot
from hearts_widget.grader.bots.errors import BotError
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.submissions.loading import load_program
from hearts_widget.grader.submissions.program import Program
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
    problem: str = ""
    """Why the bot cannot take part, if that is known without running it."""
    notes: tuple[str, ...] = ()

    def load(self, root: Path | None = None, notes: list[str] | None = None) -> Callable[[], Bot]:
        """Run the entrant's code in this process. Each call of the result gives a fresh bot.

        With `root`, a student's files are unpacked there, and this process's working folder and
        import path change for good. Skipped cells are added to `notes`.
        """
        if self.problem:
            raise BotError(self.problem)
        reseed("loading")
        if self.program is None:
            return _bot_factory(partial(unpickle_bot, self.pickled))
        workspace = Workspace(self.program, root)
        load = partial(load_program, self.program, workspace.root, [] if notes is None else notes)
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
