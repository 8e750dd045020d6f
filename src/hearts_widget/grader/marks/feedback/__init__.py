"""Each student's page of feedback."""

from pathlib import Path
from typing import Any


def feedback_for(mark: Any, ladder: Any, result: Any, *, is_per_cent: bool) -> Any:
    return mark, ladder, result.notes, is_per_cent


def write_pages(where: Any, pages: list[Any], *, progress: bool) -> list[Path]:
    from hearts_widget.grader.marks.feedback.writing import write_feedback

    if not pages:
        return []
    _, ladder, notes, is_per_cent = pages[0]
    marks = [page[0] for page in pages]
    return write_feedback(where, marks, ladder, notes, is_per_cent=is_per_cent)
