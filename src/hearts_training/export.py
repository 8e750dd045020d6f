"""Writes the networks as the small, pickle-free file that Expert loads."""

from pathlib import Path
from typing import Any

import numpy as np

from hearts_training.model import TorchNetworks

# Rounding each row to a twentieth of its spread costs no measurable strength and compresses well.
STEPS_A_DEVIATION = 20


def export(networks: TorchNetworks, path: Path) -> None:
    arrays: dict[str, Any] = {}
    for name, parameter in networks.state_dict().items():
        values = parameter.cpu().numpy()
        if values.ndim == 1:
            arrays[name] = values
            continue
        fits_a_byte = np.abs(values).max(axis=1) / 127
        step = np.maximum(values.std(axis=1) / STEPS_A_DEVIATION, fits_a_byte) + 1e-12
        arrays[name] = np.rint(values / step[:, None]).astype(np.int8)
        arrays[f"{name}.step"] = step
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)
