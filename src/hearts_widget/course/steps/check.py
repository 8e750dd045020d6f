"""A check of a student's work, and its result."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hearts_widget.core import View
from hearts_widget.core.checks import brief, joined
from hearts_widget.core.text import clip
from hearts_widget.course.steps.assertions import StepError, describe_raise, files_of, last_line

MOST_MESSAGE_CHARACTERS = 2_000


@dataclass(frozen=True, repr=False)
class CheckResult:
    """What one check found. It is true if the check passed, and prints as its message."""

    passed: bool
    message: str
    view: View | None = field(default=None, compare=False)
    """A position that shows the fault, to try the function on."""
    error: BaseException | None = field(default=None, compare=False)
    """What was raised. Like `view`, it is known only in the process that ran the check."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Check:
    """A function that tries a student's work. It passes unless it raises."""

    name: str
    function: Callable[..., object]
    needs: tuple[str, ...]
    """The names that it takes from the student's file: its parameters that have no default."""
    module: str
    """The name under which a student's own code may import it, for `check_step`."""

    def run_in(self, names: Mapping[str, Any]) -> CheckResult:
        """Run the check on what it needs from a student's global names."""
        if missing := [f"`{name}`" for name in self.needs if name not in names]:
            return CheckResult(False, f"The work does not define {joined(missing, 'or')}.")
        return self.run(*(names[name] for name in self.needs))

    def run(self, *work: Any) -> CheckResult:
        """Run the check on one value for each of its `needs`."""
        try:
            said = self.function(**dict(zip(self.needs, work, strict=True)))
        except (Exception, SystemExit) as error:
            message = clip(self._describe(error, work), MOST_MESSAGE_CHARACTERS)
            if isinstance(error, StepError):
                return CheckResult(False, message, error.view, error.__cause__ or error)
            return CheckResult(False, message, None, error)
        message = said if isinstance(said, str) and said.strip() else "It passes."
        return CheckResult(True, clip(message, MOST_MESSAGE_CHARACTERS))

    def _describe(self, error: BaseException, work: tuple[Any, ...]) -> str:
        if not isinstance(error, AssertionError):
            return describe_raise(error, work)
        line = last_line(error, files_of([self.function, *work]))
        return str(error).strip() or (f"This failed: `{line}`" if line else "An assertion failed.")


def make_check(function: Any, name: str | None = None) -> Check:
    """Make a Check of a function. Raises ValueError for one that could not judge any work."""
    name = name or getattr(function, "__name__", "")
    if not (callable(function) and name.isidentifier()) or isinstance(function, type):
        raise ValueError(f"A check must be a function made with `def`, not {brief(function)}.")
    never_run = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(is_kind(function) for is_kind in never_run):
        raise ValueError(f"{name} would always pass. A check cannot use `yield` or `async`.")
    needs = [
        each
        for each in inspect.signature(function).parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    if not needs or needs[0].kind is needs[0].POSITIONAL_ONLY:
        raise ValueError(
            f"{name} must name what it needs from the student's file as plain parameters, "
            f"as in `def {name}(bot):`."
        )
    short_name = name.removeprefix("check_") or name
    return Check(short_name, function, tuple(each.name for each in needs), function.__module__)
