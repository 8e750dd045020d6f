"""Prints the JSON Schema of hearts_widget.table.protocol, for scripts/protocol.mjs."""

import json
from dataclasses import is_dataclass
from typing import Any

from msgspec.json import schema_components

from hearts_widget.storage.statistics import Statistics
from hearts_widget.table.protocol import answers, commands, editor, exercises, room, snapshot

SENT = [
    snapshot.Snapshot,
    answers.Receipt,
    answers.HtmlAnswer,
    answers.Inspection,
    answers.ReviewProgress,
    answers.GradingProgress,
    answers.ShowMeLines,
    answers.PracticePosition,
    answers.PracticeMark,
    exercises.ExerciseReply,
    exercises.AnswerKey,
    editor.EditorView,
    answers.LinkList,
    room.PhoneQuestion,
    room.Ballot,
    room.AudienceCardState,
    Statistics,
    answers.DisconnectReason,
]


def message(name: str, kind: type[commands.Command]) -> dict[str, Any]:
    declared = schema_components([kind])[1][kind.__name__] if is_dataclass(kind) else {}
    fields: dict[str, Any] = {"type": {"const": name}}
    if issubclass(kind, commands.AboutPosition):
        fields["revision"] = {"type": "integer"}
    return {
        "title": kind.__name__,
        "properties": fields | declared.get("properties", {}),
        "required": [*fields, *declared.get("required", [])],
    }


def messages(*, are_questions: bool) -> dict[str, Any]:
    kinds = commands.BY_MESSAGE_TYPE.items()
    wanted = (each for each in kinds if issubclass(each[1], commands.Question) is are_questions)
    return {"anyOf": [message(*each) for each in wanted]}


(*_, disconnect_reason), definitions = schema_components(SENT)
definitions |= {
    "DisconnectReason": disconnect_reason,
    "Command": messages(are_questions=False),
    "Question": messages(are_questions=True),
}
print(json.dumps({"$defs": definitions}, default=str))
