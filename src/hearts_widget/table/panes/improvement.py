"""The graphs in Statistics. Each question grades a little more, and only when asked to."""

import threading
import time
from collections.abc import Iterator

from hearts_widget.coach.progress.costs import Improvement
from hearts_widget.coach.progress.drawing import improvement_html
from hearts_widget.drawing.page import split_styles
from hearts_widget.storage.folder import grades_folder
from hearts_widget.storage.grades import Deals, graded_matches, grading
from hearts_widget.storage.statistics import gather_statistics
from hearts_widget.table.errors import Refusal
from hearts_widget.table.panes.review import SECONDS_A_QUESTION
from hearts_widget.table.protocol.answers import GradingProgress
from hearts_widget.table.protocol.commands import AskImprovement
from hearts_widget.table.table import Table


class ImprovementPane:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._grading_lock = threading.Lock()
        self._steps: Iterator[None] | None = None

    def answer(self, asked: AskImprovement) -> GradingProgress:
        self._table.state.require_remembering("Statistics are")
        is_grading = asked.grade and self.grade_some()
        matches, damaged = graded_matches()
        record = improvement_of(matches)
        html, style = split_styles(improvement_html(record)) if matches else ("", None)
        return {
            "html": html,
            "style": None if asked.has_style else style,
            "done": record.deals,
            "total": gather_statistics().deals,
            "is_grading": is_grading,
            "note": f"{damaged[0]} The file is left as it is." if damaged else None,
        }

    def grade_some(self) -> bool:
        """Whether there may be more to grade."""
        deadline = time.monotonic() + SECONDS_A_QUESTION
        with self._grading_lock:
            steps, self._steps = self._steps or grading(), None
            try:
                for _ in steps:
                    if time.monotonic() > deadline:
                        self._steps = steps
                        break
            except OSError as error:
                cause = error.strerror or error
                raise Refusal(f"Grades cannot be saved in {grades_folder()}: {cause}.") from None
            return self._steps is not None


def improvement_of(matches: dict[str, Deals]) -> Improvement:
    return Improvement([list(deals.values()) for deals in matches.values()])
