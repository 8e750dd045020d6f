"""An exercise as a page that marks itself, from answers worked out beforehand."""

from typing import Any

from hearts_widget.coach.exercises import Mark, Marker
from hearts_widget.drawing.bundles import bundle
from hearts_widget.export.pages import packed, page
from hearts_widget.players.decision import label_move
from hearts_widget.table.panes.exercise_state import describe_mark, describe_table


def exercise_page(marker: Marker, question: str) -> str:
    marks = marker.likely_marks()
    best = marker.mark(marks[0].best)
    contents = {
        "bundle": bundle("exercise.js"),
        "table": describe_table(marker.view, question),
        "marks": list(map(_described, marks)),
        "otherwise": _described(best) | _unsearched(best, marker.has_set_answer),
    }
    style = "main { max-width: 934px; margin: auto }"
    return page("A Hearts exercise", "answers.js", {"exercise": packed(contents)}, style=style)


def _described(mark: Mark) -> dict[str, Any]:
    """Nothing is handed in from a page."""
    return {name: value for name, value in describe_mark(mark, None).items() if name != "line"}


def _unsearched(best: Mark, has_set_answer: bool) -> dict[str, Any]:
    """What is said of a pass outside the likeliest few. Only an author's answer makes it wrong."""
    cards = label_move(best.move)
    if has_set_answer:
        headline, doubt = f"Not that pass. The answer is {cards}.", "how much worse yours is"
    else:
        headline, doubt = f"Not marked. Expert’s best is {cards}.", "whether yours is as good"
    words = f"Only the likeliest passes were searched for this page, so it cannot say {doubt}."
    return {
        "is_right": False if has_set_answer else None,
        "headline": headline,
        "explanation": f"{words}\n{best.explanation}",
    }
