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
from hearts_widget.drawing.inspector.value_nodes import is_pruned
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
        if not is_pruned(child):
            yield _as_node(child, deal.after(card)), deal.after(card)


def _is_near(one: float, other: float) -> bool:
    return isclose(one, other, abs_tol=1e-6)


def _stands_for(value: float, truth: float, alpha: float, beta: float) -> bool:
    """Whether a value is the truth, or a true bound on it that is outside the window."""
    return _is_near(value, truth) or truth <= value <= alpha or beta <= value <= truth


def _check_value(node: Any, deal: Deal, seat: Seat, alpha: float = -inf, beta: float = inf) -> None:
    """Check one node against its children, or against the score at the end of the deal."""
    if deal.turn is None:
        points = deal.against_the_table(seat)
        require(
            _stands_for(node.value, points, alpha, beta),
            f"A deal ended with {seat} at {signed(points)} against the table, and its node says "
            f"{signed(node.value)}. Every value is for the same seat, the one passed in as `seat`.",
        )
        return
    values = [child.value for child, _ in _searched(node, deal)]
    require(values, "It stopped before the end of the deal. Go on until `deal.is_over`.")
    best = min(values) if deal.turn is seat else max(values)
    advice = (
        "The turns do not simply alternate: ask `deal.turn`."
        if any(_is_near(node.value, each) for each in values)
        else "Set `node.value` from its children's."
    )
    aim = "wants the lowest" if deal.turn is seat else f"is against {seat}, so wants the highest"
    require(
        _stands_for(node.value, best, alpha, beta),
        f"{deal.turn} can choose from {', '.join(map(signed, values))}, and {aim}. Its node says "
        f"{signed(node.value)}. {advice}",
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


def _with_windows(
    node: Any, deal: Deal, seat: Seat, alpha: float = -inf, beta: float = inf
) -> Iterator[tuple[Any, Deal, float, float, bool]]:
    """Each node, children first, with its deal, its window, and whether that window closed.

    It requires that no card was searched after the window closed.
    """
    low, high = alpha, beta
    for child, later in _searched(node, deal):
        require(
            low < high,
            f"It went on searching {deal.turn}'s cards with alpha at {signed(low)} and beta at "
            f"{signed(high)}. Pass both down, and stop as soon as `alpha >= beta`.",
        )
        yield from _with_windows(child, later, seat, low, high)
        if deal.turn is seat:
            high = min(high, child.value)
        else:
            low = max(low, child.value)
    yield node, deal, alpha, beta, low >= high


def check_alpha_beta(alpha_beta: Any) -> str:
    for root in _endings()[:13]:
        seat, tree = Seat(root.turn or 0), _tree_of(alpha_beta, root)
        for node, deal, alpha, beta, is_closed in _with_windows(tree, root, seat):
            require(
                is_closed or len(list(_searched(node, deal))) in (0, len(deal.legal())),
                f"It pruned one of {deal.turn}'s cards that could still matter. {seat}'s own "
                "choices lower `beta`, and the other seats' raise `alpha`.",
            )
            _check_value(node, deal, seat, alpha, beta)
    return "It prunes every card that cannot matter, and no other."


def check_with_table(with_table: Any) -> str:
    def count_lookups(node: Any, deal: Deal) -> int:
        below = [count_lookups(*each) for each in _searched(node, deal)]
        return sum(below) if below else not deal.is_over

    trees, rng = {}, random.Random(0)
    for deal in _endings()[4:]:
        value = solve(deal).tree.value
        trees[deal] = _tree_of(with_table, deal, {})
        _check_result(trees[deal].value, value, -inf, inf)
        # A search in a narrow window leaves bounds behind, which the next must not take as exact.
        for _ in range(3):
            table: dict[Any, Any] = {}
            edges = [value, *(value + rng.uniform(-20, 20) for _ in range(3))]
            windows = [each for edge in edges for each in ((edge - 1, edge), (edge, edge + 1))]
            for window in (*2 * rng.sample(windows, 3), (-inf, inf)):
                _check_result(_tree_of(with_table, deal, table, *window).value, value, *window)
        # A result on the very edge of the window is a bound too.
        upper = _tree_of(with_table, deal, {}, value + 99, inf).value
        lower = _tree_of(with_table, deal, {}, -inf, value - 99).value
        for window in ((upper, inf), (-inf, lower)):
            table = {}
            _tree_of(with_table, deal, table, *window)
            _check_result(_tree_of(with_table, deal, table).value, value, -inf, inf)
    require(
        any(count_lookups(tree, deal) for deal, tree in trees.items()),
        "Its trees show no value taken from the table. Look `deal.key` up first, return a new Node "
        "with no children if that settles it, and pass the same `table` down.",
    )
    for deal, tree in trees.items():
        list(_with_windows(tree, deal, Seat(deal.turn or 0)))
    return "It still prunes, takes values from the table, and is right in every window tried."


def _check_result(found: float, value: float, alpha: float, beta: float) -> None:
    """Check the value of a whole search."""
    window = f", with alpha at {signed(alpha)} and beta at {signed(beta)}" if beta < inf else ""
    require(
        _stands_for(found, value, alpha, beta),
        f"An ending worth {signed(value)} came out as {signed(found)}{window}. Store by "
        "`deal.key`. A value at or below `alpha` is only an upper bound, and one at or above "
        "`beta` only a lower bound: judge it by the window that the call began with. From the "
        "table, return the bound that settled it.",
    )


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
                _is_near(mean, expected) or mean not in (round(expected, 1), round(expected, 2)),
                "Return each mean as it is, without rounding.",
                view,
            )
            require(
                _is_near(mean, expected),
                f"Over the {len(trees)} possible deals, {Card(card).label} averages "
                f"{signed(expected, 2)}, not {signed(mean, 2)}. Use all of `view.all_deals()`, and "
                "search each card by itself: under a pruned root, a child may hold only a bound.",
                view,
            )
    return "It gives each card's mean over every possible deal."


CHECKS = (check_minimax, check_alpha_beta, check_with_table, check_average)
