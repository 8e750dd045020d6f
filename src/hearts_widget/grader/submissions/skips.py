"""Judges whether what was skipped in a student's code could change what is graded."""

import ast
import builtins
import re
from collections.abc import Sequence

from hearts_widget.core.text import counted
from hearts_widget.grader.bots.errors import HeldError
from hearts_widget.grader.submissions.quiet_differences import (
    changed_in_place,
    may_change,
    quiet_differences,
)
from hearts_widget.grader.submissions.running import ProgramRun, Skip
from hearts_widget.grader.submissions.stand_ins import NotRun, NotRunError
from hearts_widget.grader.submissions.statements import (
    DEFINITIONS,
    Statement,
    statements_behind,
)

MOST_NOTES = 10

_FILE_NAME = re.compile(r"\S+\.[A-Za-z]\w{1,6}")


def hold_if_changed_by_skips(run: ProgramRun, wanted: Sequence[str], choice: str = "") -> None:
    """Raise HeldError if these globals might be different, had nothing been skipped.

    A name that the student's own error left undefined is no doubt: the work fails when it is used.
    The message offers `choice` for `choose=`, or else the first of the names.
    """
    behind = statements_behind(wanted, run.statements)
    choice = choice or f"{run.program.path}:{wanted[0] if wanted else 'bot'}"
    settle = f"Mend your copy, or choose `{choice}` to grade it as it is."
    if not run.program.function and (doubt := next(quiet_differences(run, wanted, behind), "")):
        raise HeldError(f"{doubt} {settle}")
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
    if set_again := {name for each in skipped for name in each.sets_globals} & behind.keys():
        return set_again
    data = {name for name in reached.keys() & behind.keys() if may_change(run.names.get(name))}
    if isinstance(skip.doubt, NotRunError) and not any(each.changes_in_place for each in skipped):
        # It only plots or compares, unless it calls a method of the data, as in `W.update(best)`.
        return data & {name for each in skipped for name in changed_in_place(each, set())}
    shared = {text for each in skipped for text in each.strings}
    shared &= {text for each in own for text in each.strings}
    return data | set(filter(_FILE_NAME.fullmatch, shared))
