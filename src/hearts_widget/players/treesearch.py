"""Information-set Monte Carlo tree search: one tree of plays, shared by many imagined deals.

It uses public names alone, so a copy of this file runs anywhere, and is yours to change.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log, sqrt
from typing import NamedTuple

from hearts_widget.core import Card, Deal, Seat, View
from hearts_widget.players.decision import Candidate, Decision
from hearts_widget.players.search import Search

# How much worse a rarely tried card may look and still be tried, in a deal of 26 penalty points.
EXPLORATION = 12.0


@dataclass
class Node:
    """The position after `seat` plays a card, in every imagined deal that allows it."""

    seat: Seat
    visits: int = 0
    available: int = 0
    """The visits to the parent in which this card was legal."""
    total: float = 0.0
    """The sum of `seat`'s points against the table."""
    children: dict[Card, Node] = field(default_factory=dict, repr=False)

    def promise(self, exploration: float = EXPLORATION) -> float:
        """Return the UCB1 score, with the bonus subtracted because fewer points are better."""
        return self.total / self.visits - exploration * sqrt(log(self.available) / self.visits)


@dataclass(kw_only=True)
class Root(Node):
    """The top of the tree. It keeps the search that grew it, so that the growth can be replayed."""

    search: TreeSearch = field(repr=False)
    view: View = field(repr=False)


class TreeStep(NamedTuple):
    """One card on the way down the tree."""

    seat: Seat
    card: Card
    promises: dict[Card, float]
    """The scores that the card was selected by. Empty if it was new, and so expanded the tree."""


class Iteration(NamedTuple):
    deal: Deal
    """The deal as imagined, before any step."""
    steps: list[TreeStep]
    ending: Deal


def descend(root: Node, deal: Deal, rng: random.Random) -> tuple[list[Node], list[TreeStep], Deal]:
    """Select the most promising cards down the tree, then expand it by one untried card."""
    node, path, steps = root, [], []
    exploration = EXPLORATION * deal.rules.moon_points / 26
    while (seat := deal.turn) is not None:
        legal, children = deal.legal(), node.children
        if untried := [card for card in legal if card not in children]:
            card, promises = rng.choice(untried), {}
            children[card] = Node(seat)
        else:
            promises = {card: children[card].promise(exploration) for card in legal}
            card = min(promises, key=promises.__getitem__)
        for option in legal:
            if option in children:
                children[option].available += 1
        node, deal = children[card], deal.after(card)
        path.append(node)
        steps.append(TreeStep(seat, card, promises))
        if untried:
            break
    return path, steps, deal


def back_up(path: list[Node], ending: Deal) -> None:
    """Credit each card on the path with the result for the seat that played it."""
    for node in path:
        node.visits += 1
        node.total += ending.against_the_table(node.seat)


@dataclass(frozen=True)
class TreeSearch(Search):
    """Grows a tree for `iterations` rounds, and plays the card that it visited most.

    A Decision's `tree`, and its `working`, is the root Node.
    """

    iterations: int = 300

    def grow(self, root: Node, view: View) -> Iterator[Iteration]:
        """Run the search, yielding each iteration. It is the same on every run."""
        rng, weights = self.rng(view), self.weights(view)
        for _ in range(self.iterations):
            deal = view.imagine(rng, weights)
            path, steps, leaf = descend(root, deal, rng)
            ending = leaf.play_out(rng, self.playout_bot)
            back_up(path, ending)
            root.visits += 1
            yield Iteration(deal, steps, ending)

    def choose_card(self, view: View) -> Decision:
        root = Root(view.seat, search=self, view=view)
        outcomes: dict[Card, list[float]] = {}
        for _, steps, ending in self.grow(root, view):
            outcomes.setdefault(steps[0].card, []).append(ending.against_the_table(view.seat))

        cards = sorted(outcomes, key=lambda card: (-len(outcomes[card]), sum(outcomes[card])))
        candidates = [
            Candidate.from_outcomes(card, outcomes[card], visits=len(outcomes[card]))
            for card in cards
        ]
        best, *others = candidates
        reason = (
            f"The search visited {best.label} most, {best.visits:,} "
            f"time{'s' * (best.visits != 1)} in {self.iterations:,}, "
            f"and it averaged {best.points_label} against the table."
        )
        if others and others[0].visits == best.visits and others[0].points > best.points:
            reason += f" Points broke a tie on visits with {others[0].label}."
        if rival := min(others, key=lambda candidate: candidate.points, default=None):
            reason += f" The best of the rest, {rival.label}, averaged {rival.points_label}."
        return Decision(
            best.move,
            reason,
            candidates=candidates,
            beliefs=view.chances(self.weights(view)),
            tree=root,
            view=view,
            working=root,
        )
