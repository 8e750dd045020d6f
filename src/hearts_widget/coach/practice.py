"""Which of the person's mistakes they have practised, and when a missed one comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# A missed position must be got right twice. Maps right answers owed to the wait, in positions.
POSITIONS_BETWEEN_TRIES = {2: 2, 1: 6}


class Repetition(NamedTuple):
    """When one position is to be practised again."""

    owed: int
    """How many right answers it still needs."""
    due: int
    """It comes back once this many answers have been given in all."""


@dataclass(frozen=True)
class PracticeLog:
    answers: int = 0
    positions: Mapping[str, Repetition] = field(default_factory=dict)

    def next_of(self, keys: Sequence[str]) -> str | None:
        """A missed position whose time has come, or else the first never tried."""
        tried = {key: self.positions[key] for key in keys if key in self.positions}
        due = [key for key, each in tried.items() if each.owed and each.due <= self.answers]
        untried = (key for key in keys if key not in tried)
        return min(due, key=lambda key: tried[key].due) if due else next(untried, None)

    def after(self, key: str | None, *, is_right: bool) -> "PracticeLog":
        """The log after an answer. A new position, which has no key, only adds to the count."""
        answers = self.answers + 1
        if key is None:
            return PracticeLog(answers, self.positions)
        owed = (
            max(0, self.positions.get(key, Repetition(1, 0)).owed - 1)
            if is_right
            else max(POSITIONS_BETWEEN_TRIES)
        )
        repetition = Repetition(owed, answers + POSITIONS_BETWEEN_TRIES.get(owed, 0))
        return PracticeLog(answers, {**self.positions, key: repetition})
