"""The position that a viewer sees, with a revision number that exposes out-of-date clicks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hearts_widget.core import Match, Seat
from hearts_widget.table.history.line import ComputerMove


@dataclass(frozen=True)
class Cursor:
    match: Match
    revision: int = 0
    jumps: int = 0
    """How often the position has changed other than by play, as it does on an undo."""
    hints: Mapping[Seat, ComputerMove] = field(default_factory=dict)
    oldest_pass_revision: int = 0
    """The earliest revision since which nothing but passes has happened."""
    idea_only: Seat | None = None
    """The seat whose hint has so far given its idea, and not its card."""
    thought: ComputerMove | None = None
    """The move that Think has shown, which a computer is to make from here."""

    def moved_to(self, match: Match, *, jump: bool = False) -> "Cursor":
        is_next = match.move_count == self.match.move_count + 1 and not jump
        if is_next and match.deal.is_passing and self.match.deal.is_passing:
            hints = {seat: hint for seat, hint in self.hints.items() if seat in match.waiting}
            return replace(self, match=match, revision=self.revision + 1, hints=hints, thought=None)
        return Cursor(match, self.revision + 1, self.jumps + jump, {}, self.revision + 1)

    def with_new_revision(self) -> "Cursor":
        """Raise the revision, so that any click already sent is ignored as stale."""
        return replace(self, revision=self.revision + 1, oldest_pass_revision=self.revision + 1)

    def is_stale(self, revision: int, seat: Seat | None = None) -> bool:
        """Whether a click at `revision` is out of date. Others' passes do not outdate a pass."""
        is_still_passing = seat in self.match.waiting and self.oldest_pass_revision <= revision
        return revision != self.revision and not (is_still_passing and revision < self.revision)
