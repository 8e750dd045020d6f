"""Plays deals against habits, branching wherever South tries a card other than its usual one."""

from typing import NamedTuple

import numpy as np

from hearts_training.tables import random_deals
from hearts_widget.core import Seat
from hearts_widget.players.expert import engine, features
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habits import ADAPTED, HABIT_NUMBERS, HABITS, KINDS
from hearts_widget.players.expert.network import (
    CARD_MASKS,
    Floats,
    Networks,
    input_rows,
    legal_logits,
    softmax,
    unpack,
)
from hearts_widget.players.expert.play_history import select_deals
from hearts_widget.players.expert.playout import SeatHabits, habit_lanes, next_cards

HABIT_SHARES = np.array([0.13, 0.2, 0.11, 0.17, 0.15, 0.04, 0.05, 0.05, 0.1])
SHARE_OF_CLASSIC_TABLES, SHARE_ALIKE, SHARE_OF_MIXED_SEATS = 0.45, 0.4, 0.5
# The quick network is too sure of itself to try anything else, so its logits are scaled by this.
LOGIT_SCALE = 0.5
# A choice always branches when the other cards have this much preference, and else less often.
ALWAYS_BRANCH_CHANCE = 0.3


class Branches(NamedTuple):
    """A row for each choice at which a second card was tried."""

    words: Ints
    card: Ints
    """The card tried, as an index into `CARD_MASKS`."""
    other_chance: Floats
    """The network's chance of any card unlike its favourite."""
    saved: Floats
    """The points against the table that the card saved, compared with the favourite."""

    @property
    def chance(self) -> Floats:
        """The chance that this choice was branched at all."""
        return (self.other_chance / ALWAYS_BRANCH_CHANCE).clip(max=1)


def random_cast(count: int, rng: np.random.Generator) -> SeatHabits:
    habits = rng.choice(len(HABITS), (count, 4, len(KINDS)), p=HABIT_SHARES)
    habits = np.where(rng.random((count, 4, 1)) < SHARE_OF_MIXED_SEATS, habits, habits[..., :1])
    habits = np.where(rng.random((count, 1, 1)) < SHARE_ALIKE, habits[:, :1], habits)
    habits[rng.random(count) < SHARE_OF_CLASSIC_TABLES] = HABIT_NUMBERS["classic"]
    habits[:, Seat.SOUTH] = ADAPTED
    return SeatHabits(habits, rng.random((count, len(CARD_MASKS))))


class _BranchingDeals:
    """Deals in play. The first `count` go as usual, and each later one branched off one of them."""

    def __init__(self, count: int, networks: Networks, rng: np.random.Generator) -> None:
        self._networks, self._rng, self._count = networks, rng, count
        self._cast, self.deals = random_cast(count, rng), random_deals(count, rng)
        self.parent = np.arange(count)
        self.tried: list[tuple[Ints, Ints, Floats]] = []

    def choose(self, deals: Deals) -> Ints:
        habits, random_order = self._cast.habits[self.parent], self._cast.random_order[self.parent]
        return next_cards(deals, SeatHabits(habits, random_order), self._networks)

    def branch(self, may_branch: Ints, usual: Ints) -> Ints:
        """Add deals in which South tries a card outside `usual`, and return those cards."""
        some = np.flatnonzero(may_branch[: self._count])
        deals = select_deals(self.deals, some)
        words = input_rows(features.adapted_inputs(deals, habit_lanes(self._cast.habits[some])))
        logits = legal_logits(self._networks.adapted(words), words[:, features.LEGAL_WORD])
        others = np.where(unpack(usual[some]), 0, softmax(LOGIT_SCALE * logits))
        other_chance = others.sum(axis=1)
        kept = self._rng.random(len(some)) * ALWAYS_BRANCH_CHANCE < other_chance
        card = (others[kept] / self._rng.exponential(size=others[kept].shape)).argmax(axis=1)
        self.tried.append((words[kept], card, other_chance[kept]))
        self.parent = np.append(self.parent, some[kept])
        self.deals = Deals(*np.concatenate([self.deals, select_deals(deals, kept)], axis=1))
        return CARD_MASKS[card]

    def pass_cards(self) -> None:
        for seat in np.repeat([Seat.WEST, Seat.NORTH, Seat.EAST], 3):
            picker = self.deals._replace(turn=self.deals.turn * 0 + seat)
            self.deals = engine.pick(self.deals, self.choose(picker))
        usual = self.deals
        for _ in range(3):
            usual = engine.pick(usual, self.choose(usual))
        for _ in range(3):
            cards = self.choose(self.deals)
            cards = np.append(cards, self.branch(self.deals.passing == 1, usual.passed))
            self.deals = engine.pick(self.deals, cards)
        self.deals = engine.exchange(self.deals)

    def play_a_card(self) -> None:
        deals, cards = self.deals, self.choose(self.deals)
        usual = engine.equals(deals, cards)
        may_branch = (deals.turn == Seat.SOUTH) & (engine.legal(deals) & ~usual != 0)
        cards = np.append(cards, self.branch(may_branch & ~engine.is_settled(deals), usual))
        self.deals = engine.play(self.deals, cards)


def play(count: int, networks: Networks, rng: np.random.Generator) -> Branches:
    """Play `count` deals. A branch keeps its hands and players, so `saved` holds little luck."""
    tree = _BranchingDeals(count, networks, rng)
    tree.pass_cards()
    for _ in CARD_MASKS:
        tree.play_a_card()
    points = engine.against_the_table(engine.points(tree.deals))[Seat.SOUTH]
    words, card, other_chance = map(np.concatenate, zip(*tree.tried, strict=True))
    return Branches(words, card, other_chance, (points[tree.parent] - points)[count:])
