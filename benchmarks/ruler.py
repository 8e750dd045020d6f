"""What a seat saved over Strong in a deal, with nearly all the luck of the cards taken out.

The ruler is a reference player that is quick to run: Expert's adapted network, with no search.

- Let the reference take over after a move, or make that move too. Over a deal's moves, the
  differences add up to exactly what the seat saved over the reference playing throughout.
- Each difference is averaged over deals that the seat could not have told from the true one. Each
  is as fair a draw as the true deal was, so the mean is the same.
- What the reference saves over Strong is added from fresh deals, which are cheap.
"""

from collections.abc import Sequence

import numpy as np
from masks import best
from rivals import Choice, Rivals, batch, choices, play
from strangers import Style

from hearts_widget.core import Deal, Seat
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import Ints, count
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habits import ADAPTED, HABIT_NUMBERS, KINDS
from hearts_widget.players.expert.network import CARD_MASKS, Floats
from hearts_widget.players.expert.playout import ALL_STRONG, Cast, next_cards
from hearts_widget.players.expert.record import select

DEALS_ALIKE, SWAPS, FRESH_DEALS = 64, 40, 128


class Ruler:
    def __init__(self, styles: Sequence[Style], rng: np.random.Generator) -> None:
        self.rivals, self._rng = Rivals(styles, rng), rng
        habits = [ADAPTED, *(HABIT_NUMBERS[style.nearest_habit] for style in styles)]
        self.reference = ALL_STRONG._replace(
            habits=np.repeat([habits], len(KINDS)).reshape(1, 4, -1)
        )

    def gains(self, deals: Sequence[Deal], own: Seat) -> Floats:
        by_deal = [list(choices(deal, own)) for deal in deals]
        saved = self.saved([choice for moments in by_deal for choice in moments])
        numbers = np.repeat(range(len(deals)), list(map(len, by_deal)))
        lead = self._lead_over_strong(batch([moments[0].dealt for moments in by_deal]))
        return np.bincount(numbers, saved) + lead

    def saved(
        self, moments: Sequence[Choice], swaps: int = SWAPS, instead_of: Sequence[int] = ()
    ) -> Floats:
        """For each moment, the points that its move saves over another, or the reference's."""
        now = batch([choice.now for choice in moments])
        others = instead_of or _moves(now, self.reference)
        moves = np.array([others, [choice.move for choice in moments]])
        saved, differs = np.zeros(len(moments)), np.flatnonzero(moves[0] != moves[1])
        if not len(differs):
            return saved
        deals = self.rivals.alike([moments[number] for number in differs], DEALS_ALIKE, swaps)
        luck = self._luck(len(deals.held))
        usual, own = (
            self.play_out(after(deals, np.repeat(move, DEALS_ALIKE)), self.reference, luck)
            for move in moves[:, differs]
        )
        saved[differs] = (usual - own).reshape(-1, DEALS_ALIKE).mean(axis=1)
        return saved

    def _lead_over_strong(self, like: Deals) -> Floats:
        """The reference's, in fresh deals with the rules and direction of each of these."""
        like = select(like, np.repeat(range(len(like.held)), FRESH_DEALS))
        seats = self._rng.random((len(like.held), 52)).argsort(axis=1) // 13
        owners = (seats & 1) @ CARD_MASKS, (seats >> 1) @ CARD_MASKS
        deals = self.rivals.pick(engine.start(*owners, like.rules, like.offset))
        luck = self._luck(len(seats))
        strongs, own = (
            self.play_out(engine.exchange(picked(deals, cast)), cast, luck)
            for cast in (ALL_STRONG, self.reference)
        )
        return (strongs - own).reshape(-1, FRESH_DEALS).mean(axis=1)

    def _luck(self, deals: int) -> Floats:
        """For each deal, whether a rival slips at each play, and how much it fancies each card."""
        return self._rng.random((2, deals, 52), dtype=np.float32)

    def play_out(self, deals: Deals, cast: Cast, luck: Floats) -> Floats:
        """South's points against the table. The deals may be at different points."""
        fields, (slips, whims) = np.array(deals), luck
        for left in range(52, 0, -1):
            whole = Deals(*fields)
            some = np.flatnonzero((count(whole.held) == left) & ~engine.is_settled(whole))
            deals = select(whole, some)
            cards = self.rivals.usual_cards(deals)
            own = np.flatnonzero(deals.turn == Seat.SOUTH)
            cards[own] = next_cards(select(deals, own), cast)
            slipped = np.flatnonzero(slips[some, left - 1] < self.rivals.slips[deals.turn])
            cards[slipped] = best(engine.legal(deals)[slipped], whims[some[slipped]])
            fields[:, some] = play(deals, cards)
        return engine.against_the_table(engine.points(Deals(*fields)))[Seat.SOUTH]


def picked(deals: Deals, cast: Cast) -> Deals:
    for _ in range(3):
        deals = engine.pick(deals, next_cards(deals, cast))
    return deals


def _moves(deals: Deals, cast: Cast) -> Ints:
    return np.where(deals.passing, picked(deals, cast).passed, next_cards(deals, cast))


def after(deals: Deals, moves: Ints) -> Deals:
    passed = engine.exchange(engine.pick(deals, moves))
    return Deals(*np.where(deals.passing, passed, play(deals, moves)))
