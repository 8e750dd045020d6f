"""The checks of "Write your own tree search"."""

import random
from math import isclose
from numbers import Real
from typing import Any

from hearts_widget.core import SEATS, Card, Match, parse_cards
from hearts_widget.core.checks import brief
from hearts_widget.course.steps.assertions import call_work, require, result_of
from hearts_widget.players import Decision
from hearts_widget.players.treesearch import Node

SOUTH, WEST, NORTH, EAST = SEATS
ITERATIONS = 200

_HANDS = ("A32.A32.A32.5432", "Q4.KQ4.KQJ4.J876", "K765.765.765.AT9", "JT98.JT98.T98.KQ")
_START = Match(seed=0, hands=_HANDS, first_pass="hold")


def check_promise(promise: Any) -> str:
    def promise_of(visits: int, available: int, total: float) -> float:
        value = result_of(promise, Node(SOUTH, visits, available, total))
        require(isinstance(value, Real), f"It should return a number, not {brief(value)}.")
        return float(value)

    require(
        promise_of(5, 40, 10) != promise_of(5, 4000, 10),
        "It takes no notice of `available`. A card that keeps being passed over should look "
        "better and better, until it is tried again.",
    )
    require(
        promise_of(5, 40, 10) > promise_of(5, 4000, 10),
        "A card looks worse the longer it is passed over. Fewer points are better here, so the "
        "bonus is subtracted.",
    )
    require(
        isclose(promise_of(5, 40, 20) - promise_of(5, 40, 10), 2),
        "Ten more points over five visits should add 2: start from the mean, total / visits.",
    )
    expected = Node(SOUTH, 4, 30, 10).promise()
    require(
        isclose(given := promise_of(4, 30, 10), expected),
        f"For 4 visits, 30 times available and a total of 10 it gave {given:.3f}, not "
        f"{expected:.3f}. The logarithm is the natural one, and the square root covers all of "
        "log(available) / visits.",
    )
    return "It weighs a low mean against few visits."


def check_choose(choose: Any) -> str:
    means = {"2C": (50, 3), "5C": (50, 1), "9C": (2, 2), "KC": (50, -20)}
    children = {
        Card(card): Node(WEST, visits, 150, visits * mean) for card, (visits, mean) in means.items()
    }
    node, rng = Node(SOUTH, 150, children=children), random.Random(0)

    def chosen(text: str) -> Card:
        legal = parse_cards(text)
        card = result_of(choose, node, legal, rng)
        require(isinstance(card, str), f"It should return a card, not {brief(card)}.")
        require(
            card in legal,
            f"It chose {card}, but only {text} are legal in this imagined deal. A node's children "
            "come from many deals, so choose among `legal`.",
        )
        require(len(node.children) == len(means), "It changed the tree. `descend` adds the node.")
        return Card(card)

    picks = {chosen("2C 3C 4C 5C") for _ in range(20)}
    require(picks <= {"3C", "4C"}, "With 3♣ and 4♣ still untried, it chose a card that has a node.")
    require(len(picks) == 2, "It always tries the same untried card. Let `rng` pick one.")
    require(chosen("2C 5C") == "5C", "Between equally tried cards, the lower mean should win.")
    require(
        chosen("2C 5C 9C") == "9C",
        "9♣ has a middling mean, but only 2 visits in 150, so its promise is the lowest. Does it "
        "use `promise`, and does that pass its own check?",
    )
    return "It tries each card once, and then follows the lowest promise."


def check_back_up(back_up: Any) -> str:
    ending = _START.deal.play_out(random.Random(1))
    results = list(map(ending.against_the_table, SEATS))
    path = [Node(seat, 2, 7, 1.0) for seat in (SOUTH, NORTH, EAST, WEST)]
    call_work(back_up, path, ending)
    visits, added = [node.visits for node in path], [node.total - 1 for node in path]
    require(visits == [3] * 4, f"Each node on the path had 2 visits, and now they have {visits}.")
    require(
        len({round(each, 6) for each in added}) > 1 or not added[0],
        "Every node got the same result, as if all four seats played for one of them. Each seat "
        "plays for itself, so use `node.seat`.",
    )
    for node, gain in zip(path, added, strict=True):
        require(
            isclose(gain, results[node.seat], abs_tol=1e-9),
            f"{node.seat} ended at {results[node.seat]:+.2f} against the table, so its node's "
            f"total should go from 1.00 to {1 + results[node.seat]:.2f}, not to {node.total:.2f}.",
        )
    return "It credits each card with the result for the seat that played it."


def check_search(search: Any) -> str:
    view = _START.after("2C 6C AC QC").view(NORTH)
    decision = result_of(search, view, ITERATIONS)
    require(
        isinstance(decision, Decision) and decision.tree is not None,
        "It should return a Decision with its `tree`, as `conclude` does.",
    )
    nodes = list(decision.tree.children.values())
    visits = sum(node.visits for node in nodes)
    require(
        visits == ITERATIONS,
        f"After {ITERATIONS} iterations the root's children have {visits} visits in all. Each "
        "iteration should descend from the same root, and back up once.",
        view,
    )
    replies = {card for node in nodes for card in node.children}
    require(
        len(replies) > view.hand_sizes[EAST],
        f"In the whole tree East plays only {len(replies)} different cards, as if its hand were "
        "known. Imagine a new deal in every iteration, with the same `rng`.",
        view,
    )
    require(
        decision.samples and all(deal.is_over for deal in decision.samples),
        "Give `conclude` the finished deal of each iteration: play the leaf out.",
    )
    lines = [deal.played[len(view.played) :] for deal in decision.samples]
    require(
        all(
            sum(line[0] == card for line in lines) == node.visits
            for card, node in decision.tree.children.items()
        ),
        "The playouts do not begin with the cards that were chosen. Play out the leaf that "
        "`descend` returns, not the deal that it was given.",
    )
    view = _START.after("2C 6C AC QC 5S 8S 2S").view(WEST)
    require(
        result_of(search, view, ITERATIONS).move == "4S",
        "Playing last to 5♠ 8♠ 2♠, it won the trick with its own queen. Do `promise`, `choose` and "
        "`back_up` pass their checks?",
        view,
    )
    return "It grows one tree over many imagined deals, and ducks the queen."


CHECKS = (check_promise, check_choose, check_back_up, check_search)
