"""The general network, which plays under any card values.

It knows no card by name. It sees sets of cards, such as the unseen ones below a card, by their size
and their worth, so what it learns of one costly card holds for any other. Training and play both
call these functions, so any change here needs new weights.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from hearts_widget.players.expert import engine, network
from hearts_widget.players.expert.bits import (
    SUIT,
    TWOS,
    Ints,
    above,
    below_lowest,
    up_to_highest,
)
from hearts_widget.players.expert.engine import Deals, Values
from hearts_widget.players.expert.imitation import (
    QUEEN_OR_HIGHER,
    RANKS,
    SUITS,
    Weights,
    lanes,
    layer,
    suit_lengths,
)
from hearts_widget.players.expert.network import CARD_MASKS, Floats, unpack

_SEATS = _SUITS = np.arange(4, dtype=np.int64)[:, None]
_FIRST_ROWS = np.arange(4, dtype=np.uint16) * (SUIT + 1)
_BITS = (1 << RANKS).astype(np.uint16)


class Inputs(NamedTuple):
    """The network's inputs. The first three have a row for each legal card."""

    deal: Ints
    card: Ints
    """An index into `CARD_MASKS`."""
    cards: Floats
    suits: Floats
    """Four rows a deal."""
    situations: Floats


def stakes(values: Values) -> int:
    """All that the cards can cost or save. The network sees points as shares of this."""
    return sum(abs(worth) * cards.bit_count() for cards, worth in values)


@lru_cache(maxsize=8)
def _summaries(values: Values) -> Floats:
    """Describe every set of cards of one suit. Its row is its lane, after the suit's first row."""
    worths = sum(unpack(np.array([cards]))[0] * float(worth) for cards, worth in values)
    shares = np.reshape(2 * worths / stakes(values), (4, 13, 1))
    size, penalty, largest, bonus = np.zeros((4, 4, SUIT + 1), dtype=np.float32)
    for rank in range(13):
        without, added, share = slice(1 << rank), slice(1 << rank, 2 << rank), shares[:, rank]
        size[:, added] = size[:, without] + 1
        penalty[:, added] = penalty[:, without] + share.clip(min=0)
        largest[:, added] = np.maximum(largest[:, without], share)
        bonus[:, added] = bonus[:, without] - share.clip(max=0)
    columns = [size / 4, size == 0, size == 1, np.sqrt(penalty), largest, np.sqrt(2 * bonus)]
    return np.stack(columns, axis=-1, dtype=np.float32).reshape(-1, len(columns))


def inputs(deals: Deals, values: Values) -> Inputs:
    """Encode what the mover knows, and nothing else."""
    table, hand = _summaries(values), engine.hand(deals)
    unseen = deals.held & ~engine.owned(deals, deals.turn)
    # By deal and suit: a bit for each seat that has shown out, starting with the next.
    voids = lanes((deals.voids | (deals.voids << 4)) >> (deals.turn + 1) & 7 * TWOS)
    later_voids = voids & ((7 >> deals.place) * (1 - deals.passing))[:, None].astype(np.uint16)
    suits = _suit_features(deals, hand, unseen, table, voids, later_voids)
    deal, card, cards = _card_features(deals, hand, unseen, table, later_voids)
    return Inputs(deal, card, cards, suits, _situation_features(deals, table, stakes(values)))


def _joined(summaries: Floats, facts: list[Any]) -> Floats:
    """Make one row from each row's summaries of sets and its other facts."""
    more = np.array(facts, dtype=np.float32).reshape(len(facts), -1).T
    return np.concatenate([summaries.reshape(len(more), -1), more], axis=1)


def _suit_features(
    deals: Deals, hand: Ints, unseen: Ints, table: Floats, voids: Ints, later_voids: Ints
) -> Floats:
    receiver = deals.turn + deals.offset * (1 - deals.passing)
    passed = deals.passed & engine.owned(deals, receiver) & deals.held
    under = up_to_highest(hand)
    sets = [hand, unseen, passed, unseen & under, unseen & ~under]
    sets += [hand & ~up_to_highest(unseen), hand & below_lowest(unseen)]
    for _ in range(3):  # What could duck the lowest card, the next, and the third.
        lower = below_lowest(hand)
        sets.append(unseen & lower)
        hand = hand & ~(lower + TWOS)
    rows = lanes(np.array(sets)).reshape(len(sets), -1, 4) + _FIRST_ROWS
    is_clubs, _, is_hearts, _ = _SUITS[..., None] == _SUITS.T
    facts = [
        *(voids & seat != 0 for seat in (1, 2, 4)),
        later_voids != 0,
        lanes(deals.led) != 0,
        is_hearts & ~engine.hearts_broken(deals)[:, None],
        is_clubs & engine.is_first_trick(deals)[:, None],
    ]
    return _joined(table.take(rows.reshape(len(sets), -1).T, axis=0), facts)


