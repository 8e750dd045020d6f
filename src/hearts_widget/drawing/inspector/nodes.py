"""Reads a tree of visits one node at a time, so that a huge or circular tree is safe."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from hearts_widget.core import DECK, Card

LEVELS_SHOWN = 4


def is_tree(root: object) -> bool:
    try:
        TreeNode(root)
    except UNREADABLE:
        return False
    return True


UNREADABLE = (AttributeError, TypeError, ValueError, OverflowError)


class TreeNode:
    """One node: anything with `children` by card, `visits` and `total`."""

    def __init__(self, node: Any) -> None:
        self.node, self.visits, self.total = node, int(node.visits), float(node.total)
        self.is_pruned = getattr(node, "pruned", False) is True
        if not isinstance(node.children, Mapping):
            raise TypeError("children must be a mapping")

    @cached_property
    def children(self) -> dict[Card, "TreeNode"]:
        """The children that are valid nodes, the most visited first."""
        children = {}
        for card, child in islice(self.node.children.items(), len(DECK)):
            with suppress(*UNREADABLE):
                children[Card(card)] = TreeNode(child)
        return dict(sorted(children.items(), key=lambda item: (-item[1].visits, item[1].total)))

    @property
    def unreadable_children(self) -> int:
        return len(self.node.children) - len(self.children)


def open_path(root: TreeNode, wanted: Sequence[Card]) -> tuple[list[Card], str]:
    """The path to draw (`wanted`, then the most visited cards), and a note on what is cut."""
    path: list[Card] = []
    nodes, depth = [root], min(max(LEVELS_SHOWN, len(wanted) + 1), len(DECK))
    is_circular = False
    while (children := nodes[-1].children) and len(path) < depth and not is_circular:
        is_wanted = bool(wanted) and wanted[0] in children
        path.append(wanted[0] if is_wanted else next(iter(children)))
        wanted = wanted[1:] if is_wanted else ()
        is_circular = any(children[path[-1]].node is above.node for above in nodes)
        nodes.append(children[path[-1]])
    cuts = []
    if is_circular:
        cuts.append(
            f"{path[-1].label} leads back to a node above it, so the tree is cut short there."
        )
    elif nodes[-1].children:
        cuts.append(f"The tree is cut short after {len(path)} levels.")
    if unread := sum(node.unreadable_children for node in nodes):
        cuts.append(
            f"Left out: {unread:,} of the children, which are not a card and a node with children, "
            "visits and total."
        )
    return path, " ".join(cuts)
