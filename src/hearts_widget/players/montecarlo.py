"""Monte Carlo search: imagine the hidden hands, try each card, and average what happens.

It uses public names alone, so a copy of this file runs anywhere, and is yours to change.
"""

from dataclasses import dataclass
from typing import NamedTuple

from hearts_widget.core import Card, View
from hearts_widget.players.decision import Candidate, Decision
from hearts_widget.players.search import Search


class Outcomes(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    outcomes: dict[Card, float]
    """For each legal card, the points against the table that its playout ended with."""


class Sample(Outcomes):
    """One imagined deal. It unpacks as `hands, outcomes`."""

    packed_lines: dict[Card, str]
    """The playouts' cards, run together as text to save memory."""

    def line(self, card: Card) -> tuple[Card, ...]:
        """Return the playout that began with `card`, that card included."""
        text = self.packed_lines[card]
        return tuple(Card(text[start : start + 2]) for start in range(0, len(text), 2))


@dataclass(frozen=True)
class MonteCarlo(Search):
    """Plays every legal card out in `samples` imagined deals, and picks the best mean.

    A Decision's `samples` are those deals, and its `working` is a Sample for each.
    """

    samples: int = 100

    def choose_card(self, view: View) -> Decision:
        rng, weights = self.rng(view), self.weights(view)
        deals = [view.imagine(rng, weights) for _ in range(self.samples)]
        working = []
        for deal in deals:
            # Every card meets the same deal, so that no card gains from luckier hands.
            outcomes, lines = {}, {}
            for card in view.legal:
                ending = deal.after(card).play_out(rng, self.playout_bot)
                outcomes[card] = ending.against_the_table(view.seat)
                lines[card] = "".join(ending.played[len(view.played) :])
            working.append(Sample(deal.held, outcomes))
            working[-1].packed_lines = lines

        candidates = [
            Candidate.from_outcomes(card, [sample.outcomes[card] for sample in working])
            for card in view.legal
        ]
        candidates.sort(key=lambda candidate: candidate.points)
        best, second = candidates[:2]
        reason = (
            f"Played out {self.playout_label} in {self.samples:,} imagined "
            f"deal{'s' * (self.samples > 1)}, {best.label} averaged {best.points_label} "
            f"against the table, and {second.label} {second.points_label}."
        )
        return Decision(
            best.move,
            reason,
            candidates=candidates,
            beliefs=view.chances(weights),
            samples=deals,
            view=view,
            working=tuple(working),
        )
