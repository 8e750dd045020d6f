"""A position as somebody is looking at it, with the counters that tell a stale click."""

from hearts_widget.core import Match, Seat
from hearts_widget.table.line import Choice


class Vantage:
    """A table has two, so that the host's looking back never makes a guest's move stale."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.revision = 0
        self.jumps = 0
        self.hints: dict[Seat, Choice] = {}
        self._only_passes_since = 0

    def show(self, match: Match, *, jump: bool = False) -> None:
        is_a_pass = match.deal.is_passing and match.move_count == self.match.move_count + 1
        is_a_pass = is_a_pass and self.match.deal.is_passing and not jump
        self.match = match
        self.jumps += jump
        if is_a_pass:
            self.revision += 1
            self.hints = {seat: hint for seat, hint in self.hints.items() if seat in match.waiting}
        else:
            self.outdate()
            self.hints = {}

    def outdate(self) -> None:
        """Make every click on its way stale."""
        self.revision += 1
        self._only_passes_since = self.revision

    def is_stale(self, revision: int, seat: Seat | None = None) -> bool:
        """For a seat that has yet to pass, the passes of the others change nothing."""
        if revision == self.revision:
            return False
        return not (
            self._only_passes_since <= revision < self.revision and seat in self.match.waiting
        )
