"""Writes marks into a copy of a roster, or into a plain CSV file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hearts_widget.core.checks import joined
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.core.text import counted
from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.marks.mark_column import (
    DEFAULT_COLUMN,
    find_mark_column,
    points_possible_row,
)
from hearts_widget.grader.marks.matching import RosterMatch
from hearts_widget.grader.marks.roster import normalised, read_number, read_roster
from hearts_widget.grader.standings import csv_bytes
from hearts_widget.grader.submissions.file_names import stem
from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.student import Student

_EXCUSED = "ex"
_NOT_YET_MARKED = ("", "-", "needs grading")


class StudentMark(NamedTuple):
    entrant: str
    student: Student
    value: float | str | None
    """A number, or a word of a scale. None if the student is held, or the rubric gave nothing."""
    outcome: Outcome = Outcome()


@dataclass(repr=False)
class Gradebook:
    """A summary of a written gradebook, with the students who need looking at."""

    path: Path
    column: str
    """The heading of the column that was filled."""
    marked: int = 0
    held: dict[str, str] = field(default_factory=dict)
    """Why each held student's cell was left as it was, and what would settle it."""
    replaced: dict[str, str] = field(default_factory=dict)
    """What was in each cell that has been given a different mark."""
    not_on_roster: list[str] = field(default_factory=list)
    """The students who handed something in, and have no row."""
    not_handed_in: list[str] = field(default_factory=list)
    """The students who have a row, and handed in nothing."""
    remarks: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = [
            f"Wrote {counted(self.marked, 'mark')} to {self.path}, in the column {self.column!r}."
        ]
        lines += [f"Held, so given no mark: {len(self.held)}"] * bool(self.held)
        for reason in dict.fromkeys(self.held.values()):
            lines.append(f"  {'; '.join(n for n in self.held if self.held[n] == reason)}: {reason}")
        lines += _remark(
            "Replaced", [f"{name}, who had {old}" for name, old in self.replaced.items()]
        )
        lines += _remark("Handed in, but not on the roster", self.not_on_roster)
        lines += _remark("On the roster, but handed in nothing", self.not_handed_in)
        return "\n".join([*lines, *self.remarks])


def format_mark(mark: float | str) -> str:
    return mark if isinstance(mark, str) else f"{round(mark, 2) + 0:.12g}"


def write_marks_csv(path: StrPath, marks: list[StudentMark], column: str | None) -> Gradebook:
    """Write a row for each student, those who are held first."""
    result = Gradebook(Path(path), column or DEFAULT_COLUMN, held=_held(marks))
    rows = [
        (name, student.id, student.late, round(value, 2) if isinstance(value, float) else value)
        for name, student, value, _ in sorted(marks, key=lambda each: not each.outcome.is_held)
    ]
    write_bytes(path, csv_bytes([("student", "student_id", "late", result.column), *rows]))
    result.marked = sum(each.value is not None for each in marks)
    result.remarks += _unmarked_remark(marks)
    return result


def check_roster(path: StrPath, column: str | None) -> None:
    """Raise ValueError for a roster or a column that would suit no download."""
    roster = read_roster(path, column)
    try:
        find_mark_column(roster, column, is_from_moodle=False)
    except ValueError:
        if not roster.participant_rows:
            raise
        find_mark_column(roster, column, is_from_moodle=True)


