"""Exact answers for endings: with open hands, against a known bot, or over every possible deal."""
