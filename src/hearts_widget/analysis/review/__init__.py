"""Grading a seat's choices by what it knew when it made them."""

from .grading import Grade, find_mistake, grade
from .result import Choice, DealReview, Review
from .reviewer import Reviewer, review

__all__ = [
    "Choice",
    "DealReview",
    "Grade",
    "Review",
    "Reviewer",
    "find_mistake",
    "grade",
    "review",
]
