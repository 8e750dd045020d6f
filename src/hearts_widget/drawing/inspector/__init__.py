"""How a player came to its move: one module a panel, and `frame` to put them together."""

from .compare import NOTCHES, Choices, Rival, comparison
from .concludes import badges
from .frame import Drawing, Showing, caution, decision_html, draw, message
from .subject import Subject

__all__ = [
    "NOTCHES",
    "Choices",
    "Drawing",
    "Rival",
    "Showing",
    "Subject",
    "badges",
    "caution",
    "comparison",
    "decision_html",
    "draw",
    "message",
]
