"""Three rivals whose play is known exactly, and the deals that South cannot tell apart by it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from batched_classic import early_leads
from masks import best
from strangers import Style

from hearts_widget.core import Deal, Seat, receiver
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import DECK, Ints, count, whole_suits
from hearts_widget.players.expert.encoding import MASKS, rule_flags, to_mask
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import Floats
from hearts_widget.players.expert.record import select

ROWS_IN_THE_CACHE = 6000


class Choice(NamedTuple):
    """A moment in a deal, with the seats renumbered so that the chooser is South."""

    dealt: Deals
    now: Deals
    seen: list[tuple[Deals, int]]
    """The other seats' plays so far, and how things stood before each."""
    move: int


def play(deals: Deals, cards: Ints) -> Deals:
    after = engine.play(deals, cards)
    return after._replace(leads=early_leads(deals.leads, after))


def batch(deals: Sequence[Deals]) -> Deals:
    return Deals(*np.array(deals, dtype=np.int64).reshape(-1, len(Deals._fields)).T.copy())


def choices(deal: Deal, own: Seat) -> Iterator[Choice]:
    hands = [to_mask(deal.hands[(own + step) % 4]) for step in range(4)]
    offset = (receiver(own, deal.pass_direction) - own) % 4
    dealt = engine.start(hands[1] | hands[3], hands[2] | hands[3], rule_flags(deal.rules), offset)
    if offset:
        yield Choice(dealt, dealt, [], to_mask(deal.passed_by(own)))
    now = engine.exchange(engine.pick(dealt, sum(to_mask(deal.passed_by(s)) for s in Seat)))
    dealt, seen = engine.pick(dealt, to_mask(deal.passed_by(own))), []
    for seat, card in deal.plays:
        if seat is own:
            yield Choice(dealt, now, seen, MASKS[card])
        else:
            seen = [*seen, (now, MASKS[card])]
        now = Deals(*map(int, play(now, MASKS[card])))


class Rivals:
    """`styles` are those of West, North and East."""

    def __init__(self, styles: Sequence[Style], rng: np.random.Generator) -> None:
        self.styles, self._rng = styles, rng
        self.slips = np.array([0.0, *(style.slips for style in styles)])

    def usual_cards(self, deals: Deals) -> Ints:
        cards = engine.legal(deals)
        has_choice = cards & (cards - 1) != 0
        for style in set(self.styles):
            sits = np.array([False, *(style is rival for rival in self.styles)])
            rows = np.flatnonzero(sits[deals.turn] & has_choice)
            for start in range(0, len(rows), ROWS_IN_THE_CACHE):
                some = rows[start : start + ROWS_IN_THE_CACHE]
                cards[some] = style.plays(select(deals, some))
        return cards

    def pick(self, dealt: Deals) -> Deals:
        for seat, style in enumerate(self.styles, 1):
            dealt = engine.pick(dealt, style.passes(engine.owned(dealt, seat)))
        return dealt

    def _swap(self, dealt: Deals, cards: Ints) -> Deals:
        """Two of these cards change hands. The way back is exactly as likely."""
        luck = self._rng.random((len(cards), 52), dtype=np.float32)
        first = best(cards, luck)
        cards = cards & ~engine.owned(dealt, engine.owner(dealt, first))
        cards &= np.where(self._rng.random(len(cards)) < 0.5, whole_suits(first), DECK)
        second = best(cards, self._rng.random(luck.shape, dtype=np.float32))
        change = (engine.owner(dealt, first) ^ engine.owner(dealt, second)) * (second != 0)
        return dealt._replace(
            owner_low=dealt.owner_low ^ (first | second) * (change & 1),
            owner_high=dealt.owner_high ^ (first | second) * (change >> 1),
        )

    def alike(self, moments: Sequence[Choice], each: int, swaps: int) -> Deals:
        """For each moment, so many deals that its seat cannot tell from the true one.

        Each starts as the true deal and wanders by Metropolis' rule, which keeps it a fair draw
        given all that the seat has seen, however few swaps it makes.
        """
        moment = np.repeat(range(len(moments)), each)
        dealt = select(batch([choice.dealt for choice in moments]), moment)
        now = select(batch([choice.now for choice in moments]), moment)
        before = batch([state for choice in moments for state, _ in choice.seen])
        cards = np.array([card for choice in moments for _, card in choice.seen], dtype=np.int64)
        of_moment = np.repeat(range(len(moments)), [len(choice.seen) for choice in moments])
        deal, play = np.nonzero(moment[:, None] == of_moment)
        hidden = now.held & ~engine.owned(now, 0) & ~engine.owned(dealt, 0)
        shown = (DECK ^ now.held | engine.owned(now, 0)) * (1 - now.passing)

        def settle(dealt: Deals) -> Deals:
            picked = self.pick(dealt)
            moved = engine.exchange(picked._replace(passing=picked.passing * (1 - now.passing)))
            return now._replace(
                owner_low=moved.owner_low, owner_high=moved.owner_high, passed=moved.passed
            )

        def log_chance(deals: Deals) -> Floats:
            wrong = (deals.owner_low ^ now.owner_low) | (deals.owner_high ^ now.owner_high)
            fits = wrong & shown == 0
            rows, plays = deal[fits[deal]], play[fits[deal]]
            then = select(before, plays)._replace(
                owner_low=deals.owner_low[rows], owner_high=deals.owner_high[rows]
            )
            legal, slips = engine.legal(then), self.slips[then.turn]
            chances = (1 - slips) * (self.usual_cards(then) == cards[plays])
            chances += slips * (legal & cards[plays] != 0) / count(legal)
            with np.errstate(divide="ignore"):
                return np.bincount(rows, np.log(chances), len(fits)) + np.log(fits * 1.0)

        chance = log_chance(settle(dealt))
        if np.isinf(chance).any():
            raise ValueError("A rival did not play as its Style says that it does.")
        for _ in range(swaps):
            tried = self._swap(dealt, hidden)
            new = log_chance(settle(tried))
            is_kept = new - chance > -self._rng.exponential(size=len(new))
            dealt, chance = Deals(*np.where(is_kept, tried, dealt)), np.where(is_kept, new, chance)
        return settle(dealt)
