"""Runs a student's code, finds the bot in it, and makes fresh copies of the bot."""

import __future__

import ast
import inspect
import linecache
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

from hearts_widget.grader.bots.copying import pickle_bot, unpickle_bot
from hearts_widget.grader.bots.errors import BotError, describe_error, one_short_line
from hearts_widget.grader.bots.import_paths import own_module
from hearts_widget.grader.bots.limits import KB
from hearts_widget.grader.submissions.load_log import LoadLog
from hearts_widget.grader.submissions.program import Cell, OnError, Program
from hearts_widget.grader.submissions.stand_ins import NotRun, NotRunError, install_stand_ins

# A student's module never takes its file's name, which may be "random" or no identifier at all.
SUBMISSION_MODULE = "hearts_submission"
MOST_NOTES = 10
MOST_COPIED_DATA_BYTES = 10 * KB
MOST_COPIED_CODE_BYTES = 200 * KB  # with the data that it uses


def load_program(program: Program, root: Path, log: LoadLog) -> Callable[[], Any]:
    """Run the code, and return a function that gives fresh copies of its bot.

    `root` holds its files. What had to be skipped is added to `notes`.
    """
    module, bot = _ProgramRun(program, root, log).run()
    # Copy the bot if possible, so that a slow file runs once. If not, run the file for each copy.
    with suppress(Exception):
        copy = _make_copier(module, bot)
        copy()
        return copy
    return lambda: _ProgramRun(program, root, LoadLog()).run()[1]


def load_names(
    program: Program, root: Path, log: LoadLog, wanted: Collection[str]
) -> dict[str, Any]:
    """Run the code, and return its globals. There need be no bot among them."""
    run = _ProgramRun(program, root, log)
    with suppress(BotError):
        run.names["bot"] = run.run()[1]
    return run.names


def _make_copier(module: ModuleType, bot: Any) -> Callable[[], Any]:
    """A function that copies the bot with its module, so that `eval` and `pickle` work in it.

    What the bot does not reach by name is shared instead, if it is large or cannot be copied. A
    notebook is full of that, and copying it for every sitting would be slow.
    """
    names = vars(module)
    other_globals = {
        name: value
        for name, value in names.items()
        if not name.startswith("__") and _is_worth_copying(value, module)
    }
    # Functions that are pickled together share their globals, so this one finds each copy's.
    globals_getter = eval("lambda: globals()", names)
    pickled = pickle_bot((bot, other_globals, globals_getter), module, own_module(bot))

    def copy() -> Any:
        fresh, copied, get_globals = unpickle_bot(pickled)
        own = get_globals()
        own.update(names | copied | own)
        stand_in = sys.modules[SUBMISSION_MODULE] = _Namespace()  # type: ignore[assignment]
        stand_in.__dict__ = own
        return fresh

    return copy


class _Namespace:
    """Stands in for a module, since a real module's `__dict__` cannot be replaced."""


def _is_worth_copying(value: Any, module: ModuleType) -> bool:
    is_own = getattr(value, "__module__", None) == SUBMISSION_MODULE
    if is_own or type(value).__module__ in ("builtins", "collections"):
        with suppress(Exception):
            pickled = pickle_bot(value, module)
            unpickle_bot(pickled)
            return len(pickled) <= (MOST_COPIED_CODE_BYTES if is_own else MOST_COPIED_DATA_BYTES)
    return False


