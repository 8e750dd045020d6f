"""The checks that end each step of the three course notebooks."""

from hearts_widget.course.steps.verdict import Verdict, check_step

__all__ = ["Verdict", "check_step"]
