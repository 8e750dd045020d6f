"""Loads a student's program, and makes fresh copies of its bot."""

import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from hearts_widget.grader.bots.copying import pickle_bot, unpickle_bot
from hearts_widget.grader.bots.errors import BotError, HeldError
from hearts_widget.grader.bots.import_paths import own_module
from hearts_widget.grader.bots.limits import KB
from hearts_widget.grader.submissions.bot_finder import find_bot
from hearts_widget.grader.submissions.load_log import LoadLog
from hearts_widget.grader.submissions.program import Program
from hearts_widget.grader.submissions.running import SUBMISSION_MODULE, ProgramRun
from hearts_widget.grader.submissions.skips import hold_if_changed_by_skips, notes_on_skips

MOST_COPIED_DATA_BYTES = 10 * KB
MOST_COPIED_CODE_BYTES = 200 * KB  # with the data that it uses


def load_program(program: Program, root: Path, log: LoadLog) -> Callable[[], Any]:
    """Run the code, whose files are in `root`. Return a function that gives copies of its bot."""
    run = _finished_run(program, root, log)
    bot, log.graded = find_bot(run)
    # Copy the bot if possible, so that a slow file runs once. If not, run the file for each copy.
    with suppress(Exception):
        copy = _make_copier(run.module, bot)
        copy()
        return copy
    return lambda: find_bot(_finished_run(program, root, LoadLog()))[0]


def load_names(
    program: Program, root: Path, log: LoadLog, wanted: Collection[str]
) -> dict[str, Any]:
    """Run the code, and return its globals. Only a doubt about the `wanted` ones holds it."""
    run = _finished_run(program, root, log)
    choice = f"{program.path}:bot"
    hold_if_changed_by_skips(run, sorted(set(wanted) - {"bot"}), choice)
    names = dict(run.names)
    stubs = {name for each in run.statements for name in each.defines}
    elsewhere = {
        name: other
        for name, other in program.other_files
        if name in wanted and (name in stubs or name not in names)
    }
    for name in set(wanted) - names.keys():  # the work may be in a helper that it imports
        found = {id(each[name]): each[name] for each in run.helpers_globals() if name in each}
        if len(found) == 1:
            (names[name],) = found.values()
            elsewhere.pop(name, None)
    for other in {each.path: each for each in elsewhere.values()}.values():
        own = [name for name, each in elsewhere.items() if each.path == other.path]
        other_run = _finished_run(other, root, LoadLog(notes=log.notes))
        hold_if_changed_by_skips(other_run, own, choice)
        names |= {name: other_run.names[name] for name in own if name in other_run.names}
    if "bot" in wanted:
        try:
            bot = find_bot(run)[0]
            names["bot"] = bot() if isinstance(bot, type) else bot
        except HeldError:
            raise
        except BotError:  # the check will say that there is none
            names.pop("bot", None)
    return names


def _finished_run(program: Program, root: Path, log: LoadLog) -> ProgramRun:
    """Run the code. Its notes go into the log whatever happens."""
    run, log.graded = ProgramRun(program, root, log), program.path
    try:
        run.run()
    finally:
        log.notes += notes_on_skips(run)
    return run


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
