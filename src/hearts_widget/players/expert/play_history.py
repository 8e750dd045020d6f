"""Lists the other seats' choices in a deal, as one watching seat saw them."""

from typing import NamedTuple

import numpy as np

from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import DECK, Ints, count
from hearts_widget.players.expert.engine import Deals

PASS_SLOTS = 3


class PlayHistory(NamedTuple):
    """The plays of deals that have all got equally far, each watched by the seat `now.turn`."""

    before: Deals
    """The state before each card, with fields of shape (plays, deals)."""
    cards: Ints
    now: Deals


class SeenChoices(NamedTuple):
    """A row for each card that another seat played, or passed to the watcher."""

    deals: Deals
    """The chooser holds only the cards that the watcher knows it to have held."""
    card: Ints
    source: Ints
    """The number of the PlayHistory's deal that the choice comes from."""
    other: Ints
    """The chooser: 0 on the watcher's left, 1 across and 2 on the right."""
    slot: Ints
    """The choice's place: 0 to 2 for the cards of the pass, and then one for each trick."""


def select_deals(deals: Deals, rows: Ints) -> Deals:
    return Deals(*(field[rows] for field in deals))


def as_batch(deals: Deals) -> Deals:
    """Turn one deal of plain ints into a batch of one. A batch stays as it is."""
    return Deals(*np.array(deals, dtype=np.int64).reshape(len(deals), -1))


def stack(states: list[Deals], size: int) -> Deals:
    """Stack successive states of `size` deals into fields of shape (states, size)."""
    fields = np.array(states, dtype=np.int64).reshape(len(states), len(Deals._fields), size)
    return Deals(*fields.swapaxes(0, 1))


def _with_owner(deals: Deals, cards: Ints, seat: Ints) -> Deals:
    return deals._replace(
        owner_low=deals.owner_low & ~cards | cards * (seat & 1),
        owner_high=deals.owner_high & ~cards | cards * (seat >> 1),
    )


def seen_choices(history: PlayHistory) -> SeenChoices:
    now, watcher = history.now, history.now.turn
    own = engine.owned(now, watcher)
    sent = now.passed & engine.owned(now, watcher + now.offset) * (now.offset != 0)
    received = now.passed & own * (1 - now.passing)
    known = _with_owner(now, now.held & ~sent, watcher)

    # Each card of a pass is taken as the last pick, made after the other two.
    first = received & -received
    second = (rest := received ^ first) & -rest
    picks = np.stack([first, second, rest ^ second])
    giver = (watcher - now.offset) & 3
    dealt = _with_owner(_with_owner(known, sent, watcher), received, giver)
    passing = engine.start(dealt.owner_low, dealt.owner_high, now.rules, now.offset)
    passing = passing._replace(turn=giver, passed=received ^ picks)
    playing = history.before._replace(
        owner_low=known.owner_low, owner_high=known.owner_high, passed=sent | received
    )

    cards = np.concatenate([picks, history.cards])
    fields = np.empty((len(Deals._fields), *cards.shape), dtype=np.int64)
    for field, in_pass, in_play in zip(fields, passing, playing, strict=True):
        field[:PASS_SLOTS], field[PASS_SLOTS:] = in_pass, in_play
    is_seen = (cards != 0) & (Deals(*fields).turn != watcher)
    step, deal = np.nonzero(is_seen)
    deals = Deals(*fields[:, is_seen])
    slot = np.where(deals.passing, step, PASS_SLOTS + count(DECK ^ deals.held) // 4)
    return SeenChoices(deals, cards[is_seen], deal, (deals.turn - watcher[deal] - 1) & 3, slot)
