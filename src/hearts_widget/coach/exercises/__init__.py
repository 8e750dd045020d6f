"""Marks the answer to a question about one position, and holds the exercises that are shipped."""

from hearts_widget.coach.exercises.marking import Mark, Marker
from hearts_widget.coach.exercises.puzzle import Puzzle

__all__ = ["Mark", "Marker", "Puzzle"]
