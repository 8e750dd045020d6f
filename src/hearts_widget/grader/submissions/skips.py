"""Judges whether what was skipped in a student's code could change what is graded."""

import ast
import builtins
import inspect
import re
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from numbers import Number

from hearts_widget.core.text import counted
from hearts_widget.grader.bots.errors import HeldError
from hearts_widget.grader.submissions.running import ProgramRun, Skip
from hearts_widget.grader.submissions.stand_ins import NotRun, NotRunError, is_display_package
from hearts_widget.grader.submissions.statements import (
    DEFINITIONS,
    Statement,
    statements_behind,
)

MOST_NOTES = 10

_NEVER_CHANGED = (Number, str, bytes, tuple, frozenset, range, type, NotRun)
_FILE_NAME = re.compile(r"\S+\.[A-Za-z]\w{1,6}")


def hold_if_changed_by_skips(run: ProgramRun, wanted: Sequence[str], bot: str = "") -> None:
    """Raise HeldError if these globals might be different, had nothing been skipped.

    A name that the student's own error left undefined is no doubt: the work fails when it is used.
    The message offers `bot` as the bot to choose, or else the first of the names.
    """
    fallbacks = {each: name for each in run.statements if (name := _import_that_failed(each))}
    if not (wanted and (run.skips or fallbacks)):
        return
    behind = statements_behind(wanted, run.statements)
    choice = f"{run.program.path}:{bot or wanted[0]}"
    settle = f"Mend your copy, or choose `{choice}` to grade it as it is."
    for statement, package in fallbacks.items():
        if statement.defines & behind.keys() and not run.program.function:
            raise HeldError(
                f"It falls back on other code, as `{package}` is not installed. {settle}"
            )
    undefined = behind.keys() - run.names.keys() - vars(builtins).keys()
    for skip in reversed(run.skips):
        missed = [name for name, definers in behind.items() if _misses(skip, definers)]
        is_star = any("*" in each.defines for each in skip.statements)
        if skip.doubt and (
            undefined.intersection(missed) or (is_star and undefined - {"pass_cards"})
        ):
            raise skip.doubt
        if run.program.function:  # the instructor has chosen to grade what there is
            continue
        for name in missed:
            if name in run.names and not isinstance(run.names[name], NotRun):
                raise HeldError(f"{skip.note} So its `{name}` is an earlier one. {settle}")
        if touched := _touched_by(skip, behind, run):
            raise HeldError(f"{skip.note} That may have changed `{min(touched)}`. {settle}")


def notes_on_skips(run: ProgramRun) -> list[str]:
    """A note for each skip. Of too many, those that cost a definition are kept, then failures."""

    def importance(skip: Skip) -> tuple[bool, ...]:
        nodes = [each.node for each in skip.statements]
        return (
            any("bot" in each.defines for each in skip.statements),
            any(node is None or isinstance(node, DEFINITIONS) for node in nodes),
            not isinstance(skip.doubt, NotRunError),
        )

    kept = sorted(run.skips, key=importance, reverse=True)[:MOST_NOTES]
    notes = [skip.note for skip in run.skips if skip in kept]
    if more := len(run.skips) - len(kept):
        notes.append(f"It skipped code in {counted(more, 'more place')}.")
    return notes


def _import_that_failed(statement: Statement) -> str:
    """The package that a `try` of the student's own found to be missing, if there is one."""
    nodes = statement.node.body if isinstance(statement.node, ast.Try) and statement.did_run else []
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += (each.name for node in nodes if isinstance(node, ast.Import) for each in node.names)
    packages = (name.partition(".")[0] for name in modules if not is_display_package(name))
    return next(
        (name for name in packages if name and not (name in sys.modules or find_spec(name))), ""
    )


def _misses(skip: Skip, definers: list[Statement]) -> bool:
    """Whether the skip cost a definition, other than one that repeats what did run."""
    ran = next((each for each in definers if each.did_run), None)
    return any(each in skip.statements and not (ran and _is_repeat(each, ran)) for each in definers)


def _is_repeat(one: Statement, other: Statement) -> bool:
    match one.node, other.node:
        case ast.Import(), ast.Import():
            return True
        case ast.ImportFrom(module), ast.ImportFrom(other_module):
            return module == other_module
    return one.text == other.text


def _touched_by(skip: Skip, behind: dict[str, list[Statement]], run: ProgramRun) -> set[str]:
    """The data and files that the work shares with code that the grader kept from running.

    Such code may have trained the bot. Code that only calls the work's own functions has not.
    """
    if not (skip.was_stopped or skip.doubt):
        return set()
    own = {each for definers in behind.values() for each in definers if each.did_run}
    others = [each for each in run.statements if each not in own]
    skipped = [each for each in skip.statements if not isinstance(each.node, DEFINITIONS)]
    reached = statements_behind({name for each in skipped for name in each.reads}, others)
    skipped += [each for definers in reached.values() for each in definers]
    if isinstance(skip.doubt, NotRunError) and not any(each.changes_in_place for each in skipped):
        return set()  # it only plots or compares
    data = {name for name in reached.keys() & behind.keys() if _may_change(run.names.get(name))}
    shared = {text for each in skipped for text in each.strings}
    shared &= {text for each in own for text in each.strings}
    return data | set(filter(_FILE_NAME.fullmatch, shared))


def _may_change(value: object) -> bool:
    is_code = inspect.isroutine(value) or inspect.ismodule(value)
    return not (value is None or is_code or isinstance(value, _NEVER_CHANGED))
