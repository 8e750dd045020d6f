"""Train Expert's networks by self-play. Run the same command again to resume."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import torch

from hearts_training.run import TrainingPlan, train


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m hearts_training", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint, the log and the weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--deals", type=int, default=2_000_000, help="how many to play in all")
    parser.add_argument("--batch", type=int, help="deals at once (GPU: 65536, CPU: 2048)")
    parser.add_argument("--rate", type=float, default=6e-4, help="the first learning rate")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    given = parser.parse_args(arguments)
    for name in ("deals", "batch", "rate"):
        value = getattr(given, name)
        if value is not None and not 0 < value < math.inf:
            parser.error(f"--{name} must be positive, not {value}")
    try:
        device = torch.device(given.device)
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError) as error:
        parser.error(f"cannot use --device {given.device}: {error}")
    batch = given.batch or (2048 if device.type == "cpu" else 65536)
    plan = TrainingPlan(given.folder, given.seed, given.deals, batch, given.rate, device)
    try:
        weights = train(plan)
    except (ValueError, OSError) as error:
        parser.exit(1, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "Interrupted. The same command resumes from the last checkpoint.\n")
    print(f"Wrote {weights}")


if __name__ == "__main__":
    main()
