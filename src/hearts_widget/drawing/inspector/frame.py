"""Chooses the panels that a Decision can fill, and frames them: as tabs, or all at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import htpy as h

from hearts_widget.core import QUEEN_OF_SPADES, Card, Cards, Chances, View
from hearts_widget.core.text import clip
from hearts_widget.drawing.chips import chips, prose
from hearts_widget.drawing.inspector.believes import believes_panel
from hearts_widget.drawing.inspector.concludes import (
    badge_legend,
    concludes_panel,
    reason_paragraph,
)
from hearts_widget.drawing.inspector.fusion import fusion_panel
from hearts_widget.drawing.inspector.imagines import imagines_panel
from hearts_widget.drawing.inspector.knows import knows_panel
from hearts_widget.drawing.inspector.parts import LONGEST_LABEL, buttons
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.inspector.tree import last_step, tree_panel
from hearts_widget.drawing.inspector.value_tree import value_tree_panel
from hearts_widget.drawing.inspector.value_walk import walk
from hearts_widget.drawing.inspector.working import (
    instinct_panel,
    is_rule_record,
    rules_panel,
    working_panel,
)
from hearts_widget.drawing.page import standalone
from hearts_widget.players import Decision

Panels = dict[str, Callable[[], h.Node]]
PANELS_BY_PRIORITY = (
    "concludes",
    "rules",
    "instinct",
    "tree",
    "fusion",
    "imagines",
    "working",
    "believes",
    "knows",
)
PANELS_TO_GUESS_FROM = {"knows", "believes"}
MOST_STEPS_FROM_THE_START = 60
"""A search of no more steps than this opens at its first, while its move is still to be made."""
UNKNOWN_MOVE = h.span(".chips")[h.span(".chip.dim")["?"]]
_STYLES = Path(__file__).parent


class PanelChoice(NamedTuple):
    """The panel and step that the viewer chose. A field that does not apply is ignored."""

    panel: str = ""
    step: int | None = None
    is_playing: bool = False
    branch: Sequence[Card] = ()


class Drawing(NamedTuple):
    html: str
    step: int
    last_step: int
    """0 for a panel that has no steps."""
    hides_move: bool = False
    """Whether the panel keeps an unplayed move back, so that the cards must not show it either."""


def decision_html(decision: Decision) -> str:
    """Every panel at once, the conclusion first, with no controls."""
    view = decision.view
    verb, verbs = ("play", "plays") if isinstance(decision.move, Card) else ("pass", "passes")
    subject = Subject(decision)
    mover = view.seat if view else subject.value_tree and subject.value_tree.mover
    title = f"Hint: {verb}" if subject.is_coachs else f"{mover or 'It'} {verbs}"
    subject = replace(subject, title=title)
    panels = _panels(subject, PanelChoice())
    first = next((name for name in PANELS_BY_PRIORITY if name in panels), None)
    sections = [
        h.section(".stack", data_panel=name)[
            h.h3[name.title()],
            panels[name](),
            name == "concludes" and badge_legend(subject, "Shading"),
        ]
        for name in sorted(panels, key=lambda name: name != first)
    ]
    content = h.div(".stack")[
        _reason_unless_concluded(subject), sections and h.div(".every-panel")[sections]
    ]
    return standalone(_STYLES, [_header(subject), content])


def chances_html(
    chances: Chances, view: View, truth: Sequence[Cards] | None = None, words: str = ""
) -> str:
    """The Believes panel alone."""
    subject = Subject(Decision(QUEEN_OF_SPADES, beliefs=chances, view=view), truth=truth)
    heading = h.div(".heading")[h.h3[f"{view.seat} believes"], h.p(".soft")[_stage(view)]]
    panel = h.section(".stack")[words and h.p(".reason")[prose(words)], believes_panel(subject)]
    return standalone(_STYLES, [heading, panel])


def panel_names(subject: Subject) -> list[str]:
    return list(_panels(subject, PanelChoice()))


def draw_panel(
    subject: Subject,
    chosen: PanelChoice,
    compare: Callable[[], h.Node] | None,
    caution: h.Node = None,
) -> Drawing:
    """Draw one panel and the tabs. With no `compare`, as in a replay, a tree has no controls."""
    names = panel_names(subject) + ["compare"] * bool(compare)
    # Think opens where a class can guess, as it can from a tree of values that is yet to be walked.
    to_guess_from = "knows" if subject.is_unplayed and not subject.value_tree else None
    wanted = (chosen.panel, to_guess_from, *PANELS_BY_PRIORITY)
    panel = next(name for name in wanted if name is not None and name in names)
    has_answer = not {*names} <= {*PANELS_TO_GUESS_FROM, "compare"}
    hides_move = subject.is_unplayed and panel in PANELS_TO_GUESS_FROM and has_answer
    step = last = 0
    if panel == "imagines" and subject.imagined_deals:
        last = subject.imagined_deals.size - 1
        step = min(chosen.step or 0, last)
    elif panel == "tree" and subject.tree and compare:
        last = last_step(subject.tree)
        step = last if chosen.step is None else min(chosen.step, last)
    elif panel == "tree" and subject.value_tree and compare:
        last = max(0, len(walk(subject.value_tree)) - 1)
        first = 0 if subject.is_unplayed and last <= MOST_STEPS_FROM_THE_START else last
        step = first if chosen.step is None else min(chosen.step, last)
    is_mid_search = panel == "tree" and step < last
    if compare and panel == "compare":
        body = compare()
    elif hides_move:
        body = knows_panel(subject, hides_move) if panel == "knows" else believes_panel(subject)
    else:
        chosen = chosen._replace(step=step if compare or panel != "tree" else None)
        hides_move = subject.is_unplayed and is_mid_search
        reason = not is_mid_search and _reason_unless_concluded(subject)
        body = [reason, _panels(subject, chosen)[panel]()]
    tabs = [
        h.button(
            data_act="panel",
            data_value=name,
            data_key=name,
            aria_pressed=str(name == panel).lower(),
            aria_keyshortcuts=str(number),
        )[name.title()]
        for number, name in enumerate(names, 1)
    ]
    content = [
        _header(subject, hides_move),
        h.div(".tabs", role="group", aria_label="Panels", data_key="tabs")[tabs],
        h.section(".stack", data_panel=panel, data_key=panel)[caution, body],
        not hides_move and badge_legend(subject),
    ]
    return Drawing(standalone(_STYLES, content), step, last, hides_move)


def draw_message(headline: str, words: str, actions: Mapping[str, str]) -> str:
    """A message to show where there is no decision to inspect."""
    content = h.div(".message", data_part="message")[h.h3[headline], h.p[words], buttons(actions)]
    return standalone(_STYLES, content)


def draw_caution(words: str, actions: Mapping[str, str]) -> h.Element:
    """A warning to go above a panel."""
    return h.div(".caution", data_part="caution", data_key="caution")[h.p[words], buttons(actions)]


def _header(subject: Subject, hides_move: bool = False) -> h.Element:
    view = subject.decision.view
    return h.div(".heading", data_chosen=str(subject.decision.move))[
        h.h3[h.bdi[subject.title], UNKNOWN_MOVE if hides_move else chips(subject.decision.move)],
        h.p(".soft")[
            subject.player and h.bdi(data_part="player")[clip(subject.player, LONGEST_LABEL)],
            h.span[_stage(view) if view else ""],
        ],
    ]


def _stage(view: View) -> str:
    moment = "the pass" if view.is_passing else f"trick {view.trick_number}"
    return f"Deal {len(view.past_deals) + 1}, {moment}"


def _reason_unless_concluded(subject: Subject) -> h.Node:
    """The bot's reason, to head the other panels when there is no Concludes panel to hold it."""
    return not subject.decision.candidates and reason_paragraph(subject)


