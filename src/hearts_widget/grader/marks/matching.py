"""Finds each student's row on a roster. Where that is in doubt, it holds them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from unicodedata import normalize

from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.marks.mark_column import points_possible_row
from hearts_widget.grader.marks.roster import (
    ID_HEADINGS,
    NAME_HEADINGS,
    PARTICIPANT,
    Roster,
    normalised,
    normalised_id,
)
from hearts_widget.grader.submissions.student import Student

_SITES_ID_HEADINGS = {"Canvas": ["ID"], "Blackboard": ["Username"]}
_DROPPED_BY_MOODLE = re.compile(r"""[&<>"`|':\\/]""")


class RosterMatch:
    """Whose work belongs in which rows. Rows are known by their place in `roster.rows`."""

    def __init__(
        self, roster: Roster, students: Mapping[str, Student], marks_at: int | None
    ) -> None:
        self._roster, self._students, self._marks_at = roster, students, marks_at
        self.held: dict[str, str] = {}
        """The entrants whose rows are in doubt, and why."""
        self.may_be_shared: list[str] = []
        """The entrants whose work may also be that of somebody who seems to be absent."""
        sites = {student.site for student in students.values()}
        self._is_moodle = "Moodle" in sites
        self.id_column, *rivals = self._id_columns(sites)
        self._by_rival_ids = list(map(self._rows_by_id, rivals))
        self._names = roster.columns(NAME_HEADINGS)
        self._by_id = self._rows_by_id(self.id_column)
        pattern = r"\d" if sites & {"Canvas", "Moodle"} else r"\w"
        totals = points_possible_row(roster)
        self.student_rows = [
            place
            for place, row in enumerate(roster.rows)
            if row is not totals and re.search(pattern, roster.cell(row, self.id_column))
        ]
        """The rows that are people's, and not the maximum, a total or a blank."""
        self._groups = self._moodle_groups() if self._is_moodle else {}
        self.rows = {name: self._find_rows(name, student) for name, student in students.items()}
        self.owners: dict[int, list[str]] = defaultdict(list)
        for name, rows in self.rows.items():
            for place in rows:
                self.owners[place].append(name)
        for place, names in self.owners.items():
            for name in names * (len(names) > 1):
                reason = f"{join_names(names)} all seem to be from {self.row_name(place)}."
                self.held.setdefault(name, f"{reason} Remove all but one, or type the mark.")

    def row_name(self, place: int) -> str:
        name, number = self._person(place), self._cell(place, self.id_column)
        return f"{name} ({number})" if name and number else name or number

    def rows_with_id(self, text: str) -> list[int]:
        return self._by_id.get(normalised_id(text), [])

    def _find_rows(self, name: str, student: Student) -> list[int]:
        if student.site == "Moodle":
            return self._find_in_moodle(name, student)
        rows = self.rows_with_id(student.id or student.name)
        key = normalised_id(student.id or student.name)
        in_others = (by_id.get(key, rows) for by_id in self._by_rival_ids)
        people = {self._person(place) for place in rows}
        if self._is_moodle:  # it was added to the download by hand, so has no participant's number
            rows = []
        elif len(people) > 1 or any(other != rows for other in in_others):
            self.held[name] = f"More than one person on the roster has the ID {key}. Type the mark."
            self.may_be_shared.append(name)
        elif student.site == "Canvas" and student.name != student.id:
            self._check_canvas_name(name, student, rows)
        return rows

    def _check_canvas_name(self, name: str, student: Student, rows: list[int]) -> None:
        """Canvas files a group's work under the group's name, and the ID of one member."""
        if rows and _is_same_name(student.name, self._person(rows[0])):
            return
        other_name, other_id = student.other_reading or ("", "")
        other_rows = self.rows_with_id(other_id) if other_id else []
        if other_rows and (not rows or _is_same_name(other_name, self._person(other_rows[0]))):
            self.held[name] = (
                f"The numbers in its file's name could also mean {self.row_name(other_rows[0])}. "
                "Rename the file, so that no number stands beside the ID and the upload's."
            )
        self.may_be_shared += [name] * bool(rows or other_rows)

    def _find_in_moodle(self, name: str, student: Student) -> list[int]:
        """A group's folder has the group's number, which says nothing of who is in it."""
        if self._groups:
            groups = [g for g in self._groups if normalised(student.name) in _as_in_moodle(g)]
            if len(groups) == 1:
                return self._groups[groups[0]]
            count = "More than one" if groups else "No"
            reason = f"{count} group on the worksheet has this name."
        elif not (rows := self.rows_with_id(student.id)) or self._own_rows(student):
            return self._own_rows(student)
        else:
            reason = (
                f"Its number is that of {self.row_name(rows[0])}, so it may be a group's work, "
                "or the worksheet another assignment's."
            )
        self.held[name] = f"{reason} Download both again, or type the marks."
        self.may_be_shared.append(name)
        return []

    def _is_participant(self, student: Student, place: int) -> bool:
        is_blind = _is_same_name(student.name, re.sub(r"\d", "", self._cell(place, self.id_column)))
        ours, theirs = (
            set(re.findall(r"\w+", normalised(n))) for n in (student.name, self._person(place))
        )
        is_part = len(ours & theirs) > 1 and (ours <= theirs or theirs <= ours)
        return is_blind or is_part or not theirs or _is_same_name(student.name, self._person(place))

    def _moodle_groups(self) -> dict[str, list[int]]:
        """Each group's rows. In any language, its column is one of the two before the grade."""
        names = {normalised(student.name) for student in self._students.values()}
        before = [n for n in ((self._marks_at or 0) - 1, (self._marks_at or 0) - 2) if n > 1]
        stated = self._roster.column("Group")
        if not stated and any(map(self._own_rows, self._students.values())):
            return {}  # a name in those columns is a marker's
        for column in [stated] if stated else before:
            groups = self._rows_by(partial(self._cell, column=column))
            if stated or any(names & _as_in_moodle(group) for group in groups):
                return groups
        return {}

    def _own_rows(self, student: Student) -> list[int]:
        """The rows of the participant who has both the number and the name of a folder."""
        return [p for p in self.rows_with_id(student.id) if self._is_participant(student, p)]

    def _id_columns(self, sites: Iterable[str | None]) -> list[int]:
        """The columns of IDs that match most students."""
        roster = self._roster
        if self._is_moodle:
            return [roster.column("Identifier") or 0]
        headings = next(
            (_SITES_ID_HEADINGS[s] for s in sites if s in _SITES_ID_HEADINGS), ID_HEADINGS
        )
        if not (columns := roster.columns(headings)):
            raise ValueError(f"{roster.name} has no ID column for a download of this kind.")
        keys = {normalised_id(each.id or each.name) for each in self._students.values()}
        counts = {n: len(keys & self._rows_by_id(n).keys()) for n in columns}
        return [n for n in columns if counts[n] == max(counts.values())]

    def _rows_by_id(self, column: int) -> dict[str, list[int]]:
        def key(place: int) -> str:
            cell = self._cell(place, column)
            participant = PARTICIPANT.fullmatch(cell) if self._is_moodle else None
            return normalised_id(participant[1] if participant else cell)

        return self._rows_by(key)

    def _rows_by(self, key: Callable[[int], str]) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = defaultdict(list)
        for place in range(len(self._roster.rows)):
            rows[key(place)].append(place)
        return {text: places for text, places in rows.items() if text}

    def _person(self, place: int) -> str:
        """The name in a row. In any language, Moodle's follows the ID and Canvas's precedes it."""
        in_moodle = [1] * (self._marks_at != 1)
        columns = self._names or (in_moodle if self._is_moodle else range(self.id_column))
        return " ".join(self._cell(place, column) for column in columns).strip()

    def _cell(self, place: int, column: int) -> str:
        return self._roster.cell(self._roster.rows[place], column)


def _as_in_moodle(group: str) -> set[str]:
    """What Moodle makes of a group's name for its folder. It may first write "&" as "&amp;"."""
    spellings = (group, group.replace("&", "&amp;"))
    return {normalised(_DROPPED_BY_MOODLE.sub("", each.replace("_", " "))) for each in spellings}


def _is_same_name(one: str, other: str) -> bool:
    """Whether two names have the same letters. Sites drop spaces, and turn names round."""
    letters = [
        sorted(filter(str.isalnum, normalize("NFKD", name.casefold()))) for name in (one, other)
    ]
    return letters[0] == letters[1]
