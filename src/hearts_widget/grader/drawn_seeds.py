"""Draws a seed for an assignment, which no student can know, and remembers it for the next run."""

import secrets
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from hearts_widget.core.checks import whole_number
from hearts_widget.core.saves.files import SaveError
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.scheduling.cache import digest
from hearts_widget.storage.folder import data_folder
from hearts_widget.storage.json_files import read_versioned, write_versioned

MOST_DRAWN_SEED = 999_999_999  # so that a deal's seed fits the 15 digits that a spreadsheet keeps
_FORMAT, _VERSION = "hearts-widget-seed", 1
_FEWEST_IN_A_CLASS = 3


class GradedBefore(NamedTuple):
    seed: int
    places: set[str]
    works: set[str]
    """A hash of each student's name and files."""


def seed_for(entrants: Iterable[Entrant], places: Iterable[Path]) -> int:
    """The seed of the assignment that this work is for, drawn now if it has none.

    An assignment is known by its work, since a second download has another name, and the next
    assignment's often has the same. Too few files to tell by are known by where they are.
    """
    where = {str(place.resolve()) for place in places}
    read = ((e.student.name, e.program.files.digest) for e in entrants if e.student and e.program)
    works = {digest(*each) for each in read}

    def is_same(before: GradedBefore) -> bool:
        fewer, shared = min(len(works), len(before.works)), len(works & before.works)
        is_small = max(len(works), len(before.works)) < _FEWEST_IN_A_CLASS
        return 2 * shared >= fewer > 0 or (is_small and where == before.places)

    known = max(filter(is_same, _remembered()), key=lambda e: len(e.works & works), default=None)
    seed = known.seed if known else 1 + secrets.randbelow(MOST_DRAWN_SEED)
    if known and len(known.works) > len(works):  # a few are being graded again
        return seed
    kept = {"seed": seed, "places": sorted(where), "works": sorted(works)}
    try:
        write_versioned(_folder() / f"{seed}.json", _FORMAT, _VERSION, kept)
    except OSError as error:
        advice = f"To play the same deals again, give seed={seed}."
        warnings.warn(f"The seed cannot be remembered: {error}. {advice}", stacklevel=3)
    return seed


def _folder() -> Path:
    return data_folder() / "seeds"


def _remembered() -> Iterator[GradedBefore]:
    for path in sorted(_folder().glob("*.json")):
        with suppress(SaveError, KeyError, TypeError):
            yield read_versioned(path, _FORMAT, _VERSION, _read_record)


def _read_record(document: dict[str, Any]) -> GradedBefore:
    seed = whole_number(document["seed"], "seed", 1, MOST_DRAWN_SEED)
    return GradedBefore(seed, set(document["places"]), set(document["works"]))
