"""Imagine the hidden hands, solve each imagined deal with open hands, and average the values.

Each deal is solved as if the seat could see it, and so go on to play differently in deals that it
could not really tell apart. That flaw, *strategy fusion*, is what this player is here to show.

It uses public names alone, so a copy of this file runs anywhere, and is yours to change.
"""

from dataclasses import dataclass, replace

from hearts_widget.core import View
from hearts_widget.players.decision import Candidate, Decision
from hearts_widget.players.montecarlo import MonteCarlo
from hearts_widget.players.search import Search
from hearts_widget.players.solver.solve import solve

MOST_TRICKS_SOLVED = 6


@dataclass(frozen=True)
class Clairvoyant(Search):
    """Solves `samples` imagined deals, and picks the best mean. Earlier, it plays as MonteCarlo.

    A Decision's `samples` are those deals, and its `working` is the solver's tree for each.
    """

    samples: int = 30

    def choose_card(self, view: View) -> Decision:
        if len(view.hand) > MOST_TRICKS_SOLVED:
            simpler = MonteCarlo(
                self.samples, seed=self.seed, beliefs=self.beliefs, playout=self.playout
            )
            decision = simpler.choose_card(view)
            return replace(decision, reason=f"Too many tricks are left to solve. {decision.reason}")

        rng, weights = self.rng(view), self.weights(view)
        deals = [view.imagine(rng, weights) for _ in range(self.samples)]
        solved = {deal: solve(deal).tree for deal in set(deals)}
        trees = [solved[deal] for deal in deals]
        candidates = [
            Candidate.from_outcomes(card, [tree.children[card].value for tree in trees])
            for card in view.legal
        ]
        candidates.sort(key=lambda candidate: round(candidate.points, 9))
        best, second = candidates[:2]
        reason = (
            f"Solved with open hands in {self.samples:,} imagined deal{'s' * (self.samples > 1)}, "
            f"with the other three ganging up, {best.label} averaged {best.points_label} against "
            f"the table, and {second.label} {second.points_label}."
        )
        return Decision(
            best.move,
            reason,
            candidates=candidates,
            beliefs=view.chances(weights),
            samples=deals,
            view=view,
            working=tuple(trees),
        )
