"""Tree, for a search that counts visits: any finished one, and TreeSearch's at any step."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import htpy as h

from hearts_widget.core import Card, Seat, View
from hearts_widget.core.text import counted
from hearts_widget.drawing.chips import chip, prose
from hearts_widget.drawing.inspector.nodes import TreeNode, open_path
from hearts_widget.drawing.inspector.parts import (
    group_into_tricks,
    guessed_hands,
    note,
    stepper,
    trick_table,
)
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import signed
from hearts_widget.players.treesearch import Iteration, Node, Root, TreeSearch, TreeStep, back_up

PHASES = SELECT, EXPAND, SIMULATE, BACK_UP = range(4)
PHASE_NAMES = ("Select", "Expand", "Simulate", "Back up")
MOST_ITERATIONS_REPLAYED = 2000
MOST_SIBLINGS = 7


def last_step(root: TreeNode) -> int:
    """The slider's last step: four for each iteration. 0 for a tree that cannot be replayed."""
    iterations = root.node.search.iterations if isinstance(root.node, Root) else 0
    return len(PHASES) * min(iterations, MOST_ITERATIONS_REPLAYED)


def tree_panel(
    subject: Subject, root: TreeNode, step: int | None, is_playing: bool, branch: Sequence[Card]
) -> h.Node:
    """Draw the search tree, without controls if `step` is None. `branch` is its open path."""
    last = last_step(root)
    total = root.node.search.iterations if last else 0
    if step is not None and step < last:
        number, phase = divmod(step, len(PHASES))
        caption = f"Iteration {number + 1:,} of {total:,}"
        controls = _controls(step, last, caption, is_playing)
        return [controls, _draw_phase(subject, root.node, number, phase)]
    path, cuts = open_path(root, branch)
    is_live, caption = step is not None, f"All {counted(total, 'iteration')}"
    return [
        _controls(last, last, caption, is_playing) if is_live and last else None,
        _levels(subject, root, path, is_live=is_live),
        note(
            "Under each card: its visits, and its ",
            "mean points against the table for the seat that plays it. One tree serves every "
            "imagined deal."
            if last
            else "total divided by them.",
            cuts and [" ", prose(cuts)],
            is_live and " Press a card to open its branch.",
            total > MOST_ITERATIONS_REPLAYED
            and f" Stepping covers the first {MOST_ITERATIONS_REPLAYED:,} iterations.",
        ),
    ]


def _controls(step: int, last: int, caption: str, is_playing: bool) -> h.Node:
    start = 0 if step == last else step - step % len(PHASES)
    buttons = [
        h.button(
            data_act="step",
            data_value=start + phase,
            aria_pressed=str(step == start + phase).lower(),
        )[name]
        for phase, name in enumerate(PHASE_NAMES)
    ]
    return [stepper(step, last, caption, is_playing, len(PHASES)), h.div(".phases")[buttons]]


class _SearchReplay:
    """The search run again, only as far as anyone has looked."""

    def __init__(self, search: TreeSearch, view: View) -> None:
        self._rest = search.grow(Node(view.seat), view)
        self._seen: list[Iteration] = []
        self._lock = threading.Lock()

    def first(self, count: int) -> list[Iteration]:
        with self._lock:
            self._seen += islice(self._rest, max(0, count - len(self._seen)))
            return self._seen[:count]


_replay = lru_cache(maxsize=2)(_SearchReplay)


def _draw_phase(subject: Subject, root: Root, number: int, phase: int) -> h.Element:
    view = subject.view
    iterations = _replay(root.search, view).first(number + 1)
    now = iterations[-1]
    credited = iterations if phase == BACK_UP else iterations[:-1]
    so_far = Node(view.seat, visits=len(credited))
    for each in credited:
        back_up(list(_follow(so_far, each.steps).values()), each.ending)
    path = list(_follow(so_far, [step for step in now.steps if step.promises or phase != SELECT]))
    beside: h.Node = [
        h.h4["Hands guessed for this iteration"],
        guessed_hands(view, subject.names, now.deal.held),
    ]
    if phase == SIMULATE:
        tricks = group_into_tricks(view.trick, now.ending.played[len(view.played) :])
        beside = trick_table(view, subject.names, tricks, {})
    return h.div(".stack", data_phase=PHASE_NAMES[phase].lower())[
        h.p(".narration")[prose(_narration(subject, root.search, now, phase))],
        h.div(".columns")[_levels(subject, TreeNode(so_far), path, phase=phase), h.div[beside]],
    ]


def _follow(node: Node, steps: Sequence[TreeStep]) -> dict[Card, Node]:
    """The nodes along these steps, added to the tree where it lacks them."""
    path = {}
    for step in steps:
        node = path[step.card] = node.children.setdefault(step.card, Node(step.seat))
    return path


