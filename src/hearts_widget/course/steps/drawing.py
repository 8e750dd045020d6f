"""What a course notebook's check found."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h

from hearts_widget.drawing.chips import with_code
from hearts_widget.drawing.page import standalone

if TYPE_CHECKING:
    from hearts_widget.course.steps.verdict import Verdict

_STYLES = Path(__file__).with_name("verdict.css")


def verdict_html(verdict: Verdict) -> str:
    position = None
    if view := verdict.view:
        position = h.details[
            h.summary(".soft")["The position, which is also this result’s .view"],
            h.pre[str(view)],
            h.ol[[h.li[str(trick)] for trick in view.all_tricks if trick.cards]],
        ]
    heading = h.b(class_="done" if verdict.passed else "not-yet")[verdict.heading]
    return standalone(_STYLES, [h.p[heading, " ", with_code(verdict.words)], position])
