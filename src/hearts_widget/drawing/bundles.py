"""The front end's built scripts, which are kept in static/."""

from functools import cache
from importlib.resources import files


@cache
def bundle(name: str) -> str:
    """A file's text. Given a path, anywidget would keep every widget alive to watch the file."""
    return (files("hearts_widget") / "static" / name).read_text("utf-8")
