"""How each other seat plays: Bayes' rule over the habits, from the choices that it has made."""

from typing import NamedTuple

import numpy as np

from hearts_widget.players.expert import features, imitation
from hearts_widget.players.expert.habits import HABITS, KINDS, LEAD, RANDOM, STRONG, kind_of_choice
from hearts_widget.players.expert.imitation import Options
from hearts_widget.players.expert.network import (
    CARD_MASKS,
    Floats,
    Networks,
    legal_logits,
    rows,
    softmax,
)
from hearts_widget.players.expert.record import Choices

# How often a seat strays from its habit to any legal card, and how likely each rate is.
SLIPS, SLIP_PRIOR = np.array([0.01, 0.1, 0.35]), np.array([0.6, 0.25, 0.15])
PRIOR = np.outer([habit.prior for habit in HABITS], SLIP_PRIOR)
# A seat may lead by one habit and discard by another: the chance of that for each kind of choice,
# in a consistent player and in a patchwork, and how likely each sort of player is.
MIXING, MIXING_PRIOR = np.array([0.01, 0.6]), np.array([0.7, 0.3])
# Older deals count for less, since a seat can change hands.
FADING, DEALS_REMEMBERED = 0.75, 8
# Given a whole hand, the quick network knows a strong player's choice better than its imitation.
TRUST_IN_QUICK = 0.8
# Beliefs that read meaning into random cards are badly wrong, so those odds are taken as this much
# greater than they are.
WARINESS_OF_RANDOM = 7


class Reading(NamedTuple):
    """Each array is by deal, other seat and kind of choice."""

    habits: Floats
    """The chance of each habit."""
    shares: Floats
    """The share of its choices that each habit makes, with slips counted as the random one's."""


def evidence(
    seen: Choices, offered: Options, deals: int, networks: Networks, *, is_finished: bool
) -> Floats:
    """Log-likelihoods, by deal, other seat, kind of choice, habit and rate of slips.

    Until a deal is finished, a card is compared only with those that the seat played after it.
    """
    totals = np.zeros((deals, 3, len(KINDS), *PRIOR.shape))
    if not len(seen.card):
        return totals
    starts = np.searchsorted(offered.deal, np.arange(len(seen.card)))
    logits = np.pad(imitation.scores(offered, networks.readers), ((0, 0), (0, 1)))
    odds = np.exp(logits - np.maximum.reduceat(logits, starts)[offered.deal])
    is_chosen = CARD_MASKS[offered.card] == seen.card[offered.deal]
    chances = odds[is_chosen] / np.add.reduceat(odds, starts)
    if is_finished:
        played = np.flatnonzero((seen.deals.passing == 0) & (chances[:, RANDOM] < 1))
        words = rows(features.glance(seen.deals))[played]
        quick = softmax(legal_logits(networks.quick(words), words[:, features.LEGAL_WORD]))
        quick = quick[np.arange(len(played)), offered.card[is_chosen][played]]
        chances[played, STRONG] += TRUST_IN_QUICK * (quick - chances[played, STRONG])
    likelihoods = chances[:, :, None] * (1 - SLIPS) + chances[:, RANDOM:, None] * SLIPS
    np.add.at(totals, (seen.record, seen.other, kind_of_choice(seen.deals)), np.log(likelihoods))
    return totals


def read(totals: Floats) -> Reading:
    """The posterior, given the sum of some deals' `evidence`."""
    flat = totals.reshape(*totals.shape[:3], -1)
    likelihood = np.exp(np.maximum(flat - flat.max(axis=-1, keepdims=True), -150))
    apart = likelihood * PRIOR.ravel()
    # From here, the first axis is the sort of player and the last its main habit and slips.
    mixing = MIXING.reshape(-1, 1, 1, 1, 1)
    kept = (1 - mixing) * likelihood
    either = kept + mixing * apart.sum(axis=-1, keepdims=True)
    main = either.prod(axis=-2, keepdims=True) * PRIOR.ravel() * MIXING_PRIOR.reshape(mixing.shape)
    main = main / main.sum(axis=(0, -1), keepdims=True) / either
    posterior = main * kept + (main * mixing).sum(axis=-1, keepdims=True) * apart
    posterior = posterior.sum(axis=0).reshape(totals.shape)
    shares = posterior @ (1 - SLIPS)
    shares[..., RANDOM] += 1 - shares.sum(axis=-1)
    return Reading(posterior.sum(axis=-1), shares)


def doubt_of_sense(reading: Reading) -> float:
    """How far the beliefs at one table fall back to counting, from 0 to 1."""
    chance = float(reading.habits[0, :, LEAD:, RANDOM].min(axis=1).mean())
    return WARINESS_OF_RANDOM * chance / (WARINESS_OF_RANDOM * chance + 1 - chance)


UNREAD = read(np.zeros((1, 3, len(KINDS), *PRIOR.shape)))
