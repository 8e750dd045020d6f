"""The shape of what a browser sends, and of the receipt that it gets back."""

from collections.abc import Container
from types import NoneType
from typing import Any

from hearts_widget.core.checks import brief
from hearts_widget.table.options import RULE_OPTIONS

PANEL_OPTIONS = (
    *RULE_OPTIONS,
    *("names", "players", "speed", "sounds", "paused", "reveal", "coach"),
    *("guest_hints", "guest_undo"),
)
LONGEST_ID = 100

# A field that may be null may also be left out.
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "play": {"revision": (int,), "card": (str,)},
    "pass": {"revision": (int,), "cards": (list,)},
    "advance": {"revision": (int,)},
    "step": {"revision": (int,)},
    "undo": {"revision": (int,)},
    "hint": {"revision": (int,)},
    "fast_forward": {"revision": (int,)},
    "new_match": {"revision": (int,)},
    "continue": {"revision": (int,)},
    "look": {"cursor": (int, NoneType)},
    "play_on": {},
    "retry": {"move": (int,)},
    "branch": {"branch": (int,)},
    "redecide": {"move": (int,)},
    "seat": {"seat": (int,), "player": (str, NoneType), "effort": (int, NoneType)},
    "take_back": {},
    "carry_on": {},
    "lift": {"seat": (int,)},
    "name": {"name": (str,)},
    "resign": {},
    "options": {"options": (dict,)},
    "statistics": {},
    "dismiss": {"notice": (int,)},
    "ping": {},
}
_TYPE_NAMES = {
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def receipt(message: object, revision: int, **outcome: Any) -> dict[str, Any]:
    found = message.get("id") if isinstance(message, dict) else None
    known = found if isinstance(found, str) and len(found) <= LONGEST_ID else None
    return {"type": "receipt", "id": known, "revision": revision, **outcome}


def is_one_of(message: object, kinds: Container[str]) -> bool:
    kind = message.get("type") if isinstance(message, dict) else None
    return isinstance(kind, str) and kind in kinds


def check_intent(message: object) -> dict[str, Any]:
    """The message, if it has the shape of an intent. Raises ValueError."""
    if fault := _fault(message):
        raise ValueError(f"The table ignored a malformed message: {fault}.")
    assert isinstance(message, dict)
    return {name: message.get(name) for name in ("type", *_FIELDS[message["type"]])}


def _fault(message: object) -> str | None:
    if not isinstance(message, dict):
        return f"it must be an object, not {brief(message)}"
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in _FIELDS:
        return f"{brief(kind)} is not a type of intent"
    for name, expected in _FIELDS[kind].items():
        if type(message.get(name)) in expected:
            continue
        if name not in message:
            return f'"{kind}" has no "{name}"'
        return f'"{name}" must be {_TYPE_NAMES[expected[0]]}, not {brief(message[name])}'
    for name in message["options"] if kind == "options" else ():
        if name not in PANEL_OPTIONS:
            return f"{brief(name)} is not an option that the table can set"
    return None
