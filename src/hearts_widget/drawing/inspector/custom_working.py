"""A `working` that draws itself: a Matplotlib figure, or anything with `_repr_html_`."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import htpy as h

from hearts_widget.core.text import clip
from hearts_widget.drawing.inspector.parts import LONGEST_TEXT, note

LONGEST_HTML = 1_000_000
MOST_PIXELS = 1200
# The frame's sandbox stops scripts, and this policy also stops the HTML from fetching anything.
_HEAD = (
    '<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" '
    """content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">"""
    "<style>body{font:14px system-ui,sans-serif}table{border-collapse:collapse;border:0}"
    "th,td{padding:.2em .6em;border:0;border-bottom:1px solid #ddd}</style>"
)


def own_drawing(working: Any) -> h.Node:
    """The object's own picture or HTML, or None if it has neither."""
    try:
        figure = getattr(working, "figure", working)  # Matplotlib axes give their figure
        if hasattr(figure, "savefig"):
            return _picture(figure)
        html = working._repr_html_() if hasattr(type(working), "_repr_html_") else None
    except Exception as error:  # the student's code, whatever it raises
        words = f"Its working could not draw itself. {type(error).__name__}: {error}"
        return note(clip(words, LONGEST_TEXT))
    if not isinstance(html, str):
        return None
    if len(html) > LONGEST_HTML:
        return note(f"Its working is too large to show: the limit is {LONGEST_HTML:,} characters.")
    return h.iframe(".own-drawing", sandbox="", srcdoc=f"{_HEAD}{html}", title="The bot's working")


def _picture(figure: Any) -> h.Node:
    picture = BytesIO()
    dpi = min(150, MOST_PIXELS / max(figure.get_size_inches()))
    figure.savefig(picture, format="png", dpi=dpi, bbox_inches="tight")
    source = f"data:image/png;base64,{b64encode(picture.getvalue()).decode()}"
    return h.img(".own-drawing", src=source, alt="The bot's own figure")
