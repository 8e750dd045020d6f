"""How each kind of judge weighs a move against its own."""

from math import hypot

import numpy as np

from hearts_widget.core import Move, View
from hearts_widget.players import Bot, Decision, Expert, MonteCarlo, ask, bot_name
from hearts_widget.players.estimates import Estimate, estimate
from hearts_widget.players.expert.move_comparison import MoveComparison, compare_with_own_move


def compare_with_judge(judge: Bot, view: View, move: Move) -> MoveComparison | None:
    """Compare a move with the judge's own. None if it gives no value, as is usual for a pass."""
    if isinstance(judge, Expert):
        return compare_with_own_move(judge, view, move)
    decision = ask(judge, view)
    if not decision.candidates and not view.is_passing:
        raise ValueError(
            f"{bot_name(judge)} cannot judge, since it puts no value on the cards. "
            'Use "expert", "montecarlo", "treesearch" or a bot whose Decisions have candidates.'
        )
    candidates = {candidate.move: candidate for candidate in decision.candidates}
    if move not in candidates or decision.move not in candidates:
        return None
    best, other = candidates[decision.move], candidates[move]
    if isinstance(judge, MonteCarlo):
        return MoveComparison(best.move, best.points, _paired_cost(decision, move), judge.samples)
    # With no samples to pair, the two errors are taken to be independent.
    cost = Estimate(other.points - best.points, hypot(best.error, other.error))
    if best.win_chance is None or other.win_chance is None:
        return MoveComparison(best.move, best.points, cost)
    win_cost = Estimate(best.win_chance - other.win_chance, 0.0)  # a Candidate gives it no error
    return MoveComparison(
        best.move, best.points, cost, win_cost=win_cost, win_chance=best.win_chance
    )


def _paired_cost(decision: Decision, move: Move) -> Estimate:
    outcomes = [sample.outcomes for sample in decision.working]
    return estimate(np.array([outcome[move] - outcome[decision.move] for outcome in outcomes]))
