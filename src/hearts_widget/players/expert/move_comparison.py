"""Compares Expert's move with another move, in a longer search over fresh deals.

The search that picked a move overrates it, having picked it for its luck as well as its merit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearts_widget.core import Move, View
from hearts_widget.players.estimates import Estimate, paired
from hearts_widget.players.expert.advice import explain_cost
from hearts_widget.players.expert.engine import PLAIN
from hearts_widget.players.expert.network import on_one_thread
from hearts_widget.players.expert.player import Expert
from hearts_widget.players.expert.search import TRICKS_IN_THE_ENDING, MoveSearch
from hearts_widget.players.expert.selection import wins_more_matches
from hearts_widget.players.expert.working import Working
from hearts_widget.players.ideas.explanation import Explanation
from hearts_widget.players.match_end import may_end_the_match

# Search sizes, as multiples of the Expert's own samples. Long playouts are slow, so get fewer.
EFFORT, EFFORT_IN_LONG_DEALS, EFFORT_TO_EXPLAIN = 6, 3, 2
# A move that costs fewer points than this is no mistake, and needs no explaining.
LEAST_COST = 1.0


class MoveComparison(NamedTuple):
    """A judge's own move, and how another fares against it."""

    best: Move
    expected: float
    """The points against the table that `best` leads to."""
    cost: Estimate
    """How many more the other move leads to."""
    deals: int | None = None
    """How many imagined deals the two were tried in, if that is known."""
    win_cost: Estimate | None = None
    """How much of the chance to win the other move gives up, where that chance decides."""
    win_chance: float | None = None
    """The chance to win after `best`, where that chance decides."""
    explanation: Explanation | None = None
    """The explanation of whichever move did better, if the judge's search can give one."""

    @property
    def other_did_worse(self) -> bool:
        """Whether the other move did worse, by whichever measure decides."""
        return (self.win_cost or self.cost).mean > 0


@on_one_thread()
def try_moves(
    expert: Expert,
    view: View,
    moves: Sequence[Move],
    effort: int,
    style: int = PLAIN,
    *,
    to_the_end: bool = False,
) -> MoveSearch:
    """Search only these moves, in different deals from those that Expert decides by."""
    rng = np.random.default_rng([expert.rng(view).getrandbits(128), 1])
    beliefs = expert.weights(view)
    search = MoveSearch(
        view, moves, style, beliefs=beliefs, only_required=True, to_the_end=to_the_end
    )
    search.run(expert.samples * effort, rng)
    return search


def compare_with_own_move(expert: Expert, view: View, move: Move) -> MoveComparison:
    decision = expert(view)
    moves = list(dict.fromkeys([decision.move, move]))
    style, is_long = decision.working.style, decision.working.horizon > 4 * TRICKS_IN_THE_ENDING
    effort = EFFORT_IN_LONG_DEALS if is_long or may_end_the_match(view) else EFFORT
    # With nothing to compare it with, a move needs only a rough value.
    search = try_moves(expert, view, moves, effort if len(moves) > 1 else effort // 3, style)
    best, other = search.trials[0], search.trials[-1]

    def played_out() -> Working:
        if is_long:
            return search.working
        return try_moves(expert, view, moves, EFFORT_TO_EXPLAIN, style, to_the_end=True).working

    cost = paired(other.points, best.points)
    result = MoveComparison(best.move, float(best.points.mean()), cost, len(search.working))
    if len(best.win_chances) and (
        decision.candidates[0].win_chance is not None
        or wins_more_matches(best, other)
        or wins_more_matches(other, best)
    ):
        win_cost = paired(best.win_chances, other.win_chances)
        result = result._replace(win_cost=win_cost, win_chance=float(best.win_chances.mean()))
    if best is other:
        return result._replace(explanation=Explanation(decision.idea, decision.reason))
    better, worse = (best, other) if result.other_did_worse else (other, best)
    for_the_match = result.win_cost is not None
    hinted = decision.idea if better is best else None
    explanation = explain_cost(
        view, search.working, better, worse, played_out, for_the_match=for_the_match, hinted=hinted
    )
    return result._replace(explanation=explanation)
