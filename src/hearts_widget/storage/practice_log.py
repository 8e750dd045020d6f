"""The file that keeps the practice log."""

import os
from typing import Any

from hearts_widget.coach.practice import PracticeLog, Repetition, TakenBack
from hearts_widget.core.checks import whole_number
from hearts_widget.core.match import from_document, to_document
from hearts_widget.core.seat import parse_seat
from hearts_widget.players.protocol import legal_move
from hearts_widget.storage.folder import practice_file
from hearts_widget.storage.json_files import as_object, read_versioned, write_versioned

FORMAT, VERSION = "hearts-widget-practice", 2


def read_log() -> PracticeLog:
    """Read the practice log. Raises SaveError if the file is damaged."""
    path = practice_file()
    return read_versioned(path, FORMAT, VERSION, _parse) if os.path.exists(path) else PracticeLog()


def write_log(log: PracticeLog) -> None:
    positions = {key: repetition._asdict() for key, repetition in log.positions.items()}
    taken_back = {
        key: {"position": to_document(position), "seat": seat.name.lower(), "played": str(played)}
        for key, (position, seat, played) in log.taken_back.items()
    }
    contents = {"answers": log.answers, "positions": positions, "taken_back": taken_back}
    write_versioned(practice_file(), FORMAT, VERSION, contents)


def _parse(document: dict[str, Any]) -> PracticeLog:
    def number(section: object, name: str) -> int:
        return whole_number(as_object(section, "A position").get(name), f'"{name}"', 0, 10**9)

    positions = as_object(document.get("positions"), '"positions"')
    taken_back = as_object(document.get("taken_back", {}), '"taken_back"')
    return PracticeLog(
        number(document, "answers"),
        {key: Repetition(number(at, "owed"), number(at, "due")) for key, at in positions.items()},
        {key: _parse_taken_back(each) for key, each in taken_back.items()},
    )


def _parse_taken_back(value: object) -> TakenBack:
    fields = as_object(value, "A mistake that was taken back")
    position = from_document(as_object(fields.get("position"), '"position"'), "its position")
    seat = parse_seat(fields.get("seat", ""))
    return TakenBack(position, seat, legal_move(fields.get("played", ""), position.view(seat)))
