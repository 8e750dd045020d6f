"""`check_step` and its result."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import htpy as h

from hearts_widget.core import View
from hearts_widget.core.checks import brief, one_of
from hearts_widget.course.steps import beliefs, learning, search
from hearts_widget.course.steps.assertions import StepError
from hearts_widget.drawing.chips import with_code
from hearts_widget.drawing.page import standalone

_STYLES = Path(__file__).with_name("verdict.css")
STEPS: dict[str, Callable[[Any], str]] = {
    check.__name__: check for check in (*beliefs.CHECKS, *search.CHECKS, *learning.CHECKS)
}
"""Each step's check, which returns a sentence on what it found or raises StepError."""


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


def check_step(step: str, work: Callable[..., Any]) -> Verdict:
    """Try a function from a course notebook, and say what is wrong with it, if anything is."""
    step = one_of(step, "step", tuple(STEPS))
    if not callable(work):
        raise ValueError(f"Give the function itself, with no brackets after it, not {brief(work)}.")
    try:
        return Verdict(step, True, STEPS[step](work))
    except StepError as error:
        return Verdict(step, False, error.words, error.view)
