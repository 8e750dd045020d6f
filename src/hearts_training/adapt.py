"""Retrain the quick network to beat opponents whose habits it is told."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from hearts_training import branches
from hearts_training.branches import LOGIT_SCALE, Branches
from hearts_training.fitting import Parameters, fit
from hearts_training.model import WIDTH, TorchResidualNet, log_policy
from hearts_widget.players.expert import features, network

DEALS_A_BATCH, STEPS_A_BATCH = 2048, 4
# The entropy bonus, in points a nat.
TEMPERATURE = 0.08
BATCHES_BETWEEN_SAVES = 10


class AdaptedTrainer:
    def __init__(self) -> None:
        with np.load(network.WEIGHTS) as shipped:
            self._shipped = dict(shipped)
        self._quick = network.padded_quick_arrays(self._shipped)
        self.net = TorchResidualNet(features.ADAPTED_WORDS, WIDTH // 2, 2, 56)
        self.weights: Parameters = dict(self.net.named_parameters(prefix="quick"))
        for key, weight in self.weights.items():
            weight.data = torch.from_numpy(self._quick[key] * self._quantisation_step(key)).float()

    def _quantisation_step(self, key: str) -> Any:
        return self._quick[f"{key}.step"][:, None] if key.endswith(".weight") else 1

    def changes(self) -> dict[str, Any]:
        """Return the changes from the quick network: whole steps, or floats for a bias."""
        changes = {}
        for key, weight in self.weights.items():
            change = weight.detach().numpy() / self._quantisation_step(key) - self._quick[key]
            is_matrix = change.ndim == 2
            changes[key] = change.round().clip(-127, 127).astype(np.int8) if is_matrix else change
        return changes

    def batches(self, path: Path, rng: np.random.Generator) -> Iterator[Branches]:
        while True:
            np.savez_compressed(path, **self.changes())
            for _ in range(BATCHES_BETWEEN_SAVES):
                adapted = network.adapted_network(self._shipped, self.changes())
                trained = network.networks()._replace(adapted=adapted)
                tried = branches.play(DEALS_A_BATCH, trained, rng)
                for some in np.array_split(rng.permutation(len(tried.card)), STEPS_A_BATCH):
                    yield Branches(*(field[some] for field in tried))

    def loss(self, batch: Branches, _: object) -> Tensor:
        """Return a loss whose gradient is that of the expected points, less an entropy bonus."""
        words, card, other_chance, saved = map(torch.from_numpy, batch)
        logs = log_policy(LOGIT_SCALE * self.net(words), words[:, features.LEGAL_WORD])
        gain = other_chance * saved * logs[range(len(card)), card]
        entropy = -(logs.exp() * logs).sum(dim=1)
        return -((gain + TEMPERATURE * entropy) / torch.from_numpy(batch.chance)).mean()


@network.on_one_thread()
def train(path: Path, steps: int, rate: float, seed: int) -> None:
    trainer = AdaptedTrainer()
    batches = trainer.batches(path, np.random.default_rng(seed))
    fit(trainer.weights, trainer.loss, batches, steps, rate)
    np.savez_compressed(path, **trainer.changes())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m hearts_training.adapt", description=__doc__)
    parser.add_argument("folder", type=Path, help="for adapted.npz")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=1600)
    parser.add_argument("--rate", type=float, default=3e-4)
    given = parser.parse_args(arguments)
    if given.seed < 0 or given.steps < 1 or not 0 < given.rate < 1:
        parser.error("the steps must be positive, the rate from 0 to 1, and the seed not negative")
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(str(error))
    train(given.folder / "adapted.npz", given.steps, given.rate, given.seed)
    print(f"Wrote {given.folder / 'adapted.npz'}")


if __name__ == "__main__":
    main()
