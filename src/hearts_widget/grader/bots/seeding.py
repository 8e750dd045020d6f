"""Seeds Python's and NumPy's global random generators, so that a bot's play can be repeated."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


def reseed(key: str) -> None:
    random.seed(key)
    np.random.seed(random.getrandbits(32))


@contextmanager
def keeping_random_state() -> Iterator[None]:
    """Restore both generators afterwards, for when a bot runs in the user's own process."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
