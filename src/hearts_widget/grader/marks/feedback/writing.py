"""Writes a page of feedback for each student, on every core."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.grader.marks.feedback.facts import Feedback, feedback_for
from hearts_widget.grader.marks.feedback.page import feedback_page
from hearts_widget.grader.marks.gradebook import StudentMark
from hearts_widget.grader.marks.habits.counting import find_lapses
from hearts_widget.grader.marks.ladder import CLASSIC, Ladder
from hearts_widget.grader.scheduling.block_player import CAN_START_PROCESSES
from hearts_widget.grader.scheduling.cache import make_output_folder

MOODLE_ZIP = "moodle-feedback.zip"
MOST_FILE_NAME_CHARACTERS = 60
LEAST_PAGES_A_PROCESS = 2  # starting a process takes about as long as a page


def write_feedback(
    where: StrPath,
    marks: Sequence[StudentMark],
    ladder: Ladder,
    notes: Mapping[str, Sequence[str]],
    *,
    is_per_cent: bool,
) -> list[Path]:
    """Write the pages and return their paths. A page that would not change is left alone."""
    make_output_folder(folder := Path(where).expanduser())
    paths = [folder / name for name in _file_names(marks)]
    stale: dict[tuple[Path, bytes], Feedback] = {}
    for mark, path in zip(marks, paths, strict=True):
        page = feedback_for(mark, ladder, notes.get(mark.entrant, ()), is_per_cent=is_per_cent)
        stamp = f"\n<!-- {page.fingerprint} -->\n".encode()
        if not (path.is_file() and path.read_bytes().endswith(stamp)):
            stale[path, stamp] = page
    is_shown = ladder.graded.settings.progress
    with progress_bar(len(stale), "pages", "Writing feedback", is_shown=is_shown) as bar:
        drawn = _draw_pages(list(stale.values()), ladder)
        for (path, stamp), html in zip(stale, drawn, strict=True):
            write_bytes(path, html.encode() + stamp, sync=False)
            bar.update()
    return paths + _write_moodle_zip(folder, marks, paths)


def _draw_pages(pages: Sequence[Feedback], ladder: Ladder) -> Iterator[str]:
    import joblib

    settings, classic_counts = ladder.graded.settings, {}
    if slow_pages := sum(page.play is not None for page in pages):
        lapses = find_lapses(ladder.totals[CLASSIC].sittings, settings.rules, with_passes=True)
        classic_counts = {habit: len(each) for habit, each in lapses.items()}
    cores = (settings.jobs or joblib.cpu_count()) if CAN_START_PROCESSES else 1
    jobs = max(1, min(cores, slow_pages // LEAST_PAGES_A_PROCESS))
    tasks = (joblib.delayed(feedback_page)(page, classic_counts) for page in pages)
    yield from joblib.Parallel(jobs, return_as="generator", batch_size=1)(tasks)


def _write_moodle_zip(
    folder: Path, marks: Sequence[StudentMark], paths: Sequence[Path]
) -> list[Path]:
    """Pack the pages of students from Moodle. Returns the zip's path, if there are any."""
    in_moodle = {
        mark.student.folder: path
        for mark, path in zip(marks, paths, strict=True)
        if mark.student.site == "Moodle"
    }
    if not in_moodle:
        return []
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for students_folder, path in in_moodle.items():
            archive.writestr(f"{students_folder}/feedback.html", path.read_bytes())
    write_bytes(folder / MOODLE_ZIP, packed.getvalue())
    return [folder / MOODLE_ZIP]


def _file_names(marks: Sequence[StudentMark]) -> list[str]:
    """A file name for each student, distinct even on a disk that ignores case."""
    names: dict[str, str] = {}
    for mark in marks:
        student = mark.student
        words = [student.name] if student.id in student.name else [student.name, student.id]
        parts = (re.sub(r"[^\w-]+", "-", word)[:MOST_FILE_NAME_CHARACTERS] for word in words)
        name = stem = "_".join(parts).strip("-") or "student"
        copies = 1
        while name.casefold() in names:
            copies += 1
            name = f"{stem}-{copies}"
        names[name.casefold()] = f"{name}.html"
    return list(names.values())
