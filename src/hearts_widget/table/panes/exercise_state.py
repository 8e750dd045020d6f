"""Turns an exercise's View and its marks into what the browser is sent."""

from hearts_widget.coach.exercises.marking import Mark
from hearts_widget.core import View, parse_cards
from hearts_widget.drawing.rule_words import rules_to_note
from hearts_widget.table.protocol.exercises import ExerciseMark, ExerciseState
from hearts_widget.table.snapshots.position import describe_board


def describe_exercise(view: View, question: str) -> ExerciseState:
    notes = rules_to_note(view)
    return {
        "question": question,
        "position": describe_board(view),
        "taken": [list(map(str, cards)) for cards in view.taken],
        "voids": list(map(sorted, view.voids)),
        "unseen": list(map(str, view.unseen)),
        "rules_to_note": [{"lead": lead, "text": text} for lead, text in notes.items()],
    }


def describe_mark(mark: Mark, line: str | None = "") -> ExerciseMark:
    return {
        "cards": list(map(str, parse_cards(mark.move))),
        "best": list(map(str, parse_cards(mark.best))),
        "is_right": mark.is_right,
        "headline": mark.headline,
        "explanation": mark.explanation,
        "costs": {str(card): round(cost, 1) for card, cost in mark.costs.items()},
        "line": line,
    }
