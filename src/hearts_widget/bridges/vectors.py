"""What the two kinds of `vector_env` share: their actions, and the arguments of `reset`."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import DECK, IllegalMoveError
from hearts_widget.core.checks import brief
from hearts_widget.core.extras import needing_extra

with needing_extra("gymnasium"):
    from gymnasium.error import ResetNeeded
    from gymnasium.spaces import MultiDiscrete

Array: TypeAlias = NDArray[Any]
Seeds: TypeAlias = int | Sequence[int | None] | Array | None


class ActionBatch(MultiDiscrete):
    """An action for each table. `sample` takes `info["action_mask"]` as it is, or as a tuple."""

    def sample(self, mask: Any = None, probability: Any = None) -> Array:
        rows = tuple(mask.astype(np.int8)) if isinstance(mask, np.ndarray) else mask
        return super().sample(rows, probability)


def checked_actions(actions: object, ended: Array | None) -> Array:
    """Return an action a table, with 0 where the deal has ended. `ended` is None until a reset."""
    if ended is None:
        raise ResetNeeded("There are no deals in progress: call reset().")
    given = np.asarray(actions)
    if given.shape == ended.shape and given.dtype.kind in "iu":
        heeded = np.where(ended, 0, given)
        if heeded.min() >= 0 and heeded.max() < len(DECK):
            return heeded
    raise IllegalMoveError(
        f"A step takes {len(ended):,} whole numbers from 0 to 51, one for each deal, "
        f"not {given.dtype} of shape {given.shape}: {brief(given.tolist())}."
    )


def tables_to_reset(options: dict[str, Any] | None, count: int, is_started: bool) -> Array:
    """Return `options["reset_mask"]`, checked, or else True for every table."""
    if not options or "reset_mask" not in options:
        return np.ones(count, bool)
    chosen = np.array(options["reset_mask"])
    if chosen.shape != (count,) or chosen.dtype != bool or not chosen.any():
        raise ValueError(
            f'options["reset_mask"] must be {count:,} booleans, one for each table and at least '
            f"one True, not {brief(chosen.tolist())}."
        )
    if not (is_started or chosen.all()):
        raise ResetNeeded('Reset every table once, before giving a "reset_mask".')
    return chosen


def seeds_by_table(seed: Seeds, count: int) -> list[int | None]:
    """Return a seed or None for each table. One number counts up, as in Gymnasium."""
    if seed is None:
        return [None] * count
    if isinstance(seed, list | tuple | range | np.ndarray):
        if len(seed) != count:
            raise ValueError(f"Give one seed, or {count:,}, one for each table, not {len(seed):,}.")
        return [None if each is None else checked_seed(each) for each in seed]
    first = checked_seed(seed)
    return list(range(first, first + count))


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"A seed is a whole number, 0 or more, not {brief(seed)}.")
    return int(seed)


def mask_info(masks: NDArray[np.bool_]) -> dict[str, Any]:
    return {"action_mask": masks.view(np.int8), "_action_mask": np.ones(len(masks), bool)}
