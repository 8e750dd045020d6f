"""The tree of a deal solved with open hands, as the textbook's alpha-beta would search it.

It tries the lowest card first and merges nothing, so that a class can follow it. Such a tree can be
vast, so each node is made only when it is read, and the fast solver supplies its value.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import inf

from hearts_widget.core import DECK, Card, Deal, Seat
from hearts_widget.players.solver.open_hands import OpenHandsSolver

MOST_CARDS_SEARCHED = 12
"""With no more cards than this left, a node is valued by searching its children."""


class OpenNode:
    """A deal, searched for a value between `alpha` and `beta`. A pruned card's child is None."""

    def __init__(
        self, deal: Deal, solver: OpenHandsSolver, alpha: float = -inf, beta: float = inf
    ) -> None:
        self.deal, self.alpha, self.beta = deal, alpha, beta
        self._solver = solver

    @property
    def seat(self) -> Seat | None:
        """The seat to move."""
        return self.deal.turn

    @cached_property
    def children(self) -> dict[Card, OpenNode | None]:
        children: dict[Card, OpenNode | None] = dict.fromkeys(self.deal.legal())
        alpha, beta = self.alpha, self.beta
        for card in children:
            child = children[card] = OpenNode(self.deal.after(card), self._solver, alpha, beta)
            if self.seat is self._solver.seat:
                beta = min(beta, child.value)
            else:
                alpha = max(alpha, child.value)
            if alpha >= beta:
                break
        return children

    @cached_property
    def value(self) -> float:
        """Points against the table, for the seat that the deal was solved for. See `bound`."""
        if self.deal.is_over or not self._is_small:
            value = self._solver.value(self.deal)
            return value if self.deal.is_over else min(max(value, self.alpha), self.beta)
        values = [child.value for child in self.children.values() if child]
        return min(values) if self.seat is self._solver.seat else max(values)

    @property
    def bound(self) -> str:
        """How the true value stands to `value`: "exact", "at most" or "at least"."""
        if self.alpha < self.value < self.beta or self._is_unpruned:
            return "exact"
        return "at most" if self.value <= self.alpha else "at least"

    def best_line(self) -> Iterator[Deal]:
        """The deal after each card of best play, the lowest of equals. It makes no nodes."""
        deal, value = self.deal, self._solver.value(self.deal)
        while not deal.is_over:
            options = map(deal.after, deal.legal())
            deal = next(each for each in options if abs(self._solver.value(each) - value) < 1e-9)
            yield deal

    @property
    def _is_small(self) -> bool:
        return len(DECK) - len(self.deal.played) <= MOST_CARDS_SEARCHED

    @cached_property
    def _is_unpruned(self) -> bool:
        return self._is_small and all(each and each._is_unpruned for each in self.children.values())

    def __repr__(self) -> str:
        bound = "" if self.bound == "exact" else f"{self.bound} "
        return f"<Node: {bound}{self.value:+.2f}, {len(self.deal.legal())} children>"


class OpenRoot(OpenNode):
    """The top of the tree. Each card gets a search of its own, so each value here is exact."""

    assumption = "all hands are open and the other three gang up"

    def __init__(self, deal: Deal, seat: Seat, values: Mapping[Card, float]) -> None:
        # A fresh solver, so that a Decision does not keep the first one's table alive.
        super().__init__(deal, OpenHandsSolver(seat, deal.rules))
        self.value, self.children = min(values.values()), {}
        for card, value in values.items():
            child = self.children[card] = OpenNode(deal.after(card), self._solver)
            child.value = value
