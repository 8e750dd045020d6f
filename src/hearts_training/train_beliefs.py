"""Trains the belief network to make the true layout of the unseen cards likely."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from hearts_training.fitting import Parameters, fit, new_layers
from hearts_training.tables import BeliefExamples, SimulatedTables
from hearts_widget.players.expert.belief_network import BeliefInputs, log_weights
from hearts_widget.players.expert.network import Networks

CHOICE_WIDTH, SUMS, CARD_WIDTH = 96, 6, 48
GROUPS_A_STEP, RATE = 4, 8e-3


def _log_total(weights: Tensor, sizes: Tensor) -> Tensor:
    """Return the log of the summed weight of all layouts, as `BatchSampler` sums them."""
    sums = torch.ones(len(weights), 1, 1, dtype=weights.dtype)
    most = int(sizes.max()) + 1
    for first, second, third in weights.permute(2, 1, 0)[..., None, None]:
        sums = (
            pad(first * sums, (0, 1, 1, 0))
            + pad(second * sums, (1, 0, 0, 1))
            + pad(third * sums, (0, 1, 0, 1))
        )
        sums = sums[:, :most, :most]
    return sums[range(len(sums)), sizes[:, 0], sizes[:, 1]].log()


def excess_log_loss(group: BeliefExamples, weights: Parameters) -> Tensor:
    """Return the true layout's log loss per card, less the loss under counting alone."""
    allowed, truth = torch.from_numpy(group.allowed), torch.from_numpy(group.truth)
    logits = log_weights(BeliefInputs(*map(torch.from_numpy, group.inputs)), weights)  # type: ignore[arg-type]
    log_chances = logits.masked_fill(~allowed, -1e4).log_softmax(dim=1)
    sizes = truth.sum(dim=2)
    loss = _log_total(log_chances.exp().double(), sizes) - (log_chances * truth).sum(dim=(1, 2))
    return torch.mean(loss - _log_total(allowed.double(), sizes)) / truth.size(2)


def _batches(networks: Networks, rng: np.random.Generator) -> Iterator[list[BeliefExamples]]:
    while True:
        pool = list(SimulatedTables(networks, rng).examples())
        for _ in range(2):
            for batch in rng.permutation(len(pool)).reshape(-1, GROUPS_A_STEP):
                yield [pool[number] for number in batch]


def _loss(batch: list[BeliefExamples], weights: Parameters) -> Tensor:
    return torch.stack([excess_log_loss(group, weights) for group in batch]).mean()


def learn_beliefs(networks: Networks, steps: int, rng: np.random.Generator) -> Parameters:
    """Train new weights. `networks.readers` needs to hold only the imitation network."""
    sample = next(SimulatedTables(networks, rng).examples()).inputs
    weights = new_layers(
        {
            "beliefs.choice": (sample.choices.shape[-1], CHOICE_WIDTH),
            "beliefs.meaning": (CHOICE_WIDTH, CHOICE_WIDTH),
            "beliefs.worth": (CHOICE_WIDTH, sample.card_sets.shape[-2] * SUMS),
            "beliefs.sums": (SUMS, CARD_WIDTH),
            "beliefs.card": (sample.cards.shape[-1], CARD_WIDTH),
            "beliefs.seat": (sample.seats.shape[-1], CARD_WIDTH),
            "beliefs.middle": (CARD_WIDTH, CARD_WIDTH),
            "beliefs.exit": (CARD_WIDTH, 2),
        }
    )
    weights["beliefs.exit.weight"] *= 0
    fit(weights, _loss, _batches(networks, rng), steps, RATE)
    return weights
