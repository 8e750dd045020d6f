"""Grades the person's choices in their casual matches, and keeps a file of grades for each."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from hearts_widget.coach.progress.costs import CostlyChoice, Progress
from hearts_widget.coach.review.result import DealReview
from hearts_widget.coach.review.reviewer import grade_turn, turns_with_a_choice
from hearts_widget.core import Deal
from hearts_widget.core.checks import brief, true_or_false, whole_number
from hearts_widget.core.saves.files import SaveError
from hearts_widget.players.decision import parse_move
from hearts_widget.players.ideas import Idea
from hearts_widget.storage.autosave_format import SavedMatch, load_saved
from hearts_widget.storage.folder import FileStamp, grades_folder, match_files, stamp_of
from hearts_widget.storage.json_files import as_object, read_versioned, write_versioned
from hearts_widget.storage.match_totals import deals_to_grade, your_seat
from hearts_widget.storage.save_file import retry_failed_writes

FORMAT, VERSION = "hearts-widget-grades", 2
_PART = "part "
"""Starts the digest of an entered deal whose record stops before its end."""

GradesByDeal = dict[str, tuple[CostlyChoice, ...]]
"""Each deal's costly choices, by its digest, so that a deal played differently is regraded."""


class MatchGrades(NamedTuple):
    deals: GradesByDeal
    complete_at: FileStamp | None = None
    """The match file's stamp when grading finished. The match is replayed only if that changes."""


def graded_matches(
    stamps: Iterable[FileStamp] | None = None,
) -> tuple[dict[str, GradesByDeal], list[SaveError]]:
    """The grades by match file name, oldest first, and an error for each unreadable file."""
    retry_failed_writes()
    found, damaged = {}, []
    for stamp in sorted(match_files() if stamps is None else stamps, key=lambda stamp: stamp.name):
        try:
            grades = _load_grades(stamp.name)
            if grades.deals and grades.complete_at != stamp:
                current = _deals_by_digest(load_saved(stamp.match_path))
                kept = {key: grades.deals[key] for key in current if key in grades.deals}
                grades = MatchGrades(kept)
        except SaveError as error:
            damaged.append(error)
            continue
        if grades.deals:
            found[stamp.name] = grades.deals
    return found, damaged


def progress_of(matches: dict[str, GradesByDeal]) -> Progress:
    """The cost of whole deals. Part of one has fewer choices, so would pass for an improvement."""
    whole = (
        [choices for digest, choices in deals.items() if not digest.startswith(_PART)]
        for deals in matches.values()
    )
    return Progress([deals for deals in whole if deals])


def grading_steps(stamps: Iterable[FileStamp] | None = None) -> Iterator[None]:
    """Grade one choice at each step, the latest match first. Raises OSError if it cannot save."""
    retry_failed_writes()
    for stamp in match_files() if stamps is None else stamps:
        try:
            grades = _load_grades(stamp.name)
            if grades.complete_at != stamp:
                yield from _grade_match(stamp, load_saved(stamp.match_path), grades)
        except SaveError:
            continue  # skip an unreadable save, which is named in Statistics


def _grade_match(stamp: FileStamp, saved: SavedMatch, grades: MatchGrades) -> Iterator[None]:
    seat, numbers = your_seat(saved.match, saved.seatings), _deals_by_digest(saved)
    deals = {key: grades.deals[key] for key in numbers if key in grades.deals}
    match = saved.match
    match = match.at(match.entered_move_count) if match.is_entered else match
    turns = list(turns_with_a_choice(match, seat)) if seat else []
    for key, number in numbers.items():
        if key in deals or seat is None:
            continue
        choices = []
        for turn in (turn for turn in turns if turn.deal == number):
            choices.append(grade_turn(turn, seat))
            yield
        reviewed = DealReview(number, tuple(filter(None, choices)), None)
        charges = {move: round(charge, 3) for move, charge in reviewed.charges.items()}
        deals[key] = tuple(
            CostlyChoice(each.index, each.better, charges[each.index], each.idea, each.is_mistake)
            for each in reviewed.choices
            if each.better != each.played
        )
        _write_grades(stamp.name, MatchGrades(deals))
    _write_grades(stamp.name, MatchGrades(deals, stamp))


def _deals_by_digest(saved: SavedMatch) -> dict[str, int]:
    """The numbers of the deals that are to be graded, by digest."""
    own = deals_to_grade(saved.match, saved.seatings)
    return {_digest(deal): number for number, deal in own.items()}


def _digest(deal: Deal) -> str:
    digest = sha256(" ".join(map(str, (*deal.scores, *deal.moves))).encode()).hexdigest()[:16]
    return digest if deal.is_over else _PART + digest


def _write_grades(name: str, grades: MatchGrades) -> None:
    deals = {
        key: [{**choice._asdict(), "better": str(choice.better)} for choice in choices]
        for key, choices in grades.deals.items()
    }
    stamp = grades.complete_at and [grades.complete_at.modified_ns, grades.complete_at.size]
    write_versioned(grades_folder() / name, FORMAT, VERSION, {"whole_at": stamp, "deals": deals})


def _load_grades(name: str) -> MatchGrades:
    path = grades_folder() / name
    return _read_cached(path, stamp_of(path)) if os.path.exists(path) else MatchGrades({})


@lru_cache(maxsize=4096)
def _read_cached(path: Path, _stamp: FileStamp) -> MatchGrades:
    def parse(document: dict[str, Any]) -> MatchGrades:
        deals = as_object(document.get("deals"), '"deals"')
        if not all(isinstance(choices, list) for choices in deals.values()):
            raise ValueError('each of "deals" must be a list.')
        at = document.get("whole_at")
        stamp = FileStamp(at[0], at[1], path.name) if isinstance(at, list) and at[1:] else None
        parsed = {key: tuple(map(_parse_choice, choices)) for key, choices in deals.items()}
        # Version 1's judge counted on the opponents' habits, so its deals are graded again.
        return MatchGrades(parsed, stamp) if document["version"] == VERSION else MatchGrades({})

    return read_versioned(path, FORMAT, VERSION, parse)


def _parse_choice(value: object) -> CostlyChoice:
    fields = as_object(value, "A grade")
    cost, idea = fields.get("cost"), fields.get("idea")
    if not isinstance(cost, int | float) or not -inf < cost < inf:
        raise ValueError(f'"cost" must be a number, not {brief(cost)}.')
    return CostlyChoice(
        whole_number(fields.get("move"), '"move"', 0, 10**9),
        parse_move(fields.get("better", "")),
        cost,
        Idea(idea) if idea in Idea.all() else None,  # a later release may know more ideas
        true_or_false(fields.get("is_mistake"), '"is_mistake"'),
    )