def _narration(subject: Subject, search: TreeSearch, now: Iteration, phase: int) -> str:
    names, leaf = subject.names, now.steps[-1]
    selected = [step for step in now.steps if step.promises]

    def result(seat: Seat) -> str:
        return f"{signed(now.ending.against_the_table(seat))} for {names[seat]}"

    if phase == SELECT:
        return _describe_selection(selected)
    if phase == EXPAND and leaf.promises:
        return "The path has reached the end of the deal, so there is nothing to add."
    if phase == EXPAND:
        return f"{leaf.card.label} is a card not yet tried here for {names[leaf.seat]}: add it."
    if phase == SIMULATE:
        played_out = f"The deal is played out {search.playout_label}"
        how = "No cards are left to play" if leaf.promises else played_out
        return f"{how}: {result(subject.view.seat)} against the table."
    results = ", ".join(map(result, dict.fromkeys(step.seat for step in now.steps)))
    return f"Each card on the path gains a visit, and its own seat's result: {results}."


def _describe_selection(selected: Sequence[TreeStep]) -> str:
    if not selected:
        return "Imagine a deal. A legal card is still untried at the root, so selection stops."
    first = selected[0]
    path = " → ".join(step.card.label for step in selected)
    return (
        f"Imagine a deal, and follow {path}: the legal card with the lowest mean, less a bonus "
        f"for few visits ({signed(first.promises[first.card])} for {first.card.label})."
    )


def _mover(subject: Subject, path: Sequence[Card]) -> str:
    """Who plays after these cards."""
    view = subject.decision.view
    if view is None or view.is_passing:
        return ""
    trick = group_into_tricks(view.trick, path)[-1] if path else view.trick
    return subject.names[trick.winner or ((trick.leader or 0) + len(trick.cards)) % 4]


def _levels(
    subject: Subject,
    root: TreeNode,
    path: Sequence[Card],
    *,
    phase: int | None = None,
    is_live: bool = False,
) -> h.Element:
    """A row for the children of each node along `path`."""
    rows: list[h.Node] = [h.p(".root")[h.b[counted(root.visits, "visit")]]]
    node, parent_at = root, 50.0
    for depth in range(len(path) + 1):
        if not node.children or (phase is None and depth == len(path)):
            break
        on_path = path[depth] if depth < len(path) else None
        ranked = sorted(node.children, key=lambda card: card is not on_path)
        cards = sorted(ranked[:MOST_SIBLINGS])
        places = {card: 100 * (index + 0.5) / len(cards) for index, card in enumerate(cards)}
        nodes = [
            _draw_node(node.children[card], [*path[:depth], card], card is on_path, is_live)
            for card in cards
        ]
        name, more = _mover(subject, path[:depth]), len(ranked) - len(cards)
        rows.append(
            h.div(".level")[
                _draw_edges(node, places, parent_at, on_path),
                h.p[h.bdi[name], (more and h.small[f"+{more} more"]) or None],
                h.div[nodes],
            ]
        )
        if on_path is None:
            break
        node, parent_at = node.children[on_path], places[on_path]
    return h.div(class_=["tree", phase == BACK_UP and "credited"])[rows]


def _draw_edges(
    node: TreeNode, places: dict[Card, float], top: float, on_path: Card | None
) -> h.Element:
    def edge(card: Card) -> h.Element:
        share = min(1, max(0, node.children[card].visits) / max(1, node.visits))
        return h.path(
            class_={"followed": card is on_path},
            d=f"M{top:.1f} 0C{top:.1f} 6 {places[card]:.1f} 3 {places[card]:.1f} 10",
            style=f"stroke-width:{0.08 + 0.4 * share:.2f}em",
        )

    order = sorted(places, key=lambda card: card is on_path)
    return h.svg(viewBox="0 0 100 10", preserveAspectRatio="none", aria_hidden="true")[
        map(edge, order)
    ]


def _draw_node(node: TreeNode, path: Sequence[Card], is_on_path: bool, is_live: bool) -> h.Element:
    route = " ".join(path)
    mean = node.total / node.visits if node.visits else None
    return (h.button if is_live else h.div)(
        class_=["node", is_on_path and "followed", mean is None and not node.is_pruned and "new"],
        data_act=is_live and "branch",
        data_value=route,
        data_key=route,
        data_visits=node.visits,
        data_mean=None if mean is None else repr(mean),
    )[
        chip(path[-1], is_on_path and "lit"),
        h.b[f"{node.visits:,}"],
        h.span["pruned" if node.is_pruned else "new" if mean is None else signed(mean)],
    ]
