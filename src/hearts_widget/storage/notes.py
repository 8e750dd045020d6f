"""Notes on moves.

A note is kept under the position after its move, so it belongs to every line that gets there.
"""

import re
from collections.abc import Mapping

from hearts_widget.core import Match
from hearts_widget.core.checks import brief

LONGEST_NOTE = 500
MOST_NOTES = 300
"""How many notes a match may have, over all its lines."""

Notes = Mapping[Match, str]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufeff]")


def tidy_note(text: object) -> str:
    """The text with plain line ends, no control characters and no space around it."""
    if not isinstance(text, str):
        raise ValueError(f"A note must be text, not {brief(text)}.")
    lines = (_CONTROL_CHARACTERS.sub(" ", line).rstrip() for line in text.splitlines())
    # A lone surrogate has no UTF-8 form, and would stop the whole snapshot from being sent.
    return "\n".join(lines).strip().encode(errors="replace").decode()


def passes_through(match: Match, position: Match) -> bool:
    """Whether `position` is `match.at(n)` for some n, which is told without replaying it."""
    if position.move_count > match.move_count or position.setup != match.setup:
        return False
    pairs = zip(match.deals, position.deals, strict=False)
    return all(deal.transcript.startswith(earlier.transcript) for deal, earlier in pairs)


def notes_on(match: Match, notes: Notes) -> dict[int, str]:
    """The notes along one line, in order, by the number of their move."""
    own = ((at.move_count, text) for at, text in notes.items() if passes_through(match, at))
    return dict(sorted(own))


def merged(notes: Notes, more: Notes) -> Notes:
    """Both sets of notes. Where two on one move say different things, both texts are kept."""
    both = dict(notes)
    for position, text in more.items():
        old = both.get(position, "")
        both[position] = text if old in text else old if text in old else f"{old}\n{text}"
    return both
