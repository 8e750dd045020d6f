"""The error for an optional package that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Wrap an optional package's import, so that a failure says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'This needs the "{extra}" extra: pip install "hearts-widget[{extra}]"'
        raise ModuleNotFoundError(f"{error}. {advice}", name=error.name) from None
