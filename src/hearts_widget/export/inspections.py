"""The inspector's panels, drawn beforehand for a replay. js/src/connection/ shows them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from hearts_widget.drawing.inspector.concludes import badges
from hearts_widget.drawing.inspector.frame import (
    PANELS_BY_PRIORITY,
    PanelChoice,
    draw_caution,
    draw_message,
    draw_panel,
    panel_names,
)
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.page import split_styles
from hearts_widget.table.panes.inspector import NO_DECISION_TEXT, subject_of
from hearts_widget.table.protocol.snapshot import Snapshot
from hearts_widget.table.snapshots.visibility import focus_on
from hearts_widget.table.state import State

DEALS_KEPT = 8
"""How many of a search's imagined deals a replay keeps. All would take ten times the room."""

_MESSAGES = {
    "start": ("No move yet", "Step on, and each computer’s thinking appears here."),
    "hidden": ("Cards hidden", "The thinking behind this move would give away a hand in play."),
    **NO_DECISION_TEXT,
    "unrecorded": ("No record", "This replay has no record of why this move was made."),
}


def style_and_messages() -> dict[str, Any]:
    drawn = {name: split_styles(draw_message(*words, {})) for name, words in _MESSAGES.items()}
    return {
        # Hide "Run through", since a replay keeps too few steps for it.
        "style": drawn["start"][1] + "[data-act=auto]{display:none!important}",
        "messages": {name: html for name, (html, _) in drawn.items()},
    }


def panels_by_move(
    state: State, snapshots: Iterable[Snapshot]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The panels for each computer move whose reason is shown, and whose hands are so face up."""
    revealed = replace(state, options=replace(state.options, reveal=True))
    for snapshot in snapshots:
        focus = snapshot["focus"]
        if focus and focus["open"] and focus["kind"] == "computer":
            names = tuple(seat["name"] for seat in snapshot["seats"])
            subject = replace(subject_of(revealed, focus_on(state, focus["move"])), names=names)
            panels = {name: list(_steps(subject, name)) for name in panel_names(subject)}
            first = next(name for name in PANELS_BY_PRIORITY if name in panels)
            yield focus["move"], {"badges": badges(subject), "first": first, "panels": panels}


def _steps(subject: Subject, panel: str) -> Iterator[dict[str, Any]]:
    size = subject.imagined_deals.size if panel == "imagines" and subject.imagined_deals else 1
    steps = sorted({(size - 1) * place // (DEALS_KEPT - 1) for place in range(DEALS_KEPT)})
    words = f"This replay keeps {len(steps)} of the {size:,} deals. The means count them all."
    note = draw_caution(words, {}) if len(steps) < size else None
    for step in steps:
        yield {
            "step": step,
            "html": split_styles(draw_panel(subject, PanelChoice(panel, step), None, note).html)[0],
        }
