"""Reads a browser's message as a command."""

from dataclasses import MISSING, Field, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

from hearts_widget.core import Seat
from hearts_widget.core.checks import brief
from hearts_widget.core.seat import parse_seat
from hearts_widget.table.errors import Refusal
from hearts_widget.table.protocol.answers import Outcome, Receipt
from hearts_widget.table.protocol.commands import BY_MESSAGE_TYPE, AboutPosition, Command, Question

LONGEST_ID = 100
_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


class Message(NamedTuple):
    command: Command
    revision: int | None
    is_confirmed: bool


def read_message(message: object) -> Message:
    try:
        return _read(message)
    except ValueError as fault:
        cause = str(fault).removesuffix(".")
        raise Refusal(f"The table ignored a malformed message: {cause}.") from None


def is_question(message: object) -> bool:
    name = message.get("type") if isinstance(message, dict) else None
    return isinstance(name, str) and issubclass(BY_MESSAGE_TYPE.get(name, Command), Question)


def receipt(message: object, revision: int, outcome: Outcome) -> Receipt:
    found = message.get("id") if isinstance(message, dict) else None
    known = found if isinstance(found, str) and len(found) <= LONGEST_ID else None
    return {**outcome, "type": "receipt", "id": known, "revision": revision}


def _read(message: object) -> Message:
    if not isinstance(message, dict):
        raise ValueError(f"it must be an object, not {brief(message)}")
    name = message.get("type")
    if not isinstance(name, str) or name not in BY_MESSAGE_TYPE:
        raise ValueError(f"{brief(name)} is not a type of intent")
    kind = BY_MESSAGE_TYPE[name]
    revision = _read_field(message, "revision", int) if issubclass(kind, AboutPosition) else None
    declared: tuple[Field[Any], ...] = fields(kind) if is_dataclass(kind) else ()
    values = {
        each.name: _read_field(message, each.name, each.type)
        for each in declared
        if each.default is MISSING or message.get(each.name) is not None
    }
    return Message(kind(**values), revision, message.get("confirmed") is True)


def _read_field(message: dict[str, Any], name: str, hint: Any) -> Any:
    if name not in message:
        raise ValueError(f'"{message["type"]}" has no "{name}"')
    value = message[name]
    kind, *others = get_args(hint) if isinstance(hint, UnionType) else [hint]
    kind = get_origin(kind) or kind
    if type(value) is kind or (value is None and NoneType in others):
        return value
    if kind is Seat:
        return parse_seat(value)
    raise ValueError(f'"{name}" must be {_TYPE_NAMES[kind]}, not {brief(value)}')
