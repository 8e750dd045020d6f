"""The result of `compare`: standings, failures, flags, marks and feedback."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import combinations
from math import isfinite
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from hearts_widget.core import Rules
from hearts_widget.core.checks import brief, whole_number
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.core.text import counted
from hearts_widget.grader.failure import Failure
from hearts_widget.grader.flags import find_flags
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.leaderboard import leaderboard_html
from hearts_widget.grader.marks.feedback import feedback_for, write_pages
from hearts_widget.grader.marks.gradebook import (
    Gradebook,
    RosterFiller,
    StudentMark,
    write_marks_csv,
)
from hearts_widget.grader.marks.ladder import Ladder, default_mark
from hearts_widget.grader.scheduling.contest import Contest
from hearts_widget.grader.scheduling.totals import WORST_KEPT, EntrantTotals
from hearts_widget.grader.seating import DEALS_PER_SEED
from hearts_widget.grader.standings import COLUMNS, Standing, csv_bytes, failure_row, standing_row
from hearts_widget.grader.submissions.student import Student
from hearts_widget.players.estimates import Interval, interval

MOST_NAME_WIDTH = 48

Rubric: TypeAlias = Callable[[Any], float | None]


class Comparison:
    """The result of `compare`: the entrants from best to worst, then those that failed.

    A deal's four sittings make one sample, so its luck cancels between entrants.
    """

    def __init__(
        self, contest: Contest, starter_moves: list[str] | None, left_out: Sequence[str]
    ) -> None:
        settings, self._contest, self._totals = contest.settings, contest, contest.totals
        self.deals, self.seed = len(settings.seeds), settings.seeds[0] // DEALS_PER_SEED
        self.rules: Rules = settings.rules
        self.limits = settings.limits
        self.against = settings.against.name if settings.against else None
        self.failures: Mapping[str, Failure] = {
            name: contest.failure(name) for name in sorted(contest.failures)
        }
        self.students: Mapping[str, Student] = {
            name: entrant.student for name, entrant in contest.entrants.items() if entrant.student
        }
        self.notes: Mapping[str, tuple[str, ...]] = {
            name: notes
            for name, entrant in contest.entrants.items()
            if (notes := (*entrant.notes, *contest.notes.get(name, ())))
        }
        self.flags: Mapping[str, str] = find_flags(contest, starter_moves)
        self.left_out = tuple(left_out)
        points = {name: sum(totals.points) for name, totals in self._totals.items()}
        order = sorted(points, key=points.__getitem__)
        close_to: dict[str, list[str]] = {name: [] for name in order}
        for better, worse in combinations(order, 2):
            if not self.difference(better, worse).is_clear:
                close_to[better].append(worse)
                close_to[worse].append(better)
        ranks = {name: 1 + sum(each < points[name] for each in points.values()) for name in order}
        self.standings = tuple(
            self._standing(name, order[0], ranks[name], close_to[name]) for name in order
        )

    def difference(self, first: str, second: str) -> Interval:
        """The first's points a deal less the second's, with the paired 95% interval."""
        one, other = self._totals_of(first), self._totals_of(second)
        return interval(one.points_a_deal - other.points_a_deal)

    def worst_deals(self, name: str, count: int = 3) -> list[GradedDeal]:
        """The deals in which this entrant took most points. Each has `open()`."""
        worst = self._totals_of(name).worst
        count = whole_number(count, "count", 1, WORST_KEPT)
        return [self._contest.deal(sitting) for _, sitting in worst[:count]]

    def to_frame(self) -> Any:
        """A pandas DataFrame with one row an entrant, indexed by name."""
        with needing_extra("lab"):
            import pandas

        frame = pandas.DataFrame(self._rows(), columns=list(COLUMNS), dtype=object)
        return frame.astype(COLUMNS).set_index("entrant")

    def to_csv(self, path: StrPath) -> None:
        """Write the same rows for a spreadsheet, in which no text can be taken for a formula."""
        write_bytes(path, csv_bytes([COLUMNS, *(map(row.get, COLUMNS) for row in self._rows())]))

    def marks(self, mark: Rubric | None = None) -> dict[str, float | None]:
        """Each entrant's mark, the built-in players aside.

        `mark` is given a row of `to_frame()`, plus `beats`: the built-ins that the bot is clearly
        better than. The default is 40 for finishing, and 20 each for Random, Beginner and Classic.
        """
        if not (mark is None or callable(mark)):
            raise ValueError(f"mark must be a function of a row of to_frame(), not {brief(mark)}.")
        names = [name for name, each in self._contest.entrants.items() if not each.is_built_in]
        rungs = {name: self._ladder.rungs(name) for name in names}
        if mark is None:
            return {name: default_mark(rungs[name]) for name in names}
        frame = self.to_frame().loc[names]
        frame["beats"] = [tuple(r.player for r in rungs[name] if r.is_beaten) for name in names]
        return {name: _apply_rubric(mark, row) for name, row in frame.iterrows()}

    def to_gradebook(
        self,
        path: StrPath,
        *,
        mark: Rubric | None = None,
        roster: StrPath | None = None,
        column: str = "Hearts",
        missing: float | None = None,
    ) -> Gradebook:
        """Write the marks into a copy of a Canvas or Moodle `roster`, or else as a plain CSV.

        `missing` is the mark for those on the roster who handed in nothing. The result names
        whoever could not be matched.
        """
        if not isinstance(column, str) or not column.strip():
            raise ValueError(f"column must be a column's heading, not {brief(column)}.")
        if not (missing is None or (isinstance(missing, Real) and isfinite(missing))):
            raise ValueError(f"missing must be a number or None, not {brief(missing)}.")
        if roster is None:
            return write_marks_csv(path, self._student_marks(mark), column)
        filler = RosterFiller(roster, column)
        return filler.write(path, self._student_marks(mark), missing, is_per_cent=mark is None)

    def write_feedback(self, folder: StrPath, *, mark: Rubric | None = None) -> list[Path]:
        """Write one offline page a student, and for a Moodle class the zip to upload."""
        marks = self._student_marks(mark)
        pages = [feedback_for(each, self._ladder, self, is_per_cent=mark is None) for each in marks]
        return write_pages(folder, pages, progress=self._contest.settings.progress)

    @property
    def terms(self) -> str:
        """A sentence that says what was played."""
        rivals = f"against three of {self.against}" if self.against else "in a tournament"
        deals = counted(self.deals, "deal")
        rules = "" if self.rules == Rules() else f", {self.rules!r}"
        return f"{deals} from all four seats, {rivals}, seed {self.seed}{rules}."

    @property
    def verdict(self) -> str:
        """A sentence that says whether there is a clear winner."""
        if len(self.standings) < 2:
            return "" if self.standings else "No entrant finished."
        first, second = self.standings[:2]
        if not first.close_to:
            lead = f"{second.behind.mean:.2f} ± {second.behind.error:.2f} points a deal"
            return f"{first.name} is clearly first, {lead} ahead of {second.name}."
        rival, *more = first.close_to
        rest = f"{len(more)} other{'s' * (len(more) > 1)}"
        rivals = f"{rival} or {rest}" if more else rival
        return f"{first.name} cannot be told apart from {rivals} on these deals."

    def _repr_html_(self) -> str:
        return leaderboard_html(self)

    def __repr__(self) -> str:
        width = min(MOST_NAME_WIDTH, max(map(len, self._contest.entrants)))
        lines = []
        for above, each in zip([None, *self.standings], self.standings, strict=False):
            line = f"{each.rank:>3}  {each.name:<{width}}  {each.points.mean:6.2f} points a deal"
            if above:
                line += f", {each.behind.mean:.2f} ± {each.behind.error:.2f} behind the first"
                line += "; not told apart from the one above" * (above.name in each.close_to)
            lines.append(line)
        lines += [
            f"  -  {name:<{width}}  failed {failure.where}. {failure.reason}"
            for name, failure in self.failures.items()
        ]
        flags = [f"{name}: {text}" for name, text in self.flags.items() if name in self.students]
        return "\n".join(filter(None, [self.terms, *lines, self.verdict, *flags]))

    def _rows(self) -> list[dict[str, object]]:
        rows = [*map(standing_row, self.standings), *map(failure_row, self.failures.values())]
        for row in rows:
            name = str(row["entrant"])
            student = self._student(name)
            row.update(student_id=student.id, late=student.late, flags=self.flags.get(name, ""))
        return rows

    def _student(self, name: str) -> Student:
        return self.students.get(name) or Student(name)

    @cached_property
    def _ladder(self) -> Ladder:
        return Ladder(self._contest)

    def _student_marks(self, mark: Rubric | None) -> list[StudentMark]:
        marks = self.marks(mark)
        return [StudentMark(name, self._student(name), marks[name]) for name in marks]

    def _totals_of(self, name: object) -> EntrantTotals:
        name = str(name)
        if name in self.failures:
            raise ValueError(f"{name} has no result, since it failed. {self.failures[name].reason}")
        if name not in self._totals:
            close = get_close_matches(name, [*self._totals, *self.failures], n=1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            raise ValueError(f"No entrant is called {brief(name)}.{hint}")
        return self._totals[name]

    def _standing(self, name: str, first: str, rank: int, close_to: list[str]) -> Standing:
        totals = self._totals[name]
        return Standing(
            name=name,
            rank=rank,
            points=interval(totals.points_a_deal),
            behind=self.difference(name, first),
            margin=interval(np.array(totals.rivals_points) / 12 - totals.points_a_deal),
            moons=totals.moons,
            queens=totals.queens,
            ms_a_move=1000 * totals.seconds / max(1, totals.choice_count),
            wall_ms_a_move=1000 * totals.wall_seconds / max(1, totals.choice_count),
            close_to=tuple(close_to),
        )


def _apply_rubric(mark: Rubric, row: Any) -> float | None:
    try:
        value = mark(row)
        return None if value is None or not isfinite(value) else float(value)
    except Exception as error:
        hint = " Its bot failed, so it has no figures: see row.errors." * row.errors
        cause = f"{type(error).__name__}: {error}"
        raise ValueError(f"mark gave no number for {row.name}. {cause}.{hint}") from error
