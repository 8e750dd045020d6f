"""What each student is told, and the files that it goes into."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hearts_widget.coach.review import Choice, review
from hearts_widget.core import Rules
from hearts_widget.core.saves.files import write_bytes
from hearts_widget.core.text import counted
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.grader.graded_deal import Failure, GradedDeal
from hearts_widget.grader.marks.feedback_page import feedback_page
from hearts_widget.grader.marks.gradebook import Mark
from hearts_widget.grader.marks.ladder import Ladder, Rung
from hearts_widget.grader.scheduling.cache import digest, make_own_folder
from hearts_widget.grader.scheduling.totals import Sitting, Tally
from hearts_widget.players.estimates import interval

CHOICES_SHOWN = 3
MOODLE_ZIP = "moodle-feedback.zip"
MOST_FILE_NAME_CHARACTERS = 60


@dataclass(frozen=True)
class Feedback:
    """All that is on one student's page. It holds nothing of any other student's."""

    mark: Mark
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
    """If not, Classic passed for it, and the pass is no choice of the student's."""

    def costliest_choices(self) -> list[tuple[GradedDeal, Choice]]:
        """Expert's clearest objections in the worst deals. This takes a second or two."""
        mistakes = [
            (deal, choice)
            for deal in self.worst_deals
            for choice in review(deal.match, deal.seat).mistakes
            if self.has_own_pass or not choice.view.is_passing
        ]
        return sorted(mistakes, key=lambda pair: -pair[1].cost)[:CHOICES_SHOWN]

    @property
    def fingerprint(self) -> str:
        """Equal for two pages that say the same."""
        deals = [(deal.position, deal.seat) for deal in self.worst_deals]
        return digest(replace(self, worst_deals=()), deals)


def feedback_for(
    mark: Mark,
    ladder: Ladder,
    failures: Mapping[str, Failure],
    notes: Mapping[str, Sequence[str]],
    *,
    is_per_cent: bool,
) -> Feedback:
    name, played = mark.entrant, ladder.entrants
    tally, terms = played.tallies.get(name), played.terms
    rival = "the course’s own bot"  # which may be a classmate's
    if terms.against and terms.against.is_built_in:
        rival = terms.against.name.capitalize()
    rules = "" if terms.rules == Rules() else f", under {terms.rules!r}"
    return Feedback(
        mark=mark,
        is_per_cent=is_per_cent,
        terms=f"{counted(len(terms.seeds), 'deal')} from all four seats, against {rival}{rules}",
        limits=str(terms.limits),
        points=interval(tally.points_a_deal).mean if tally else None,
        rungs=ladder.rungs(name),
        failure=None if tally else failures.get(name) or played.failure(name),
        notes=notes.get(name, ()),
        worst_deals=list(map(played.deal, _sittings_to_show(tally))) if tally else [],
        has_own_pass=bool(tally and tally.has_own_pass),
    )


def _sittings_to_show(tally: Tally) -> list[Sitting]:
    """The very worst, which is often another seat's moon, and the worst other deal without one."""
    _, worst = tally.worst[0]
    others = [sitting for _, sitting in tally.worst_without_moon if sitting.seed != worst.seed]
    return [worst, *others[:1]]


def write_pages(folder: Path, pages: Sequence[Feedback], *, progress: bool) -> list[Path]:
    """A page that would come out the same is left as it is, since reviewing is slow."""
    make_own_folder(folder)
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


def _file_names(marks: Sequence[Mark]) -> list[str]:
    """Distinct even on a disk that ignores case."""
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
