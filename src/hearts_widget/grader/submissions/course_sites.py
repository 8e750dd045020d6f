"""Readers for the downloads of Canvas, Moodle, Gradescope and nbgrader.

Each reader gives the students that it recognises, with their files under the names that they gave
them, and takes those entries out of `rest`.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from hearts_widget.grader.bots.limits import MB
from hearts_widget.grader.submissions.decoding import decode
from hearts_widget.grader.submissions.folders import File, Folder, UnreadableError, only_subfolder
from hearts_widget.grader.submissions.student import Student

Entries: TypeAlias = dict[str, File | Folder]
StudentFolders: TypeAlias = list[tuple[Student, Folder]]

GRADESCOPE_INDEX = "submission_metadata.yml"
MOST_INDEX_BYTES = 200 * MB

_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>(?i:late)_)?(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<typed>text|link)\.html)",
    re.DOTALL,
)
# Canvas adds "-1" to a name that the student has uploaded before, and a browser adds " (1)".
_COPY_NUMBER = re.compile(r"(?:-\d+| ?\(\d+\))(?=(?:\.\w+)*$)")
_MOODLE = re.compile(
    r"(?P<folder>(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)_?)(?P<file>.*)",
    re.DOTALL,
)
_NBGRADER_TIME = "timestamp.txt"


def _read_canvas(rest: Entries, _: str) -> StudentFolders:
    """Canvas gives one flat folder of `name_LATE_student_upload_file`."""
    matches = [
        (match, entry)
        for name, entry in rest.items()
        if isinstance(entry, File) and (match := _CANVAS.fullmatch(name))
    ]
    # Ordinary names can fit too, as in hw_1_2_bot.py, but they repeat their numbers.
    uploads = [match["upload"] for match, _ in matches if match["upload"]]
    people = {(match["id"], match["name"]) for match, _ in matches}
    is_consistent = len(set(uploads)) == len(uploads) and len(dict(people)) == len(people)
    if 2 * len(matches) < len(rest) or not is_consistent:
        return []
    by_id: dict[str, Student] = {}
    folders: dict[str, Entries] = defaultdict(dict)
    for match, file in sorted(matches, key=lambda pair: int(pair[0]["upload"] or 0)):
        number, name = match["id"], match["file"] or f"{match['typed']}.html"
        by_id[number] = Student(match["name"] or number, "Canvas", number, bool(match["late"]))
        file = replace(file, name=name, saved_at=(int(match["upload"] or 0),))
        # Keep the file under both names, since the student may have added the number.
        folders[number] |= {name: file, _COPY_NUMBER.sub("", name) or name: file}
        del rest[match.string]
    return [(student, folders[number]) for number, student in by_id.items()]


def _read_moodle(rest: Entries, _: str) -> StudentFolders:
    """Moodle gives a folder, or a file prefix, for each student and kind of submission."""
    by_id: dict[str, Student] = {}
    folders: dict[str, Entries] = defaultdict(dict)
    for match in filter(None, map(_MOODLE.fullmatch, list(rest))):
        number, entry = match["id"], rest.pop(match.string)
        if number not in by_id or match["kind"] == "file":
            by_id[number] = Student(match["name"], "Moodle", number, folder=match["folder"])
        if isinstance(entry, File):
            name = match["file"].lstrip(".") or entry.name
            entry = {name: replace(entry, name=name)}
        folders[number] |= entry
    return [(student, folders[number]) for number, student in by_id.items()]


def _read_gradescope(rest: Entries, _: str) -> StudentFolders:
    """Gradescope gives a folder for each submission, and an index that names its students."""
    import yaml

    if not isinstance(index := rest.pop(GRADESCOPE_INDEX, None), File):
        return []
    text = decode(index.read(MOST_INDEX_BYTES))
    latest: dict[str, tuple[Student, Folder]] = {}
    try:
        # This loader makes only text, so an ID keeps its leading zeros.
        records = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for folder in sorted(records, key=lambda name: records[name].get(":created_at", "")):
            entry = rest.get(folder, {})
            for person in records[folder].get(":submitters") or ():
                email, number = person.get(":email", ""), person.get(":sid", "")
                name = person.get(":name") or email or folder
                student = Student(name, "Gradescope", number or email, folder=folder)
                files = {folder: entry} if isinstance(entry, File) else entry
                latest[email or number or name] = student, files
        for folder, record in records.items():
            if record.get(":submitters"):
                rest.pop(folder, None)
    except (yaml.YAMLError, AttributeError, TypeError):
        raise UnreadableError(f"{GRADESCOPE_INDEX} is damaged. Export it again.") from None
    return list(latest.values())


def _read_nbgrader(rest: Entries, name: str) -> StudentFolders:
    """nbgrader has `submitted/student/assignment/`, each with a file that holds its time."""
    folders = {key: entry for key, entry in rest.items() if not isinstance(entry, File)}
    inside: list[File | Folder] = []
    is_stamped = False
    for folder in folders.values():
        with suppress(UnreadableError):  # that student's row will say so
            inside += (own := list(folder.values()))
            is_stamped |= any(not isinstance(each, File) and _NBGRADER_TIME in each for each in own)
    is_named_submitted = name == "submitted" and not any(isinstance(each, File) for each in inside)
    if not (is_stamped or is_named_submitted):
        return []
    students: StudentFolders = []
    for key, folder in folders.items():
        del rest[key]
        with suppress(UnreadableError):
            if only := only_subfolder(folder):
                folder = {name: entry for name, entry in only.items() if name != _NBGRADER_TIME}
        students.append((Student(key, "nbgrader", key), folder))
    return students


_READERS: tuple[Callable[[Entries, str], StudentFolders], ...] = (
    _read_gradescope,
    _read_moodle,
    _read_canvas,
    _read_nbgrader,
)


def read_site(folder: Folder, name: str) -> tuple[StudentFolders, Folder]:
    """The students of whichever site made this download, and what else is in it."""
    rest = dict(folder)
    for read in _READERS:
        if students := read(rest, name):
            return students, rest
    # The download may be wrapped in a folder, and nbgrader's lies in the course's.
    inner = next(iter(folder)) if len(folder) == 1 else "submitted"
    if not isinstance(entry := folder.get(inner), File | None):
        students, others = read_site(entry, inner)
        if students:
            return students, others
    return [], folder
