"""The checks of "Why not solve every possible deal?"."""

import random
from collections.abc import Iterator, Mapping
from functools import cache
from math import inf, isclose
from numbers import Real
from statistics import fmean
from typing import Any

from hearts_widget.core import Card, Deal, Match, Seat
from hearts_widget.core.checks import brief
from hearts_widget.course.steps.assertions import require, result_of
from hearts_widget.drawing.scale import signed
from hearts_widget.players import solve

_HANDS = (
    ("5H KC", "3H 9D", "5D QS", "JC JH"),
    ("3C 9H KS", "7C 4H 2S", "QC QS JH", "5C 8S AH"),
    ("4D JD 6H", "9D 3H KH", "QS 7D TC", "8C 5H AD"),
    ("7S 4C TH 9C", "QS 3S 8C 2H", "KS 5C QH 6D", "JC 8H 9S KD"),
)


@cache
def _endings() -> list[Deal]:
    """Each set of hands with each seat on lead, smallest first."""
    return [Match.from_position(hands, leader=seat).deal for hands in _HANDS for seat in range(4)]


def _tree_of(search: Any, deal: Deal, *more: Any) -> Any:
    return _as_node(result_of(search, deal, deal.turn, *more), deal)


def _as_node(node: Any, deal: Deal) -> Any:
    require(
        isinstance(getattr(node, "value", None), Real)
        and isinstance(getattr(node, "children", None), Mapping),
        f"Each call should return a Node with a number as its `value`, not {brief(node)}.",
    )
    require(
        all(isinstance(card, str) and card in deal.legal() for card in node.children),
        "A node's `children` should be by the legal cards of its own deal.",
    )
    return node


def _searched(node: Any, deal: Deal) -> Iterator[tuple[Any, Deal]]:
    """Each child that was not pruned, with its deal."""
    for card, child in node.children.items():
        if child is not None:
            yield _as_node(child, deal.after(card)), deal.after(card)


def _is_near(one: float, other: float) -> bool:
    return isclose(one, other, abs_tol=1e-6)


def _check_value(node: Any, deal: Deal, seat: Seat, alpha: float = -inf, beta: float = inf) -> None:
    """Check one node against its children, or against the score at the end of the deal."""
    if deal.turn is None:
        points = deal.against_the_table(seat)
        require(
            _is_near(node.value, points),
            f"A deal ended with {seat} at {signed(points)} against the table, and its node says "
            f"{signed(node.value)}. Every value is for the same seat, the one passed in as `seat`.",
        )
        return
    values = [child.value for child, _ in _searched(node, deal)]
    require(values, "It stopped before the end of the deal. Go on until `deal.is_over`.")
    best = min(values) if deal.turn is seat else max(values)
    is_bound = (best <= node.value <= alpha) or (beta <= node.value <= best)
    aim = "wants the lowest" if deal.turn is seat else f"is against {seat}, so wants the highest"
    require(
        _is_near(node.value, best) or is_bound,
        f"{deal.turn} can choose from {', '.join(map(signed, values))}, and {aim}. Its node says "
        f"{signed(node.value)}. The turns do not simply alternate: ask `deal.turn`.",
    )


def check_minimax(minimax: Any) -> str:
    def check(node: Any, deal: Deal, seat: Seat) -> None:
        children = list(_searched(node, deal))
        require(
            len(children) == len(deal.legal()),
            f"{deal.turn} may play {deal.legal()}, and its node has {len(children)} of them as "
            "children. Try every legal card.",
        )
        for child, later in children:
            check(child, later, seat)
        _check_value(node, deal, seat)

    for deal in _endings()[:8]:
        check(_tree_of(minimax, deal), deal, Seat(deal.turn or 0))
    return "It tries every card, and backs up the lowest for the seat and the highest for the rest."


def check_alpha_beta(alpha_beta: Any) -> str:
    def check(node: Any, deal: Deal, seat: Seat, alpha: float, beta: float) -> None:
        low, high, children = alpha, beta, list(_searched(node, deal))
        for child, later in children:
            require(
                low < high,
                f"It went on searching {deal.turn}'s cards with alpha at {signed(low)} and beta at "
                f"{signed(high)}. Pass both down, and stop as soon as `alpha >= beta`.",
            )
            check(child, later, seat, low, high)
            if deal.turn is seat:
                high = min(high, child.value)
            else:
                low = max(low, child.value)
        require(
            not children or len(children) == len(deal.legal()) or low >= high,
            f"It pruned one of {deal.turn}'s cards that could still matter. {seat}'s own choices "
            "lower `beta`, and the other seats' raise `alpha`.",
        )
        _check_value(node, deal, seat, alpha, beta)

    for deal in _endings()[:13]:
        check(_tree_of(alpha_beta, deal), deal, Seat(deal.turn or 0), -inf, inf)
    return "It prunes every card that cannot matter, and no other."


def check_with_table(with_table: Any) -> str:
    def count_lookups(node: Any, deal: Deal) -> int:
        below = [count_lookups(*each) for each in _searched(node, deal)]
        return sum(below) if below else not deal.is_over

    lookups, rng = 0, random.Random(0)
    for deal in _endings()[4:]:
        value, table = solve(deal).tree.value, dict[Any, Any]()
        tree = _tree_of(with_table, deal, {})
        lookups += count_lookups(tree, deal)
        # A search in a narrow window leaves bounds behind, which the next must not take as exact.
        for alpha in (value + rng.uniform(1, 9), value - rng.uniform(2, 9)):
            _tree_of(with_table, deal, table, alpha, alpha + 1)
        for found in (tree, _tree_of(with_table, deal, table)):
            require(
                _is_near(found.value, value),
                f"An ending worth {signed(value)} came out as {signed(found.value)}. Store by "
                "`deal.key`. A value at or below `alpha` is only an upper bound, and one at or "
                "above `beta` only a lower bound: judge it by the window that the call began with.",
            )
    require(
        lookups,
        "It never took a value from the table. Look `deal.key` up first, return a Node with no "
        "children if that settles it, and pass the same `table` down.",
    )
    return "It gives the same values, and searches no position that the table can answer."


def check_average(average: Any) -> str:
    for hands, trick, voids in (
        (("3C QS AS", "TH KH", "KC KS", "3S 7S"), "3D 7D 9D", {"west": "CS", "east": "C"}),
        (("5S 5H KS", "5C 9C", "AH 9H", "JH QS"), "4D 8D 6D", {"west": "H", "north": "C"}),
    ):
        view = Match.from_position(hands, leader="west", trick=trick, voids=voids).view("south")
        trees = [solve(deal).tree for deal in view.all_deals()]
        means = result_of(average, view)
        require(
            isinstance(means, Mapping)
            and set(means) == set(view.legal)
            and all(isinstance(each, Real) for each in means.values()),
            f"It should return {{card: mean}} for each legal card, not {brief(means)}.",
            view,
        )
        for card, mean in means.items():
            expected = fmean(tree.children[card].value for tree in trees)
            require(
                _is_near(mean, expected),
                f"Over the {len(trees)} possible deals, {Card(card).label} averages "
                f"{signed(expected, 2)}, not {signed(mean, 2)}. Use all of `view.all_deals()`, and "
                "search each card by itself: under a pruned root, a child may hold only a bound.",
                view,
            )
    return "It gives each card's mean over every possible deal."


CHECKS = (check_minimax, check_alpha_beta, check_with_table, check_average)
