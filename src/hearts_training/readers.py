"""Train the two small networks with which Expert reads a table. It takes about 15 CPU minutes."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import trange

from hearts_training import games
from hearts_training.train_beliefs import learn_beliefs
from hearts_training.train_imitation import learn_habits
from hearts_widget.players.expert.network import networks, on_one_thread


@on_one_thread()
def train(deals: int, imitation_steps: int, belief_steps: int, seed: int) -> dict[str, Any]:
    torch.manual_seed(seed)
    rows = games.play(trange(seed * deals, (seed + 1) * deals, unit=" deals"))
    weights = learn_habits(rows, imitation_steps, np.random.default_rng(seed))
    imitating = networks()._replace(readers={name: weights[name].numpy() for name in weights})
    weights |= learn_beliefs(imitating, belief_steps, np.random.default_rng(seed))
    return {name: array.half().numpy() for name, array in weights.items()}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m hearts_training.readers", description=__doc__)
    parser.add_argument("folder", type=Path, help="for readers.npz")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--deals", type=int, default=21_000, help="by the players to imitate")
    parser.add_argument("--imitation-steps", type=int, default=7000)
    parser.add_argument("--belief-steps", type=int, default=2304)
    given = parser.parse_args(arguments)
    if given.seed < 0 or min(given.deals, given.imitation_steps, given.belief_steps) < 1:
        parser.error("the deals and steps must be positive, and the seed not negative")
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(str(error))
    arrays = train(given.deals, given.imitation_steps, given.belief_steps, given.seed)
    np.savez_compressed(given.folder / "readers.npz", **arrays)
    print(f"Wrote {given.folder / 'readers.npz'}")


if __name__ == "__main__":
    main()
