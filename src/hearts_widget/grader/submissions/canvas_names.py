"""Reads Canvas's file names, in which a name or a file may itself end or start with a number."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from math import log
from statistics import median
from typing import NamedTuple

from hearts_widget.grader.submissions.student import Student

_END = r"(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?P<typed>text|link)\.html)"
_NAMED = re.compile(rf"(?P<name>.*?)_(?P<late>(?i:late)_)?(?P<id>\d{{1,20}})_{_END}", re.DOTALL)
_NAME_ENDS_IN_NUMBER = re.compile(
    rf"(?P<name>.*?_\d+)_(?P<late>)(?P<id>\d{{1,20}})_{_END}", re.DOTALL
)
_NAMELESS = re.compile(
    rf"(?P<name>)(?P<late>(?i:late)_)?(?P<id>\d{{1,20}}|anon_[A-Za-z0-9]{{5}})_{_END}", re.DOTALL
)
_MOST_DIGITS_OF_A_TEAM = 2


class CanvasName(NamedTuple):
    student: Student
    upload: int
    """Canvas's number for the file, which rises with time. 0 for typed text."""
    file: str


def read_canvas_names(names: Iterable[str]) -> dict[str, CanvasName]:
    """What each name that fits says. Empty if the names only happen to look like Canvas's."""
    readings = {name: found for name in names if (found := _readings(name))}
    sure = [found[0] for found in readings.values() if len(found) == 1]
    people = {each.student.id: each.student.name for each in sure}
    uploads = [each.upload for each in sure if each.upload]
    usual_upload = median(uploads) if uploads else 0
    repeats = Counter((e.student.id, e.upload) for found in readings.values() for e in found)

    def doubtfulness(reading: CanvasName) -> tuple[object, ...]:
        student, upload, _ = reading
        is_repeated = upload > 0 and repeats[student.id, upload] > 1
        # One assignment's uploads are of about one size. Failing that, a team's number is short.
        size_gap = round(abs(log(upload / usual_upload, 10))) if upload and usual_upload else 0
        is_short = len(student.id) <= _MOST_DIGITS_OF_A_TEAM
        known_as = people.get(student.id)
        return is_repeated, known_as != student.name, known_as is not None, size_gap, is_short

    chosen = {}
    for name, found in readings.items():
        best, *others = sorted(found, key=doubtfulness)
        other = (others[0].student.name, others[0].student.id) if others else None
        chosen[name] = best._replace(student=replace(best.student, other_reading=other))
    return chosen if _are_consistent(list(chosen.values())) else {}


def _readings(name: str) -> list[CanvasName]:
    """How the name can be read: `team_1_101_9001_bot.py` may be student 1's, or student 101's."""
    first = _NAMED.fullmatch(name)
    nameless = _NAMELESS.fullmatch(name)
    if nameless and not (first and nameless["id"].isdigit() and not nameless["late"]):
        first = nameless
    matches = [first] if first else []
    if first and (second := _NAME_ENDS_IN_NUMBER.fullmatch(name)):
        matches += [second] * (second["name"] == f"{first['name']}_{first['id']}")
    return [
        CanvasName(
            Student(each["name"] or each["id"], "Canvas", each["id"], bool(each["late"])),
            int(each["upload"] or 0),
            each["file"] or f"{each['typed']}.html",
        )
        for each in matches
    ]


def _are_consistent(names: list[CanvasName]) -> bool:
    """Whether each ID has one name and each upload one file, unlike hw_1_2_a.py, hw_1_2_b.py."""
    people = {(each.student.id, each.student.name) for each in names}
    uploads = {(each.upload, each.file) for each in names if each.upload}
    return len(dict(people)) == len(people) and len(dict(uploads)) == len(uploads)
