"""A position as somebody is looking at it, with the counters that tell a stale click."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hearts_widget.core import Match, Seat
from hearts_widget.table.history.line import ComputerMove


@dataclass(frozen=True)
class Cursor:
    match: Match
    revision: int = 0
    jumps: int = 0
    hints: Mapping[Seat, ComputerMove] = field(default_factory=dict)
    only_passes_since: int = 0
    idea_only: Seat | None = None
    """The seat whose hint has so far given its idea, and not its card."""

    def showing(self, match: Match, *, jump: bool = False) -> "Cursor":
        is_next = match.move_count == self.match.move_count + 1 and not jump
        if is_next and match.deal.is_passing and self.match.deal.is_passing:
            hints = {seat: hint for seat, hint in self.hints.items() if seat in match.waiting}
            return replace(self, match=match, revision=self.revision + 1, hints=hints)
        return Cursor(match, self.revision + 1, self.jumps + jump, {}, self.revision + 1)

    def outdated(self) -> "Cursor":
        """With every click on its way made stale."""
        return replace(self, revision=self.revision + 1, only_passes_since=self.revision + 1)

    def is_stale(self, revision: int, seat: Seat | None = None) -> bool:
        """For a seat that has yet to pass, the passes of the others change nothing."""
        is_still_passing = seat in self.match.waiting and self.only_passes_since <= revision
        return revision != self.revision and not (is_still_passing and revision < self.revision)
