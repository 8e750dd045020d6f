"""Grades bots on the same deals, each in a watched process of its own."""
