"""Checks of a student's work: an instructor's own, and those of the three course notebooks."""
