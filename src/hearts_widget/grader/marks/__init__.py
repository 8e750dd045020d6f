"""Turns results into marks, a gradebook and feedback pages."""
