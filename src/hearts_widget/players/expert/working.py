"""Expert's record of a search: the deals it imagined, and how each move fared in them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hearts_widget.core import SEATS, Cards, CardsLike, Move, PerSeat, Seat, View
from hearts_widget.players.decision import parse_move
from hearts_widget.players.estimates import Estimate, paired
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import CARDS, to_cards
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import Floats
from hearts_widget.players.ideas.findings import Ground


def _empty_array() -> Ints:
    return np.empty(0, dtype=np.int64)


@dataclass(eq=False)
class Trial:
    """The results of one move. Each array has an entry for each deal that the move was tried in."""

    move: Move
    preference: float
    """The policy's chance of making this move, or an equal one, with no search."""
    points: Floats = field(default_factory=_empty_array)
    """The points against the table, as known or estimated at the horizon."""
    lines: list[bytes] = field(default_factory=list, repr=False)
    """The cards played, as indices into `CARDS`."""
    seats: list[bytes] = field(default_factory=list, repr=False)
    """Who played each card of each line."""
    shooters: Ints = field(default_factory=_empty_array)
    """For deals played on to the end: the seat that shot the moon, or -1."""
    win_chances: Floats = field(default_factory=_empty_array)
    """For deals played on to the end: the chance to win, if this deal may end the match."""


class PlayedLine(NamedTuple):
    """How one move played out in one imagined deal."""

    cards: Cards
    """In the order played, starting with the move itself unless that is a pass."""
    points: float
    estimated_after: int | None
    """How many of `cards` were played before the value network gave `points`; None if exact."""


class ImaginedDeal(NamedTuple):
    """The hands of one imagined deal, and how each move played out in it."""

    hands: PerSeat[Cards]
    passes: PerSeat[Cards] | None
    """What the other seats picked, when the decision is a pass."""
    lines: dict[Move, PlayedLine]
    """The playout of each move that was still in the running."""


class Conclusion(NamedTuple):
    move: Move
    rival: Move | None
    """The move that it had to beat."""
    decided_by: Ground


@dataclass(eq=False, repr=False)
class Working:
    """A search's sequence of ImaginedDeals, kept packed until one is asked for."""

    view: View
    """The View that was searched. A sound Expert's has no earlier deals."""
    trials: dict[Move, Trial]
    """The results of each move, with the policy's favourite first."""
    horizon: int
    """How many more cards were played before the value network judged a deal."""
    batches: list[Deals] = field(default_factory=list)
    style: int = engine.PLAIN
    """How the seat played on in the imagined deals."""
    habits: dict[Seat, str] = field(default_factory=dict)
    """The seats that were not imagined to play well, each with the player that it is like."""
    has_own_beliefs: bool = True
    """False if the deals were imagined by a belief model given to Expert."""
    conclusion: Conclusion | None = None
    """None for a search that only measures, and chooses no move."""
    is_coachs: bool = False
    """Whether it chose a move to advise, whose reason comes from further searches."""

    def __len__(self) -> int:
        return sum(len(batch.held) for batch in self.batches)

    def __iter__(self) -> Iterator[ImaginedDeal]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> ImaginedDeal:
        row = index = range(len(self))[index]
        for batch in self.batches:
            if row < len(batch.held):
                break
            row -= len(batch.held)
        deal = Deals(*(int(column[row]) for column in batch))

        def by_seat(cards: int) -> PerSeat[Cards]:
            return PerSeat(to_cards(engine.owned(deal, seat) & cards) for seat in SEATS)

        lines = {
            move: self._played_line(deal, trial, index)
            for move, trial in self.trials.items()
            if index < len(trial.points)
        }
        return ImaginedDeal(
            by_seat(deal.held), by_seat(deal.passed) if deal.passing else None, lines
        )

    def _played_line(self, deal: Deals, trial: Trial, index: int) -> PlayedLine:
        cards = Cards([CARDS[card] for card in trial.lines[index]])
        to_win = to_cards((deal.held | deal.table) & deal.scoring)
        gone = {*cards[: self.horizon], *to_cards(deal.table)}
        is_exact = gone.issuperset(to_win)
        return PlayedLine(cards, float(trial.points[index]), None if is_exact else self.horizon)

    def difference(self, move: CardsLike, other: CardsLike) -> Estimate:
        """Return how many more points `move` costs than `other`, with the paired error."""
        return paired(self._trial(move).points, self._trial(other).points)

    def _trial(self, move: CardsLike) -> Trial:
        move = parse_move(move)
        if move not in self.trials:
            raise ValueError(f"{move} was not searched. Give it to Expert.evaluate.")
        return self.trials[move]

    def __repr__(self) -> str:
        return f"<Working: {len(self.trials)} moves in {len(self)} imagined deals>"
