"""Turns an exercise's View and its marks into what the browser is sent."""

from hearts_widget.coach.exercises.marking import Mark
from hearts_widget.core import Move, View, parse_cards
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
        "cards": card_codes(mark.move),
        "best": card_codes(mark.best),
        "is_right": mark.is_right,
        "headline": mark.headline,
        "explanation": mark.explanation,
        "costs": {str(card): round(cost, 1) for card, cost in mark.costs.items()},
        "line": line,
    }


def card_codes(move: Move | None) -> list[str]:
    return list(map(str, parse_cards(move or ())))
