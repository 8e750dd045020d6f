"""Tree, for a search that gives values: the solver's, or a student's minimax or alpha-beta."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import htpy as h

from hearts_widget.core import SEATS, Card
from hearts_widget.core.text import counted
from hearts_widget.drawing.chips import chip, chips, prose
from hearts_widget.drawing.inspector.parts import list_hands, note, stepper
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.inspector.value_nodes import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    MOST_NODES_READ,
    UNPROVED,
    ValueNode,
)
from hearts_widget.drawing.inspector.value_walk import WalkStep, count_nodes, narrate, walk
from hearts_widget.drawing.scale import signed

LEVELS_SHOWN = 4
MOST_SIBLINGS = 7
# A tree with no more ends than this is drawn whole: in the table's pane, or as a cell's result.
MOST_ENDS_IN_A_PANE, MOST_ENDS_IN_A_CELL = 8, 16
MOST_LEVELS_WHOLE = 5
SIGNS = {EXACT: "", AT_MOST: "≤", AT_LEAST: "≥", UNPROVED: "?"}

Row = dict[ValueNode, float]
"""The nodes of one level, each with its place across the drawing, in per cent."""


class Moment(NamedTuple):
    """What the search knows after some of its steps."""

    reached: Collection[ValueNode]
    valued: Collection[ValueNode]


def value_tree_panel(
    subject: Subject, root: ValueNode, step: int | None, is_playing: bool, branch: Sequence[Card]
) -> h.Node:
    """Draw the tree, without controls if `step` is None. `branch` is its open path."""
    steps, is_live = walk(root), step is not None
    whole = _whole_tree(root, MOST_ENDS_IN_A_PANE if is_live else MOST_ENDS_IN_A_CELL)
    last = len(steps) - 1
    if step is not None and step < last:
        return [
            stepper(step, last, f"Step {step} of {last}", is_playing),
            _draw_step(subject, steps[: step + 1], whole),
        ]
    path = _open_path(root, branch, len(whole) if whole else max(LEVELS_SHOWN, len(branch) + 1))
    rows = whole or _rows_along(path)
    tree = _draw_rows(subject, rows, path, None, is_live and not whole)
    return [
        is_live and steps != [] and stepper(last, last, "The finished search", is_playing),
        list_hands(root.deal.rules, SEATS, subject.names, root.deal.held)
        if root.deal and not is_live
        else None,
        tree,
        None if root.is_too_large or root.deals is not None else _node_count(root.first_nodes),
        _main_line(root),
        _notes(subject, path, rows, is_live and not whole),
    ]


def _draw_step(subject: Subject, steps: Sequence[WalkStep], whole: list[Row] | None) -> h.Element:
    now = steps[-1]
    reached = [node for step in steps for node in step.reached]
    moment = Moment(set(reached), {node for step in steps for node in step.valued})
    path = [now.node]
    while above := path[0].parent:
        path.insert(0, above)
    rows = whole or _rows_along(path, opens_last=now.kind != "leaf")
    rows = rows if whole else rows[-LEVELS_SHOWN - 1 :]
    return h.div(".stack", data_phase=now.kind)[
        h.p(".narration")[prose(narrate(now, subject.names))],
        _draw_rows(subject, rows, path, moment, False),
        _node_count(reached),
    ]


def _open_path(root: ValueNode, wanted: Sequence[Card], levels: int) -> list[ValueNode]:
    """The root, the `wanted` cards, and then the main line."""
    path, cards = [root], iter(wanted)
    while len(path) <= levels and not (path[-1].is_forced and len(path) > 1):
        child = path[-1].children.get(next(cards, None))  # type: ignore[arg-type]
        if child is None or child.is_pruned:
            child, cards = path[-1].main_child, iter(())
        if child is None:
            break
        path.append(child)
    return path


def _rows_along(path: Sequence[ValueNode], *, opens_last: bool = False) -> list[Row]:
    """A row for the children of each node along the path, spread evenly."""
    rows = [{path[0]: 50.0}]
    for node in path if opens_last else path[:-1]:
        children = list(node.children.values())
        open_at = next((at for at, child in enumerate(children) if child in path), 0)
        shown = children[max(0, open_at + 1 - MOST_SIBLINGS) :][:MOST_SIBLINGS]
        rows.append({child: 100 * (at + 0.5) / len(shown) for at, child in enumerate(shown)})
    return rows


def _whole_tree(root: ValueNode, most_ends: int) -> list[Row] | None:
    """Rows for every node that matters, if they fit, and each row is one seat's."""
    levels, ends = [[root]], 1
    while parents := [node for node in levels[-1] if not node.is_forced]:
        levels.append([child for node in parents for child in node.children.values()])
        ends += len(levels[-1]) - len(parents)
        is_one_seats = len({node.mover for node in parents}) == 1
        if ends > most_ends or len(levels) > MOST_LEVELS_WHOLE + 1 or not is_one_seats:
            return None
    places: Row = {}
    slots = iter(range(ends))

    def place(node: ValueNode) -> float:
        below = [] if node.is_forced else list(map(place, node.children.values()))
        places[node] = (below[0] + below[-1]) / 2 if below else 100 * (next(slots) + 0.5) / ends
        return places[node]

    place(root)
    return [{node: places[node] for node in level} for level in levels] if ends > 1 else None


