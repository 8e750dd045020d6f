"""The built front end."""

from functools import cache
from importlib.resources import files


@cache
def bundle(name: str) -> str:
    """Given a path in its place, anywidget would keep every widget alive to watch the file."""
    return (files("hearts_widget") / "static" / name).read_text("utf-8")
