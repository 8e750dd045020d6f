"""Reads a tree of values, such as minimax or alpha-beta leaves, one node at a time.

A node is anything with a `value` and `children` by card. The values are points against the table
for the seat to move at the root, who takes the least, where the other three take the most.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import inf, isnan
from typing import Any

from hearts_widget.core import DECK, SEATS, Card, Cards, Deal, Seat, Trick, View
from hearts_widget.drawing.inspector.nodes import UNREADABLE

MOST_NODES_READ = 5000
EXACT, AT_MOST, AT_LEAST = BOUNDS = "exact", "at most", "at least"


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


class ValueNode:
    """One node. A pruned one is None, has no value, or is a legal card that the search left out."""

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
        self.is_pruned = (
            node is None or node.value is None or getattr(node, "pruned", False) is True
        )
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
    def _is_searched_to_the_end(self) -> bool:
        if not self.children:
            return not self.is_pruned and (self.deal is None or self.deal.is_over)
        return all(child._is_searched_to_the_end for child in self.children.values())

    @property
    def bound(self) -> str:
        """How the true value stands to `value`: as the node says, or else as alpha-beta implies."""
        stated = getattr(self.node, "bound", None)
        if isinstance(stated, str) and stated in BOUNDS:
            return stated
        if not self.root.has_pruning or (not self.is_too_large and self._is_searched_to_the_end):
            return EXACT
        if self.pruned:
            return AT_MOST if self.takes_least else AT_LEAST
        return (
            AT_MOST if self.value <= self.alpha else AT_LEAST if self.value >= self.beta else EXACT
        )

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
