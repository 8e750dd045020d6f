"""Rule players that none of Expert's networks was trained on, written for the batched engine."""

from collections.abc import Callable
from typing import NamedTuple

import batched_classic
import numpy as np
from masks import best, first_of, highest, lower_in_suit, lowest

from hearts_widget.core import Card, Cards, View
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import PENALTIES, QUEEN, Ints, count, whole_suits
from hearts_widget.players.expert.encoding import known_deal, to_cards, to_mask
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.imitation import HIGH_SPADES, RANKS, SUITS, suit_lengths
from hearts_widget.players.expert.network import CARD_MASKS, Floats

_JACK_OF_SPADES = QUEEN >> 1


class Style(NamedTuple):
    """A way of playing that is known exactly. It is also a bot."""

    passes: Callable[[Ints], Ints]
    """From hands."""
    plays: Callable[[Deals], Ints]
    nearest_habit: str
    """What the ruler's reference player takes it for."""
    slips: float = 0
    """How often it plays any legal card instead."""

    def pass_cards(self, view: View) -> Cards:
        return to_cards(int(self.passes(np.array([to_mask(view.hand)]))[0]))

    def __call__(self, view: View) -> Card:
        if (rng := view.rng()).random() < self.slips:
            return rng.choice(view.legal)
        return to_cards(int(self.plays(Deals(*np.array(known_deal(view))[:, None]))[0]))[0]


def _three(hands: Ints, choose: Callable[[Ints], Ints]) -> Ints:
    left = hands
    for _ in range(3):
        left = left ^ choose(left)
    return hands ^ left


def _by_kind(deals: Deals, lead: Ints, follow: Ints, discard: Ints) -> Ints:
    is_following = engine.hand(deals) & deals.led != 0
    return np.where(deals.place == 0, lead, np.where(is_following, follow, discard))


def _highest_loser(deals: Deals, legal: Ints) -> Ints:
    return highest(legal & deals.led & (deals.best - 1))


def _most_hated(cards: Ints) -> Ints:
    return highest(first_of(cards & PENALTIES, cards))


def _heart_hater(deals: Deals) -> Ints:
    """Is rid of hearts before all else, leads its longest suit, and ducks only under points."""
    legal = engine.legal(deals)
    lead = best(legal, 13 * suit_lengths(engine.hand(deals))[:, SUITS] - RANKS)
    low = first_of(_highest_loser(deals, legal), lowest(first_of(legal & ~PENALTIES, legal)))
    is_wary = deals.table & PENALTIES | deals.led & QUEEN
    return _by_kind(deals, lead, np.where(is_wary, low, highest(legal)), _most_hated(legal))


def _middler(deals: Deals) -> Ints:
    """Leads its middle card, and wins as cheaply as it can when it must."""
    legal = engine.legal(deals)
    cards = first_of(legal & ~QUEEN, legal) * (deals.place == 0)
    for is_below_the_middle in np.arange(6)[:, None] < (count(cards) - 1) // 2:
        cards ^= lowest(cards) * is_below_the_middle
    discard = highest(first_of(legal & (_JACK_OF_SPADES | QUEEN | HIGH_SPADES), legal))
    follow = first_of(_highest_loser(deals, legal), lowest(legal))
    return _by_kind(deals, lowest(cards), follow, discard)


def _danger(hands: Ints, unseen: Ints) -> Floats:
    return lower_in_suit(unseen) - suit_lengths(hands)[:, SUITS] + 20 * (CARD_MASKS == QUEEN)


def _counter(deals: Deals) -> Ints:
    """Judges every card by how many unseen cards it beats."""
    legal, hand = engine.legal(deals), engine.hand(deals)
    danger = _danger(hand, deals.held ^ hand)
    lead = best(legal, suit_lengths(deals.held ^ hand)[:, SUITS] / 2 - danger)
    safe = first_of(legal & ~QUEEN, legal)
    winner = np.where(deals.place > 1, highest(safe), lowest(safe))
    follow = first_of(_highest_loser(deals, legal), winner)
    return _by_kind(deals, lead, follow, best(legal, danger))


def _counter_passes(hands: Ints) -> Ints:
    danger = _danger(hands, whole_suits(hands) ^ hands)
    return _three(hands, lambda left: best(left, danger))


STRANGERS = {
    "heart_hater": Style(lambda hands: _three(hands, _most_hated), _heart_hater, "shortener"),
    # Like any bot without a pass of its own.
    "middler": Style(batched_classic.pass_cards, _middler, "ducker"),
    "counter": Style(_counter_passes, _counter, "ducker", slips=0.1),
}
STYLES = {
    "classic": Style(batched_classic.pass_cards, batched_classic.play, "classic"),
    **STRANGERS,
}
