"""An exercise as a page that marks itself, from answers worked out beforehand."""

from hearts_widget.coach.exercises.marking import Mark, Marker
from hearts_widget.drawing.bundles import bundle
from hearts_widget.export.pages import pack_json, script_page
from hearts_widget.players.decision import label_move
from hearts_widget.table.panes.exercise_state import describe_exercise, describe_mark
from hearts_widget.table.protocol.exercises import AnswerKey, ExerciseMark


def exercise_page(marker: Marker, question: str) -> str:
    marks = marker.likely_marks()
    best = marker.mark(marks[0].best)
    key: AnswerKey = {
        "exercise": describe_exercise(marker.view, question),
        "marks": list(map(describe_mark, marks)),
        "otherwise": _mark_for_other_passes(best, marker.has_set_answer),
    }
    contents = {"bundle": bundle("exercise.js"), **key}
    style = "main { max-width: 934px; margin: auto }"
    return script_page(
        "A Hearts exercise", "answers.js", {"exercise": pack_json(contents)}, style=style
    )


def _mark_for_other_passes(best: Mark, has_set_answer: bool) -> ExerciseMark:
    """The mark for a pass that was not searched. Only an author's answer makes it wrong."""
    cards = label_move(best.move)
    if has_set_answer:
        headline, doubt = f"Not that pass. The answer is {cards}.", "how much worse yours is"
    else:
        headline, doubt = f"Not marked. The coach’s choice is {cards}.", "whether yours is as good"
    words = f"Only the likeliest passes were searched for this page, so it cannot say {doubt}."
    return {
        **describe_mark(best),
        "is_right": False if has_set_answer else None,
        "headline": headline,
        "explanation": f"{words}\n{best.explanation}",
    }