def _card_features(
    deals: Deals, hand: Ints, unseen: Ints, table: Floats, later_voids: Ints
) -> tuple[Ints, Ints, Floats]:
    deal, card = np.divmod(np.flatnonzero(unpack(engine.legal(deals)).view(bool)), len(CARD_MASKS))
    suit, bit = SUITS[card], _BITS[card]
    winners = above(deals.best) | -1 * (deals.place == 0)
    by_suit = lanes(np.array([hand, unseen, winners])).reshape(3, -1)
    own, out, winning = by_suit.take(4 * deal + suit, axis=1)
    lower, higher = bit - 1, ~(2 * bit - 1)
    next_up = own & higher
    gap_above = out & higher & ((next_up & -next_up) - 1)
    sets = [bit, own & lower, next_up, next_up & ~winning, out & lower, out & higher, gap_above]
    summaries = table.take((np.array(sets) + _FIRST_ROWS[suit]).T, axis=0)
    own_below, below, over = (4 * summaries[:, each, 0] for each in (1, 4, 5))
    to_play = (3 - deals.place).astype(np.float32)[deal]
    wins, share_below = bit & winning != 0, (below + 0.01) / (below + over + 0.01)
    facts = [
        wins,
        share_below,
        wins * share_below**to_play,
        wins * 0.6 ** (over * to_play),
        below / (2 + own_below) / 2,
        wins * 0.75 ** (below + over) * to_play,
        wins & (later_voids.reshape(-1)[4 * deal + suit] != 0),
    ]
    return deal, card, _joined(summaries, facts)


def _situation_features(deals: Deals, table: Floats, unit: int) -> Floats:
    seats, live = deals.turn + _SEATS, deals.held | deals.table
    taken = engine.taken(deals, seats)
    # A timid seat plays as if the points were split already.
    may_shoot = (deals.penalties & ~live & ~taken == 0) & (deals.styles >> 2 * deals.turn & 3 == 0)
    is_suspect = may_shoot & (deals.penalties & ~live != 0)
    winning = ((engine.owner(deals, deals.best) - deals.turn) & 3 == _SEATS) & (deals.place != 0)
    bonus = np.sqrt((deals.rules >> engine.BONUS_AT) * 4 / unit) * (taken == 0)
    high_leads = deals.leads & QUEEN_OR_HIGHER & engine.owned(deals, seats[1:])
    counted = [deals.held, live & deals.penalties, deals.passed & engine.owned(deals, deals.turn)]
    held, penalties, picked, *high = suit_lengths(np.array([*counted, *high_leads])) @ np.ones(4)
    sets = lanes(np.array([deals.table, deals.penalties & ~live, live])) + _FIRST_ROWS
    worths = table.take(sets.T, axis=0)[..., 3:] ** 2
    facts = [
        *(deals.place == _SEATS),
        *((deals.offset == _SEATS) * deals.passing),
        *(deals.offset == _SEATS[1:]),
        picked * deals.passing / 2,
        held / 26 - 1,
        held <= 12,
        engine.is_first_trick(deals),
        engine.hearts_broken(deals),
        np.sqrt(penalties) / 3,
        *winning[1:],
        *may_shoot,
        *is_suspect,
        (is_suspect & winning).any(axis=0),
        *(np.sqrt(high) * may_shoot[1:]),
        *bonus,
        (bonus * winning).sum(axis=0),
    ]
    return _joined(np.sqrt(worths.sum(axis=0)), facts)


def scores(given: Inputs, weights: Weights) -> Any:
    """Run the network. Each legal card gets a logit."""
    suits = layer(given.suits, weights, "suit").clip(min=0)
    hand = network.multiply(
        suits[::4] + suits[1::4] + suits[2::4] + suits[3::4], weights["hand.weight"]
    )
    plan = (hand + layer(given.situations, weights, "situation")).clip(min=0)
    by_suit = network.multiply(suits, weights["own_suit.weight"]).reshape(len(plan), 4, -1)
    by_suit = by_suit + layer(plan, weights, "plan")[:, None]
    hidden = network.multiply(given.cards, weights["card.weight"])
    hidden += by_suit.reshape(len(suits), -1)[4 * given.deal + given.card // 13]
    hidden = layer(hidden.clip(min=0), weights, "middle").clip(min=0)
    return network.multiply(hidden, weights["last.exit.weight"])[:, 0]


def logits(deals: Deals, values: Values, weights: Weights) -> Floats:
    """Return logits by deal and card. An illegal card's is minus infinity."""
    given = inputs(deals, values)
    by_card = np.full((len(deals.held), len(CARD_MASKS)), -np.inf, dtype=np.float32)
    by_card[given.deal, given.card] = scores(given, weights)
    return by_card
