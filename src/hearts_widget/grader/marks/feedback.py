"""Gathers each student's feedback, and writes the pages."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

from hearts_widget.coach.review.result import Choice
from hearts_widget.coach.review.reviewer import review
from hearts_widget.core import Rules
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.core.text import counted
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.grader.failure import Failure
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.marks.feedback_page import feedback_page
from hearts_widget.grader.marks.gradebook import StudentMark
from hearts_widget.grader.marks.ladder import Ladder, Rung
from hearts_widget.grader.scheduling.cache import digest, make_output_folder
from hearts_widget.grader.scheduling.totals import EntrantTotals, Sitting
from hearts_widget.players.estimates import interval

if TYPE_CHECKING:
    from hearts_widget.grader.comparison import Comparison

CHOICES_SHOWN = 3
MOODLE_ZIP = "moodle-feedback.zip"
MOST_FILE_NAME_CHARACTERS = 60


@dataclass(frozen=True)
class Feedback:
    """All that is on one student's page. It holds nothing of any other student's."""

    mark: StudentMark
    is_per_cent: bool
    """Whether the mark is the default rubric's."""
    terms: str
    limits: str
    points: float | None
    rungs: Sequence[Rung]
    failure: Failure | None
    notes: Sequence[str]
    worst_deals: Sequence[GradedDeal]
    has_own_pass: bool
    """Whether the bot chose its own passes. If not, Classic passed for it."""

    def costliest_choices(self) -> list[tuple[GradedDeal, Choice]]:
        """The mistakes that Expert finds costliest in the worst deals. It takes a second or two."""
        mistakes = [
            (deal, choice)
            for deal in self.worst_deals
            for choice in review(deal.match, deal.seat).mistakes
            if self.has_own_pass or not choice.view.is_passing
        ]
        return sorted(mistakes, key=lambda pair: -pair[1].cost)[:CHOICES_SHOWN]

    @property
    def fingerprint(self) -> str:
        """A digest that is equal for two pages that say the same."""
        deals = [(deal.position, deal.seat) for deal in self.worst_deals]
        return digest(replace(self, worst_deals=()), deals)


def feedback_for(
    mark: StudentMark, ladder: Ladder, result: "Comparison", *, is_per_cent: bool
) -> Feedback:
    name, contest = mark.entrant, ladder.contest
    totals, settings = contest.totals.get(name), contest.settings
    rival = "the course’s own bot"  # left unnamed, since the opponent may be a classmate's bot
    if settings.against and settings.against.is_built_in:
        rival = settings.against.name.capitalize()
    rules = "" if settings.rules == Rules() else f", under {settings.rules!r}"
    return Feedback(
        mark=mark,
        is_per_cent=is_per_cent,
        terms=f"{counted(len(settings.seeds), 'deal')} from all four seats, against {rival}{rules}",
        limits=str(settings.limits),
        points=interval(totals.points_a_deal).mean if totals else None,
        rungs=ladder.rungs(name),
        failure=None if totals else result.failures.get(name) or contest.failure(name),
        notes=result.notes.get(name, ()),
        worst_deals=list(map(contest.deal, _sittings_to_show(totals))) if totals else [],
        has_own_pass=bool(totals and totals.has_own_pass),
    )


def _sittings_to_show(totals: EntrantTotals) -> list[Sitting]:
    """The worst sitting, often another seat's moon, and the worst other deal with no moon."""
    _, worst = totals.worst[0]
    others = [sitting for _, sitting in totals.worst_without_moon if sitting.seed != worst.seed]
    return [worst, *others[:1]]


def write_pages(where: StrPath, pages: Sequence[Feedback], *, progress: bool) -> list[Path]:
    """Write the pages. Reviewing is slow, so a page that would not change is left alone."""
    make_output_folder(folder := Path(where).expanduser())
    paths = [folder / name for name in _file_names([page.mark for page in pages])]
    with progress_bar(len(pages), "pages", "Writing feedback", is_shown=progress) as bar:
        for page, path in zip(pages, paths, strict=True):
            stamp = f"\n<!-- {page.fingerprint} -->\n".encode()
            if not (path.is_file() and path.read_bytes().endswith(stamp)):
                html = feedback_page(page).encode()
                write_bytes(path, html + stamp, sync=False)
            bar.update()
    in_moodle = {
        student.folder: path
        for page, path in zip(pages, paths, strict=True)
        if (student := page.mark.student).site == "Moodle"
    }
    if in_moodle:
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for students_folder, path in in_moodle.items():
                archive.writestr(f"{students_folder}/feedback.html", path.read_bytes())
        write_bytes(folder / MOODLE_ZIP, packed.getvalue())
        paths.append(folder / MOODLE_ZIP)
    return paths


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
