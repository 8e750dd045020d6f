"""Reads the imagined deals of any kind of search into one form, `Samples`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hearts_widget.core import Cards, Deal, Move, PerSeat, View, sort_cards
from hearts_widget.drawing.inspector.value_nodes import ValueNode, read_value_tree
from hearts_widget.players import Decision
from hearts_widget.players.expert.network import Floats
from hearts_widget.players.expert.working import ImaginedDeal, PlayedLine, Working

MOST_DEALS = 5000


class Samples(NamedTuple):
    size: int
    deal: Callable[[int], ImaginedDeal]
    outcomes: dict[Move, Floats]
    """Each move's points in each deal. A move that was dropped has only the first so many.

    Empty unless these are what the Decision's candidates were measured in.
    """
    instinct: dict[Move, float]
    """The network's preference before any search. Empty for a player without one."""
    left_out: int = 0
    win_chances: Mapping[Move, Floats] = {}
    """Each move's chance to win the match in each deal, where the search worked that out."""


def from_working(decision: Decision, working: Any) -> Samples | None:
    """The imagined deals that Expert or MonteCarlo recorded; None if not for this Decision."""
    if isinstance(working, Working) and len(working):
        trials = working.trials.values()
        samples = Samples(
            len(working),
            working.__getitem__,
            {trial.move: trial.points for trial in trials},
            {trial.move: trial.preference for trial in trials},
            win_chances={t.move: t.win_chances for t in trials if len(t.win_chances)},
        )
    elif isinstance(working, tuple) and working and all(map(_is_monte_carlo_sample, working)):
        samples = _from_monte_carlo(working)
    else:
        return None
    view, moves = decision.view, [candidate.move for candidate in decision.candidates]
    if view is None or len(moves) != len(samples.outcomes) or set(moves) != set(samples.outcomes):
        return None
    return samples if _fits_view(samples.deal(0).hands, view) and decision.move in moves else None


def _is_monte_carlo_sample(sample: object) -> bool:
    """Tested by its fields, since a student's copy of MonteCarlo has its own sample class."""
    return getattr(sample, "_fields", ()) == ("hands", "outcomes") and hasattr(sample, "line")


def _from_monte_carlo(working: Sequence[Any]) -> Samples:
    def deal(index: int) -> ImaginedDeal:
        sample = working[index]
        lines: dict[Move, PlayedLine] = {
            card: PlayedLine(Cards(sample.line(card)), points, None)
            for card, points in sample.outcomes.items()
        }
        return ImaginedDeal(PerSeat(sample.hands), None, lines)

    outcomes: dict[Move, Floats] = {
        card: np.array([sample.outcomes[card] for sample in working])
        for card in working[0].outcomes
        if all(card in sample.outcomes for sample in working)
    }
    return Samples(len(working), deal, outcomes, {})


def solved_trees(decision: Decision, working: Any) -> list[ValueNode]:
    """`working`, if it is a tree for each of some deals, with a value for every legal card."""
    view, trees = decision.view, list[ValueNode]()
    if view is None or not isinstance(working, list | tuple) or view.is_passing:
        return []
    for each in working[:MOST_DEALS]:
        tree = read_value_tree(each, view)
        if not (
            tree
            and tree.deal
            and len(tree.searched) == len(view.legal)
            and decision.move in tree.children
        ):
            return []
        trees.append(tree)
    return trees


def from_trees(decision: Decision, trees: Sequence[ValueNode]) -> Samples:
    def deal(index: int) -> ImaginedDeal:
        tree = trees[index]
        lines: dict[Move, PlayedLine] = {}
        assert tree.deal and tree.mover is not None
        for card, child in tree.children.items():
            end = child.main_deals()[-1]
            if end.is_over and abs(end.against_the_table(tree.mover) - child.value) < 1e-9:
                cards = Cards(end.played[len(tree.deal.played) :])
                lines[card] = PlayedLine(cards, child.value, None)
        return ImaginedDeal(tree.deal.held, None, lines)

    outcomes: dict[Move, Floats] = {
        card: np.array([tree.children[card].value for tree in trees]) for card in trees[0].children
    }
    return Samples(len(trees), deal, outcomes if _are_claimed(decision, outcomes) else {}, {})


def from_deals(decision: Decision, deals: Sequence[Deal]) -> Samples | None:
    """Read `Decision.samples`. Neighbours with the same hands merge: one deal, a line each."""
    view, samples = decision.view, list[ImaginedDeal]()
    if view is None:
        return None
    for deal in deals[:MOST_DEALS]:
        hands = _hands_at(view, deal)
        if deal.played[: len(view.played)] != view.played or not _fits_view(hands, view):
            return None
        lines: dict[Move, PlayedLine] = {}
        if deal.is_over and not view.is_passing and (cards := deal.played[len(view.played) :]):
            lines[cards[0]] = PlayedLine(Cards(cards), deal.against_the_table(view.seat), None)
        last = samples[-1] if samples else None
        if last and lines and last.hands == hands and lines.keys().isdisjoint(last.lines):
            last.lines.update(lines)
        else:
            samples.append(ImaginedDeal(hands, None, lines))
    if not samples:
        return None
    left_out = max(0, len(deals) - MOST_DEALS)
    return Samples(
        len(samples), samples.__getitem__, _checked_outcomes(decision, samples), {}, left_out
    )


def _hands_at(view: View, deal: Deal) -> PerSeat[Cards]:
    if view.is_passing:
        return deal.hands
    hands = [list(hand) for hand in deal.held]
    for seat, card in deal.plays[len(view.plays) :]:
        hands[seat].append(card)
    return PerSeat(map(sort_cards, hands))


def _fits_view(hands: Sequence[Cards], view: View) -> bool:
    imagined = {card for hand in hands for card in hand}
    return hands[view.seat] == view.hand and imagined == {*view.hand, *view.unseen}


def _checked_outcomes(decision: Decision, samples: Sequence[ImaginedDeal]) -> dict[Move, Floats]:
    moves = samples[0].lines.keys()
    if any(sample.lines.keys() != moves for sample in samples):
        return {}
    outcomes = {move: np.array([each.lines[move].points for each in samples]) for move in moves}
    return outcomes if _are_claimed(decision, outcomes) else {}


def _are_claimed(decision: Decision, outcomes: Mapping[Move, Floats]) -> bool:
    """Whether the Decision's candidates, if it has any, are the means of these outcomes."""
    claimed = {candidate.move: candidate.points for candidate in decision.candidates}
    return not claimed or (
        claimed.keys() == outcomes.keys()
        and all(np.isclose(claimed[move], outcomes[move].mean()) for move in outcomes)
    )
