"""Finds the column of a roster that takes the marks, and what they are out of."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from hearts_widget.core.checks import joined
from hearts_widget.grader.marks.roster import (
    ID_HEADINGS,
    NAME_HEADINGS,
    Roster,
    normalised,
    read_number,
)

DEFAULT_COLUMN = "Hearts"

# Canvas adds "(55)" to an assignment's name, and Blackboard "[Total Pts: 10 Score] |55".
_ASSIGNMENT = re.compile(r"(?P<name>.*?) ?(?:\(\d+\)|\[[^:\]]*: ?(?P<most>[^\]]*)\] ?\|\d+)")
_NOT_FOR_MARKS = (*ID_HEADINGS, *NAME_HEADINGS, "Section")


@dataclass(frozen=True)
class MarkColumn:
    heading: str
    index: int | None
    """None for a column that is yet to be added."""
    maximum_text: str = ""
    """The greatest mark as the roster writes it, or a scale's words, one a line."""

    @property
    def maximum(self) -> float | None:
        return read_number(self.maximum_text) or None

    @property
    def scale(self) -> list[str]:
        words = [word.strip() for word in self.maximum_text.splitlines()]
        return words if len(words) > 1 else []

    @property
    def has_decimal_comma(self) -> bool:
        return bool(re.search(r",\d+$", self.maximum_text))


def find_mark_column(roster: Roster, heading: str | None, *, is_from_moodle: bool) -> MarkColumn:
    """The column with this heading, or else the default. Raises ValueError, and never guesses."""
    if is_from_moodle or (roster.column("Identifier") is not None and roster.column("Grade")):
        return _moodle_grade(roster, heading)
    wanted = normalised(heading or DEFAULT_COLUMN)
    usable = [n for n in range(len(roster.headings)) if _can_take_marks(roster, n)]
    parts = {n: _ASSIGNMENT.fullmatch(normalised(roster.headings[n])) for n in usable}
    assignments = {n: match for n, match in parts.items() if match}
    found = [n for n in usable if normalised(roster.headings[n]) == wanted]
    found += [n for n, match in assignments.items() if match["name"] == wanted]
    if len(found) == 1:
        index, row = found[0], points_possible_row(roster)
        most = roster.cell(row, index) if row else ""
        if index in assignments and assignments[index]["most"]:
            most = "".join(re.findall(r"\d[\d.,]*", assignments[index]["most"])[:1])
        return MarkColumn(roster.headings[index], index, most)
    names = {normalised(roster.headings[n]): n for n in usable}
    close = [n for name, n in names.items() if wanted in name or get_close_matches(wanted, [name])]
    is_taken = roster.column(wanted) is not None
    if not (found or assignments or close or is_taken):
        return MarkColumn(heading or DEFAULT_COLUMN, None)
    asked = repr(heading or DEFAULT_COLUMN)
    problem = f"has several columns called {asked}" if found else f"has no column {asked} for marks"
    options = [repr(roster.headings[n]) for n in found or assignments or close]
    advice = f"Say which column to fill: {joined(options, 'or')}." if options else "Name another."
    raise ValueError(f"{roster.name} {problem}. {advice}")


def points_possible_row(roster: Roster) -> list[str] | None:
    """Canvas's row of maximums. In any language, it is above the students and has no ID."""
    ids, above = roster.column("ID"), None
    for row in roster.rows:
        if "points possible" in map(normalised, row):
            return row
    for row in () if ids is None else roster.rows:
        if roster.cell(row, ids):
            break
        above = row if any(read_number(cell) is not None for cell in row) else above
    return above


def _can_take_marks(roster: Roster, column: int) -> bool:
    row = points_possible_row(roster)
    is_read_only = bool(row and roster.cell(row, column).startswith("("))
    return column not in roster.columns(_NOT_FOR_MARKS) and not is_read_only


def _moodle_grade(roster: Roster, heading: str | None) -> MarkColumn:
    """Moodle reads only one column. In any language, the maximum or the scale follows it."""
    rows = roster.participant_rows
    if not rows:
        raise ValueError(
            f"{roster.name} is not Moodle's offline grading worksheet, which alone has the "
            "numbers that are in the download."
        )

    def is_before_maximum(column: int) -> bool:
        most, *others = {roster.cell(row, column + 1) for row in rows}
        found = MarkColumn("", column, most)
        grades = {roster.cell(row, column) for row in rows} - {"", *found.scale}
        is_maximum = bool(found.scale or found.maximum) and not others
        return is_maximum and None not in map(read_number, grades)

    asked = roster.column(heading) if heading else None
    by_order = [n for n in range(1, len(roster.headings)) if is_before_maximum(n)]
    index = roster.column("Grade") or (by_order[-1] if by_order else asked)
    if not index:
        raise ValueError(f"{roster.name} has no Grade column. Give its heading as the column.")
    if heading and asked != index:
        raise ValueError(
            f"Moodle reads marks only from the column {roster.headings[index]!r} of {roster.name}, "
            f"and not from {heading!r}. Leave out the column."
        )
    stated = roster.cell(rows[0], roster.column("Maximum Grade", "Scale"))
    return MarkColumn(roster.headings[index], index, stated or roster.cell(rows[0], index + 1))
