"""What the coach's tests share."""

from hearts_widget.coach.review import grading
from hearts_widget.players.expert import move_comparison


def forget_verdicts():
    """Empty every cache of verdicts, so that the next one is worked out afresh."""
    for module in (grading, move_comparison):
        for each in vars(module).values():
            getattr(each, "cache_clear", lambda: None)()
