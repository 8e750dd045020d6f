"""A student, and the work that they handed in."""

from dataclasses import dataclass
from typing import Literal

from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.program import Program

Site = Literal["Canvas", "Moodle", "Gradescope", "nbgrader", "Blackboard"]


@dataclass(frozen=True)
class Student:
    name: str
    site: Site | None = None
    id: str = ""
    late: bool | None = None
    """None where the export does not say."""
    folder: str = ""
    """The student's folder in the export. The members of a group share one."""
    other_reading: tuple[str, str] | None = None
    """Another name and ID that Canvas's file names could stand for."""


@dataclass(frozen=True)
class Submission:
    """One row of the results: a program to grade, or the reason that there is none."""

    name: str
    student: Student
    outcome: Outcome
    program: Program | None = None
    notes: tuple[str, ...] = ()
