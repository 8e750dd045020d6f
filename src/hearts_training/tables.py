"""Simulates tables of imitated players in the batched engine, to train the belief network."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearts_training.games import history_at
from hearts_widget.players.expert import engine, features, imitation
from hearts_widget.players.expert.belief_network import BeliefInputs, belief_inputs
from hearts_widget.players.expert.bits import DECK, HEARTS, PENALTIES, SUIT, TWOS, Ints
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habit_inference import DECAY_A_DEAL, PRIOR, evidence, infer_habits
from hearts_widget.players.expert.habits import HABITS, KINDS, RANDOM, STRONG, kind_of_choice
from hearts_widget.players.expert.network import (
    CARD_MASKS,
    Floats,
    Networks,
    input_rows,
    legal_logits,
    unpack,
)
from hearts_widget.players.expert.play_history import PlayHistory, seen_choices, select_deals

TABLES, DEALS_A_TABLE = 768, 4
VIEWS_A_DEAL, VIEWS_A_GROUP = 8, 64
# The policy has no guess out of turn or in a position, so some examples do without.
SHARE_WITHOUT_POLICY_GUESS = 0.12
HABIT_SHARES = np.array([0.28, 0.24, 0.1, 0.08, 0.07, 0.04, 0.04, 0.04, 0.11])
SHARE_ALIKE = 0.5
# A mixed seat has a habit for each kind of choice. A stranger also has random tastes in cards.
SHARE_OF_MIXED_SEATS, SHARE_OF_STRANGERS = 0.4, 0.25
SLIPS = (0, 0, 0, 0, 0.02, 0.05, 0.15, 0.35)
RULE_SHARES = {
    engine.JACK_COUNTS: 0.12,
    engine.QUEEN_BREAKS: 0.12,
    engine.FIRST_TRICK_POINTS: 0.1,
    engine.HEARTS_MAY_LEAD: 0.1,
}


def random_deals(count: int, rng: np.random.Generator) -> Deals:
    """Deal new hands, under mixed rules and with every direction of pass."""
    seats = rng.random((count, 52)).argsort(axis=1) // 13
    rules = sum(flag * (rng.random(count) < share) for flag, share in RULE_SHARES.items())
    offset = rng.integers(4, size=count)
    return engine.start((seats & 1) @ CARD_MASKS, (seats >> 1) @ CARD_MASKS, rules, offset)


class BeliefExamples(NamedTuple):
    """Examples from Views with equally many cards played, by View, other seat and card."""

    inputs: BeliefInputs
    allowed: Ints
    truth: Ints


class SimulatedTables:
    def __init__(self, networks: Networks, rng: np.random.Generator) -> None:
        self._networks, self._rng = networks, rng
        size = (TABLES, 4, len(KINDS))
        facts = imitation.legal_cards(random_deals(TABLES, self._rng)).facts.shape[1]
        habits = rng.choice(len(HABITS), size, p=HABIT_SHARES)
        sort = rng.random((TABLES, 4, 1))
        habits = np.where(sort < SHARE_OF_MIXED_SEATS, habits, habits[..., :1])
        strangeness = (sort < SHARE_OF_STRANGERS) * rng.choice([0, 0.4, 1, 2.5], size)
        tastes = rng.standard_normal((*size, facts)) * strangeness[..., None]
        slips, noise = rng.choice(SLIPS, (TABLES, 4)), rng.choice([0, 0, 1], (TABLES, 4))
        # At a table of like players, every seat copies the first seat's habits and tastes.
        seats = np.arange(4) * (rng.random((TABLES, 1)) > SHARE_ALIKE)
        self._habits, self._tastes, self._slips, self._noise = (
            each[np.arange(TABLES)[:, None], seats] for each in (habits, tastes, slips, noise)
        )

    def _choose(self, deals: Deals) -> Ints:
        rng, options = self._rng, imitation.legal_cards(deals)
        seat = np.arange(TABLES), deals.turn
        way = *seat, kind_of_choice(deals)
        habit = self._habits[way]
        logits = np.pad(imitation.scores(options, self._networks.readers), ((0, 0), (0, 1)))
        score = logits[np.arange(len(logits)), habit[options.deal]]
        is_strong = habit == STRONG
        words = input_rows(features.quick_inputs(deals))[is_strong]
        quick = legal_logits(self._networks.quick(words), words[:, features.LEGAL_WORD])
        score[is_strong[options.deal]] = quick[np.isfinite(quick)]
        score += np.einsum("ij,ij->i", options.facts, self._tastes[way][options.deal])
        slips = (habit == RANDOM) | (rng.random(TABLES) < self._slips[seat])
        noise = np.where(slips, 1e4, self._noise[seat])
        return imitation.best_cards(
            options, score + noise[options.deal] * rng.gumbel(size=len(score))
        )

    def _play(self) -> tuple[list[Deals], Ints]:
        deals = random_deals(TABLES, self._rng)
        for seat in np.repeat(range(4), 3):
            deals = engine.pick(deals, self._choose(deals._replace(turn=deals.turn * 0 + seat)))
        states, cards = [engine.exchange(deals)], []
        for _ in range(52):
            cards.append(self._choose(states[-1]))
            states.append(engine.play(states[-1], cards[-1]))
        return states, np.array(cards)

    def examples(self) -> Iterator[BeliefExamples]:
        """Yield examples from deals in a row, each using the evidence of the deals before it."""
        past = np.zeros((TABLES, 4, len(KINDS), *PRIOR.shape))
        for deal in range(DEALS_A_TABLE):
            states, cards = self._play()
            for _ in range(VIEWS_A_DEAL):
                for some in self._rng.permutation(TABLES).reshape(-1, VIEWS_A_GROUP):
                    played = int(self._rng.integers(48))
                    part = [select_deals(state, some) for state in states[: played + 1]]
                    history = history_at(part, cards[:, some], played, part[-1].turn)
                    others = (history.now.turn[:, None] + np.arange(1, 4)) & 3
                    before = past[some[:, None], others]
                    has_guess = self._rng.random() > SHARE_WITHOUT_POLICY_GUESS
                    yield belief_examples(history, before, self._networks, with_guess=has_guess)
            if deal + 1 < DEALS_A_TABLE:
                # A finished deal shows every watcher nearly the same, so two of them will do.
                south, east = (self._habit_evidence(states, cards, watcher) for watcher in (0, 3))
                past = DECAY_A_DEAL * past + np.concatenate([east[:, :1], south], axis=1)

    def _habit_evidence(self, states: list[Deals], cards: Ints, watcher: int) -> Floats:
        seen = seen_choices(history_at(states, cards, 52, np.full(TABLES, watcher)))
        offered = imitation.legal_cards(seen.deals)
        return evidence(seen, offered, TABLES, self._networks, is_finished=True)


def belief_examples(
    history: PlayHistory, past: Floats, networks: Networks, *, with_guess: bool
) -> BeliefExamples:
    """Build the examples for one history. `past` is the evidence from earlier deals."""
    now, size, seen = history.now, len(history.now.held), seen_choices(history)
    offered = imitation.legal_cards(seen.deals)
    inferred = infer_habits(past + evidence(seen, offered, size, networks, is_finished=False))
    unseen = now.held & ~engine.owned(now, now.turn)
    cards = np.nonzero(unpack(unseen))[1].reshape(size, 1, -1)
    others = now.turn + np.arange(1, 4)[:, None]

    def by_card(array: Ints) -> Ints:
        return np.take_along_axis(array, cards, axis=-1)

    allowed = by_card(unpack(_may_hold(history, others).T)) == 1
    truth = by_card(unpack(engine.owned(now, others).T)) == 1
    policy_guess = networks.policy(input_rows(features.seat_view(now))).reshape(size, 4, -1)
    policy_guess = by_card(policy_guess[:, 1:]) * with_guess
    inputs = belief_inputs(now, seen, offered, inferred, allowed, policy_guess)
    return BeliefExamples(inputs, allowed, truth)


def _may_hold(history: PlayHistory, seats: Ints) -> Ints:
    """Return the cards that a seat's voids, its forced plays and the watcher's pass allow it."""
    before, cards, now = history
    lacks = ((now.voids >> (seats & 3)) & TWOS) * SUIT
    only_hearts = (before.place == 0) & (cards & HEARTS != 0) & ~engine.hearts_broken(before)
    only_points = engine.is_first_trick(before) & (cards & PENALTIES != 0)
    only_points &= now.rules & engine.FIRST_TRICK_POINTS == 0
    shown = only_hearts * np.int64(DECK ^ HEARTS) | only_points * np.int64(DECK ^ PENALTIES)
    lacks |= np.bitwise_or.reduce(shown * (before.turn == (seats & 3)[:, None]), axis=1)
    sent = now.passed & engine.owned(now, now.turn + now.offset)
    return ~(lacks | sent * (seats != now.turn + now.offset))