class RosterFiller:
    """Fills one roster with one class's marks."""

    def __init__(
        self, roster: StrPath, column: str | None, marks: list[StudentMark], *, is_per_cent: bool
    ) -> None:
        self._roster, self._is_per_cent = read_roster(roster, column), is_per_cent
        self._marks = {each.entrant: each for each in marks}
        students = {each.entrant: each.student for each in marks}
        is_from_moodle = any(each.site == "Moodle" for each in students.values())
        self._column = find_mark_column(self._roster, column, is_from_moodle=is_from_moodle)
        self._match = match = RosterMatch(self._roster, students, self._column.index)
        if marks and not (match.owners or match.held):
            example = marks[0].student.id or marks[0].student.name
            raise ValueError(
                f"Nobody who handed in is on {self._roster.name}. Its "
                f"{self._roster.headings[match.id_column]} column has no ID such as {example!r}. "
                "Is it this assignment's?"
            )

    def write(
        self, path: StrPath, missing: float | str | None, unclaimed: Sequence[str]
    ) -> Gradebook:
        """Write the copy. `unclaimed` are the files of the download that have no row."""
        roster, match, marks = self._roster, self._match, list(self._marks.values())
        result = Gradebook(Path(path), self._column.heading, held=match.held | _held(marks))
        unmatched = [m for m in marks if not match.rows[m.entrant] and m.entrant not in match.held]
        result.not_on_roster = list(map(_name_with_id, unmatched))
        column = self._marks_column(result)
        doubts = self._doubts_about_absentees(unmatched, unclaimed)
        kept, too_high = [], []
        for place in sorted({*match.student_rows, *match.owners}):
            row, name, owners = roster.rows[place], match.row_name(place), match.owners.get(place)
            old = roster.cell(row, column)
            is_blank = normalised(old) in _NOT_YET_MARKED
            if owners:
                value = None if owners[0] in result.held else self._scaled(self._marks[owners[0]])
            elif place in doubts and is_blank:
                result.held[name], value = doubts[place], None
            else:
                result.not_handed_in += [name] * (place not in doubts)
                value = missing
            if value is None:
                continue
            if normalised(old) == _EXCUSED or not (owners or is_blank):
                kept.append(f"{name}, {old}")
                continue
            roster.put(row, column, text := self._cell_text(value))
            result.marked += 1
            number = read_number(text)
            if not (is_blank or old == text or (number is not None and read_number(old) == number)):
                result.replaced[name] = old
            too_high += [name] * bool((most := self._column.maximum) and (number or 0) > most)
        result.remarks += [
            *_remark("Already had a mark, which was kept", kept),
            *_remark("Given more than the column's maximum", too_high),
            *_unmarked_remark(marks),
        ]
        write_bytes(path, roster.to_bytes())
        return result

    def _marks_column(self, result: Gradebook) -> int:
        """The place of the marks, which is added to the roster if need be."""
        roster, column = self._roster, self._column
        if self._is_per_cent and not column.maximum:
            result.remarks.append("The roster gives no maximum, so the marks are out of 100.")
        if column.index is not None:
            return column.index
        result.remarks.append("That column is new.")
        index = roster.add_column(column.heading)
        if self._is_per_cent and (maximums := points_possible_row(roster)):
            roster.put(maximums, index, "100")
        return index

    def _doubts_about_absentees(
        self, unmatched: list[StudentMark], unclaimed: Sequence[str]
    ) -> dict[int, str]:
        """Why the person in a row may have handed in, even if no work is matched to it."""
        roster, match, doubts = self._roster, self._match, {}
        # Canvas's IDs are sure, so work with an unknown one is that of a student who has left.
        strays = [
            m.entrant
            for m in unmatched
            if m.student.site != "Canvas" and (m.outcome.graded or m.outcome.is_held)
        ]
        if names := match.may_be_shared + strays:
            reason = (
                f"Nothing has their name, but they may have a part in {join_names(names)}, "
                "which the roster does not tie to one person. Type their marks."
            )
            doubts = dict.fromkeys(match.student_rows, reason)
        for place in match.student_rows:
            if roster.cell(roster.rows[place], roster.column("Status")).startswith("Submitted"):
                doubts[place] = "The roster says that they handed in. Download the work again."
        for file in unclaimed:
            for place in match.rows_with_id(stem(file)):
                doubts[place] = (
                    f"{file} may be theirs. Put it in a folder with their ID as its name."
                )
        return doubts

    def _scaled(self, mark: StudentMark) -> float | str | None:
        if self._is_per_cent and self._column.scale:
            raise self._scale_error("a mark in per cent")
        if self._is_per_cent and self._column.maximum and isinstance(mark.value, int | float):
            return mark.value * self._column.maximum / 100
        return mark.value

    def _cell_text(self, value: float | str) -> str:
        text, column = format_mark(value), self._column
        if column.scale:
            words = [word for word in column.scale if normalised(word) == normalised(text)]
            if not words:
                raise self._scale_error(repr(text))
            return words[0]
        if isinstance(value, str):
            raise ValueError(f"{column.heading!r} takes numbers, and not {value!r}.")
        return text.replace(".", ",") if column.has_decimal_comma else text

    def _scale_error(self, given: str) -> ValueError:
        words = joined(map(repr, self._column.scale), "or")
        return ValueError(
            f"{self._roster.name} is marked on a scale, so it cannot take {given}. "
            f"Give a rubric that returns {words}, and one of those for missing work."
        )


def _held(marks: list[StudentMark]) -> dict[str, str]:
    return {each.entrant: each.outcome.reason for each in marks if each.outcome.is_held}


def _name_with_id(mark: StudentMark) -> str:
    number = mark.student.id
    return mark.entrant if number in mark.entrant else f"{mark.entrant} ({number})"


def _unmarked_remark(marks: list[StudentMark]) -> Iterator[str]:
    names = [each.entrant for each in marks if each.value is None and not each.outcome.is_held]
    return _remark("Left as they were, since the rubric gave no number", names)


def _remark(title: str, names: list[str]) -> Iterator[str]:
    if names:
        yield f"{title}: {'; '.join(names)}."
