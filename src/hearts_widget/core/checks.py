"""Checks on what callers hand in, with errors that name the cause."""

import operator
import os
import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeVar

Word = TypeVar("Word", bound=str)

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


class IllegalMoveError(ValueError):
    """A move that the rules do not allow. The message says which rule."""


def brief(value: object) -> str:
    """A repr short enough for an error message, however large the value."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a number that long"
    return _BRIEF.repr(value)


def joined(phrases: Iterable[str], last: str = "and") -> str:
    """Join one or more phrases, as in "a, b and c"."""
    *most, final = phrases
    return f"{', '.join(most)} {last} {final}" if most else final


def path_text(value: object, name: str, wanted: str) -> str:
    """Return a path as text. Anything else, or a blank one, raises ValueError."""
    if not isinstance(value, str | os.PathLike) or not os.fspath(value).strip():
        raise ValueError(f"{name} must name {wanted}, not {brief(value)}.")
    return os.fspath(value)


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    """Return `value` as an int. NumPy's integers pass; booleans, floats and text do not."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number = operator.index(value)
        if least <= number <= most:
            return number
    raise ValueError(
        f"{name} must be a whole number from {least:,} to {most:,}, not {brief(value)}."
    )


def true_or_false(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be True or False, not {brief(value)}.")
    return value


def one_of(value: object, name: str, words: tuple[Word, ...]) -> Word:
    """Return the word that `value` spells, ignoring case and surrounding space."""
    for word in words:
        if isinstance(value, str) and value.strip().lower() == word:
            return word
    choices = joined((f'"{word}"' for word in words), "or")
    raise ValueError(f"{name} must be {choices}, not {brief(value)}.")


def one_a_seat(values: object, name: str) -> tuple[Any, ...]:
    """Return `values` as a tuple of four, or raise a ValueError."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set):
        four = tuple(values)
        if len(four) == 4:
            return four
    raise ValueError(f"{name} must be a list of four, South first, not {brief(values)}.")
