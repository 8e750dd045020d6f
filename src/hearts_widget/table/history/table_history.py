"""A table's lines of play.

The record is the match that people are playing: it is what is counted and shown to guests.
A study is a line beside it, which never writes over it.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from hearts_widget.core import Match
from hearts_widget.core.setup import Setup
from hearts_widget.storage.notes import Notes, passes_through
from hearts_widget.table.history.cursor import Cursor
from hearts_widget.table.history.line import Line, shared_moves

MOST_LINES = 100
MOST_LINES_TAKEN_BACK = 6
RECORD_ID = 0


class AbandonedLine(NamedTuple):
    id: int
    line: Line
    is_study: bool
    is_taken_back: bool
    """Whether it was left by an undo, and so may be dropped without a word."""


@dataclass(frozen=True)
class TableHistory:
    record: Line
    guest_cursor: Cursor
    """The guests' cursor, at the record's end. The host's browsing never makes it stale."""
    host_cursor: Cursor
    """The host's cursor, anywhere on the current line."""
    study: Line | None = None
    abandoned: tuple[AbandonedLine, ...] = ()
    """The lines that can be gone back to, the most recently left first."""
    last_id: int = RECORD_ID
    lines_lost: int = 0
    """How many lines have been dropped for being past MOST_LINES."""
    notes: Notes = field(default_factory=dict)
    """Each is on at least one of the lines."""
    is_record_fixed: bool = False
    """Whether this is a past match, so that whatever would change the record is a study."""

    @staticmethod
    def of(line: Line) -> "TableHistory":
        record = _as_entered(line)
        study = None if record is line else line
        return TableHistory(record, Cursor(record.match), Cursor(line.match), study)

    @property
    def line(self) -> Line:
        """The current line, which the host and cells act on: the study, or else the record."""
        return self.study or self.record

    @property
    def keeps_record(self) -> bool:
        """Whether the record has already happened, so that any further move is a study."""
        return self.is_record_fixed or self.record.match.is_entered

    @property
    def is_looking_back(self) -> bool:
        return self.host_cursor.match.move_count < self.line.length

    def with_current_line(self, line: Line) -> "TableHistory":
        """Replace the current line with one of the same moves, but other decisions or players."""
        return replace(self, study=line) if self.study else replace(self, record=line)

    def with_cursor_at(self, cursor: int, *, jump: bool = True) -> "TableHistory":
        return replace(self, host_cursor=self.host_cursor.moved_to(self.line.at(cursor), jump=jump))

    def with_longer_line(self, line: Line, *, is_record: bool) -> "TableHistory":
        """Add a move to the record or the study. A cursor that is looking back stays put."""
        if is_record and self.keeps_record:
            return self.with_study(line, jump=False)
        is_followed = is_record is (self.study is None) and not self.is_looking_back
        host = self.host_cursor.moved_to(line.match) if is_followed else self.host_cursor
        left = tuple(each for each in self.abandoned if not line.contains(each.line))
        if is_record:
            live = self.guest_cursor.moved_to(line.match)
            return replace(self, record=line, guest_cursor=live, host_cursor=host, abandoned=left)
        # A study that has retraced the whole record is just the record, so it ends.
        is_retraced = line.match == self.record.match and line.players == self.record.players
        return replace(self, study=None if is_retraced else line, host_cursor=host, abandoned=left)

    def with_study(
        self, study: Line | None, *, jump: bool = True, is_undo: bool = False
    ) -> "TableHistory":
        """Put the host at the end of this study or, given None, of the record."""
        host = self.host_cursor.moved_to((study or self.record).match, jump=jump)
        history = replace(self, study=study, host_cursor=host)
        return history.with_abandoned(self.study, is_study=True, is_taken_back=is_undo)

    def with_record(self, record: Line, *, is_undo: bool = False) -> "TableHistory":
        """Replace the record. A host who is in a study stays there."""
        if self.is_record_fixed:
            study = None if record.match == self.record.match else record
            return self.with_study(study, is_undo=is_undo)
        if (entered := _as_entered(record)) is not record:
            history = self if entered.match == self.record.match else self.with_record(entered)
            return history.with_study(record, is_undo=is_undo)
        live = self.guest_cursor.moved_to(record.match, jump=True)
        history = replace(self, record=record, guest_cursor=live)
        history = history.with_abandoned(self.record, is_study=False, is_taken_back=is_undo)
        return history if self.study else history.with_cursor_at(record.length)

    def with_only_record(self, record: Line, *, saved: Setup | None = None) -> "TableHistory":
        """Replace the record, and forget the other lines.

        Those with notes stay, unless they are of the match that is `saved` in a file.
        """
        notes = {at: text for at, text in self.notes.items() if at.setup != saved}
        history = replace(self, notes=notes).with_study(None).with_record(record)
        noted = tuple(each for each in history.abandoned if history.own_notes(each.line.match))
        last_id = history.last_id if noted else self.last_id
        return replace(history, abandoned=noted, last_id=last_id, lines_lost=self.lines_lost)

    def own_notes(self, match: Match) -> set[Match]:
        """The positions of a line's notes, but for those that the record has too."""
        return {at for at in self._notes_off_the_record if passes_through(match, at)}

    @cached_property
    def _notes_off_the_record(self) -> list[Match]:
        return [at for at in self.notes if not passes_through(self.record.match, at)]

    def line_for_match(self, match: Match) -> Line:
        """A line for `match`, built from the known line that shares the most moves with it."""
        known = (self.record, self.line, *(each.line for each in self.abandoned))
        return max(known, key=lambda line: shared_moves(line.match, match) or 0).branch_to(match)

    def with_abandoned(
        self, old: Line | None, *, is_study: bool, is_taken_back: bool
    ) -> "TableHistory":
        """Add `old` to the abandoned lines, unless another line contains it."""

        def is_in_play(line: Line) -> bool:
            return self.record.contains(line) or self.line.contains(line)

        left = [each for each in self.abandoned if not is_in_play(each.line)]
        if old is None or not (old.length or self.own_notes(old.match)) or is_in_play(old):
            return replace(self, abandoned=tuple(left))
        if longer := next((each for each in left if each.line.contains(old)), None):
            # It stands in for `old`, and so must be kept for as long.
            kept = longer._replace(is_taken_back=longer.is_taken_back and is_taken_back)
            return replace(self, abandoned=tuple(kept if each is longer else each for each in left))
        new = AbandonedLine(self.last_id + 1, old, is_study, is_taken_back)
        left = [new, *(each for each in left if not old.contains(each.line))]
        kept_lines = self._within_limits(left)
        lost = sum(not each.is_taken_back for each in left) - sum(
            not each.is_taken_back for each in kept_lines
        )
        return replace(
            self, abandoned=kept_lines, last_id=new.id, lines_lost=self.lines_lost + lost
        )

    def _within_limits(self, lines: list[AbandonedLine]) -> tuple[AbandonedLine, ...]:
        """The latest lines of each kind. Those with notes of their own are a kind apart.

        Even past that kind's limit, a line stays if it has a note that no later line has.
        """
        room = {"noted": MOST_LINES, "taken back": MOST_LINES_TAKEN_BACK, "other": MOST_LINES}
        kept, notes_kept = [], set[Match]()
        for each in lines:
            notes = self.own_notes(each.line.match)
            kind = "noted" if notes else "taken back" if each.is_taken_back else "other"
            room[kind] -= 1
            if room[kind] >= 0 or not notes <= notes_kept:
                kept.append(each)
                notes_kept |= notes
        return tuple(kept)


def _as_entered(line: Line) -> Line:
    """The line itself, unless it is of an entered game and has other moves than were entered."""
    if not line.match.is_entered or (entered := line.match.as_entered()) is line.match:
        return line
    return Line(entered, line.players, seatings=line.seatings[:1])
