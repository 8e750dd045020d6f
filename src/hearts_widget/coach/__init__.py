"""Helping a player to improve: review, exercises, practice, progress and Show me."""
