"""Reads a course site's download, finds each student's bot, and loads it."""
