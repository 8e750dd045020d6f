"""Retells a tree of values as the depth-first search that made it, one step for each click."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from hearts_widget.core import DECK, Deal, labels
from hearts_widget.drawing.inspector.value_nodes import EXACT, UNPROVED, ValueNode
from hearts_widget.drawing.scale import signed

MOST_CARDS_COUNTED = 16
"""Plain minimax's nodes are counted for endings of up to four tricks."""


class WalkStep(NamedTuple):
    kind: Literal["start", "leaf", "prune", "back up"]
    node: ValueNode
    reached: list[ValueNode]
    """The nodes that this step reaches, or prunes."""
    valued: list[ValueNode]
    """The nodes whose values it settles."""


def walk(root: ValueNode) -> list[WalkStep]:
    """The steps of the search. There are none for a tree that is too large, or is not minimax's."""
    if root.is_too_large or root.is_forced or root.mover is None or root.deals is not None:
        return []
    steps = [WalkStep("start", root, [root], [])]
    for step in _steps_below(root):
        if step.kind == "back up" and len(step.node.children) == 1:  # a forced card needs no click
            steps[-1].valued.append(step.node)
        else:
            steps.append(step)
    return steps


def _steps_below(node: ValueNode) -> Iterator[WalkStep]:
    for child in node.searched:
        if child.is_forced:
            chain = list(child.every_node())
            yield WalkStep("leaf", child, chain, [*chain])
            continue
        first, *rest = _steps_below(child)
        yield first._replace(reached=[child, *first.reached])
        yield from rest
    yield WalkStep("prune" if node.pruned else "back up", node, node.pruned, [node])


def count_nodes(nodes: Sequence[ValueNode]) -> tuple[int, int | None]:
    """How many of these nodes were searched; and how many plain minimax needs for the same ground.

    The second is None without the hands, or for a long ending.
    """
    searched = sum(not node.is_pruned for node in nodes)
    deal = nodes[0].root.deal
    if deal is None or len(DECK) - len(deal.played) > MOST_CARDS_COUNTED:
        return searched, None
    sizes: dict[Hashable, int] = {}

    def size(deal: Deal) -> int:
        if (key := deal.key) not in sizes:
            sizes[key] = 1 + sum(size(deal.after(card)) for card in deal.legal())
        return sizes[key]

    return searched, sum(1 if node.children or not node.deal else size(node.deal) for node in nodes)


def narrate(step: WalkStep, names: Sequence[str]) -> str:
    node, own = step.node, names[step.node.root.mover or 0]
    if step.kind == "start":
        return f"{own} wants the lowest result, and the other three the highest."
    if step.kind == "leaf":
        *_, last = node.every_node()
        is_early = last.deal is not None and not last.deal.is_over
        then = (
            "the search stops with"
            if is_early
            else "the rest is forced:"
            if node.children
            else "comes"
        )
        return (
            f"After {' '.join(card.label for card in node.path)}, {then} {_value_in_words(node)}."
        )
    mover = names[node.mover or 0]
    if step.kind == "prune":
        return _narrate_pruning(node, own, mover)
    pick = min if node.takes_least else max
    chosen = pick(node.searched, key=lambda child: child.value)
    if chosen.value != node.value:
        return f"{mover}'s cards are all tried, and the search gives {_value_in_words(node)}."
    which = "lowest" if node.takes_least else "highest"
    return f"{mover} takes the {which}: {chosen.path[-1].label}, for {_value_in_words(node)}."


def _narrate_pruning(node: ValueNode, own: str, mover: str) -> str:
    cards = [child.path[-1] for child in node.pruned]
    skipped = f"{labels(cards)} {'is' if len(cards) == 1 else 'are'}"
    value = signed(node.value)
    if node.takes_least and node.value <= node.alpha:
        return (
            f"Here {own} can get {value} or less. The others already have {signed(node.alpha)} "
            f"elsewhere, so {skipped} pruned."
        )
    if not node.takes_least and node.value >= node.beta:
        return (
            f"Here {mover} can force {value} or more. {own} already has {signed(node.beta)} "
            f"elsewhere, so {skipped} pruned."
        )
    return f"{skipped} not searched, though nothing found so far rules that out."


def _value_in_words(node: ValueNode) -> str:
    words = {EXACT: "", UNPROVED: "an unproved "}.get(node.bound, f"{node.bound} ")
    return words + signed(node.value)
