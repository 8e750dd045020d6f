"""A mean and its error, for every search, review, leaderboard and benchmark."""

from math import inf, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

# NumPy is imported on first use, since a live page deals before it has arrived.
if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# A search tells two means apart when they differ by this many standard errors.
STDERRS_TO_BE_CLEAR = 2.0
Z_95 = 1.96
# Student's t for 1 to 4 degrees of freedom. From 5 on, the series below is within 0.01 of it.
_FIRST_T_95 = (12.706, 4.303, 3.182, 2.776)


class Estimate(NamedTuple):
    mean: float
    stderr: float

    @property
    def is_clear(self) -> bool:
        return abs(self.mean) > self.margin

    @property
    def in_stderrs(self) -> float:
        return abs(self.mean) / self.stderr if self.stderr else inf

    @property
    def margin(self) -> float:
        """How far from zero the mean must be to be clear."""
        return STDERRS_TO_BE_CLEAR * self.stderr

    def as_printed(self) -> "Estimate":
        """Round the mean and margin to a hundredth, so that `is_clear` agrees with the figures."""
        return Estimate(round(self.mean, 2), round(self.margin, 2) / STDERRS_TO_BE_CLEAR)


class Interval(NamedTuple):
    """A mean, and the half-width of its 95% interval."""

    mean: float
    error: float

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return abs(self.mean) > self.error

    def __repr__(self) -> str:
        return f"{self.mean:+.2f} ± {self.error:.2f}"


def estimate(samples: "ArrayLike") -> Estimate:
    """Return the mean and its standard error, which is infinite for a single sample."""
    import numpy as np

    values = np.asarray(samples)
    stderr = float(values.std(ddof=1)) / sqrt(len(values)) if len(values) > 1 else inf
    return Estimate(float(values.mean()), stderr)


def paired(first: "NDArray[Any]", second: "NDArray[Any]") -> Estimate:
    """Estimate `first` minus `second`, over the samples that both have."""
    shared = min(len(first), len(second))
    return estimate(first[:shared] - second[:shared])


def interval(samples: "ArrayLike") -> Interval:
    import numpy as np

    mean, stderr = estimate(samples)
    return Interval(mean, t_95(max(1, np.size(samples) - 1)) * stderr)


def t_95(degrees: int) -> float:
    if degrees <= len(_FIRST_T_95):
        return _FIRST_T_95[degrees - 1]
    return Z_95 + 2.372 / degrees + 2.823 / degrees**2 + 2.556 / degrees**3
