"""How a player came to its move: one module a panel, and `frame` to put them together."""

from hearts_widget.drawing.inspector.compare import (
    NOTCHES,
    OpinionControls,
    SecondPlayer,
    comparison,
)
from hearts_widget.drawing.inspector.concludes import badges
from hearts_widget.drawing.inspector.frame import (
    Drawing,
    PanelChoice,
    chances_html,
    decision_html,
    draw_caution,
    draw_message,
    draw_panel,
)
from hearts_widget.drawing.inspector.subject import Subject

__all__ = [
    "NOTCHES",
    "Drawing",
    "OpinionControls",
    "PanelChoice",
    "SecondPlayer",
    "Subject",
    "badges",
    "chances_html",
    "comparison",
    "decision_html",
    "draw_caution",
    "draw_message",
    "draw_panel",
]
