"""A person's latest move, while the coach thinks about it or has something to say."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hearts_widget.core import Move, View

if TYPE_CHECKING:
    from hearts_widget.analysis.review import Grade


@dataclass(eq=False)
class Coaching:
    index: int
    view: View
    move: Move
    by_click: bool
    """Whether somebody is at the screen to answer the coach."""
    mistake: Grade | None = None

    def judge(self) -> Grade | None:
        from hearts_widget.analysis import review  # only a coached table needs it

        return review.find_mistake(self.view, self.move)
