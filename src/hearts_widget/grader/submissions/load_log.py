"""What is learnt while a student's code runs."""

from collections.abc import Callable
from dataclasses import dataclass, field

NO_STEP = 2**31 - 1
"""The step that is given once the last statement has run."""


@dataclass
class LoadLog:
    """It is filled in as the code runs, so it can be read after a failure too."""

    on_step: Callable[[int], None] = lambda _: None
    """Called before each top-level statement, with a number that stands for it."""
    notes: list[str] = field(default_factory=list)
    """What had to be skipped."""
    graded: str = ""
    """The file, cell and function that were graded."""
