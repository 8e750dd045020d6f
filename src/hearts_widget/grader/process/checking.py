"""Runs one of the instructor's checks on a student's code, in the student's process."""

import sys
from collections.abc import Callable
from pathlib import Path
from traceback import walk_tb
from typing import TYPE_CHECKING

from hearts_widget.course.steps.assertions import files_of
from hearts_widget.grader.bots.copying import unpickle_bot
from hearts_widget.grader.bots.errors import (
    HeldError,
    describe_error,
    is_machine_fault,
    one_short_line,
)
from hearts_widget.grader.bots.import_paths import is_installed, not_installed, split_import_path
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.bots.stops import StopKind, failure_cause
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.process.messages import CheckReply
from hearts_widget.grader.submissions.load_log import LoadLog
from hearts_widget.grader.submissions.program import Program

if TYPE_CHECKING:
    from hearts_widget.course.steps.check import Check


def load_check(
    pickled: bytes, entrant: Entrant, root: Path | None, log: LoadLog
) -> Callable[[], CheckReply]:
    """Load the check and then the entrant's code, and return a function that runs the check."""
    try:  # first, so that no file of the student's can stand in for one that the check imports
        check: Check = unpickle_bot(pickled)
    except Exception as error:
        if is_machine_fault(error):
            raise
        reason = f"A check could not be loaded. {describe_error(error)} Mend it and grade again."
        raise HeldError(reason) from None
    if root and entrant.program:
        _forget_modules_named_in(entrant.program)
    names = entrant.load_names(check.needs, root, log)

    def run() -> CheckReply:
        reseed("checking")
        result = check.run_in(names)
        if result.error and failure_cause(result.error).kind is not StopKind.FAULT:
            raise result.error
        if entrant.program and result.error and _is_checks_own(result.error, check):
            cause = one_short_line(describe_error(result.error))
            raise HeldError(
                f"The check {check.name} went wrong in its own code. {cause} "
                "Mend it, and grade again. It runs in the student's folder."
            )
        return CheckReply(result.passed, result.message)

    return run


def _is_checks_own(error: BaseException, check: "Check") -> bool:
    """Whether the check itself lacks a name or a file, which no answer of a student's can cause."""
    files = [frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__)]
    last = [file for file in files if not is_installed(file)][-1:]
    is_lack = isinstance(error, NameError | FileNotFoundError)
    return is_lack and not files_of([check.function]).isdisjoint(last)


def _forget_modules_named_in(program: Program) -> None:
    """Let the student import their own `utils`, though the check has imported the instructor's."""
    own = {part.removesuffix(".py") for path in program.files.paths for part in path.split("/")}
    shared = not_installed(own & sys.modules.keys() - {"__main__"}, split_import_path()[0])
    for name in [name for name in sys.modules if name.partition(".")[0] in shared]:
        del sys.modules[name]
