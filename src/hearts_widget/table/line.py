"""A line of play: a match, and the decisions that the computers made along it."""

from bisect import bisect_left, bisect_right
from collections.abc import Container
from dataclasses import dataclass
from itertools import takewhile
from operator import attrgetter

from hearts_widget.core import Deal, Match, Move, Seat
from hearts_widget.players import Bot, Decision

_INDEX = attrgetter("index")


@dataclass(frozen=True)
class Choice:
    """A computer's decision, its place in `match.moves`, and the bot that made it."""

    index: int
    seat: Seat
    decision: Decision
    bot: Bot


@dataclass(frozen=True)
class Line:
    match: Match
    choices: tuple[Choice, ...] = ()
    """In the order of their moves."""

    @property
    def length(self) -> int:
        return self.match.move_count

    def at(self, cursor: int) -> Match:
        """The match after so many moves. The end of the line includes any resignation."""
        return self.match if cursor >= self.length else self.match.at(cursor)

    def locate(self, index: int) -> tuple[int, Deal, int]:
        """The number of the deal that holds this move, the deal, and the move's place in it."""
        deals, start = self.match.deals, self.length
        for number in range(len(deals), 0, -1):  # the move wanted is nearly always a recent one
            deal = deals[number - 1]
            start -= deal.move_count
            if 0 <= index - start < deal.move_count:
                return number, deal, index - start
        raise ValueError("This line has no such move.")

    def move_at(self, index: int) -> tuple[Seat, Move]:
        _, deal, place = self.locate(index)
        return deal.movers[place], deal.moves[place]

    def choice_at(self, index: int) -> Choice | None:
        place = bisect_left(self.choices, index, key=_INDEX)
        return next((each for each in self.choices[place : place + 1] if each.index == index), None)

    def is_settled(self, index: int) -> bool:
        """Whether the deal that holds this move is over, so that nothing in it is a secret."""
        deal = self.match.deal
        return deal.is_over or index < self.length - deal.move_count

    def continued(self, match: Match) -> "Line":
        """The line of a match that is known to follow from this one."""
        return Line(match, self.choices)

    def recording(self, choice: Choice | None) -> "Line":
        """The line with this choice, in place of any other for the same move."""
        if choice is None:
            return self
        earlier = self.choices[: bisect_left(self.choices, choice.index, key=_INDEX)]
        later = self.choices[bisect_right(self.choices, choice.index, key=_INDEX) :]
        return Line(self.match, (*earlier, choice, *later))

    def branched(self, match: Match) -> "Line":
        """The line of any match, with the decisions from the moves that the two share."""
        shared = shared_moves(self.match, match) or 0
        return Line(match, tuple(choice for choice in self.choices if choice.index < shared))

    def contains(self, other: "Line") -> bool:
        return shared_moves(self.match, other.match) == other.length


def shared_moves(first: Match, second: Match) -> int | None:
    """How many moves two matches open with in common. None if their set-ups differ."""
    if first.setup != second.setup:
        return None
    shared = 0
    for one, other in zip(first.deals, second.deals, strict=False):
        if one.transcript != other.transcript:
            pairs = zip(one.moves, other.moves, strict=False)
            return shared + sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        shared += one.move_count
    return shared


def last_move_by(seats: Container[Seat], match: Match) -> int | None:
    """The place in `match.moves` of the latest move by any of these seats."""
    index = match.move_count
    for deal in reversed(match.deals):
        for mover in reversed(deal.movers):
            index -= 1
            if mover in seats:
                return index
    return None
