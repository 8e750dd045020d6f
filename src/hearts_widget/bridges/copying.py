"""Makes `copy.copy` of an environment as independent as `copy.deepcopy`."""

from copy import deepcopy
from typing import TypeVar

T = TypeVar("T")


class CopiedDeeply:
    """A shallow copy would share its deal and its generator with the original, and spoil both."""

    def __copy__(self: T) -> T:
        return deepcopy(self)