def _panels(subject: Subject, chosen: PanelChoice) -> Panels:
    decision, working = subject.decision, subject.working
    _, step, is_playing, branch = chosen
    panels: Panels = {}
    if decision.view:
        panels["knows"] = lambda: knows_panel(subject)
    if decision.beliefs:
        panels["believes"] = lambda: believes_panel(subject)
    if samples := subject.imagined_deals:
        panels["imagines"] = lambda: imagines_panel(subject, samples, step, is_playing)
    if root := subject.tree:
        panels["tree"] = lambda: tree_panel(subject, root, step, is_playing, branch)
    if values := subject.value_tree:
        panels["tree"] = lambda: value_tree_panel(subject, values, step, is_playing, branch)
    if trees := subject.solved_trees:
        panels["fusion"] = lambda: fusion_panel(subject, trees)
    if policy := decision.policy:
        panels["instinct"] = lambda: instinct_panel(subject, policy)
    is_drawn = (
        subject.deals_in_working
        or (root and root.node is working)
        or (values and values.node is working)
        or (policy and isinstance(working, dict) and policy == working)
    )
    if is_rule_record(working):
        panels["rules"] = lambda: rules_panel(subject)
    elif working is not None and not is_drawn:
        panels["working"] = lambda: working_panel(subject)
    if decision.candidates:
        panels["concludes"] = lambda: concludes_panel(subject)
    return panels
