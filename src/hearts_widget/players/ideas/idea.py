"""An idea's name, with its lesson and the moves that fit it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import combinations

from hearts_widget.core import Card, Move, Rules, View, sort_cards
from hearts_widget.core.checks import brief
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.core.rules import parse_rules
from hearts_widget.players.ideas.lessons import LESSONS, STANDARD_LESSONS, Lesson, lessons_for
from hearts_widget.players.ideas.pass_criteria import PASS_CRITERIA
from hearts_widget.players.ideas.play_criteria import PLAY_CRITERIA
from hearts_widget.players.ideas.situation import Situation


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
    def all(cls, rules: Rules | str | None = None) -> tuple[Idea, ...]:
        """Every idea, or with `rules`, those that have a use in that game."""
        return _ALL if rules is None else tuple(map(cls, lessons_for(parse_rules(rules))))

    @property
    def heading(self) -> str:
        """The name as it begins an explanation in the standard game: "Win clean"."""
        return self.capitalize()

    @property
    def lesson(self) -> str:
        """The idea in a few sentences, for the standard game."""
        return LESSONS[self]

    def heading_in(self, rules: Rules | str) -> str:
        """The heading for that game: "Drop a big spade", in Black Maria."""
        return self._words_in(rules).heading

    def lesson_in(self, rules: Rules | str) -> str:
        """The lesson for that game. An idea with no use there keeps its standard words."""
        return self._words_in(rules).text

    def _words_in(self, rules: Rules | str) -> Lesson:
        return lessons_for(parse_rules(rules)).get(self, STANDARD_LESSONS[self])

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
