"""Reads and writes the data folder's JSON files, each of which names its format and version."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from hearts_widget.core.checks import brief, whole_number
from hearts_widget.core.saves.files import SaveError, read_document, write_document

T = TypeVar("T")


def read_json(path: Path) -> dict[str, Any]:
    try:
        return read_document(path)
    except OSError as error:
        raise SaveError(path, f"{error.strerror}.") from error


def read_versioned(path: Path, name: str, newest: int, parse: Callable[[dict[str, Any]], T]) -> T:
    """Check a file's format and version, and parse it. Any fault is raised as a SaveError."""
    document = read_json(path)
    try:
        if document.get("format") != name:
            raise ValueError(f"it does not hold a table's {name.removeprefix('hearts-widget-')}.")
        if whole_number(document.get("version"), "version", 1, 1_000_000) > newest:
            raise ValueError("it was saved by a newer hearts-widget. Upgrade to use it.")
        return parse(document)
    except ValueError as error:
        raise SaveError(path, error) from None


def write_versioned(path: Path, name: str, version: int, contents: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_document(path, {"format": name, "version": version, **contents}, sync=False)


def as_object(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} must be an object, not {brief(value)}.")
    return value
