"""Runs one step's check."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hearts_widget.core import View
from hearts_widget.core.checks import brief, one_of
from hearts_widget.course.steps import beliefs, learning, search
from hearts_widget.course.steps.assertions import Fault
from hearts_widget.course.steps.drawing import verdict_html

STEPS: dict[str, Callable[[Any], str]] = {
    check.__name__: check for check in (*beliefs.CHECKS, *search.CHECKS, *learning.CHECKS)
}
"""A check gives a sentence on what it found, or raises Fault."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the step is done."""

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
        return verdict_html(self)

    def __repr__(self) -> str:
        return f"{self.heading} {self.words}" + (f"\n\n{self.view}" if self.view else "")


def check_step(step: str, work: Callable[..., Any]) -> Verdict:
    """Try a function from a course notebook, and say what is wrong with it, if anything is."""
    step = one_of(step, "step", tuple(STEPS))
    if not callable(work):
        raise ValueError(f"Give the function itself, with no brackets after it, not {brief(work)}.")
    try:
        return Verdict(step, True, STEPS[step](work))
    except Fault as fault:
        return Verdict(step, False, fault.words, fault.view)
