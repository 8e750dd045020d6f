"""`check_step` and its result."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import htpy as h

from hearts_widget.core import View
from hearts_widget.core.checks import brief, joined, one_of
from hearts_widget.course.steps.check import make_check
from hearts_widget.course.steps.check_list import NOTEBOOK_CHECKS
from hearts_widget.drawing.chips import with_code
from hearts_widget.drawing.page import standalone

_STYLES = Path(__file__).with_name("verdict.css")
STEPS = {check.name: check for checks in NOTEBOOK_CHECKS.values() for check in checks}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of checking a step. It is true if the step is done."""

    step: str
    passed: bool
    words: str
    view: View | None = None
    """A position that shows the fault, to try the function on."""

    @property
    def heading(self) -> str:
        return f"{self.step}: {'done' if self.passed else 'not yet'}."

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str:
        position = None
        if self.view:
            position = h.details[
                h.summary(".soft")["The position, which is also this result’s .view"],
                h.pre[str(self.view)],
                h.ol[[h.li[str(trick)] for trick in self.view.all_tricks if trick.cards]],
            ]
        heading = h.b(class_="done" if self.passed else "not-yet")[self.heading]
        return standalone(_STYLES, [h.p[heading, " ", with_code(self.words)], position])

    def __repr__(self) -> str:
        return f"{self.heading} {self.words}" + (f"\n\n{self.view}" if self.view else "")


def check_step(step: str | Callable[..., object], work: Any, *more: Any) -> Verdict:
    """Try a student's work, and say what is wrong with it, if anything is.

    `step` is a step of a course notebook, by name, or an instructor's own check. `work` and `more`
    are what the check needs, in the order of its parameters.
    """
    if callable(step):
        check = make_check(step)
    else:
        check = STEPS[one_of(step, "step", tuple(STEPS))]
        if not callable(work):
            raise ValueError(
                f"Give the function itself, with no brackets after it, not {brief(work)}."
            )
    if 1 + len(more) != len(check.needs):
        raise ValueError(
            f"The check {check.name} needs {joined(check.needs)}, but was given {1 + len(more)} "
            f"value{'s' * bool(more)}."
        )
    result = check.run(work, *more)
    return Verdict(check.name, result.passed, result.message, result.view)
