"""Finds where a student's code raised nothing, but may not have done here what it did for them."""

import ast
import inspect
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from logging import Logger
from numbers import Number
from pathlib import Path, PurePath

from hearts_widget.grader.submissions.program import Cell
from hearts_widget.grader.submissions.running import ProgramRun, loop_variables
from hearts_widget.grader.submissions.stand_ins import NotRun, is_display_package, not_run_message
from hearts_widget.grader.submissions.statements import (
    DEFINITIONS,
    IMPORTS,
    Statement,
    read_statements,
    statements_behind,
)

_NEVER_CHANGED = (Number, str, bytes, tuple, frozenset, range, type, PurePath, Logger, NotRun)


def quiet_differences(
    run: ProgramRun, wanted: Sequence[str], behind: dict[str, list[Statement]]
) -> Iterator[str]:
    """A sentence for each way in which the wanted names, which rest on `behind`, may differ."""
    own = {each for definers in behind.values() for each in definers}
    for package in _packages_done_without(run, own, behind.keys()):
        yield f"It falls back on other code, as `{package}` is not installed."
    for guard in run.main_guards:
        for name in sorted(_set_by_guard(guard, run, wanted, own) & behind.keys()):
            yield f'`{name}` may be set under `if __name__ == "__main__":`, which is not run.'
    for name in sorted({name for each in own if _has_function(each) for name in each.reads}):
        if _is_left_by_loop(name, run):
            yield f"A loop sets `{name}` again, perhaps only to try other values."
    strings = {text for each in own for text in each.strings}
    for command in run.shell.not_run:
        words = set(re.split(r"[\s=/]+", command)[1:]) & strings
        if any(word and not os.path.lexists(word) for word in words):
            yield not_run_message(command)


def may_change(value: object) -> bool:
    """Whether the value is data that can be changed in place."""
    is_code = inspect.isroutine(value) or inspect.ismodule(value)
    return not (value is None or is_code or isinstance(value, _NEVER_CHANGED))


def _packages_done_without(
    run: ProgramRun, own: set[Statement], names: Iterable[str]
) -> Iterator[str]:
    """The missing packages that the work tries to import, in its file or in a helper."""
    used = [each for each in run.statements if each in own or not each.defines.isdisjoint(names)]
    files = [Path(helper["__file__"]) for helper in run.helpers_globals()]
    sources = [file.read_text("utf-8-sig", errors="replace") for file in files]
    if not any("except" in source for source in sources):  # a helper may be megabytes of data
        sources = []
    for source in reversed(sources):  # a module comes after those that it imports
        statements = read_statements(Cell("", source))
        words = {word for each in used for word in re.findall(r"'(\w+)'", each.text)}
        reached = statements_behind(words, statements).keys()
        used += (each for each in statements if each.defines & reached)
    nodes = (node for each in used if each.node and each.did_run for node in ast.walk(each.node))
    tried = [each for node in nodes if isinstance(node, ast.Try) for each in node.body]
    for node in tried:
        modules = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            modules.append(node.module or "")
        packages = (name.partition(".")[0] for name in modules if not is_display_package(name))
        yield from (name for name in packages if not (name in sys.modules or find_spec(name)))


def _set_by_guard(
    guard: Statement, run: ProgramRun, wanted: Sequence[str], own: set[Statement]
) -> set[str]:
    """The globals that a main guard, or a function that only it calls, would set or change."""
    assert isinstance(guard.node, ast.If)
    later = [each for each in run.statements[run.main_guards[guard] :] if each in own]
    # What ran before the guard has its values already, but a function looks them up when called.
    functions = [each for each in own if _has_function(each)]
    read_later = set(wanted).union(*(each.reads for each in later + functions))
    others = [each for each in run.statements if each not in own and _has_function(each)]
    called = statements_behind(guard.reads, others)
    code = [guard, *(each for definers in called.values() for each in definers)]
    names = {name for each in code for name in each.sets_globals}
    for node in guard.node.body:
        defines = Statement(guard.cell, node).defines
        names |= defines - run.names.keys() if isinstance(node, IMPORTS) else defines
    own_functions = {name for name, definers in called.items() if definers}
    for each in code:
        changed = each.reads.intersection(changed_in_place(each, own_functions))
        names |= {name for name in changed if may_change(run.names.get(name))}
    if guard.defines.intersection(changed_in_place(guard, set())):  # as in `b = B(); b.load()`
        names |= {name for name in guard.reads & {*wanted} if inspect.isclass(run.names.get(name))}
    return (names & read_later).difference(*(each.defines - each.reads for each in later))


def _is_left_by_loop(name: str, run: ProgramRun) -> bool:
    """Whether data that was given a value ends as a loop's variable, as in `for K in [1, 2]:`."""
    if callable(run.names.get(name)):
        return False
    is_given = is_left = False
    for each in run.statements:
        if each.node and name in loop_variables(each.node) - each.defines:
            is_left = is_left or (is_given and not isinstance(each.node, DEFINITIONS))
        elif name in each.defines:
            is_given, is_left = True, False
    return is_left


def _has_function(statement: Statement) -> bool:
    nodes = ast.walk(statement.node) if statement.node else ()
    return any(isinstance(node, (*DEFINITIONS, ast.Lambda)) for node in nodes)


def changed_in_place(statement: Statement, own_functions: set[str]) -> Iterator[str]:
    """Each `a` of `a[0] = 1`, `a.b = 1`, `a.load()`, or `train(a)` with one of these functions."""
    for node in ast.walk(statement.node) if statement.node else ():
        match node:
            case ast.Subscript(value, ctx=ast.Store()) | ast.Attribute(value, ctx=ast.Store()):
                values = [value]
            case ast.Expr(ast.Call(ast.Attribute(value))):
                values = [value]
            case ast.Call(ast.Name(name), values) if name in own_functions:
                pass
            case _:
                continue
        for value in values:
            while isinstance(value, ast.Subscript | ast.Attribute):
                value = value.value
            if isinstance(value, ast.Name):
                yield value.id
