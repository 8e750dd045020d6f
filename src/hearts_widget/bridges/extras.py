"""The error for a bridge whose framework is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around a framework's imports, so that a failure says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'This bridge needs the "{extra}" extra: pip install "hearts-widget[{extra}]"'
        raise ModuleNotFoundError(f"{error}. {advice}", name=error.name) from None