def _draw_rows(
    subject: Subject, rows: list[Row], path: list[ValueNode], moment: Moment | None, is_live: bool
) -> h.Element:
    ((top, top_at),) = [(node, at) for node, at in rows[0].items() if node in path]
    rows = [{top: top_at if len(rows[0]) == 1 else 50.0}, *rows[1:]]
    head = h.div(".top", style=f"left:{rows[0][top]:.1f}%")[
        top.path != () and chips(top.path), h.b[_figure(top, moment)]
    ]
    levels = [
        h.div(".level")[
            _draw_edges(above, row, path, moment),
            _row_label(subject, row),
            h.div(".places")[[_draw_node(*each, path, moment, is_live) for each in row.items()]],
        ]
        for above, row in pairwise(rows)
    ]
    gaps = [b - a for row in rows for a, b in pairwise(row.values())]
    columns = round(100 / min(gaps, default=100))
    return h.div(".tree.values", style=f"--columns:{columns}")[h.div(".root.places")[head], levels]


def _row_label(subject: Subject, row: Row) -> h.Element:
    parent = next(iter(row)).parent
    if parent is None or parent.mover is None:
        return h.p
    aim = "min" if parent.takes_least else "max" if parent.deals is None else "bot"
    values = [child.value for child in parent.searched] or [parent.value]
    is_so = (
        aim == "bot"
        or parent.bound != EXACT
        or parent.value == (min if aim == "min" else max)(values)
    )
    more = len(parent.children) - len(row)
    return h.p(class_={"own": parent.takes_least})[
        h.bdi[subject.names[parent.mover]],
        is_so and h.small[aim],
        more > 0 and h.small[f"+{more} more"],
    ]


def _draw_edges(above: Row, row: Row, path: list[ValueNode], moment: Moment | None) -> h.Element:
    def edge(node: ValueNode) -> h.Element:
        top, end = above[node.parent or node], row[node]
        return h.path(
            class_=[node in path and "followed", _state(node, moment)],
            d=f"M{top:.1f} 0C{top:.1f} 6 {end:.1f} 3 {end:.1f} 10",
        )

    order = sorted(row, key=lambda node: node in path)
    return h.svg(viewBox="0 0 100 10", preserveAspectRatio="none", aria_hidden="true")[
        map(edge, order)
    ]


def _state(node: ValueNode, moment: Moment | None) -> str | None:
    if moment and node not in moment.reached:
        return "ahead"
    return "pruned" if node.is_pruned else None


def _figure(node: ValueNode, moment: Moment | None) -> str:
    """The node's value, or in the middle of its search, the bound that its children give so far."""
    if state := _state(node, moment):
        return "pruned" if state == "pruned" else ""
    if moment is None or node in moment.valued:
        return SIGNS[node.bound] + signed(node.value)
    sign, pick = (AT_MOST, min) if node.takes_least else (AT_LEAST, max)
    valued = [each for each in node.searched if each in moment.valued]
    known = [each.value for each in valued if each.bound in (EXACT, sign)]
    return SIGNS[sign] + signed(pick(known)) if known else "?"


def _draw_node(
    node: ValueNode, place: float, path: list[ValueNode], moment: Moment | None, is_live: bool
) -> h.Element:
    route, state = " ".join(node.path), _state(node, moment)
    opens = is_live and not node.is_pruned
    has_many = (node.root.deals or 0) > 1
    return (h.button if opens else h.div)(
        class_=["node", node in path and "followed", state],
        style=f"left:{place:.1f}%",
        data_act=opens and "branch",
        data_value=route,
        data_key=route,
    )[
        chip(node.path[-1], "dim" if state else node in path and "lit"),
        h.b[_figure(node, moment)],
        has_many and h.small[counted(node.deals or 0, "deal")],
    ]


def _node_count(nodes: Sequence[ValueNode]) -> h.Element:
    searched, plain = count_nodes(nodes)
    return h.p(".node-count", data_nodes=searched, data_plain=plain)[
        h.span[h.b[f"{searched:,}"], " node" + "s" * (searched != 1)],
        plain is not None and h.span["plain minimax: ", h.b[f"{plain:,}"]],
    ]


def _main_line(root: ValueNode) -> h.Node:
    cards = [node.path[-1] for node in root.main_line()]
    begun = root.cards_in_trick
    tricks = [cards[max(0, start) : start + 4] for start in range(-begun, len(cards), 4)]
    title = "Commonest line" if (root.deals or 0) > 1 else "Best line"
    return cards != [] and h.div[h.h4[title], h.p(".main-line")[map(chips, tricks)]]


def _notes(subject: Subject, path: list[ValueNode], rows: list[Row], is_live: bool) -> h.Element:
    root, shown = path[0], [node for row in rows for node in row]
    whose = "" if root.mover is None else f"{subject.names[root.mover]}'s "
    bounds = {node.bound for node in shown if not node.is_pruned}
    unread = sum(node.unreadable_children for node in path)
    return note(
        f"Under each card: {whose}{'mean ' * ((root.deals or 0) > 1)}points against the table.",
        not bounds.isdisjoint((AT_MOST, AT_LEAST))
        and " ≤ and ≥ mark a bound, where the search did not need the exact value.",
        UNPROVED in bounds and " ? marks a value that the cards searched do not prove.",
        is_live and " Press a card to open its branch.",
        root.deals is None
        and root.is_too_large
        and f" A tree of over {MOST_NODES_READ:,} nodes is not counted or stepped through.",
        unread > 0
        and f" Left out: {unread:,} of the children, which are not a legal card and a node with a "
        "value and children, or which lead back up the tree.",
    )
