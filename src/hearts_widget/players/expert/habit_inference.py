"""Infers each other seat's habits from the choices that it has made, by Bayes' rule."""

from typing import NamedTuple

import numpy as np

from hearts_widget.players.expert import features, imitation
from hearts_widget.players.expert.habits import HABITS, KINDS, LEAD, RANDOM, STRONG, kind_of_choice
from hearts_widget.players.expert.imitation import LegalCards
from hearts_widget.players.expert.network import (
    CARD_MASKS,
    Floats,
    Networks,
    input_rows,
    legal_logits,
    softmax,
)
from hearts_widget.players.expert.play_history import SeenChoices

# A slip is a random legal card in place of the habit's. These are three rates, and their priors.
SLIP_RATES, SLIP_PRIOR = np.array([0.01, 0.1, 0.35]), np.array([0.6, 0.25, 0.15])
PRIOR = np.outer([habit.prior for habit in HABITS], SLIP_PRIOR)
# A seat may lead by one habit and discard by another. MIXING is the chance that a kind of choice
# leaves the main habit, in a consistent player and in a mixed one. The prior is of those two.
MIXING, MIXING_PRIOR = np.array([0.01, 0.6]), np.array([0.7, 0.3])
# Older deals count for less, since another player may take over a seat.
DECAY_A_DEAL, DEALS_REMEMBERED = 0.75, 8
# Given a whole hand, the quick network knows a strong player's choice better than its imitation.
TRUST_IN_QUICK = 0.8
# Reading meaning into random cards gives badly wrong beliefs, so the odds that a table plays at
# random are multiplied by this.
RANDOM_ODDS_FACTOR = 7


class InferredHabits(NamedTuple):
    """The inferred habits. Each array is by deal, other seat and kind of choice."""

    habits: Floats
    """The chance of each habit."""
    shares: Floats
    """The share of choices that each habit makes, with slips counted as the random habit's."""


def no_evidence(deals: int) -> Floats:
    return np.zeros((deals, 3, len(KINDS), *PRIOR.shape))


def evidence(
    seen: SeenChoices, offered: LegalCards, deals: int, networks: Networks, *, is_finished: bool
) -> Floats:
    """Return log-likelihoods, by deal, other seat, kind of choice, habit and rate of slips.

    Until a deal is finished, a card is compared only with those that the seat played after it.
    """
    totals = no_evidence(deals)
    if not len(seen.card):
        return totals
    starts = np.searchsorted(offered.deal, np.arange(len(seen.card)))
    logits = np.pad(imitation.scores(offered, networks.readers), ((0, 0), (0, 1)))
    odds = np.exp(logits - np.maximum.reduceat(logits, starts)[offered.deal])
    is_chosen = CARD_MASKS[offered.card] == seen.card[offered.deal]
    chances = odds[is_chosen] / np.add.reduceat(odds, starts)
    if is_finished:
        played = np.flatnonzero((seen.deals.passing == 0) & (chances[:, RANDOM] < 1))
        words = input_rows(features.quick_inputs(seen.deals))[played]
        quick = softmax(legal_logits(networks.quick(words), words[:, features.LEGAL_WORD]))
        quick = quick[np.arange(len(played)), offered.card[is_chosen][played]]
        chances[played, STRONG] += TRUST_IN_QUICK * (quick - chances[played, STRONG])
    likelihoods = chances[:, :, None] * (1 - SLIP_RATES) + chances[:, RANDOM:, None] * SLIP_RATES
    np.add.at(totals, (seen.source, seen.other, kind_of_choice(seen.deals)), np.log(likelihoods))
    return totals


def infer_habits(totals: Floats) -> InferredHabits:
    """Return the posterior over habits, given the sum of some deals' `evidence`."""
    flat = totals.reshape(*totals.shape[:3], -1)
    likelihood = np.exp(np.maximum(flat - flat.max(axis=-1, keepdims=True), -150))
    if_independent = likelihood * PRIOR.ravel()
    # From here, the first axis is consistent or mixed, and the last is main habit and slip rate.
    mixing = MIXING.reshape(-1, 1, 1, 1, 1)
    if_main_habit = (1 - mixing) * likelihood
    either = if_main_habit + mixing * if_independent.sum(axis=-1, keepdims=True)
    main = either.prod(axis=-2, keepdims=True) * PRIOR.ravel() * MIXING_PRIOR.reshape(mixing.shape)
    main = main / main.sum(axis=(0, -1), keepdims=True) / either
    posterior = main * if_main_habit + (main * mixing).sum(axis=-1, keepdims=True) * if_independent
    posterior = posterior.sum(axis=0).reshape(totals.shape)
    shares = posterior @ (1 - SLIP_RATES)
    shares[..., RANDOM] += 1 - shares.sum(axis=-1)
    return InferredHabits(posterior.sum(axis=-1), shares)


def share_left_to_counting(inferred: InferredHabits) -> float:
    """Return how far beliefs fall back to counting (0 to 1), as the table may be random."""
    chance = float(inferred.habits[0, :, LEAD:, RANDOM].min(axis=1).mean())
    return RANDOM_ODDS_FACTOR * chance / (RANDOM_ODDS_FACTOR * chance + 1 - chance)
