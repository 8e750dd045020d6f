"""Grading bots on the same deals, each in a watched process of its own."""

from .contest import compare
from .result import Comparison

__all__ = ["Comparison", "compare"]
