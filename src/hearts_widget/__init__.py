"""The card game Hearts as a Jupyter widget, with computer players that show their reasons."""

from importlib import import_module
from typing import TYPE_CHECKING

from hearts_widget.core import Card, Deal, IllegalMoveError, Match, Rules, Seat, View
from hearts_widget.players import (
    Candidate,
    Clairvoyant,
    Classic,
    Decision,
    Expert,
    MonteCarlo,
    Search,
    TreeSearch,
    solve,
)
from hearts_widget.players.ideas import Idea

__all__ = [
    "Audience",
    "Candidate",
    "Card",
    "Clairvoyant",
    "Classic",
    "Deal",
    "Decision",
    "Exercise",
    "Expert",
    "HeartsWidget",
    "Idea",
    "IllegalMoveError",
    "Invitation",
    "Match",
    "MonteCarlo",
    "Poll",
    "Rules",
    "Search",
    "Seat",
    "TreeSearch",
    "View",
    "check_step",
    "compare",
    "review",
    "score_beliefs",
    "solve",
]

# Imported on first use: a graded bot's process starts several times faster without them.
_LAZY_MODULES = {
    "Audience": "hearts_widget.guests",
    "Exercise": "hearts_widget.widget",
    "HeartsWidget": "hearts_widget.widget",
    "Invitation": "hearts_widget.guests",
    "Poll": "hearts_widget.guests",
    "check_step": "hearts_widget.course.steps.verdict",
    "compare": "hearts_widget.grader.compare",
    "review": "hearts_widget.coach.review.reviewer",
    "score_beliefs": "hearts_widget.course.belief_scores.scoring",
}

if TYPE_CHECKING:
    from hearts_widget.coach.review.reviewer import review
    from hearts_widget.course.belief_scores.scoring import score_beliefs
    from hearts_widget.course.steps.verdict import check_step
    from hearts_widget.grader.compare import compare
    from hearts_widget.guests import Audience, Invitation, Poll
    from hearts_widget.widget import Exercise, HeartsWidget
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
