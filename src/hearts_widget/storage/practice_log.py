"""The file that keeps the practice log."""

import os
from typing import Any

from hearts_widget.coach.practice import PracticeLog, Repetition
from hearts_widget.core.checks import whole_number
from hearts_widget.storage.documents import as_object, read_format, write_format
from hearts_widget.storage.folder import practice_file

FORMAT, VERSION = "hearts-widget-practice", 1
_MOST = 10**9


def read_log() -> PracticeLog:
    """Raises SaveError if the file is damaged."""
    path = practice_file()
    return read_format(path, FORMAT, VERSION, _parse) if os.path.exists(path) else PracticeLog()


def write_log(log: PracticeLog) -> None:
    positions = {key: standing._asdict() for key, standing in log.positions.items()}
    write_format(practice_file(), FORMAT, VERSION, {"answers": log.answers, "positions": positions})


def _parse(document: dict[str, Any]) -> PracticeLog:
    def number(section: object, name: str) -> int:
        return whole_number(as_object(section, "A position").get(name), f'"{name}"', 0, _MOST)

    positions = as_object(document.get("positions"), '"positions"')
    return PracticeLog(
        number(document, "answers"),
        {key: Repetition(number(at, "owed"), number(at, "due")) for key, at in positions.items()},
    )