class _ProgramRun:
    """One run of a program from top to bottom, in a new module."""

    def __init__(self, program: Program, root: Path, log: LoadLog) -> None:
        self._program, self._root, self._notes = program, root, log.notes
        self._log, self._step = log, -1
        log.graded = program.path
        self._module = sys.modules[SUBMISSION_MODULE] = ModuleType(SUBMISSION_MODULE)
        self._module.__file__ = str(root / program.path)
        self.names = vars(self._module)
        self._shell = install_stand_ins(self.names)
        self._flags = 0
        self._first_failure = ""

    def run(self) -> tuple[ModuleType, Any]:
        for cell in self._program.cells:
            self._run_cell(cell)
        for script in self._shell.written:
            if "bot" not in self.names and script.suffix == ".py":
                self._shell.run(script)
        bot = _find_bot(self.names, self._first_failure)
        if inspect.isfunction(bot) and "pass_cards" in self.names:
            vars(bot).setdefault("pass_cards", self.names["pass_cards"])
        return self._module, bot

    def _run_cell(self, cell: Cell) -> None:
        file, on_error = str(self._root / cell.name), self._program.on_error
        # Register the cell as IPython does, so that a debugger and `inspect` can show it.
        linecache.cache[file] = (len(cell.code), None, cell.code.splitlines(keepends=True), file)
        try:
            # `ast.parse` would put a frame of its own into a syntax error's traceback.
            tree: Any = compile(cell.code, file, "exec", ast.PyCF_ONLY_AST)
        except (SyntaxError, ValueError) as error:
            if on_error is OnError.FAIL:
                raise
            line, why = getattr(error, "lineno", 1) or 1, getattr(error, "msg", error)
            self._add_note(
                cell, line, BotError(f"It has a syntax error: {why}."), "stopped at line"
            )
            return
        for statement in tree.body:
            self._step += 1
            self._log.on_step(self._step)
            try:
                if reason := dict(self._program.skipped_steps).get(self._step):
                    raise BotError(reason)
                self._run_statement(statement, file)
            except NotRunError as error:
                self._add_note(cell, statement.lineno, error, "skipped line")
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        self.names.setdefault(node.id, NotRun(error.source))
            except (Exception, SystemExit) as error:
                if on_error is OnError.FAIL:
                    raise
                # Carry on after a failed import: the student's `!pip install` is not run here.
                is_import = isinstance(statement, ast.Import | ast.ImportFrom)
                stops = on_error is OnError.SKIP_CELL and not is_import
                outcome = "stopped at line" if stops else "skipped line"
                self._add_note(cell, statement.lineno, error, outcome)
                if stops:
                    break
        if self._shell.written:
            invalidate_caches()

    def _run_statement(self, statement: ast.stmt, file: str) -> None:
        code = compile(ast.Module([statement], []), file, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        exec(code, self.names)

    def _add_note(self, cell: Cell, line: int, error: BaseException, outcome: str) -> None:
        text = self._program.line(cell.name, line).strip()[:60].replace("`", "'")
        note = one_short_line(f"{cell.name} {outcome} {line}, `{text}`. {describe_error(error)}")
        is_failure = not isinstance(error, NotRunError)
        if is_failure and (not self._first_failure or "def bot" in cell.code):
            self._first_failure = note
        if len(self._notes) < MOST_NOTES:
            self._notes.append(note)


def _find_bot(names: dict[str, Any], failure: str) -> Any:
    if "bot" in names:
        if isinstance(bot := names["bot"], NotRun):
            raise NotRunError(bot.__name__)
        return bot
    found = {
        value: name
        for name, value in names.items()
        if name != "pass_cards" and _looks_like_bot(value)
    }
    if not found:
        raise BotError(f"The file has no bot. {failure or 'Define one as `def bot(view):`.'}")
    if len(found) > 1:
        *most, last = found.values()
        raise BotError(
            f"The file's bot could be {', '.join(most)} or {last}. "
            f"Say which, with a line such as `bot = {last}`."
        )
    return next(iter(found))


def _looks_like_bot(value: Any) -> bool:
    """Whether this is the file's own function of `view` alone, or a class of such callables."""
    is_class = inspect.isclass(value)
    if not (is_class or inspect.isfunction(value)) or value.__module__ != SUBMISSION_MODULE:
        return False
    if is_class and not any("__call__" in vars(base) for base in value.__mro__):
        return False
    parameters = inspect.signature(value.__call__ if is_class else value).parameters.values()
    return [each.name for each in parameters if each.default is each.empty][is_class:] == ["view"]
