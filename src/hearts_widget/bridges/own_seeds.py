"""The cards and chances of a batch's tables that were given seeds of their own."""

import numpy as np

from hearts_widget.bridges.vectors import Array
from hearts_widget.core import DECK
from hearts_widget.core.passing import PASS_SIZE

MOVES_A_DEAL = 4 * PASS_SIZE + len(DECK)


class OwnSeeds:
    """Each such table has its own generator, so no other table can change what it is dealt."""

    def __init__(self, count: int) -> None:
        self.is_seeded = np.zeros(count, bool)
        self.chances = np.zeros((count, MOVES_A_DEAL))
        """A number from 0 to 1 for each move of the deal, by which a random opponent chooses."""
        self._generators: dict[int, np.random.Generator] = {}

    def seed(self, row: int, seed: int) -> None:
        self.is_seeded[row], self._generators[row] = True, np.random.default_rng(seed)

    def deal(self, rows: Array) -> Array:
        """Draw these tables' next chances, and return the seat that owns each card."""
        drawn = np.array(
            [self._generators[row].random(MOVES_A_DEAL + len(DECK)) for row in rows.tolist()]
        )
        self.chances[rows] = drawn[:, :MOVES_A_DEAL]
        return drawn[:, MOVES_A_DEAL:].argsort(axis=1) % 4
