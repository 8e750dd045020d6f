"""The spaces, pass directions and forfeit reward that both Gymnasium environments share."""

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
    """Return the pass directions that episodes take in turn."""
    return rules.pass_cycle if rules.passing else ("hold",)


def worst_reward(rules: Rules) -> float:
    """Return the reward for a masked action: as if the agent took all 26 points and no jack."""
    return points_of([JACK_OF_DIAMONDS], rules) / 3 - MOON_POINTS
