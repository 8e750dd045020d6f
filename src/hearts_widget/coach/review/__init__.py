"""Grading a seat's choices by what it knew when it made them."""
