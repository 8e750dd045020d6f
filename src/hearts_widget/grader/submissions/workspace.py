"""A student's own copy of their folder, for their code to run in."""

import os
import pkgutil
import shutil
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from types import ModuleType
from typing import Any

from hearts_widget.grader.bots.errors import HeldError, is_machine_fault
from hearts_widget.grader.bots.import_paths import not_installed, split_import_path
from hearts_widget.grader.submissions.program import Program
from hearts_widget.players import Bot, bot_name


class Workspace:
    """A student's files, in `root` or in a folder that lasts as long as this object."""

    def __init__(self, program: Program, root: Path | None = None) -> None:
        if root is None:
            root = Path(mkdtemp(prefix="hearts-widget-"))
            weakref.finalize(self, shutil.rmtree, root, ignore_errors=True)
        try:
            with program.files.open() as archive:
                archive.extractall(root)
        except OSError as error:
            if is_machine_fault(error):  # that is worth another try
                raise
            raise HeldError(
                f"Its files cannot be unpacked on this computer: {error.strerror}. "
                "Shorten or change their names in your copy."
            ) from None
        self.root, self._folder = root, (root / program.path).parent
        own = [str(self._folder), str(root)]
        installed, instructors = split_import_path()
        self._path = [*installed, *own, *instructors]
        found = list(pkgutil.iter_modules(own))
        self._helpers = not_installed((each.name for each in found), installed)
        self._has_packages = any(each.ispkg for each in found)
        self._modules: dict[str, ModuleType] = {}

    def enter(self) -> None:
        """Change the working folder and the import path for good, as a bot's own process does."""
        os.chdir(self._folder)
        sys.path[:] = self._path

    @contextmanager
    def temporarily_entered(self) -> Iterator[None]:
        """Enter the workspace, then restore the caller's folder, import path and modules."""
        folder, path = Path.cwd(), sys.path[:]
        callers = self._swap_helper_modules(self._modules)
        try:
            self.enter()
            yield
        finally:
            self._modules = self._swap_helper_modules(callers)
            sys.path[:] = path
            os.chdir(folder)

    def _swap_helper_modules(self, modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
        # This runs twice a move, and only a package's submodules need a search of every module.
        loaded = list(sys.modules) if self._has_packages else sys.modules.keys() & self._helpers
        out = {n: sys.modules.pop(n) for n in loaded if n.partition(".")[0] in self._helpers}
        sys.modules.update(modules)
        return out


class WorkspaceBot:
    """A student's bot in the caller's process. It makes each move in its own workspace."""

    def __init__(self, copy: Callable[[], Bot], workspace: Workspace) -> None:
        self._workspace = workspace
        self._bot = self._run(copy)
        self.__name__ = bot_name(self._bot)
        if hasattr(self._bot, "pass_cards"):
            self.pass_cards = partial(self._run, self._bot.pass_cards)

    def __call__(self, view: Any) -> Any:
        return self._run(self._bot, view)

    def _run(self, work: Callable[..., Any], *arguments: object) -> Any:
        with self._workspace.temporarily_entered():
            return work(*arguments)
