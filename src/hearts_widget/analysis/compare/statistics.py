"""Means with 95% intervals."""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Z_95 = 1.96
# Student's t for 1 to 4 degrees of freedom. From 5 on, the series below is within 0.01 of it.
_FIRST_T_95 = (12.706, 4.303, 3.182, 2.776)


class Estimate(NamedTuple):
    """A mean, and the half-width of its 95% interval."""

    mean: float
    error: float

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return abs(self.mean) > self.error

    def __repr__(self) -> str:
        return f"{self.mean:+.2f} ± {self.error:.2f}"


def standard_error(samples: ArrayLike) -> float:
    values = np.asarray(samples)
    return float(values.std(ddof=1)) / sqrt(len(values)) if len(values) > 1 else inf


def estimate(samples: ArrayLike) -> Estimate:
    values = np.asarray(samples)
    return Estimate(float(values.mean()), t_95(max(1, len(values) - 1)) * standard_error(values))


def t_95(degrees: int) -> float:
    if degrees <= len(_FIRST_T_95):
        return _FIRST_T_95[degrees - 1]
    return Z_95 + 2.372 / degrees + 2.823 / degrees**2 + 2.556 / degrees**3
