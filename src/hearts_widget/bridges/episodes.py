"""What the two Gymnasium environments agree on."""

from typing import Any

import numpy as np

from hearts_widget.bridges import observation
from hearts_widget.core import DECK, JACK_OF_DIAMONDS, Direction, Rules, points_of
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.rules import MOON_POINTS

with needing_extra("gymnasium"):
    from gymnasium import spaces


def observation_space() -> "spaces.Space[Any]":
    return spaces.Box(-1, 1, (observation.SIZE,), np.float32)


def action_space() -> "spaces.Space[Any]":
    return spaces.Discrete(len(DECK))


def directions(rules: Rules) -> tuple[Direction, ...]:
    """Episodes take these in turn."""
    return rules.pass_cycle if rules.passing else ("hold",)


def worst_reward(rules: Rules) -> float:
    """For a masked action: as if it took every point, and another seat won any jack."""
    return points_of([JACK_OF_DIAMONDS], rules) / 3 - MOON_POINTS
