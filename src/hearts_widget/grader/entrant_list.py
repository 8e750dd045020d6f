"""Turns the bots, names, files and folders given to `compare` into named entrants."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import category

from hearts_widget.core.checks import brief
from hearts_widget.core.saves.files import StrPath
from hearts_widget.grader.bots.copying import pickle_with_own_module
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.submissions.collecting import SubmissionReader
from hearts_widget.grader.submissions.file_names import is_code
from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.student import Student, Submission
from hearts_widget.players import BUILT_INS, Bot, bot_name, make_bot
from hearts_widget.players.registry import player_label

MOST_NAME_CHARACTERS = 300

EntrantLike: TypeAlias = Bot | Callable[[], Bot] | StrPath
EntrantsLike: TypeAlias = Mapping[Any, EntrantLike] | Iterable[EntrantLike] | StrPath


def make_entrant(
    value: EntrantLike, reader: SubmissionReader | None = None, row: str = ""
) -> Entrant:
    """Make an Entrant. A misspelt built-in raises ValueError; other faults go in its `outcome`.

    `row` is the name under which the reader looks for the instructor's choice of a file.
    """
    value = _as_path(value)
    if isinstance(value, Path):
        return _from_submission((reader or SubmissionReader()).read_student(value.absolute(), row))
    bot: Any = make_bot(value) if isinstance(value, str) else value
    name = _default_name(value)
    try:
        return Entrant(
            name, pickle_with_own_module(bot, bot), is_built_in=type(bot) in BUILT_INS.values()
        )
    except Exception as error:
        return Entrant(
            name, outcome=Outcome().failed(f"It cannot be copied to another process: {error}.")
        )


def make_entrants(entrants: EntrantsLike, reader: SubmissionReader) -> list[Entrant]:
    """The entrants sorted by name, so that the order in which they were given changes nothing."""
    downloads: list[Path] = []
    if isinstance(entrants, str | os.PathLike):
        path = Path(entrants).expanduser()
        is_one_file = is_code(path.name) and path.is_file()
        downloads, entrants = ([], [path]) if is_one_file else ([path], [])
    if isinstance(entrants, Mapping):
        names, values = [str(key) for key in entrants], list(entrants.values())
    elif isinstance(entrants, Iterable):
        # A folder or a zip in a list stands for its students, so that baselines can join them.
        given = list(map(_as_path, entrants))
        downloads += [each for each in given if isinstance(each, Path) and _is_folder_or_zip(each)]
        values = [value for value in given if not (isinstance(value, Path) and value in downloads)]
        names = _default_names(values)
    else:
        raise ValueError(
            f"entrants must be a list of bots, a mapping, a folder or a zip, not {brief(entrants)}."
        )
    students = [_from_submission(each) for path in downloads for each in reader.read_class(path)]
    singles = [_named_entrant(*pair, reader) for pair in zip(names, values, strict=True)]
    reader.assignment.check_choices_were_used()
    entered = [*singles, *students]
    if not entered:
        raise ValueError("There are no entrants to compare.")
    names += [each.name for each in students]
    names = _unique_names(list(map(_printable, names)))
    named = (replace(each, name=name) for each, name in zip(entered, names, strict=True))
    return sorted(named, key=lambda entrant: entrant.name)


def _named_entrant(name: str, value: EntrantLike, reader: SubmissionReader) -> Entrant:
    """An entrant whose student, if it has one, has this name without `.py` or `.ipynb`."""
    entrant = make_entrant(value, reader, name)
    author = name.removesuffix(".py").removesuffix(".ipynb")
    return replace(entrant, student=Student(author)) if entrant.student else entrant


def _from_submission(work: Submission) -> Entrant:
    outcome = replace(work.outcome, graded=_printable(work.outcome.graded))
    outcome = replace(outcome, reason=_printable(outcome.reason, most=None))
    notes = tuple(map(_printable, work.notes))
    return Entrant(work.name, b"", work.program, work.student, outcome=outcome, notes=notes)


def _is_folder_or_zip(path: Path) -> bool:
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112 (it never raises)


def _as_path(value: EntrantLike) -> EntrantLike:
    if isinstance(value, os.PathLike):
        return Path(value).expanduser()
    if isinstance(value, str) and value.strip() and value.strip().lower() not in BUILT_INS:
        path = Path(os.path.expanduser(value))  # noqa: PTH111 (it never raises)
        return path if is_code(value) or _is_folder_or_zip(path) else value
    return value


def _default_names(values: list[EntrantLike]) -> list[str]:
    """A name for each value. Files that share a name are named with their folders too."""
    files = [Path(value).absolute() for value in values if isinstance(value, os.PathLike)]
    if len({file.name for file in files}) == len(set(files)):
        return [_default_name(value) for value in values]
    shared = os.path.commonpath(files)
    return [
        Path(value).absolute().relative_to(shared).as_posix()
        if isinstance(value, os.PathLike)
        else _default_name(value)
        for value in values
    ]


def _default_name(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return Path(value).name
    if isinstance(value, str):
        return value.strip().lower()
    return (bot_name(value) if isinstance(value, type) else player_label(value)).strip("<>")


def _printable(name: str, most: int | None = MOST_NAME_CHARACTERS) -> str:
    """The text on one line, without control codes or the surrogates of a bad file name."""
    kept = (" " if char.isspace() else char for char in name[:most])
    return "".join("\ufffd" if category(char) in ("Cc", "Cs") else char for char in kept)


def _unique_names(names: list[str]) -> list[str]:
    """Number repeated names: the second "bot" becomes "bot (2)"."""
    given, seen, unique = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in given:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique
