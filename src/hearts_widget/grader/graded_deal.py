"""Deals to look at again: an entrant's worst, and the one that it failed in."""

from __future__ import annotations

import linecache
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from traceback import FrameSummary, StackSummary
from typing import TYPE_CHECKING

from hearts_widget.core import Match, Rules, Seat, View
from hearts_widget.grader.bots.seeding import keeping_random_state
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.process.messages import Fault
from hearts_widget.grader.process.runner import cards_of, fresh_bots
from hearts_widget.players import Bot, Decision, ask

if TYPE_CHECKING:
    from hearts_widget.widget import HeartsWidget


@dataclass(frozen=True, repr=False)
class GradedDeal:
    """One deal from an entrant's seat, as far as it was played."""

    match: Match
    seat: Seat
    table: tuple[Entrant, ...] = field(compare=False)
    opponent_seats: tuple[int, ...] = field(compare=False)
    """Those of `against`, whose copies share a process and so its random numbers."""

    @property
    def seed(self) -> int:
        return self.match.seed

    @property
    def points(self) -> int:
        return self.match.deals[0].points[self.seat]

    @property
    def position(self) -> str:
        """Python that rebuilds `match`."""
        match = self.match
        rules = "" if match.rules == Rules() else f", rules={match.rules!r}"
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
        """The bots of that seat's process as the deal began. This reseeds the present one."""
        seats = self.opponent_seats if seat in self.opponent_seats else (int(seat),)
        return fresh_bots(self.table[seat].load(), self.seed, seats)

    def views(self, seats: Container[int]) -> list[View]:
        """What these seats were asked about, in order, an unanswered last question included."""
        positions = map(self.match.at, range(self.match.move_count + 1))
        return [
            each.view(each.waiting[0])
            for each in positions
            if not each.deals[0].is_over and each.waiting[0] in seats
        ]

    def __repr__(self) -> str:
        name = self.table[self.seat].name
        return f"<GradedDeal: {name} took {self.points} as {self.seat}, seed {self.seed}>"


@dataclass(frozen=True, repr=False)
class Failure:
    """The first thing that went wrong for an entrant."""

    name: str
    reason: str
    deal: GradedDeal | None
    """Up to the move that it owed. None if it failed before any cards were dealt, or overall."""
    traceback: str = field(compare=False)
    """For a bot stopped at a limit, where it happened to be."""
    printed: str = field(compare=False)
    """The end of its output in that deal."""
    entrant: Entrant = field(compare=False)
    is_overall: bool = False

    @property
    def view(self) -> View | None:
        return self.deal.match.view(self.deal.seat) if self.deal else None

    @property
    def where(self) -> str:
        if self.deal is None:
            return "over all its deals" if self.is_overall else "before the first deal"
        deal = self.deal.match.deal
        stage = "the pass" if deal.is_passing else f"trick {deal.trick_number}"
        return f"as {self.deal.seat} at {stage}, seed {self.deal.seed}"

    def reproduce(self) -> Decision | None:
        """Ask a fresh copy the same questions in this process, with no limits, for a debugger."""
        with keeping_random_state():
            if self.deal is None:
                self.entrant.load()
                return None
            bots, decision = self.deal.fresh_bots(self.deal.seat), None
            for view in self.deal.views(bots):
                decision = ask(bots[view.seat], view)
            return decision

    def __repr__(self) -> str:
        parts = [
            f"{self.name} failed {self.where}. {self.reason}",
            self.traceback,
            self.printed and f"It printed:\n{self.printed}",
            self.deal and f"{self.view}\n\n{self.deal.position}",
        ]
        return "\n\n".join(part.rstrip() for part in parts if part)


def format_frames(fault: Fault, entrant: Entrant) -> str:
    """The lines are looked up here, since only the caller's process has a notebook's cells."""
    frames = []
    for file, line, function in fault.frames:
        is_submitted = not Path(file).is_absolute()
        read = entrant.program.line if entrant.program and is_submitted else linecache.getline
        frames.append(FrameSummary(file, line, function, line=read(file, line)))
    return "".join(StackSummary.from_list(frames).format())
