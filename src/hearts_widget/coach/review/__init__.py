"""Grading a seat's choices by what it knew when it made them."""

from hearts_widget.coach.review.grading import Grade, find_mistake, grade
from hearts_widget.coach.review.result import Choice, DealReview, Review
from hearts_widget.coach.review.reviewer import Reviewer, review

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
