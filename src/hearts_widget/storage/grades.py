"""The grades of the person's choices in their casual matches: a file a match, each made once."""

import os
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from hearts_widget.coach.progress.costs import CostlyChoice
from hearts_widget.coach.review.reviewer import grade_turn, turns_with_a_choice
from hearts_widget.core import Deal
from hearts_widget.core.checks import brief, true_or_false, whole_number
from hearts_widget.core.saves.files import SaveError
from hearts_widget.players import Expert
from hearts_widget.players.decision import parse_move
from hearts_widget.players.ideas import Idea
from hearts_widget.storage.autosave_format import Saved, load_saved
from hearts_widget.storage.documents import as_object, read_format, write_format
from hearts_widget.storage.folder import (
    FileStamp,
    grades_folder,
    match_files,
    matches_folder,
    stamp_of,
)
from hearts_widget.storage.save_file import write_overdue
from hearts_widget.storage.tally import own_deals, your_seat

FORMAT, VERSION = "hearts-widget-grades", 1

Deals = dict[str, tuple[CostlyChoice, ...]]
"""By each deal's digest, so that a deal which has been played again is graded again."""


class MatchGrades(NamedTuple):
    deals: Deals
    whole_at: FileStamp | None = None
    """The match file as it was when every deal was graded. Until it changes, it is not replayed."""


def graded_matches() -> tuple[dict[str, Deals], list[SaveError]]:
    """By the name of the match's file, oldest first; and the records that cannot be read."""
    write_overdue()
    found, damaged = {}, []
    for stamp in sorted(match_files(), key=lambda stamp: stamp.name):
        try:
            record = _record(stamp.name)
            if record.deals and record.whole_at != stamp:
                current = _finished_deals(load_saved(matches_folder() / stamp.name))
                record = MatchGrades(
                    {key: record.deals[key] for key in current if key in record.deals}
                )
        except SaveError as error:
            damaged.append(error)
            continue
        if record.deals:
            found[stamp.name] = record.deals
    return found, damaged


def grading() -> Iterator[None]:
    """Grades a choice at each step, the latest match first. Raises OSError if it cannot save."""
    write_overdue()
    for stamp in match_files():
        try:
            record = _record(stamp.name)
            if record.whole_at != stamp:
                yield from _grade(stamp, load_saved(matches_folder() / stamp.name), record)
        except SaveError:
            continue  # it is named in Statistics, and left as it is


def _grade(stamp: FileStamp, saved: Saved, record: MatchGrades) -> Iterator[None]:
    seat, numbers = your_seat(saved.match, saved.seatings), _finished_deals(saved)
    deals = {key: record.deals[key] for key in numbers if key in record.deals}
    turns = list(turns_with_a_choice(saved.match, seat)) if seat else []
    for key, number in numbers.items():
        if key in deals or seat is None:
            continue
        choices = []
        for turn in (turn for turn in turns if turn.deal == number):
            choices.append(grade_turn(turn, seat, Expert()))
            yield
        deals[key] = tuple(
            CostlyChoice(each.index, each.better, round(each.cost, 3), each.idea, each.is_mistake)
            for each in choices
            if each and each.better != each.played
        )
        _write(stamp.name, MatchGrades(deals))
    _write(stamp.name, MatchGrades(deals, stamp))


def _finished_deals(saved: Saved) -> dict[str, int]:
    """The number of each that the person played throughout, by its digest."""
    own = own_deals(saved.match, saved.seatings)
    return {_digest(deal): number for number, deal in own.items() if deal.is_over}


def _digest(deal: Deal) -> str:
    return sha256(" ".join(map(str, (*deal.scores, *deal.moves))).encode()).hexdigest()[:16]


def _write(name: str, record: MatchGrades) -> None:
    deals = {
        key: [{**slip._asdict(), "better": str(slip.better)} for slip in slips]
        for key, slips in record.deals.items()
    }
    whole_at = record.whole_at and [record.whole_at.modified_ns, record.whole_at.size]
    write_format(grades_folder() / name, FORMAT, VERSION, {"whole_at": whole_at, "deals": deals})


def _record(name: str) -> MatchGrades:
    path = grades_folder() / name
    return _read(path, stamp_of(path)) if os.path.exists(path) else MatchGrades({})


@lru_cache(maxsize=4096)
def _read(path: Path, _stamp: FileStamp) -> MatchGrades:
    def parse(document: dict[str, Any]) -> MatchGrades:
        deals = as_object(document.get("deals"), '"deals"')
        if not all(isinstance(slips, list) for slips in deals.values()):
            raise ValueError('each of "deals" must be a list.')
        at = document.get("whole_at")
        whole_at = FileStamp(at[0], at[1], path.name) if isinstance(at, list) and at[1:] else None
        return MatchGrades(
            {key: tuple(map(_slip, slips)) for key, slips in deals.items()}, whole_at
        )

    return read_format(path, FORMAT, VERSION, parse)


def _slip(value: object) -> CostlyChoice:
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
