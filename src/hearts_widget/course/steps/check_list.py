"""Reads `checks=`: a list of functions, a file of them, or the name of a shipped notebook."""

import os
import runpy
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from hearts_widget.core.checks import brief, joined
from hearts_widget.core.saves.files import StrPath
from hearts_widget.course.steps import beliefs, endings, learning, search
from hearts_widget.course.steps.check import Check, make_check

ChecksLike: TypeAlias = Iterable[Callable[..., object]] | Callable[..., object] | StrPath

NOTEBOOK_CHECKS = {
    "where-is-the-queen": tuple(map(make_check, beliefs.CHECKS)),
    "tree-search": tuple(map(make_check, search.CHECKS)),
    "solving-endings": tuple(map(make_check, endings.CHECKS)),
    "a-bot-that-learns": tuple(map(make_check, learning.CHECKS)),
}


def read_checks(checks: ChecksLike | None) -> tuple[Check, ...]:
    """The checks, in the order given. A file of them is run here, in the caller's process."""
    if checks is None:
        return ()
    if not __debug__:
        raise ValueError("Checks need `assert`, which -O or PYTHONOPTIMIZE has turned off.")
    if isinstance(checks, str | os.PathLike):
        notebook = str(checks).strip().lower().removesuffix(".ipynb")
        return NOTEBOOK_CHECKS.get(notebook) or _checks_in_file(Path(checks).expanduser())
    functions = [checks] if callable(checks) else checks
    if not isinstance(functions, Iterable) or isinstance(functions, Mapping | Set | bytes):
        raise ValueError(
            f"checks must be a list of functions, a file or a notebook's name, not {brief(checks)}."
        )
    found = tuple(map(make_check, functions))
    for name, count in Counter(check.name for check in found).items():
        if count > 1:
            raise ValueError(f"{count} checks are called {name}. Each needs a name of its own.")
    return found


def prescribed_players(checks: Iterable[Check]) -> set[str]:
    """The built-in players that the notebook of these checks tells its students to call."""
    return {"MonteCarlo"} if any(check.function in beliefs.CHECKS for check in checks) else set()


def _checks_in_file(path: Path) -> tuple[Check, ...]:
    if not os.path.isfile(path) or path.suffix.lower() != ".py":  # noqa: PTH113 (it never raises)
        notebooks = joined((f'"{name}"' for name in NOTEBOOK_CHECKS), "or")
        raise ValueError(f"checks must name a .py file, or {notebooks}, not {brief(str(path))}.")
    try:
        names = runpy.run_path(str(path.absolute()), run_name="hearts_checks")
    except (Exception, SystemExit) as error:
        raise ValueError(f"{path} could not be run. {type(error).__name__}: {error}") from error
    found = tuple(
        replace(make_check(value, name), module=path.stem)
        for name, value in names.items()
        if name.startswith("check_") and callable(value) and not _is_check_step(value)
    )
    if not found:
        raise ValueError(f"{path} has no function whose name starts with check_.")
    return found


def _is_check_step(value: object) -> bool:
    """Whether this is our own `check_step`, which a file may import to try its checks."""
    return getattr(value, "__module__", None) == "hearts_widget.course.steps.verdict"
