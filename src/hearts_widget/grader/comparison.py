"""The result of `compare`: each entrant's outcome, the standings, marks and feedback."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from math import isfinite, sqrt
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import Rules
from hearts_widget.core.checks import brief, whole_number
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.core.text import counted
from hearts_widget.course.steps.check import CheckResult
from hearts_widget.grader.deal_rows import DEAL_COLUMNS, deal_rows
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.failure import Failure
from hearts_widget.grader.flags import find_flags
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.leaderboard import leaderboard_html
from hearts_widget.grader.marks.default_mark import default_mark
from hearts_widget.grader.marks.feedback.writing import write_feedback
from hearts_widget.grader.marks.gradebook import (
    Gradebook,
    RosterFiller,
    StudentMark,
    write_marks_csv,
)
from hearts_widget.grader.marks.ladder import Ladder
from hearts_widget.grader.rules_code import rules_code
from hearts_widget.grader.scheduling.contest import Contest
from hearts_widget.grader.scheduling.totals import WORST_KEPT, EntrantTotals
from hearts_widget.grader.seating import DEALS_PER_SEED
from hearts_widget.grader.standings import (
    COLUMNS,
    Standing,
    blank_row,
    csv_bytes,
    failure_row,
    standing_row,
)
from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.student import Student
from hearts_widget.grader.summary import summary_text
from hearts_widget.players.estimates import Interval, interval, t_95

Rubric: TypeAlias = Callable[[Any], float | str | None]


class Comparison:
    """The result of `compare`: those held, the rest from best to worst, then those that failed.

    A deal's four sittings make one sample, so its luck cancels between entrants.
    """

    def __init__(
        self,
        contest: Contest,
        starter: Entrant | None,
        left_out: Sequence[str],
        helpers: Sequence[str],
        *,
        is_seed_drawn: bool,
    ) -> None:
        settings, self._contest, self._totals = contest.settings, contest, contest.totals
        self.deals, self.seed = len(settings.seeds), settings.seeds.start // DEALS_PER_SEED
        self._starter, self._is_seed_drawn = starter, is_seed_drawn
        self.outcomes: dict[str, Outcome] = {
            name: _outcome_after(contest, name, entrant.outcome)
            for name, entrant in contest.entrants.items()
        }
        self.checks: Mapping[str, Mapping[str, CheckResult]] = contest.checks
        self.faults: Mapping[str, list[Failure]] = {
            name: faults for name in self._totals if (faults := contest.faults(name))
        }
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
        self.flags: Mapping[str, str] = find_flags(contest, starter)
        self.left_out, self.helpers = tuple(left_out), tuple(helpers)
        points = {name: sum(totals.points) for name, totals in self._totals.items()}
        order = sorted(points, key=points.__getitem__)
        close_to = _not_told_apart({name: self._totals[name].points_a_deal for name in order})
        ranks = {name: 1 + sum(each < points[name] for each in points.values()) for name in order}
        self.standings = tuple(
            self._standing(name, order[0], ranks[name], close_to[name]) for name in order
        )

    @property
    def held(self) -> dict[str, str]:
        """Why each entrant that can be given no mark is held, and what would settle it."""
        return {name: each.reason for name, each in self.outcomes.items() if each.is_held}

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
        return _data_frame(self._rows(), COLUMNS).set_index("entrant")

    def deals_frame(self) -> Any:
        """A pandas DataFrame with a row for each entrant that finished, each deal and each seat."""
        return _data_frame(list(deal_rows(self._totals, self.seed * DEALS_PER_SEED)), DEAL_COLUMNS)

    def to_csv(self, path: StrPath) -> None:
        """Write the same rows for a spreadsheet, in which no text can be taken for a formula."""
        write_bytes(path, csv_bytes([COLUMNS, *(map(row.get, COLUMNS) for row in self._rows())]))

    def marks(self, mark: Rubric | None = None) -> dict[str, float | str | None]:
        """Each entrant's mark, the built-in players aside. It is None for one that is held.

        `mark` is given a row of `to_frame()`, plus `beats`, the built-ins that the bot is clearly
        better than, and `passed`, the checks that it passed. The default mark is in per cent.
        """
        if not (mark is None or callable(mark)):
            raise ValueError(f"mark must be a function of a row of to_frame(), not {brief(mark)}.")
        ladder, held = self._ladder, self.held
        names = [name for name, each in self._contest.entrants.items() if not each.is_built_in]
        marks: dict[str, float | str | None] = {name: None for name in names if name in held}
        names = [name for name in names if name not in held]
        if mark is None:
            return marks | {name: default_mark(name, ladder).value for name in names}
        frame = self.to_frame().loc[names]
        frame["beats"] = [ladder.beaten_by(name) for name in names]
        frame["passed"] = [self._passed(name) for name in names]
        return marks | {name: _apply_rubric(mark, row) for name, row in frame.iterrows()}

    def to_gradebook(
        self,
        path: StrPath,
        *,
        mark: Rubric | None = None,
        roster: StrPath | None = None,
        column: str | None = None,
        missing: float | str | None = None,
    ) -> Gradebook:
        """Write the marks into a copy of a course site's `roster`, or else as a plain CSV.

        `missing` is the mark for those on the roster who handed in nothing. The result says which
        column was filled, and names whoever is held or could not be matched.
        """
        if not (column is None or (isinstance(column, str) and column.strip())):
            raise ValueError(f"column must be a column's heading, not {brief(column)}.")
        if not (
            isinstance(missing, str | None) or (isinstance(missing, Real) and isfinite(missing))
        ):
            raise ValueError(f"missing must be a number or None, not {brief(missing)}.")
        if roster is None:
            return write_marks_csv(path, self._student_marks(mark), column)
        filler = RosterFiller(roster, column, self._student_marks(mark), is_per_cent=mark is None)
        return filler.write(path, missing, [*self.left_out, *self.helpers])

    def write_feedback(self, folder: StrPath, *, mark: Rubric | None = None) -> list[Path]:
        """Write one offline page a student, and for a Moodle class the zip to upload."""
        marks = self._student_marks(mark)
        return write_feedback(folder, marks, self._ladder, self.notes, is_per_cent=mark is None)

    @property
    def terms(self) -> str:
        """A sentence that says what was played and checked."""
        settings = self._contest.settings
        checks = counted(len(settings.checks), "check")
        if not self.deals:
            return f"{checks}, and no deals."
        rivals = f"against three of {self.against}" if self.against else "in a tournament"
        deals = f"{checks}, and " * bool(settings.checks) + counted(self.deals, "deal")
        drawn = " (drawn for this assignment)" * self._is_seed_drawn
        rules = "" if self.rules == Rules() else f", {rules_code(self.rules)}"
        return f"{deals} from all four seats, {rivals}, seed {self.seed}{drawn}{rules}."

    @property
    def verdict(self) -> str:
        """A sentence that says whether there is a clear winner."""
        if len(self.standings) < 2:
            return "" if self.standings or not self.deals else "No entrant finished."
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
        return summary_text(self)

    def _rows(self) -> list[dict[str, object]]:
        rows = {name: blank_row(name) for name in self.held}
        rows |= {each.name: standing_row(each) for each in self.standings}
        only_checked = (
            name for name in self.outcomes if not self.deals and name not in self.failures
        )
        rows |= {name: blank_row(name) for name in only_checked}
        rows |= {name: failure_row(failure) for name, failure in self.failures.items()}
        for name, row in rows.items():
            student, outcome = self._student(name), self.outcomes[name]
            row.update(student_id=student.id, late=student.late, flags=self.flags.get(name, ""))
            row.update(outcome=outcome.status, held=outcome.reason * outcome.is_held)
            row["graded"] = outcome.graded
            row["checks_passed"] = len(self._passed(name)) if name in self.checks else None
        return list(rows.values())

    def _passed(self, name: str) -> tuple[str, ...]:
        return tuple(check for check, result in self.checks.get(name, {}).items() if result)

    def _student(self, name: str) -> Student:
        return self.students.get(name) or Student(name)

    @cached_property
    def _ladder(self) -> Ladder:
        ladder = Ladder(self._contest, self._starter)
        for name, reason in ladder.contest.held.items():  # after a tournament, they played again
            self.outcomes[name] = self.outcomes[name].held(reason)
        return ladder

    def _student_marks(self, mark: Rubric | None) -> list[StudentMark]:
        marks = self.marks(mark)
        return [StudentMark(n, self._student(n), marks[n], self.outcomes[n]) for n in marks]

    def _totals_of(self, name: object) -> EntrantTotals:
        name = str(name)
        if name in self._totals:
            return self._totals[name]
        if name in self.held:
            raise ValueError(f"{name} has no result, since it is held. {self.held[name]}")
        if name in self.failures:
            raise ValueError(f"{name} has no result, since it failed. {self.failures[name].reason}")
        if name in self.outcomes:
            raise ValueError(f"{name} has no result, since no deals were played.")
        close = get_close_matches(name, self.outcomes, n=1)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"No entrant is called {brief(name)}.{hint}")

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
            faults=totals.fault_count,
        )


def _not_told_apart(points: Mapping[str, NDArray[np.float64]]) -> dict[str, list[str]]:
    """For each entrant, the others whose `difference` from it is not clear, a row at a time."""
    names, table, close_to = list(points), np.array(list(points.values())), {}
    for name, own in points.items():
        gaps, deals = table - own, len(own)
        errors = t_95(deals - 1) * (gaps.std(1, ddof=1) / sqrt(deals)) if deals > 1 else np.inf
        close = np.flatnonzero(abs(gaps.mean(1)) <= errors)
        close_to[name] = [names[place] for place in close if names[place] != name]
    return close_to


def _outcome_after(contest: Contest, name: str, before: Outcome) -> Outcome:
    outcome = replace(before, graded=contest.graded.get(name, before.graded))
    if name in contest.held:
        return outcome.held(contest.held[name])
    if name in contest.failures:
        return outcome.failed(contest.failures[name].cause.reason)
    return outcome


def _data_frame(rows: Sequence[object], columns: Mapping[str, str]) -> Any:
    with needing_extra("lab"):
        import pandas

    return pandas.DataFrame(rows, columns=list(columns), dtype=object).astype(columns)


def _apply_rubric(mark: Rubric, row: Any) -> float | str | None:
    try:
        value = mark(row)
        if isinstance(value, str | None):  # a word is for a scale
            return value
        return float(value) if isfinite(value) else None
    except Exception as error:
        hint = " Its bot failed, so it has no figures: see row.errors." * row.errors
        cause = f"{type(error).__name__}: {error}"
        raise ValueError(f"mark gave no number for {row.name}. {cause}.{hint}") from error
