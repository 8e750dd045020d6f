"""A line of play: a match, who sat where for it, and what the computers decided along it."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, takewhile
from operator import attrgetter

from hearts_widget.core import Deal, Match, Move, Seat
from hearts_widget.players import Bot, Decision
from hearts_widget.players.seating import (
    PEOPLE,
    SeatedPlayer,
    Seating,
    SeatingChange,
    Seatings,
    roles_at,
)
from hearts_widget.storage.saved_table import SavedLine, SavedPlayers
from hearts_widget.table.errors import Refusal

_INDEX = attrgetter("index")


@dataclass(frozen=True)
class ComputerMove:
    """A computer's decision, its place in `match.moves`, and the bot that made it."""

    index: int
    seat: Seat
    decision: Decision
    bot: Bot


@dataclass(frozen=True)
class Line:
    match: Match
    players: tuple[SeatedPlayer, ...]
    """Who was in each seat when the table was last on this line."""
    computer_moves: tuple[ComputerMove, ...] = ()
    """The computers' decisions, in the order of their moves."""
    seatings: Seatings = ()
    claims: tuple[range, ...] = ()
    """The places in `match.moves` of each claim's cards."""

    @property
    def length(self) -> int:
        return self.match.move_count

    def at(self, cursor: int) -> Match:
        """The match after `cursor` moves. The end of the line includes any resignation."""
        return self.match if cursor >= self.length else self.match.at(cursor)

    @cached_property
    def starts(self) -> list[int]:
        """The place in `match.moves` at which each deal begins."""
        return list(accumulate((deal.move_count for deal in self.match.deals[:-1]), initial=0))

    @cached_property
    def saved(self) -> SavedLine:
        return SavedLine(self.match, SavedPlayers.of(self.players), self.seatings, self.claims)

    def locate(self, index: int) -> tuple[int, Deal, int]:
        """The number of the deal that holds this move, the deal, and the move's place in it."""
        if not 0 <= index < self.length:
            raise Refusal("This line has no such move.")
        number = bisect_right(self.starts, index)
        return number, self.match.deals[number - 1], index - self.starts[number - 1]

    def move_at(self, index: int) -> tuple[Seat, Move]:
        _, deal, place = self.locate(index)
        return deal.movers[place], deal.moves[place]

    def next_move_by(self, seat: Seat, index: int) -> Move | None:
        """The seat's first move at or after `index`."""
        later = map(self.move_at, range(index, self.length))
        return next((move for mover, move in later if mover is seat), None)

    def computer_move_at(self, index: int) -> ComputerMove | None:
        place = bisect_left(self.computer_moves, index, key=_INDEX)
        found = self.computer_moves[place : place + 1]
        return found[0] if found and found[0].index == index else None

    def claim_at(self, index: int) -> range | None:
        return next((claim for claim in self.claims if index in claim), None)

    def choices_from_last(self) -> Iterator[tuple[int, Seat]]:
        """Each move's place and seat, the latest first. A claim counts as its first card alone."""
        index = self.length
        for deal in reversed(self.match.deals):
            for mover in reversed(deal.movers):
                index -= 1
                if (claim := self.claim_at(index)) is None or index == claim.start:
                    yield index, mover

    def is_deal_over(self, index: int) -> bool:
        """Whether the deal that holds this move is over, so that nothing in it is a secret."""
        deal = self.match.deal
        return deal.is_over or index < self.length - deal.move_count

    def people_who_moved(self, start: int) -> set[Seat]:
        """The seats in which a person made move `start` or a later one, or resigned."""
        movers = enumerate((*self.match.movers, self.match.resigned)[start:], start)
        return {
            seat
            for index, seat in movers
            if seat and roles_at(self.seatings, index)[seat] in PEOPLE
            if (claim := self.claim_at(index)) is None or index == claim.start
        }

    def with_move(self, match: Match, seating: Seating) -> "Line":
        """Extend the line to `match`, which is a move, a claim or a resignation further on."""
        seatings = self.seatings
        if not seatings or seatings[-1].seating != seating:
            seatings = (*seatings, SeatingChange(self.length, seating))
        return replace(self, match=match, seatings=seatings)

    def with_default_seating(self, seating: Seating) -> "Line":
        """Credit the moves to `seating`, if the line does not say who made them."""
        is_unknown = not self.seatings and (self.length or self.match.is_over)
        return replace(self, seatings=(SeatingChange(0, seating),)) if is_unknown else self

    def with_computer_move(self, choice: ComputerMove | None) -> "Line":
        """The line with this choice, in place of any other for the same move."""
        if choice is None:
            return self
        earlier = self.computer_moves[: bisect_left(self.computer_moves, choice.index, key=_INDEX)]
        later = self.computer_moves[bisect_right(self.computer_moves, choice.index, key=_INDEX) :]
        return replace(self, computer_moves=(*earlier, choice, *later))

    def branch_to(self, match: Match) -> "Line":
        """A line for `match` that keeps the decisions and seatings of the moves in common."""
        shared = shared_moves(self.match, match) or 0
        choices = tuple(choice for choice in self.computer_moves if choice.index < shared)
        seatings = tuple(
            each for each in self.seatings if each.start < shared or match == self.match
        )
        claims = tuple(claim for claim in self.claims if claim.stop <= shared)
        return Line(match, self.players, choices, seatings, claims)

    def contains(self, other: "Line") -> bool:
        """Whether every move of `other` is also on this line."""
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
