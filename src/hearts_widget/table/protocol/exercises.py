"""What an exercise is sent: its position, and then the mark for each answer."""

from typing import TypedDict

from hearts_widget.table.protocol.position import BoardPosition, RuleInWords


class ExerciseState(TypedDict):
    question: str
    position: BoardPosition
    taken: list[list[str]]
    """The scoring cards that each seat has won."""
    voids: list[list[str]]
    """The letters of the suits that each seat is known to lack."""
    unseen: list[str]
    rules_to_note: list[RuleInWords]


class ExerciseMark(TypedDict):
    cards: list[str]
    best: list[str]
    is_right: bool | None
    """None for a pass that a page with no kernel cannot judge."""
    headline: str
    explanation: str
    costs: dict[str, float]
    line: str | None
    """Code to paste. Only a notebook's exercise has any; None if no variable holds the exercise."""


class ExerciseReply(TypedDict, total=False):
    number: int
    """Rises with each reply, so that the same answer given twice is heard twice."""
    mark: ExerciseMark
    error: str


class AnswerKey(TypedDict):
    """What an exported exercise holds in place of a kernel."""

    exercise: ExerciseState
    marks: list[ExerciseMark]
    otherwise: ExerciseMark
    """The mark for any pass that is not among `marks`."""
