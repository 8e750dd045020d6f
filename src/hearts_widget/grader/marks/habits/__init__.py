"""Finds the habits that cost a bot most, for its page of feedback."""
