"""A deal that was graded, which can be opened on a table: a worst deal, or a failed one."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hearts_widget.core import Match, Rules, Seat, View
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.process.runner import cards_of, fresh_bots
from hearts_widget.grader.rules_code import rules_code
from hearts_widget.players import Bot

if TYPE_CHECKING:
    from hearts_widget.widget import HeartsWidget


@dataclass(frozen=True, repr=False)
class GradedDeal:
    """One deal from an entrant's seat, as far as it was played."""

    match: Match
    seat: Seat
    table: tuple[Entrant, ...] = field(compare=False)
    opponent_seats: tuple[int, ...] = field(compare=False)
    """The seats of `against`, whose copies share a process and so its random numbers."""
    substituted: frozenset[View] = field(default=frozenset(), compare=False)
    """The positions in which a bot had a fault, so that a move was made for it."""

    @property
    def seed(self) -> int:
        return self.match.seed

    @property
    def points(self) -> int:
        return self.match.deals[0].points[self.seat]

    @property
    def position(self) -> str:
        """Python code that rebuilds `match`."""
        match = self.match
        rules = "" if match.rules == Rules() else f", rules={rules_code(match.rules)}"
        start = f"Match(seed={match.seed}, first_pass={match.setup.first_pass!r}{rules})"
        cards = " ".join(card for move in match.moves for card in cards_of(move))
        return f"{start}.after({cards!r})" if cards else start

    def open(self) -> HeartsWidget:
        """A paused HeartsWidget on this deal, with every hand up."""
        from hearts_widget.grader.replay import replay_on
        from hearts_widget.widget import HeartsWidget

        game = HeartsWidget(self.match.at(0), players=["classic"] * 4, paused=True, reveal=True)
        replay_on(game._session, self)
        return game

    def fresh_bots(self, seat: int) -> dict[int, Bot]:
        """New bots for the seats in `seat`'s process. This reseeds the global generators."""
        seats = self.opponent_seats if seat in self.opponent_seats else (int(seat),)
        return fresh_bots(self.table[seat].load(), self.seed, seats)

    def views_given(self, seats: Container[int]) -> list[View]:
        """Every View given to these seats in the deal, in order, even if the last got no answer."""
        positions = map(self.match.at, range(self.match.move_count + 1))
        return [
            each.view(each.waiting[0])
            for each in positions
            if not each.deals[0].is_over and each.waiting[0] in seats
        ]

    def __repr__(self) -> str:
        name = self.table[self.seat].name
        return f"<GradedDeal: {name} took {self.points} as {self.seat}, seed {self.seed}>"
