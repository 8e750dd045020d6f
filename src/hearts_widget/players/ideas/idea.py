"""An idea's name, with its lesson and the moves that fit it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from importlib.resources import files
from itertools import combinations

from hearts_widget.core import Card, Move, View, sort_cards
from hearts_widget.core.checks import brief
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.players.ideas.pass_criteria import PASS_CRITERIA
from hearts_widget.players.ideas.play_criteria import PLAY_CRITERIA
from hearts_widget.players.ideas.situation import Situation

# The table's Help is built from this file too.
LESSONS: dict[str, str] = json.loads((files(__package__) / "lessons.json").read_bytes())


class Idea(str):
    """The name of an idea of good play, such as "duck". `Idea.all()` lists them."""

    __slots__ = ()

    def __new__(cls, name: str) -> Idea:
        if type(name) is cls:
            return name
        words = re.findall(r"[^\s_.-]+", name.lower()) if isinstance(name, str) else []
        if (known := " ".join(words)) not in LESSONS:
            raise ValueError(f"{brief(name)} is not an idea. The ideas are: {', '.join(LESSONS)}.")
        return super().__new__(cls, known)

    @classmethod
    def all(cls) -> tuple[Idea, ...]:
        return _ALL

    @property
    def heading(self) -> str:
        """The name as it begins an explanation: "Win clean"."""
        return self.capitalize()

    @property
    def lesson(self) -> str:
        """The idea in two or three sentences."""
        return LESSONS[self]

    def moves(self, view: View) -> tuple[Move, ...]:
        """List the legal cards, or passes, that carry the idea out. There may be none."""
        if not isinstance(view, View):
            raise TypeError(f"moves needs a View, such as match.view(seat), not {brief(view)}.")
        if not view.legal:
            return ()
        now = Situation(view, view.legal)
        passes = map(sort_cards, combinations(view.hand, PASS_SIZE))
        moves: Iterable[Move] = passes if view.is_passing else view.legal
        return tuple(move for move in moves if fits(self, now, move))


def fits(idea: Idea, now: Situation, move: Move) -> bool:
    """Whether a legal move carries the idea out. A card also fits if an equal card does."""
    if not isinstance(move, Card):
        return idea in PASS_CRITERIA and PASS_CRITERIA[idea](now, move)
    test = PLAY_CRITERIA[idea]
    return test(now, move) or any(test(now, card) for card in now.equals_of(move) if card != move)


def ideas_of(now: Situation, move: Move) -> list[Idea]:
    return [idea for idea in _ALL if fits(idea, now, move)]


_ALL = tuple(map(Idea, LESSONS))
