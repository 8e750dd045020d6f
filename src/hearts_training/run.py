"""The training loop, its schedule and its checkpoints."""

import json
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from tqdm import tqdm

from hearts_training.export import export
from hearts_training.learner import Learner
from hearts_training.model import TorchNetworks
from hearts_training.selfplay import SelfPlay

WARM_UP_BATCHES = 10
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.15, 0.02
SECONDS_BETWEEN_CHECKPOINTS = 30


@dataclass(frozen=True)
class TrainingPlan:
    folder: Path
    seed: int
    deals: int
    batch: int
    rate: float
    device: torch.device


def train(plan: TrainingPlan) -> Path:
    """Train until `plan.deals` have been played, resuming if possible; return the weights' path."""
    torch.manual_seed(plan.seed)
    networks = TorchNetworks().to(plan.device)
    self_play, learner = SelfPlay(networks, plan.device), Learner(networks, plan.device)
    plan.folder.mkdir(parents=True, exist_ok=True)
    checkpoint, weights = plan.folder / "checkpoint.pt", plan.folder / "weights.npz"
    played = _resume(checkpoint, plan, networks, learner) if checkpoint.exists() else 0

    def save() -> None:
        state = {
            "seed": plan.seed,
            "played": played,
            "networks": networks.state_dict(),
            "optimiser": learner.optimiser.state_dict(),
        }
        unfinished = checkpoint.with_suffix(".part")
        torch.save(state, unfinished)
        unfinished.replace(checkpoint)
        export(networks, weights)

    saved_at = time.monotonic()
    with (
        tqdm(total=plan.deals, initial=played, unit=" deals", unit_scale=True) as progress,
        (plan.folder / "log.jsonl").open("a", buffering=1) as log,
    ):
        while played < plan.deals:
            # Seeding each batch makes a resumed run the same as an unbroken one.
            torch.manual_seed(hash((plan.seed, played)))
            done = played / plan.deals
            rate = plan.rate * min(1 - done, (played / plan.batch + 1) / WARM_UP_BATCHES)
            temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** done
            experience = self_play(plan.batch)
            report = learner(experience, plan.batch, rate, temperature)
            report["moons"] = experience.moon_share
            played += plan.batch
            log.write(json.dumps({"deals": played, **report}) + "\n")
            progress.set_postfix(report, refresh=False)
            progress.update(plan.batch)
            if time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                save()
                saved_at = time.monotonic()
    save()
    return weights


def _resume(checkpoint: Path, plan: TrainingPlan, networks: TorchNetworks, learner: Learner) -> int:
    try:
        state = torch.load(checkpoint, map_location=plan.device, weights_only=True)
        networks.load_state_dict(state["networks"])
        learner.optimiser.load_state_dict(state["optimiser"])
        seed, played = state["seed"], state["played"]
    except Exception as error:  # torch.load raises many kinds for a damaged file
        raise ValueError(f"{checkpoint} is damaged or is for other networks: {error}") from error
    if seed != plan.seed:
        raise ValueError(f"{checkpoint} was started with seed {seed}, not {plan.seed}")
    return int(played)
