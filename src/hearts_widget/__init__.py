"""The card game Hearts as a Jupyter widget, with computer players that show their reasons."""

from hearts_widget.analysis.compare import compare
from hearts_widget.analysis.review import review
from hearts_widget.core import Card, IllegalMoveError, Match, Rules, Seat, View
from hearts_widget.guests import Invitation
from hearts_widget.players import Candidate, Classic, Decision, Expert, MonteCarlo, TreeSearch
from hearts_widget.widget import Exercise, HeartsWidget

__all__ = [
    "Candidate",
    "Card",
    "Classic",
    "Decision",
    "Exercise",
    "Expert",
    "HeartsWidget",
    "IllegalMoveError",
    "Invitation",
    "Match",
    "MonteCarlo",
    "Rules",
    "Seat",
    "TreeSearch",
    "View",
    "compare",
    "review",
]
