"""Readers for the downloads of Canvas, Moodle, Blackboard, Gradescope and nbgrader.

Each reader adds the students that it recognises, with their files, and takes those entries out of
the download's `rest`.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from hearts_widget.grader.bots.limits import MB
from hearts_widget.grader.submissions.canvas_names import read_canvas_names
from hearts_widget.grader.submissions.decoding import decode
from hearts_widget.grader.submissions.folders import File, Folder, UnreadableError, only_subfolder
from hearts_widget.grader.submissions.student import Student

Entries: TypeAlias = dict[str, File | Folder]

GRADESCOPE_INDEX = "submission_metadata.yml"
MOST_INDEX_BYTES = 200 * MB

_MOODLE = re.compile(
    r"(?P<folder>(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?)(?P<file>.*)",
    re.DOTALL,
)
_BLACKBOARD = re.compile(
    r"(?P<start>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
_NBGRADER_TIME = "timestamp.txt"


@dataclass
class Download:
    """A class's download, as far as a site's reader has sorted it."""

    name: str
    rest: Entries
    students: list[tuple[Student, Folder | None]] = field(default_factory=list)
    """Each student with their files, or with None if the download names files that it lacks."""
    left_out: list[str] = field(default_factory=list)
    """The entries that a later attempt has replaced."""


def _read_canvas(download: Download) -> None:
    """Canvas gives one flat folder of `name_LATE_student_upload_file`."""
    rest = download.rest
    files = {name: entry for name, entry in rest.items() if isinstance(entry, File)}
    names = read_canvas_names(files)
    if 2 * len(names) < len(rest):
        return
    students: dict[str, Student] = {}
    folders: dict[str, Entries] = defaultdict(dict)
    for whole, (student, upload, name) in sorted(names.items(), key=lambda pair: -pair[1].upload):
        if name in folders[student.id]:
            download.left_out.append(whole)
        else:
            folders[student.id][name] = replace(files[whole], name=name, saved_at=(upload,))
        # In a concluded course, each member of a group has a copy of the same upload.
        students.setdefault(student.id, replace(student, folder=str(upload or "")))
        del rest[whole]
    download.students += ((student, folders[number]) for number, student in students.items())


def _read_moodle(download: Download) -> None:
    """Moodle gives a folder, or a file prefix, for each student or group and kind of submission."""
    students: dict[tuple[str, str], Student] = {}
    folders: dict[tuple[str, str], Entries] = defaultdict(dict)
    for match in filter(None, map(_MOODLE.fullmatch, list(download.rest))):
        key, entry = (match["name"], match["id"] or ""), download.rest.pop(match.string)
        if key not in students or match["kind"] == "file":
            students[key] = Student(key[0], "Moodle", key[1], folder=match["folder"])
        if isinstance(entry, File):
            name = match["file"].lstrip(".") or entry.name
            entry = {name: replace(entry, name=name)}
        try:
            folders[key] |= entry
        except UnreadableError:  # reading it again will say so in that student's row
            folders[key][match.string] = entry
    download.students += ((student, folders[key]) for key, student in students.items())


def _read_blackboard(download: Download) -> None:
    """Blackboard gives `Assignment_user_attempt_time_file`, and a receipt for each attempt."""
    files = {name: entry for name, entry in download.rest.items() if isinstance(entry, File)}
    attempts: dict[str, list[re.Match[str]]] = defaultdict(list)
    for match in filter(None, map(_BLACKBOARD.fullmatch, files)):
        attempts[match["start"]].append(match)
        del download.rest[match.string]
    for start, matches in attempts.items():
        latest, name, user = max(match["time"] for match in matches), "", start.rpartition("_")[2]
        folder: Entries = {}
        for match in matches:
            if match["time"] != latest:
                download.left_out.append(match.string)
            elif match["file"]:
                folder[match["file"]] = replace(files[match.string], name=match["file"])
            else:
                with suppress(UnreadableError):  # only the receipt shows where "a_b_c" divides
                    heading = re.match(r".*?: (.*) \((.+)\)", decode(files[match.string].read()))
                    if heading and start.endswith(f"_{heading[2]}"):
                        name, user = heading.groups()
        download.students.append((Student(name or user, "Blackboard", user), folder))


def _read_gradescope(download: Download) -> None:
    """Gradescope gives a folder for each submission, and an index that names its students."""
    import yaml

    rest = download.rest
    if not isinstance(index := rest.pop(GRADESCOPE_INDEX, None), File):
        return
    text = decode(index.read(MOST_INDEX_BYTES))
    latest: dict[object, tuple[Student, Folder | None]] = {}
    try:
        # This loader makes only text, so an ID keeps its leading zeros.
        records = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for folder in sorted(records, key=lambda name: records[name].get(":created_at", "")):
            people = records[folder].get(":submitters") or ()
            entry = rest.pop(folder, None) if people else None
            download.left_out += [folder] * (entry is not None)
            for person in people:
                email, number = person.get(":email", ""), person.get(":sid", "")
                name = person.get(":name") or email or folder
                student = Student(name, "Gradescope", number or email, folder=folder)
                files = {folder: entry} if isinstance(entry, File) else entry
                latest[email or number or (name, folder)] = student, files
    except (yaml.YAMLError, AttributeError, TypeError):
        raise UnreadableError(f"{GRADESCOPE_INDEX} is damaged. Export it again.") from None
    graded = {student.folder for student, _ in latest.values()}
    download.left_out = [folder for folder in download.left_out if folder not in graded]
    download.students += latest.values()


def _read_nbgrader(download: Download) -> None:
    """nbgrader has `submitted/student/assignment/`, each with a file that holds its time."""
    folders = {key: entry for key, entry in download.rest.items() if not isinstance(entry, File)}
    inside: list[File | Folder] = []
    is_stamped = False
    for folder in folders.values():
        with suppress(UnreadableError):  # that student's row will say so
            inside += (own := list(folder.values()))
            is_stamped |= any(not isinstance(each, File) and _NBGRADER_TIME in each for each in own)
    has_files = any(isinstance(each, File) for each in inside)
    if not (is_stamped or (download.name == "submitted" and not has_files)):
        return
    for key, folder in folders.items():
        del download.rest[key]
        with suppress(UnreadableError):
            if only := only_subfolder(folder):
                folder = {name: entry for name, entry in only.items() if name != _NBGRADER_TIME}
        download.students.append((Student(key, "nbgrader", key), folder))


_READERS: tuple[Callable[[Download], None], ...] = (
    _read_gradescope,
    _read_moodle,
    _read_blackboard,
    _read_canvas,
    _read_nbgrader,
)


def read_site(folder: Folder, name: str) -> Download:
    """The students of whichever site made this download, and what else is in it."""
    download = Download(name, dict(folder))
    for read in _READERS:
        read(download)
        if download.students:
            return download
    # The download may be wrapped in a folder, and nbgrader's lies in the course's.
    inner = next(iter(folder)) if len(folder) == 1 else "submitted"
    entry = folder.get(inner)
    if not isinstance(entry, File | None) and (wrapped := read_site(entry, inner)).students:
        wrapped.left_out += (other for other in folder if other != inner)
        return wrapped
    return Download(name, dict(folder))
