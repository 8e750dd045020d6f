"""Each entrant's figures, and their row in a DataFrame or a CSV file."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

from hearts_widget.grader.failure import Failure
from hearts_widget.players.estimates import Interval

COLUMNS = {
    "entrant": "object",
    "rank": "Int64",
    "points": "float64",
    "points_95": "float64",
    "behind": "float64",
    "behind_95": "float64",
    "margin": "float64",
    "margin_95": "float64",
    "moons": "Int64",
    "queens": "Int64",
    "ms_a_move": "float64",
    "errors": "int64",
    "failure": "object",
    "seed": "object",  # may be wider than 64 bits
    "seat": "object",
    "position": "object",
    "wall_ms_a_move": "float64",
    "student_id": "object",
    "late": "boolean",
    "flags": "object",
    "outcome": "object",
    "held": "object",
    "graded": "object",
    "faults": "Int64",
    "checks_passed": "Int64",
}
"""Each column's name and pandas type."""

_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


@dataclass(frozen=True)
class Standing:
    """How an entrant did. Intervals are in points a deal."""

    name: str
    rank: int
    points: Interval
    behind: Interval
    """The entrant's points less those of the first entrant, deal by deal."""
    margin: Interval
    """The mean of the other three seats less its own points. Higher is better."""
    moons: int
    queens: int
    ms_a_move: float
    """CPU time, over the moves that offered a choice."""
    wall_ms_a_move: float
    """The time for the same moves by the clock."""
    close_to: tuple[str, ...]
    """The entrants that it cannot be told apart from, best first."""
    faults: int
    """For how many of its moves a legal one was substituted."""


def standing_row(standing: Standing) -> dict[str, object]:
    row = blank_row(standing.name)
    for column, value in vars(standing).items():
        if isinstance(value, Interval):
            row[column], row[f"{column}_95"] = value
        elif column in COLUMNS:
            row[column] = value
    return row


def failure_row(failure: Failure) -> dict[str, object]:
    row = blank_row(failure.name) | {"errors": 1, "failure": failure.reason}
    if deal := failure.deal:
        row |= {"seed": deal.seed, "seat": str(deal.seat), "position": deal.position}
    return row


def blank_row(name: str) -> dict[str, object]:
    texts = dict.fromkeys(("failure", "seat", "position"), "")
    return {**dict.fromkeys(COLUMNS), **texts, "entrant": name, "errors": 0}


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV file with a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    # Text is quoted so that a spreadsheet that also splits on ";" finds no new cell inside it.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_safe_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _safe_cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(_STARTS_A_FORMULA):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
