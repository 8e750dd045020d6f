"""Runs a student's code a statement at a time, and keeps a record of what had to be skipped."""

import __future__

import ast
import linecache
import sys
from dataclasses import dataclass
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

from hearts_widget.grader.bots.errors import (
    BotError,
    HeldError,
    NoInputError,
    describe_error,
    difference_between_computers,
    is_machine_fault,
    one_short_line,
)
from hearts_widget.grader.submissions.file_names import plain_file_name
from hearts_widget.grader.submissions.load_log import NO_STEP, LoadLog
from hearts_widget.grader.submissions.program import Cell, OnError, Program
from hearts_widget.grader.submissions.stand_ins import (
    NotRun,
    NotRunError,
    install_stand_ins,
    not_run_message,
)
from hearts_widget.grader.submissions.statements import IMPORTS, Statement, is_main_guard

# A student's module never takes its file's name, which may be "random" or no identifier at all.
SUBMISSION_MODULE = "hearts_submission"


@dataclass(eq=False)
class Skip:
    """A statement that failed, and those that were skipped with it."""

    statements: list[Statement]
    note: str
    doubt: HeldError | None
    """Set if it failed only because it ran here, and not on the student's computer."""
    was_stopped: bool
    """Whether it never ended, or ended its process."""


class ProgramRun:
    """One run of a program from top to bottom, in a new module."""

    def __init__(self, program: Program, root: Path, log: LoadLog) -> None:
        self.program, self.root, self._log = program, root, log
        self.module = sys.modules[SUBMISSION_MODULE] = ModuleType(SUBMISSION_MODULE)
        self.module.__file__ = str(root / program.path)
        if (root / program.path).with_name("__init__.py").exists():
            self.module.__package__ = ".".join(program.path.split("/")[:-1])
        self.names = vars(self.module)
        self.statements: list[Statement] = []
        self.skips: list[Skip] = []
        self.main_guards: dict[Statement, int] = {}
        """Each `if __name__ == "__main__":`, with the number of statements before it."""
        self._hidden_by_loops: dict[str, Any] = {}
        self.bots: list[tuple[Statement | None, Any]] = []
        """Each value that was called `bot`, other than as a loop's variable."""
        self.shell = install_stand_ins(self.names, program.checks)
        self._flags = self._steps_before = 0

    def run(self) -> None:
        for cell in self.program.cells:
            self._run_cell(cell)
        self._log.on_step(NO_STEP)
        self.names.update(self._hidden_by_loops)
        for script in self.shell.written:
            if "bot" not in self.names and script.suffix == ".py":
                self.shell.run(script)
                self.bots += [(None, self.names["bot"])] if "bot" in self.names else []

    def helpers_globals(self) -> list[dict[str, Any]]:
        """The globals of each of the student's other files that has been imported."""
        modules = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
        # There may be thousands of modules, and text is far quicker to search than a Path to make.
        root_name = self.root.name
        likely = (each for each in modules if root_name in str(each.get("__file__")))
        own = (
            each for each in likely if Path(each.get("__file__") or "").is_relative_to(self.root)
        )
        return [each for each in own if each is not self.names]

    def _run_cell(self, cell: Cell) -> None:
        file = str(self.root / cell.name)
        # Register the cell as IPython does, so that a debugger and `inspect` can show it.
        linecache.cache[file] = (len(cell.code), None, cell.code.splitlines(keepends=True), file)
        try:
            # `ast.parse` would put a frame of its own into a syntax error's traceback.
            tree: Any = compile(cell.code, file, "exec", ast.PyCF_ONLY_AST)
        except (SyntaxError, ValueError) as error:
            if self.program.on_error is OnError.FAIL:
                raise
            line, why = getattr(error, "lineno", 1) or 1, getattr(error, "msg", error)
            self.statements.append(whole := Statement(cell, None))
            self._skip([whole], BotError(f"It has a syntax error: {why}."), "stopped at", line)
            return
        statements: list[Statement] = []
        for node in tree.body:
            if is_main_guard(node):
                self.main_guards[Statement(cell, node)] = len(self.statements) + len(statements)
            else:
                statements.append(Statement(cell, node))
        self.statements += statements
        for index in range(len(statements)):
            if not self._try_statement(statements, index, file):
                break
        self._steps_before += len(statements)
        if self.shell.written:
            invalidate_caches()

    def _try_statement(self, statements: list[Statement], index: int, file: str) -> bool:
        """Run one of a cell's statements, and return whether the cell goes on."""
        statement, step = statements[index], self._steps_before + index
        node, on_error = statement.node, self.program.on_error
        assert node is not None
        self._log.on_step(step)
        why_stopped = dict(self.program.skipped_steps).get(step)
        try:
            if why_stopped:
                raise BotError(why_stopped)
            self._run_statement(statement, node, file)
        except NotRunError as error:
            self._skip([statement], error, "skipped", node.lineno)
            for name in statement.defines:
                self.names.setdefault(name, NotRun(error.source))
        except (Exception, SystemExit) as error:
            if is_machine_fault(error):
                raise
            doubt = self._doubt_in(error)
            if isinstance(error, OSError) and _changes_folder(node):
                return True  # to the student's folder on their computer, and this is its copy
            # Carry on after a failed import: the work may not need it.
            is_import = isinstance(node, IMPORTS)
            if on_error is OnError.FAIL and not (is_import and doubt):
                if doubt:
                    raise doubt from None
                if isinstance(error, SystemExit | NoInputError):  # no fault in a program run alone
                    raise HeldError(
                        f"{statement.cell.name} stopped at line {node.lineno}. "
                        f"{describe_error(error)} Remove that from your copy."
                    ) from None
                raise
            goes_on = on_error is OnError.SKIP_STATEMENT or is_import
            skipped, outcome = (
                ([statement], "skipped") if goes_on else (statements[index:], "stopped at")
            )
            self._skip(skipped, error, outcome, node.lineno, was_stopped=bool(why_stopped))
            return goes_on
        return True

    def _run_statement(self, statement: Statement, node: ast.stmt, file: str) -> None:
        flags = self._flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        before = self.names.copy()
        if awaited := eval(code, self.names):
            import asyncio

            asyncio.run(awaited)
        changed = {n for n, value in self.names.items() if before.get(n, before) is not value}
        if isinstance(node, ast.Assign):
            changed |= statement.defines & self.names.keys()
        # After `for f in [f, g]:`, the student's work is still the first `f`.
        for name in loop_variables(node) & changed - statement.defines:
            is_work = callable(before.get(name)) and any(name in e.defines for e in self.statements)
            if is_work:
                self._hidden_by_loops.setdefault(name, before[name])
            if is_work or name == "bot":
                changed.remove(name)
        for name in changed:
            self._hidden_by_loops.pop(name, None)
        statement.changed = frozenset(changed)
        if "bot" in changed:
            self.bots.append((statement, self.names["bot"]))

    def _skip(
        self,
        statements: list[Statement],
        error: BaseException,
        outcome: str,
        line: int,
        *,
        was_stopped: bool = False,
    ) -> None:
        cell = statements[0].cell
        text = self.program.line(cell.name, line).strip()[:60].replace("`", "'")
        cause = error.cause if isinstance(error, NotRunError) else describe_error(error)
        note = one_short_line(f"{cell.name} {outcome} line {line}, `{text}`. {cause}")
        self.skips.append(Skip(statements, note, self._doubt_in(error), was_stopped))
        for statement in statements:
            statement.did_run = False

    def _doubt_in(self, error: BaseException) -> HeldError | None:
        """The grader's own part in the error, followed back through names that were not defined."""
        if isinstance(error, HeldError):
            return error
        if isinstance(error, NameError):
            for skip in reversed(self.skips):
                if any({error.name, "*"} & each.defines for each in skip.statements):
                    return skip.doubt
        if doubt := self._misnamed_file(error) or difference_between_computers(error):
            return doubt
        # The shell can make only files. A magic can also make variables.
        for command in reversed(self.shell.not_run):
            if isinstance(error, OSError if command[0] == "!" else OSError | KeyError | NameError):
                return HeldError(f"{not_run_message(command)} Do without it in your copy.")
        return None

    def _misnamed_file(self, error: BaseException) -> HeldError | None:
        """A doubt, if a file that was not found is much like one that was handed in."""
        if isinstance(error, FileNotFoundError) and error.filename:
            for path in sorted(self.program.files.paths):
                if plain_file_name(path) == plain_file_name(str(error.filename)):
                    return HeldError(
                        f"Its code did not find {error.filename}, and may mean {path}. "
                        "Mend the path in your copy."
                    )
        return None


def loop_variables(node: ast.stmt) -> set[str]:
    """The names that the statement's `for` loops set."""
    targets = (each.target for each in ast.walk(node) if isinstance(each, ast.For))
    return {
        each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)
    }


def _changes_folder(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name("chdir") | ast.Attribute(attr="chdir"))):
            return True
    return False
