"""The Decision that the inspector draws, and what can be read out of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hearts_widget.core import SEATS, Cards, Move, Rules, View
from hearts_widget.drawing.inspector.nodes import TreeNode, is_tree
from hearts_widget.drawing.inspector.samples import (
    Samples,
    from_deals,
    from_trees,
    from_working,
    solved_trees,
)
from hearts_widget.drawing.inspector.value_nodes import ValueNode, read_value_tree
from hearts_widget.players import Candidate, Decision
from hearts_widget.players.expert.working import Conclusion, Working
from hearts_widget.players.treesearch import Root


@dataclass(frozen=True)
class Subject:
    decision: Decision
    player: str = ""
    """Who decided, as in "Expert, 96 samples"."""
    title: str = ""
    """The words that go before the move, as in "West played"."""
    names: Sequence[str] = tuple(map(str, SEATS))
    truth: Sequence[Cards] | None = None
    """The real hands, if the viewer may see them."""
    is_unplayed: bool = False
    """Whether the move is still to be made, so that a class may want to guess it."""

    @property
    def view(self) -> View:
        """The Decision's View. A panel that needs a View is offered only if there is one."""
        assert self.decision.view is not None
        return self.decision.view

    @property
    def rules(self) -> Rules:
        """The View's rules, or the standard ones if the Decision has no View."""
        return self.decision.view.rules if self.decision.view else Rules()

    @cached_property
    def working(self) -> Any:
        return self.decision.working

    @cached_property
    def deals_in_working(self) -> Samples | None:
        """The imagined deals, if `working` is a search's record of them."""
        if self.solved_trees:
            return from_trees(self.decision, self.solved_trees)
        return from_working(self.decision, self.working)

    @cached_property
    def solved_trees(self) -> list[ValueNode]:
        """A tree for each imagined deal, if `working` is those."""
        return solved_trees(self.decision, self.working)

    @cached_property
    def imagined_deals(self) -> Samples | None:
        """The imagined deals, if they are of this position."""
        return self.deals_in_working or from_deals(self.decision, self.decision.samples or ())

    @property
    def measured_deals(self) -> Samples | None:
        """The imagined deals, if they are what the candidates were measured in."""
        return self.imagined_deals if self.imagined_deals and self.imagined_deals.outcomes else None

    @cached_property
    def chosen(self) -> Candidate | None:
        move = self.decision.move
        return next((each for each in self.decision.candidates if each.move == move), None)

    @property
    def is_for_the_match(self) -> bool:
        return self.chosen is not None and self.chosen.win_chance is not None

    @cached_property
    def conclusion(self) -> Conclusion | None:
        """Expert's own account of what decided, if this is the move that it chose."""
        is_experts = self.measured_deals and isinstance(self.working, Working)
        found: Conclusion | None = self.working.conclusion if is_experts else None
        return found if found and found.move == self.decision.move else None

    @property
    def is_coachs(self) -> bool:
        """Whether this is Expert's advice to a person, and not its own move."""
        return bool(self.conclusion and self.working.is_coachs)

    @cached_property
    def assumption(self) -> str | None:
        """What must hold for the candidates' points to be exact. None if they are estimates."""
        words = getattr(self.decision.tree, "assumption", None)
        is_exact = all(each.stderr == 0 for each in self.decision.candidates)
        return words if is_exact and isinstance(words, str) else None

    @cached_property
    def visits(self) -> dict[Move, int]:
        """How often a tree search tried each candidate, where that is known."""
        nodes = self.tree.children if self.tree else {}
        in_the_tree: dict[Move, int] = {card: node.visits for card, node in nodes.items()}
        counts = {
            each.move: in_the_tree.get(each.move) if each.visits is None else each.visits
            for each in self.decision.candidates
        }
        return {move: count for move, count in counts.items() if count is not None}

    @cached_property
    def tree(self) -> TreeNode | None:
        """The tree of visits, unless it says that it was grown from another position."""
        root = self._root
        if not is_tree(root) or (isinstance(root, Root) and root.view != self.decision.view):
            return None
        return TreeNode(root)

    @cached_property
    def value_tree(self) -> ValueNode | None:
        return None if is_tree(self._root) else read_value_tree(self._root, self.decision.view)

    @property
    def _root(self) -> Any:
        return self.working if self.decision.tree is None else self.decision.tree
