"""The lines that a table has left, and can go back to."""

from itertools import count

from hearts_widget.core import Match
from hearts_widget.table.line import Line, shared_moves

MOST_BRANCHES = 6


class Branches:
    def __init__(self) -> None:
        self.left: dict[int, Line] = {}
        """By id, the most recently left first."""
        self._ids = count(1)

    def switch(self, old: Line, new: Line) -> None:
        """Keep the old line, unless it can be reached along the new one or along another."""
        self.forget_within(new)
        if old.length and not any(line.contains(old) for line in (new, *self.left.values())):
            self.forget_within(old)
            earlier = list(self.left.items())[: MOST_BRANCHES - 1]
            self.left = dict([(next(self._ids), old), *earlier])

    def forget_within(self, line: Line) -> None:
        self.left = {key: left for key, left in self.left.items() if not line.contains(left)}

    def line_of(self, match: Match, current: Line) -> Line:
        """Any match, with the decisions of whichever known line goes furthest with it."""
        known = (current, *self.left.values())
        return max(known, key=lambda line: shared_moves(line.match, match) or 0).branched(match)
