"""The file that keeps the practice log."""

import os
from typing import Any

from hearts_widget.coach.practice import PracticeLog, Repetition
from hearts_widget.core.checks import whole_number
from hearts_widget.storage.folder import practice_file
from hearts_widget.storage.json_files import as_object, read_versioned, write_versioned

FORMAT, VERSION = "hearts-widget-practice", 1


def read_log() -> PracticeLog:
    """Read the practice log. Raises SaveError if the file is damaged."""
    path = practice_file()
    return read_versioned(path, FORMAT, VERSION, _parse) if os.path.exists(path) else PracticeLog()


def write_log(log: PracticeLog) -> None:
    positions = {key: repetition._asdict() for key, repetition in log.positions.items()}
    contents = {"answers": log.answers, "positions": positions}
    write_versioned(practice_file(), FORMAT, VERSION, contents)


def _parse(document: dict[str, Any]) -> PracticeLog:
    def number(section: object, name: str) -> int:
        return whole_number(as_object(section, "A position").get(name), f'"{name}"', 0, 10**9)

    positions = as_object(document.get("positions"), '"positions"')
    return PracticeLog(
        number(document, "answers"),
        {key: Repetition(number(at, "owed"), number(at, "due")) for key, at in positions.items()},
    )
