"""Scores belief models against where the cards really were."""
