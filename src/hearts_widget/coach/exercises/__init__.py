"""Marks the answer to a question about one position, and holds the exercises that are shipped."""
