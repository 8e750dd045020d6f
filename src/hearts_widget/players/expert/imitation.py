"""A small network that scores each legal card as each habit would.

It sees one card at a time, through the facts that rule-based players use, and so learns their rules
from few deals. Training and play both call these functions, so any change here needs new weights.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from hearts_widget.players.expert import engine, network
from hearts_widget.players.expert.bits import (
    HEARTS,
    JACK,
    LANE,
    PENALTIES,
    POSITIONS,
    QUEEN,
    SUIT,
    TWOS,
    Ints,
    above,
)
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habits import KINDS, kind_of_choice
from hearts_widget.players.expert.network import CARD_MASKS, Floats, unpack

# A network's weights by name: NumPy arrays in play, and PyTorch tensors in training.
Weights = Mapping[str, Any]

HIGH_SPADES = QUEEN * 0b110
LOW_SPADES = QUEEN - (1 << 3 * LANE)
QUEEN_OR_HIGHER = 0x1C00 * TWOS
SUITS, RANKS = np.divmod(np.arange(len(POSITIONS)), 13)
_POPCOUNT = np.array([lane.bit_count() for lane in range(SUIT + 1)], dtype=np.float32)
_RANK_SUMS = (unpack(np.arange(SUIT + 1))[:, :13] @ np.arange(13)).astype(np.float32)
CARD_FACTS = np.column_stack(
    [
        RANKS / 6 - 1,
        *(suit == SUITS for suit in range(4)),
        *(rank <= RANKS for rank in (3, 6, 9, 10, 12)),
        *(CARD_MASKS & cards != 0 for cards in (QUEEN, HIGH_SPADES, JACK)),
    ]
).astype(np.float32)


class LegalCards(NamedTuple):
    """The network's inputs: a row for each legal card, in the order of the deals."""

    deal: Ints
    card: Ints
    """An index into `CARD_MASKS`."""
    facts: Floats
    situations: Floats
    """The features that a deal's cards share, with a row for each deal."""


def lanes(cards: Ints) -> Ints:
    """Split masks of shape (...) into a number for each suit, of shape (..., 4)."""
    return np.ascontiguousarray(cards, dtype="<i8")[..., None].view("<u2")


def suit_lengths(cards: Ints) -> Floats:
    return np.asarray(_POPCOUNT.take(lanes(cards)))


def legal_cards(deals: Deals) -> LegalCards:
    legal = engine.legal(deals)
    hand = engine.owned(deals, deals.turn) & deals.held
    unseen, winners = deals.held ^ hand, above(deals.best)
    deal, card = np.divmod(np.flatnonzero(unpack(legal).view(bool)), len(POSITIONS))
    suit, rank = SUITS[card], RANKS[card]
    sets = lanes(np.stack([legal, hand, unseen, legal & ~winners]))
    in_suit = sets.reshape(len(sets), -1).take(4 * deal + suit, axis=1)
    lower = _POPCOUNT.take(in_suit & ((1 << rank) - 1))
    higher = _POPCOUNT.take(in_suit >> (rank + 1))
    length, outside = lower[1] + higher[1] + 1, lower[2] + higher[2]
    ranks = np.bitwise_or.reduce(sets[0].T.copy())[deal]
    lengths = _POPCOUNT.take(sets[1])
    shortest = np.where(sets[0], lengths, 13).T.copy().min(axis=0)
    voids = ((deals.voids | (deals.voids << 4)) >> (deals.turn + 1))[deal] >> (LANE * suit)
    later = ((7 >> deals.place) * (1 - deals.passing))[deal]
    facts = [
        *(lower / 4),
        *(higher / 4),
        *(lower == 0),
        *(higher == 0),
        *(length <= most for most in (1, 2, 3)),
        length == shortest[deal],
        _RANK_SUMS.take(in_suit[1]) / length / 6,
        in_suit[1] & 0x3F == 0,
        2 * lower[2] / np.maximum(outside, 1),
        lower[2] / (2 + lower[1]) / 2,
        outside <= 7 - 2 * deals.place[deal],
        winners[deal] & CARD_MASKS[card] != 0,
        ranks >> rank == 1,
        ranks & ((1 << rank) - 1) == 0,
        voids & later != 0,
        voids & later == later,
    ]
    columns = np.concatenate([np.array(facts, dtype=np.float32), CARD_FACTS.take(card, axis=0).T])
    return LegalCards(deal, card, columns.T, _situation_features(deals, hand, legal))


def _situation_features(deals: Deals, hand: Ints, legal: Ints) -> Floats:
    kind = kind_of_choice(deals)
    seats = deals.turn + np.arange(4)[:, None]
    taken = engine.taken(deals, seats) & PENALTIES
    may_shoot = taken == PENALTIES & ~(deals.held | deals.table)
    high_leads = deals.leads & QUEEN_OR_HIGHER & engine.owned(deals, seats[1:])
    picked = hand & deals.passed * deals.passing
    sets = np.concatenate([[deals.held, hand, picked, hand & LOW_SPADES], taken[1:], high_leads])
    lengths = suit_lengths(sets)
    sizes = lengths @ np.ones(4, dtype=np.float32)
    high, hearts_left = sizes[7:] * may_shoot[1:], lengths[0, :, 2]
    signs = (sizes[4:7] + lengths[4:7, :, 3] + 1.5 * high) * may_shoot[1:]
    suspect = signs.argmax(axis=0) + 1
    tricks_left = (sizes[0] + deals.place) / 4
    jack = (deals.rules & engine.JACK_COUNTS) * JACK
    facts = [
        *(kind == each for each in KINDS),
        *(deals.place == place for place in (1, 2, 3)),
        *(lengths[1].T / 4),
        tricks_left / 6 - 1,
        tricks_left > 9,
        tricks_left == 13,
        (tricks_left - sizes[1]) / 4,
        tricks_left == sizes[1],
        sizes[2] / 2,
        sizes[3] >= 3,
        hearts_left / 6 - 1,
        hearts_left <= 5,
        *(hand & cards != 0 for cards in (QUEEN, HIGH_SPADES, jack)),
        *(legal & cards != 0 for cards in (QUEEN, HEARTS, ~above(deals.best))),
        *(deals.table & cards != 0 for cards in (QUEEN, HEARTS, jack)),
        deals.held & ~hand & QUEEN != 0,
        deals.best & HIGH_SPADES != 0,
        jack != 0,
        may_shoot[0],
        may_shoot[1:].any(axis=0),
        signs.max(axis=0) >= 3,
        high.max(axis=0) >= 2,
        (deals.turn + suspect) & 3 == engine.owner(deals, deals.best),
        suspect <= 3 - deals.place,
    ]
    return np.array(facts, dtype=np.float32).T


def layer(inputs: Any, weights: Weights, name: str) -> Any:
    return network.multiply(inputs, weights[f"{name}.weight"]) + weights[f"{name}.bias"]


def scores(offered: LegalCards, weights: Weights) -> Any:
    """Run the network. Each legal card gets a logit for every habit but the random one."""
    hidden = network.multiply(offered.facts, weights["imitation.card.weight"])
    hidden += layer(offered.situations, weights, "imitation.situation")[offered.deal]
    hidden = layer(hidden.clip(min=0), weights, "imitation.middle")
    return layer(hidden.clip(min=0), weights, "imitation.exit")


def best_cards(offered: LegalCards, score: Floats) -> Ints:
    """Return the mask of each deal's highest-scoring card."""
    by_card = np.full((len(offered.situations), len(POSITIONS)), -np.inf, dtype=np.float32)
    by_card[offered.deal, offered.card] = score
    return CARD_MASKS[by_card.argmax(axis=1)]
