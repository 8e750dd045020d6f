"""The spaces, pass directions and forfeit reward that both Gymnasium environments share."""

from typing import Any

import numpy as np

from hearts_widget.bridges import observation
from hearts_widget.core import DECK, Direction, Rules
from hearts_widget.core.extras import needing_extra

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
    """Return the reward for a masked action: as if the agent took every penalty and no bonus."""
    return rules.points_of(rules.bonus_cards) / 3 - rules.moon_points - rules.no_trick_bonus
