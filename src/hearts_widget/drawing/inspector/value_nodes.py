"""Reads a tree of values, such as minimax or alpha-beta leaves, one node at a time.

A node is anything with a `value` and `children` by card. The values are points against the table
for the seat to move at the root, who takes the least, where the other three take the most.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import inf, isclose, isnan
from typing import Any

from hearts_widget.core import DECK, SEATS, Card, Cards, Deal, Seat, Trick, View
from hearts_widget.drawing.inspector.nodes import UNREADABLE
from hearts_widget.players.solver.open_tree import OpenNode

MOST_NODES_READ = 5000
EXACT, AT_MOST, AT_LEAST = BOUNDS = "exact", "at most", "at least"
UNPROVED = "unproved"
"""In a pruned tree, a value that the cards searched show to be neither exact nor a bound."""


def read_value_tree(root: Any, view: View | None) -> ValueNode | None:
    """The root, unless this is no tree of values, or says that it is of another position."""
    deal = getattr(root, "deal", None)
    if not isinstance(deal, Deal) or deal.turn is None or deal.is_passing:
        deal = None
    elif view and (deal.turn, deal.held[view.seat], deal.played) != (
        view.seat,
        view.hand,
        view.played,
    ):
        return None
    trick = deal.trick if deal else view.trick if view and not view.is_passing else None
    with suppress(*UNREADABLE):
        if root.value is not None:
            return ValueNode(root, None, (), deal, trick)
    return None


def is_pruned(node: Any) -> bool:
    """Whether a child stands for a card that was not searched."""
    return (
        node is None or getattr(node, "value", 0) is None or getattr(node, "pruned", False) is True
    )


class ValueNode:
    """One node. A legal card that the search left out has a pruned one."""

    def __init__(
        self,
        node: Any,
        parent: ValueNode | None,
        path: tuple[Card, ...],
        deal: Deal | None,
        trick: Trick | None,
    ) -> None:
        self.node, self.parent, self.path, self.deal, self._trick = node, parent, path, deal, trick
        self.root: ValueNode = parent.root if parent else self
        self.is_pruned = is_pruned(node)
        self.value = 0.0 if self.is_pruned else float(node.value)
        if isnan(self.value) or not (self.is_pruned or isinstance(node.children, Mapping)):
            raise TypeError("a node needs a number and a mapping")
        self.alpha, self.beta = -inf, inf
        """What the others, and the root's seat, could already be sure of when it was reached."""

    @property
    def mover(self) -> Seat | None:
        """The seat that chooses among the children, if that is known."""
        trick = self._trick
        return SEATS[((trick.leader or 0) + len(trick.cards)) % 4] if trick else None

    @property
    def cards_in_trick(self) -> int:
        return len(self._trick.cards) if self._trick else 0

    @property
    def takes_least(self) -> bool:
        return self.mover is self.root.mover

    @property
    def deals(self) -> int | None:
        """How many deals reach this node, in a tree whose other seats play as a bot does."""
        count = getattr(self.node, "deals", None)
        return count if type(count) is int else None

    @cached_property
    def children(self) -> dict[Card, ValueNode]:
        """The readable children, in the order in which they were searched."""
        if self.is_pruned or self._is_circular or len(self.path) >= len(DECK):
            return {}
        children = {}
        for key, node in islice(self.node.children.items(), len(DECK)):
            with suppress(*UNREADABLE):
                children[Card(key)] = self._child(Card(key), node)
        if (
            self.deal
            and children
            and self.deals is None
            and len(children) == len(self.node.children)
        ):
            left_out = [card for card in self.deal.legal() if card not in children]
            children |= {card: self._child(card, None) for card in left_out}
        alpha, beta = self.alpha, self.beta
        for child in children.values():
            child.alpha, child.beta = alpha, beta
            if not child.is_pruned and self.takes_least:
                beta = min(beta, child.value)
            elif not child.is_pruned:
                alpha = max(alpha, child.value)
        return children

    def _child(self, card: Card, node: Any) -> ValueNode:
        trick = self._trick and Trick(self._trick.leader, Cards((*self._trick.cards, card)))
        trick = Trick(trick.winner) if trick and trick.winner else trick
        return ValueNode(node, self, (*self.path, card), self.deal and self.deal.after(card), trick)

    @property
    def _is_circular(self) -> bool:
        above = self.parent
        while above and above.node is not self.node:
            above = above.parent
        return above is not None

    @property
    def searched(self) -> list[ValueNode]:
        return [child for child in self.children.values() if not child.is_pruned]

    @property
    def pruned(self) -> list[ValueNode]:
        return [child for child in self.children.values() if child.is_pruned]

    @property
    def unreadable_children(self) -> int:
        return 0 if self.is_pruned else max(0, len(self.node.children) - len(self.children))

    @cached_property
    def is_forced(self) -> bool:
        """Whether there is no choice from here to the end of the tree."""
        return len(self.children) < 2 and all(each.is_forced for each in self.children.values())

    def every_node(self) -> Iterator[ValueNode]:
        yield self
        for child in self.children.values():
            yield from child.every_node()

    @cached_property
    def first_nodes(self) -> list[ValueNode]:
        """The nodes, depth first. One more than MOST_NODES_READ means that there are too many."""
        return list(islice(self.every_node(), MOST_NODES_READ + 1))

    @property
    def is_too_large(self) -> bool:
        return len(self.root.first_nodes) > MOST_NODES_READ

    @cached_property
    def has_pruning(self) -> bool:
        """Whether the search pruned by alpha and beta, as far as the first nodes show."""
        return self.mover is not None and any(each.is_pruned for each in self.first_nodes)

    @cached_property
    def _range(self) -> tuple[float, float]:
        """The least and the most that the true value can be, by the cards that were searched."""
        if self.is_pruned:
            return -inf, inf
        if self.children:
            lows, highs = zip(*(child._range for child in self.children.values()), strict=True)
            pick = min if self.takes_least else max
            return pick(lows), pick(highs)
        bound = self._stated_bound or (self._bound_by_window if self._may_be_a_bound else EXACT)
        return -inf if bound == AT_MOST else self.value, inf if bound == AT_LEAST else self.value

    @property
    def _may_be_a_bound(self) -> bool:
        """Whether an end of the tree may hold a bound: one from a table, or the window's edge."""
        deal = self.deal or getattr(self.node, "deal", None)
        if not isinstance(deal, Deal):
            return False
        if not deal.is_over:
            return self.root.has_pruning
        points = deal.against_the_table(self.root.mover or 0)
        return self.value in (self.alpha, self.beta) and not _is_near(self.value, points)

    @property
    def _stated_bound(self) -> str | None:
        stated = getattr(self.node, "bound", None)
        return stated if isinstance(stated, str) and stated in BOUNDS else None

    @property
    def _bound_by_window(self) -> str:
        return (
            AT_MOST if self.value <= self.alpha else AT_LEAST if self.value >= self.beta else EXACT
        )

    @property
    def bound(self) -> str:
        """How the true value stands to `value`: as the node says, or else as its tree proves."""
        if stated := self._stated_bound:
            return stated
        if self.root.mover is None or self.root.deals is not None:
            return EXACT
        if len(self.first_nodes) > MOST_NODES_READ:
            return self._bound_by_window if self.root.has_pruning else EXACT
        low, high = self._range
        if _is_near(low, self.value) and _is_near(high, self.value):
            return EXACT
        if not self.root.has_pruning and self.value not in (self.alpha, self.beta):
            return EXACT  # by a rule other than minimax's, such as a mean
        if high < self.value or _is_near(high, self.value):
            return AT_MOST
        return AT_LEAST if low > self.value or _is_near(low, self.value) else UNPROVED

    @property
    def main_child(self) -> ValueNode | None:
        """The first child that gives this node its value, or the card that bots play most often."""
        searched = self.searched
        if self.deals is not None and not self.takes_least:
            return max(searched, key=lambda child: child.deals or 0, default=None)
        return min(searched, key=lambda child: abs(child.value - self.value), default=None)

    def main_line(self) -> Iterator[ValueNode]:
        node = self
        while child := node.main_child:
            yield (node := child)

    def main_deals(self) -> list[Deal]:
        """The deals along the main line, this one first. The solver's needs no side branches."""
        if isinstance(self.node, OpenNode):
            return [self.node.deal, *self.node.best_line()]
        return [node.deal for node in (self, *self.main_line()) if node.deal]


def _is_near(one: float, other: float) -> bool:
    return isclose(one, other, abs_tol=1e-9)
