"""Which pane answers each of the host's questions."""

from collections.abc import Callable
from typing import Any

from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.panes.inspector import InspectorPane
from hearts_widget.table.panes.past_matches import draw_past_matches
from hearts_widget.table.panes.practice import PracticePane
from hearts_widget.table.panes.progress import ProgressPane
from hearts_widget.table.panes.review import ReviewPane
from hearts_widget.table.panes.show_me import show_me_lines
from hearts_widget.table.protocol import commands as c
from hearts_widget.table.table import Table


def pane_handlers(
    table: Table, dispatcher: Dispatcher
) -> dict[type[c.Command], Callable[[Any], Any]]:
    """Make a table's panes, and return the function that answers each type of Question."""
    review, progress = ReviewPane(dispatcher), ProgressPane(table)
    practice = PracticePane(table, progress)
    return {
        c.AskInspector: InspectorPane(dispatcher).answer,
        c.AskReview: review.answer,
        c.AskShowMe: lambda asked: show_me_lines(table.state, review, asked),
        c.AskProgress: progress.answer,
        c.AskPastMatches: lambda asked: draw_past_matches(table.state, asked),
        c.AskPractice: practice.next,
        c.AskIdea: practice.idea,
        c.AskMark: practice.mark,
    }
