"""Judging play: reviews, exercises and comparisons of bots."""
