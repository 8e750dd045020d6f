"""Reads and writes a roster, as a course site exports it or a spreadsheet saves it again."""

import csv
import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from hearts_widget.core.saves.files import StrPath
from hearts_widget.grader.bots.limits import MB
from hearts_widget.grader.submissions.decoding import decode

MOST_ROSTER_BYTES = 50 * MB
ID_HEADINGS = (
    *("ID", "Identifier", "SIS User ID", "SIS Login ID", "SID", "Student ID", "student_id"),
    "Username",
)
NAME_HEADINGS = ("Student", "Full name", "Name", "LastName", "FirstName", "Last Name", "First Name")
PARTICIPANT = re.compile(r"\D+(\d+)")
"""What each row of a Moodle worksheet starts with, in any language: "Participant 123"."""

_MOST_LINES_ABOVE_THE_HEADINGS = 20
_FEWEST_COLUMNS_IN_MOODLE = 4
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def normalised(cell: str) -> str:
    """The cell in one case and with single spaces, for comparing."""
    return " ".join(normalize("NFKC", cell).split()).casefold()


def normalised_id(cell: str) -> str:
    """The ID for comparing. A spreadsheet may add ".0", "'" or separators, and drop zeros."""
    text = normalised(cell).removeprefix("'")
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[,. '’]\d{3})+)(?:[.,]00?)?", text)
    return (re.sub(r"\D", "", number[1]).lstrip("0") or "0") if number else text


def read_number(cell: str) -> float | None:
    """The mark in a cell, written as 1000, 1,000.00 or 1.000,00. None for any other text."""
    found = re.fullmatch(
        r"(-?\d+|[1-9]\d{0,2}(?:[,. '’]\d{3})+(?=[.,]))(?:[.,](\d+))?", normalised(cell)
    )
    return float(f"{re.sub(r'[^-0-9]', '', found[1])}.{found[2] or 0}") if found else None


@dataclass
class Roster:
    name: str
    headings: list[str]
    rows: list[list[str]]
    """All the rows below the headings, whether they are students' or not."""
    separator: str
    encoding: str

    @property
    def participant_rows(self) -> list[list[str]]:
        """The students' rows, if this could be a Moodle worksheet."""
        first = self.column("Identifier") or 0
        return [row for row in self.rows if PARTICIPANT.fullmatch(self.cell(row, first))]

    def columns(self, headings: Collection[str]) -> list[int]:
        wanted = set(map(normalised, headings))
        return [index for index, each in enumerate(self.headings) if normalised(each) in wanted]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(headings)), None)

    def cell(self, row: list[str], column: int | None) -> str:
        return row[column].strip() if column is not None and column < len(row) else ""

    def put(self, row: list[str], column: int, text: str) -> None:
        row += [""] * (column + 1 - len(row))
        row[column] = text

    def add_column(self, heading: str) -> int:
        column = max(map(len, [self.headings, *self.rows]))
        for row in filter(None, self.rows):
            self.put(row, column, "")
        self.put(self.headings, column, heading)
        return column

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows([self.headings, *self.rows])
        return text.getvalue().encode(self.encoding)


def read_roster(path: StrPath, mark_heading: str | None) -> Roster:
    """Read a roster. Its headings are the first row with an ID column or `mark_heading`.

    A Moodle worksheet in another language may have neither, and is known by its participants.
    """
    file = Path(path).expanduser()
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_ROSTER_BYTES + 1)
    except OSError as error:
        raise ValueError(f"Cannot read the roster {file}: {error.strerror}.") from None
    if len(data) > MOST_ROSTER_BYTES:
        raise ValueError(f"The roster {file} is over the limit of {MOST_ROSTER_BYTES // MB} MB.")
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise ValueError(f"The roster {file} is a workbook. Save it as CSV.")
    text = decode(data)
    # The sites read UTF-8 alone. A file that was anything but plain UTF-8 gains a byte order mark.
    encoding = "utf-8" if text.encode() == data else "utf-8-sig"
    wanted = {*map(normalised, ID_HEADINGS), normalised(mark_heading or "ID")}
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        above: list[str] = []
        for _ in range(_MOST_LINES_ABOVE_THE_HEADINGS):
            try:
                row = next(reader, [])
            except csv.Error:  # for example, if the file uses a different separator
                continue
            is_headings = len(row) > 1 and bool(wanted & set(map(normalised, row)))
            is_participant = bool(row) and sum(map(bool, above)) >= _FEWEST_COLUMNS_IN_MOODLE
            if is_headings or (is_participant and PARTICIPANT.fullmatch(row[0].strip())):
                try:
                    headings, *rows = [row, *reader] if is_headings else [above, row, *reader]
                except csv.Error as error:
                    place = f"{file}, line {reader.line_num}"
                    raise ValueError(f"The roster is damaged ({place}): {error}.") from None
                uploadable = separator if separator in ",;" else ","
                return Roster(file.name, headings, rows, uploadable, encoding)
            above = row if any(row) else above
    raise ValueError(
        f"The roster {file} has no column of IDs. It needs one headed {', '.join(ID_HEADINGS)}."
    )
