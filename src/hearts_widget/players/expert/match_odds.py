"""A seat's chance of winning the match, from the scores after a deal."""

import numpy as np

from hearts_widget.core import Rules, View
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import card_values
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import Floats, softmax
from hearts_widget.players.gaps import point_scale

# The spread is the lead, in points, that makes a seat e times as likely to win as a rival. It grows
# with each point that the highest score still lacks. `benchmarks/odds.py` fits both figures.
# The base is for the standard game, and grows with a game's points.
BASE_SPREAD = 7.5
SPREAD_A_POINT = 0.2


def scores_after(deals: Deals, view: View) -> Ints:
    """Return the scores by finished deal and seat. A "best" moon is scored as its shooter would."""
    scores = np.stack(engine.points(deals, card_values(view.rules)), axis=1) + view.scores
    if view.rules.moon == "best":
        shot = np.stack([engine.shot_moon(deals, seat) for seat in range(4)], axis=1)
        is_beaten = (shot & (scores > scores.min(axis=1, keepdims=True))).any(axis=1)
        scores[is_beaten & (scores.max(axis=1) >= view.rules.target)] -= view.rules.moon_points
    return scores


def win_chances(
    scores: Ints, rules: Rules, base: float = BASE_SPREAD, slope: float = SPREAD_A_POINT
) -> Floats:
    """Estimate each seat's chance to win. It is exact once the match is over, and ties win."""
    behind = scores - scores.min(axis=1, keepdims=True)
    to_go = rules.target - scores.max(axis=1, keepdims=True)
    spread = base * point_scale(rules) + slope * np.maximum(to_go, 0)
    return np.where(to_go <= 0, behind == 0, softmax(-behind / spread))
