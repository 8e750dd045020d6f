"""Scores belief models against where the cards really were."""

from hearts_widget.course.belief_scores.result import BeliefScores, Guess
from hearts_widget.course.belief_scores.scoring import score_beliefs

__all__ = ["BeliefScores", "Guess", "score_beliefs"]
