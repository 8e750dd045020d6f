"""Deals the unseen cards to three seats, many times at once and with no rejection."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hearts_widget.players.expert.network import Floats


class BatchSampler:
    """Draws a holder (0, 1 or 2) for each card, so that every hand gets exactly its size.

    A layout's chance is proportional to the product of its cards' weights. Summing that product
    over all the ways to finish a layout gives the exact odds for each card in turn.
    """

    def __init__(self, weights: Floats, sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self._weights = weights / weights.sum(axis=1, keepdims=True)
        # to_finish[i, a + 1, b + 1]: cards i onward give a to the first seat and b to the second.
        self._to_finish = self._partial_sums(self._weights[::-1])[::-1]
        so_far = self._partial_sums(self._weights)[:-1, :0:-1, :0:-1]
        rest = self._to_finish[1:]
        ways = [rest[:, :-1, 1:], rest[:, 1:, :-1], rest[:, 1:, 1:]]
        odds = np.stack([np.einsum("iab,iab->i", so_far, way) for way in ways], 1) * self._weights
        self.chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        """For each card and seat, the exact chance that a draw puts it there."""

    def _partial_sums(self, weights: Floats) -> Floats:
        """Sum the weights of dealing the first i cards, by how many each of two seats gets."""
        sums = np.zeros((len(weights) + 1, self._sizes[0] + 2, self._sizes[1] + 2))
        sums[0, 1, 1] = 1
        for i, (first, second, third) in enumerate(weights.tolist()):
            last = sums[i]
            sums[i + 1, 1:, 1:] = first * last[:-1, 1:] + second * last[1:, :-1]
            sums[i + 1] += third * last
        return sums

    def draw(self, count: int, rng: np.random.Generator) -> NDArray[np.int64]:
        """Draw `count` layouts, as holders of shape (cards, count)."""
        holders = np.empty((len(self._weights), count), dtype=np.int64)
        first, second = (np.full(count, size + 1) for size in self._sizes[:2])
        draws = rng.random(holders.shape)
        for i, weights in enumerate(self._weights.tolist()):
            rest = self._to_finish[i + 1]
            to_first = weights[0] * rest[first - 1, second]
            to_either = to_first + weights[1] * rest[first, second - 1]
            threshold = draws[i] * (to_either + weights[2] * rest[first, second])
            holders[i] = (threshold >= to_first) * 1 + (threshold >= to_either)
            first -= holders[i] == 0
            second -= holders[i] == 1
        return holders
