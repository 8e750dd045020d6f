"""How the package's values show themselves in a notebook."""

from hearts_widget.analysis.review import Review
from hearts_widget.core import Match, Seat, View
from hearts_widget.drawing.inspector import decision_html
from hearts_widget.drawing.review import review_html
from hearts_widget.players import Decision
from hearts_widget.widget.picture import Scene, scene_html


def match_html(match: Match) -> str:
    """A Match knows every hand, so it shows them all."""
    view = match.view(Seat.SOUTH)
    return scene_html(Scene(view, revealed=match.deal.held, winners=match.winners))


def view_html(view: View) -> str:
    return scene_html(Scene(view))


def teach_values_to_draw() -> None:
    """The methods are added from here so that `core` need not import any drawing code."""
    drawings = {Match: match_html, View: view_html, Decision: decision_html, Review: review_html}
    for kind, html in drawings.items():
        setattr(kind, "_repr_html_", html)  # noqa: B010 (mypy does not know the attribute)
