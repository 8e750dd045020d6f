"""Writes marks into a copy of a roster, or into a plain CSV file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.core.text import counted
from hearts_widget.grader.marks.roster import ID_HEADINGS, normalised, normalised_id, read_roster
from hearts_widget.grader.standings import csv_bytes
from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.student import Student

_NAME_HEADINGS = ("Student", "Full name", "Name", "LastName", "FirstName")
_MAXIMUM_ROW = "points possible"
_PARTICIPANT = re.compile(r"\D+(\d+)")


class StudentMark(NamedTuple):
    entrant: str
    student: Student
    value: float | None
    """None where the rubric gave no number, and for a student who is held."""
    outcome: Outcome = Outcome()


@dataclass(repr=False)
class Gradebook:
    """A summary of a written gradebook, with the students who need looking at."""

    path: Path
    marked: int = 0
    not_on_roster: list[str] = field(default_factory=list)
    """The students who handed something in, and have no row."""
    not_handed_in: list[str] = field(default_factory=list)
    """The students who have a row, and handed in nothing."""
    remarks: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = [f"Wrote {counted(self.marked, 'mark')} to {self.path}."]
        lines += _remark("Handed in, but not on the roster", self.not_on_roster)
        lines += _remark("On the roster, but handed in nothing", self.not_handed_in)
        return "\n".join([*lines, *self.remarks])


def format_mark(mark: float) -> str:
    return f"{round(mark, 2) + 0:.12g}"


def write_marks_csv(path: StrPath, marks: list[StudentMark], column: str) -> Gradebook:
    rows = [
        (each.entrant, each.student.id, each.student.late, each.value and round(each.value, 2))
        for each in marks
    ]
    write_bytes(path, csv_bytes([("student", "student_id", "late", column), *rows]))
    marked = sum(each.value is not None for each in marks)
    return Gradebook(Path(path), marked, remarks=list(_unmarked_remark(marks)))


class RosterFiller:
    """Fills a roster with marks. Making one checks the roster, before any marks are worked out."""

    def __init__(self, path: StrPath, column: str) -> None:
        roster = self._roster = read_roster(path, mark_heading=column)
        self._maximum_row = next(
            (row for row in roster.rows if _MAXIMUM_ROW in map(normalised, row)), None
        )
        firsts = [cell for row in roster.rows if (cell := roster.cell(row, 0))]
        # In any language, a worksheet starts with a column of "Participant 123".
        self._participants = roster.column("Identifier")
        has_participants = firsts and all(map(_PARTICIPANT.fullmatch, firsts))
        self._may_be_moodle = self._participants is not None or bool(has_participants)
        self._heading, self._column = column, self._find_column(column)

    def write(
        self, path: StrPath, marks: list[StudentMark], missing: float | None, *, is_per_cent: bool
    ) -> Gradebook:
        roster, result = self._roster, Gradebook(Path(path))
        ids, mark_for = self._match_rows(marks)
        column = roster.add_column(self._heading) if self._column is None else self._column
        if self._column is None and self._maximum_row and is_per_cent:
            roster.put(self._maximum_row, column, "100")
        matched, kept, too_high = set(), [], []
        is_numbered = any(each.student.site in ("Canvas", "Moodle") for each in marks)
        for row in roster.rows:
            mark, number = mark_for(row), roster.cell(row, ids)
            if not mark and not re.search(r"\d" if is_numbered else r"\w", number):
                continue  # no student's row: the maximum, a total or a blank
            name, most = self._row_name(row, ids), self._maximum_mark(row, column)
            if mark:
                matched.add(mark.entrant)
                value = mark.value
                if value is not None and most is not None and is_per_cent:
                    value *= most / 100
            else:
                result.not_handed_in.append(name)
                value = missing
                if missing is not None and roster.cell(row, column):
                    kept.append(name)
                    continue
            if value is not None:
                roster.put(row, column, format_mark(value))
                result.marked += 1
                too_high += [name] * (most is not None and value > most)
        result.not_on_roster = [
            _name_with_id(each) for each in marks if each.entrant not in matched
        ]
        if marks and not matched:
            raise ValueError(
                f"Nobody who handed in is on {roster.name}. Its {roster.headings[ids]} column "
                f"has no ID such as {_student_key(marks[0].student)!r}. Is it this assignment's?"
            )
        if is_per_cent and not any(self._maximum_mark(row, column) for row in roster.rows):
            result.remarks.append("The roster gives no maximum, so the marks are out of 100.")
        result.remarks += [
            *_remark("Already had a mark, which was kept", kept),
            *_remark("Given more than the column's maximum", too_high),
            *_unmarked_remark(marks),
        ]
        write_bytes(path, roster.to_bytes())
        return result

    def _find_column(self, heading: str) -> int | None:
        """Find the marks' column. Canvas adds a number to its name; Moodle reads only "Grade"."""
        roster = self._roster
        if self._participants is not None and (grade := roster.column("Grade")) is not None:
            return grade
        pattern = re.compile(rf"{re.escape(normalised(heading))}( ?\(\d+\))?")
        found = [n for n, each in enumerate(roster.headings) if pattern.fullmatch(normalised(each))]
        if len(found) > 1:
            options = " or ".join(repr(roster.headings[n]) for n in found)
            raise ValueError(f"{roster.name} has several such columns. Say which: {options}.")
        return found[0] if found else None

    def _match_rows(
        self, marks: list[StudentMark]
    ) -> tuple[int, Callable[[list[str]], StudentMark | None]]:
        """The column of IDs, and a function from a row to its student's mark."""
        roster, sites = self._roster, {each.student.site for each in marks}
        # In Moodle's download of group work, the number is the group's and nobody's ID.
        group = roster.column("Group") if "Moodle" in sites else None
        group_names = {normalised(roster.cell(row, group)) for row in roster.rows} - {""}
        groups = {name: m for m in marks if (name := normalised(m.student.name)) in group_names}
        singles = [each for each in marks if each not in groups.values()]
        keys = Counter(_student_key(each.student) for each in singles)
        by_id = {key: each for each in singles if keys[key := _student_key(each.student)] == 1}

        def find(row: list[str], ids: int) -> StudentMark | None:
            cell = roster.cell(row, ids)
            if "Moodle" in sites and (participant := _PARTICIPANT.fullmatch(cell)):
                cell = participant[1]
            return groups.get(normalised(roster.cell(row, group))) or by_id.get(normalised_id(cell))

        if "Moodle" in sites:
            columns = [self._moodle_id_column()]
        else:
            columns = roster.columns(["ID"] if "Canvas" in sites else ID_HEADINGS)
        if not columns:
            raise ValueError(f"{roster.name} has no ID column for a download of this kind.")
        ids = max(columns, key=lambda n: sum(find(row, n) is not None for row in roster.rows))
        return ids, lambda row: find(row, ids)

    def _moodle_id_column(self) -> int:
        name = self._roster.name
        if not self._may_be_moodle:
            raise ValueError(
                f"{name} is not Moodle's offline grading worksheet, which alone has the numbers "
                "that are in the download."
            )
        if self._column is None:
            raise ValueError(f"{name} has no Grade column. Give its heading as the column.")
        return self._participants or 0

    def _row_name(self, row: list[str], ids: int) -> str:
        roster = self._roster
        name = " ".join(roster.cell(row, n) for n in roster.columns(_NAME_HEADINGS)).strip()
        number = roster.cell(row, ids)
        return f"{name} ({number})" if name and number else name or number

    def _maximum_mark(self, row: list[str], column: int) -> float | None:
        roster = self._roster
        cell = roster.cell(row, roster.column("Maximum Grade"))
        if self._maximum_row:
            cell = roster.cell(self._maximum_row, column)
        is_number = re.fullmatch(r"\d+([.,]\d\d?0*)?", cell)
        return (float(cell.replace(",", ".")) or None) if is_number else None


def _student_key(student: Student) -> str:
    """The ID to match on. Outside a course site, a student's file may be named by their ID."""
    return normalised_id(student.id or student.name)


def _name_with_id(mark: StudentMark) -> str:
    number = mark.student.id
    return mark.entrant if number in mark.entrant else f"{mark.entrant} ({number})"


def _unmarked_remark(marks: list[StudentMark]) -> Iterator[str]:
    names = [each.entrant for each in marks if each.value is None]
    return _remark("Left as they were, since the rubric gave no number", names)


def _remark(title: str, names: list[str]) -> Iterator[str]:
    if names:
        yield f"{title}: {'; '.join(names)}."
