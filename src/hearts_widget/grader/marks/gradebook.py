"""Putting marks into a roster, or into a plain sheet of their own."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.core.text import counted
from hearts_widget.grader.marks.roster import (
    ID_HEADINGS,
    plain,
    plain_id,
    read_roster,
)
from hearts_widget.grader.standings import csv_bytes
from hearts_widget.grader.submissions.student import Student

_NAME_HEADINGS = ("Student", "Full name", "Name", "LastName", "FirstName")
_MAXIMUM_ROW = "points possible"
_PARTICIPANT = re.compile(r"\D+(\d+)")


class Mark(NamedTuple):
    entrant: str
    student: Student
    value: float | None
    """None where the rubric gave no number."""


@dataclass(repr=False)
class Gradebook:
    """What was written, and who needs looking at."""

    path: Path
    marked: int = 0
    not_on_roster: list[str] = field(default_factory=list)
    """Those who handed something in, and have no row."""
    not_handed_in: list[str] = field(default_factory=list)
    """Those who have a row, and handed in nothing."""
    remarks: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = [f"Wrote {counted(self.marked, 'mark')} to {self.path}."]
        lines += _listing("Handed in, but not on the roster", self.not_on_roster)
        lines += _listing("On the roster, but handed in nothing", self.not_handed_in)
        return "\n".join([*lines, *self.remarks])


def as_text(mark: float) -> str:
    return f"{round(mark, 2) + 0:.12g}"


def write_plain(path: StrPath, marks: Sequence[Mark], column: str) -> Gradebook:
    columns = ("student", "student_id", "late", column)
    rows = [
        (each.entrant, each.student.id, each.student.late, each.value and round(each.value, 2))
        for each in marks
    ]
    write_bytes(path, csv_bytes(columns, (dict(zip(columns, row, strict=True)) for row in rows)))
    marked = sum(each.value is not None for each in marks)
    return Gradebook(Path(path), marked, remarks=list(_unmarked(marks)))


class RosterFiller:
    """Checks a roster as soon as it is made, before any marks are worked out."""

    def __init__(self, path: StrPath, column: str) -> None:
        roster = self._roster = read_roster(path, also=column)
        self._maximum_row = next(
            (row for row in roster.rows if _MAXIMUM_ROW in map(plain, row)), None
        )
        firsts = [cell for row in roster.rows if (cell := roster.cell(row, 0))]
        # In any language, a worksheet starts with a column of "Participant 123".
        self._participants = roster.column("Identifier")
        is_worded = firsts and all(map(_PARTICIPANT.fullmatch, firsts))
        self._may_be_moodles = self._participants is not None or bool(is_worded)
        self._heading, self._column = column, self._find_column(column)

    def write(
        self, path: StrPath, marks: Sequence[Mark], missing: float | None, *, is_per_cent: bool
    ) -> Gradebook:
        roster, done = self._roster, Gradebook(Path(path))
        ids, mark_for = self._match(marks)
        column = roster.add_column(self._heading) if self._column is None else self._column
        if self._column is None and self._maximum_row and is_per_cent:
            roster.put(self._maximum_row, column, "100")
        matched, kept, too_high = set(), [], []
        is_numbered = any(each.student.site in ("Canvas", "Moodle") for each in marks)
        for row in roster.rows:
            mark, number = mark_for(row), roster.cell(row, ids)
            if not mark and not re.search(r"\d" if is_numbered else r"\w", number):
                continue  # no student's row: the maximum, a total or a blank
            name, most = self._name(row, ids), self._maximum(row, column)
            if mark:
                matched.add(mark.entrant)
                value = mark.value
                if value is not None and most is not None and is_per_cent:
                    value *= most / 100
            else:
                done.not_handed_in.append(name)
                value = missing
                if missing is not None and roster.cell(row, column):
                    kept.append(name)
                    continue
            if value is not None:
                roster.put(row, column, as_text(value))
                done.marked += 1
                too_high += [name] * (most is not None and value > most)
        done.not_on_roster = [_label(each) for each in marks if each.entrant not in matched]
        if marks and not matched:
            raise ValueError(
                f"Nobody who handed in is on {roster.name}. Its {roster.headings[ids]} column "
                f"has no ID such as {_key(marks[0].student)!r}. Is it this assignment's?"
            )
        if is_per_cent and not any(self._maximum(row, column) for row in roster.rows):
            done.remarks.append("The roster gives no maximum, so the marks are out of 100.")
        done.remarks += [
            *_listing("Already had a mark, which was kept", kept),
            *_listing("Given more than the column's maximum", too_high),
            *_unmarked(marks),
        ]
        write_bytes(path, roster.to_bytes())
        return done

    def _find_column(self, heading: str) -> int | None:
        """Canvas adds the assignment's number to its name. Moodle reads only "Grade" back."""
        roster = self._roster
        if self._participants is not None and (grade := roster.column("Grade")) is not None:
            return grade
        numbered = re.compile(rf"{re.escape(plain(heading))}( ?\(\d+\))?")
        found = [n for n, each in enumerate(roster.headings) if numbered.fullmatch(plain(each))]
        if len(found) > 1:
            options = " or ".join(repr(roster.headings[n]) for n in found)
            raise ValueError(f"{roster.name} has several such columns. Say which: {options}.")
        return found[0] if found else None

    def _match(self, marks: Sequence[Mark]) -> tuple[int, Callable[[list[str]], Mark | None]]:
        """The column of IDs, and a function from a row to its student's mark."""
        roster, sites = self._roster, {each.student.site for each in marks}
        # In Moodle's download of group work, the number is the group's and nobody's ID.
        group = roster.column("Group") if "Moodle" in sites else None
        group_names = {plain(roster.cell(row, group)) for row in roster.rows} - {""}
        groups = {name: m for m in marks if (name := plain(m.student.name)) in group_names}
        singles = [each for each in marks if each not in groups.values()]
        keys = Counter(_key(each.student) for each in singles)
        by_id = {key: each for each in singles if keys[key := _key(each.student)] == 1}

        def find(row: list[str], ids: int) -> Mark | None:
            cell = roster.cell(row, ids)
            if "Moodle" in sites and (participant := _PARTICIPANT.fullmatch(cell)):
                cell = participant[1]
            return groups.get(plain(roster.cell(row, group))) or by_id.get(plain_id(cell))

        if "Moodle" in sites:
            columns = [self._moodles_ids()]
        else:
            columns = roster.columns(["ID"] if "Canvas" in sites else ID_HEADINGS)
        if not columns:
            raise ValueError(f"{roster.name} has no ID column for a download of this kind.")
        ids = max(columns, key=lambda n: sum(find(row, n) is not None for row in roster.rows))
        return ids, lambda row: find(row, ids)

    def _moodles_ids(self) -> int:
        name = self._roster.name
        if not self._may_be_moodles:
            raise ValueError(
                f"{name} is not Moodle's offline grading worksheet, which alone has the numbers "
                "that are in the download."
            )
        if self._column is None:
            raise ValueError(f"{name} has no Grade column. Give its heading as the column.")
        return self._participants or 0

    def _name(self, row: list[str], ids: int) -> str:
        roster = self._roster
        name = " ".join(roster.cell(row, n) for n in roster.columns(_NAME_HEADINGS)).strip()
        number = roster.cell(row, ids)
        return f"{name} ({number})" if name and number else name or number

    def _maximum(self, row: list[str], column: int) -> float | None:
        roster = self._roster
        cell = roster.cell(row, roster.column("Maximum Grade"))
        if self._maximum_row:
            cell = roster.cell(self._maximum_row, column)
        is_number = re.fullmatch(r"\d+([.,]\d\d?0*)?", cell)
        return (float(cell.replace(",", ".")) or None) if is_number else None


def _key(student: Student) -> str:
    """Outside a course site, a student's file or folder may be named by their ID."""
    return plain_id(student.id or student.name)


def _label(mark: Mark) -> str:
    number = mark.student.id
    return mark.entrant if number in mark.entrant else f"{mark.entrant} ({number})"


def _unmarked(marks: Sequence[Mark]) -> Iterator[str]:
    names = [each.entrant for each in marks if each.value is None]
    return _listing("Left as they were, since the rubric gave no number", names)


def _listing(title: str, names: list[str]) -> Iterator[str]:
    if names:
        yield f"{title}: {'; '.join(names)}."
