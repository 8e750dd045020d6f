"""Which of the person's mistakes they have practised, and when a missed one comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from hearts_widget.core import Match, Move, Seat
from hearts_widget.core.match import start
from hearts_widget.core.setup import with_directions

# A missed position must be got right twice. Maps right answers owed to the wait, in positions.
POSITIONS_BETWEEN_TRIES = {2: 2, 1: 6}
MOST_TAKEN_BACK = 50


class Repetition(NamedTuple):
    """When one position is to be practised again."""

    owed: int
    """How many right answers it still needs."""
    due: int
    """It comes back once this many answers have been given in all."""


class TakenBack(NamedTuple):
    """A mistake that the coach caught and the person took back, so that no saved match has it."""

    position: Match
    """The deal alone, just before the mistake."""
    seat: Seat
    played: Move


@dataclass(frozen=True)
class PracticeLog:
    answers: int = 0
    positions: Mapping[str, Repetition] = field(default_factory=dict)
    taken_back: Mapping[str, TakenBack] = field(default_factory=dict)
    """The latest first."""

    def with_taken_back(self, position: Match, seat: Seat, played: Move) -> "PracticeLog":
        view = position.view(seat)
        values = "" if view.rules.has_standard_values else f"|{view.rules.values}"
        digest = sha256(f"{view.hand}|{view.played}{values}".encode()).hexdigest()
        key = f"taken back {digest[:16]}"
        kept = {key: TakenBack(_last_deal_alone(position), seat, played)}
        kept |= {each: mistake for each, mistake in self.taken_back.items() if each != key}
        return replace(self, taken_back=dict(islice(kept.items(), MOST_TAKEN_BACK)))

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
            return replace(self, answers=answers)
        owed = (
            max(0, self.positions.get(key, Repetition(1, 0)).owed - 1)
            if is_right
            else max(POSITIONS_BETWEEN_TRIES)
        )
        repetition = Repetition(owed, answers + POSITIONS_BETWEEN_TRIES.get(owed, 0))
        return replace(self, answers=answers, positions={**self.positions, key: repetition})


def _last_deal_alone(match: Match) -> Match:
    if len(match.deals) == 1:
        return match
    deal = match.deal
    dealt = Match(seed=match.seed, rules=match.rules, hands=deal.hands, scores=deal.scores)
    return start(with_directions(dealt.setup, [deal.pass_direction])).after(deal.moves)
