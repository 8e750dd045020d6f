"""A table's whole state, as one immutable value. `Table.change` replaces it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

from hearts_widget.coach.review.grading import Grade
from hearts_widget.core import SEATS, Match, Move, Seat, View
from hearts_widget.players.seating import (
    DEFAULT_OPPONENT,
    GUEST,
    SeatedPlayer,
    Seating,
    account_name,
    parse_player,
    roles_of,
    shown_name,
)
from hearts_widget.storage.autosave_format import SavedMatch
from hearts_widget.storage.notes import Notes, notes_on
from hearts_widget.storage.save_file import SaveFile, TableFiles
from hearts_widget.table.errors import Refusal
from hearts_widget.table.history.cursor import Cursor
from hearts_widget.table.history.line import Line
from hearts_widget.table.history.table_history import MOST_LINES, TableHistory
from hearts_widget.table.notices import Notices
from hearts_widget.table.options import Options
from hearts_widget.table.people.links import LinkRegistry
from hearts_widget.table.people.room import ROOM_NAME, RoomState
from hearts_widget.table.people.screen import Screen
from hearts_widget.table.protocol.snapshot import NoticeKind


class Location(Enum):
    """The position that a command acts on."""

    CURSOR = auto()
    END = auto()
    """The end of the current line."""
    RECORD = auto()
    """The end of the record, even while the host is in a study."""


@dataclass(frozen=True)
class CoachedMove:
    """A person's latest move, while the coach is judging it or showing a mistake."""

    index: int
    view: View
    move: Move
    is_from_browser: bool
    """Whether somebody is at the screen to answer the coach."""
    mistake: Grade | None = None


@dataclass(frozen=True)
class Visit:
    """A past match that is being looked at, while the table's own waits."""

    own: "State"
    """The table as it was left."""
    saved: SavedMatch
    day: str
    studies: object = None
    """What `studies_of` gave on opening. The file is not written until that changes."""


@dataclass(frozen=True)
class State:
    options: Options
    history: TableHistory
    is_casual: bool
    chosen_rules: frozenset[str]
    """The rule options that somebody has set, which a resumed match does not override."""
    notices: Notices
    screen: Screen = field(default_factory=Screen)
    links: LinkRegistry = field(default_factory=LinkRegistry)
    room: RoomState = field(default_factory=RoomState)
    saves: TableFiles = field(default_factory=TableFiles)
    coaching: CoachedMove | None = None
    is_paused_by_failure: bool = False
    seen_hands: frozenset[tuple[int, Seat]] = frozenset()
    """The seed and the seat of each hand that the host has seen while it was still in play."""
    visit: Visit | None = None
    own_seat: Seat | None = None
    """Where the person sat before an entered game was put on the table."""

    @property
    def line(self) -> Line:
        return self.history.line

    @property
    def match(self) -> Match:
        return self.history.line.match

    @property
    def shown_match(self) -> Match:
        return self.history.host_cursor.match

    @property
    def seat(self) -> Seat:
        """The seat at the bottom of the host's table."""
        return self.screen.seat

    @cached_property
    def notes(self) -> dict[int, str]:
        """The current line's notes, by the number of their move."""
        return notes_on(self.match, self.history.notes)

    @property
    def notes_of_match(self) -> Notes:
        """The notes on all the lines of the match that is on the table."""
        return {at: text for at, text in self.history.notes.items() if at.setup == self.match.setup}

    @property
    def is_saving(self) -> bool:
        return self.saves.is_saving(bool(self.visit) or self.options.autosave)

    @property
    def save_file(self) -> SaveFile | None:
        return self.saves.file_for(bool(self.visit) or self.options.autosave)

    @property
    def has_guests(self) -> bool:
        return bool(self.options.guests or self.links.by_seat)

    @property
    def room_seat(self) -> Seat | None:
        """The seat that an audience plays. It is a person's, so the host can play it too."""
        is_playing = self.room.is_playing and not self.history.keeps_record
        return self.options.human if is_playing else None

    @property
    def needs_pacer(self) -> bool:
        """Whether people other than the host are waiting for the computers' moves."""
        return bool(self.links.open) or self.room_seat is not None

    @property
    def has_autoplay(self) -> bool:
        return self.options.autoplay or self.room_seat is not None

    @property
    def shows_hand(self) -> bool:
        """Whether the host may see the hand of `seat`. A table of computers shows South's."""
        if self.options.reveal or self.screen.is_lifted:
            return True
        return not self.options.people and not self.links.by_seat

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The seats' names as shown, including those that guests have chosen."""
        options, links = self.options, self.links.by_seat
        given = {seat: link.name for seat, link in links.items() if seat not in options.humans}
        if self.room_seat is not None:
            given[self.room_seat] = ROOM_NAME
        return tuple(given.get(seat) or options.shown_names[seat] for seat in SEATS)

    @property
    def account_seat(self) -> Seat | None:
        """The seat of a person at a casual table who has given no name."""
        seat = self.options.human
        return seat if self.is_casual and seat and self.names[seat] == "You" else None

    @property
    def account_name(self) -> str:
        """What the live screen calls `account_seat`. It must reach no snapshot, file or page."""
        return shown_name(account_name()) or "You"

    @property
    def seating(self) -> Seating:
        """Who makes the moves. The room counts as a guest, so its play is not in your record."""
        kinds = [GUEST if seat is self.room_seat else self.options.kinds[seat] for seat in SEATS]
        return Seating(roles_of(kinds), self.names)

    @property
    def uses_data_folder(self) -> bool:
        """Whether the table may use the remembered options and the statistics."""
        return self.is_casual and self.options.autosave is not False

    @property
    def is_own_play(self) -> bool:
        """Whether one person is at the screen, and the room is not playing for them."""
        return self.options.human not in (None, self.room_seat)

    @property
    def counts_wins(self) -> bool:
        return self.options.autosave is True and self.is_own_play

    @property
    def is_being_coached(self) -> bool:
        """Whether the coach is busy with a move by the person at the screen."""
        return bool(self.coaching and self.coaching.view.seat is self.seat and self.shows_hand)

    @property
    def is_browser_paced(self) -> bool:
        """Whether the host's browser should be asking for the computers' moves."""
        has_pacer = self.needs_pacer and self.is_record(Location.END)
        return not (self.history.is_looking_back or self.is_being_coached or has_pacer)

    def require_data_folder(self, subject: str) -> None:
        if not self.uses_data_folder:
            raise Refusal(
                f"{subject} kept by casual tables, which have no seed or match, and autosave on."
            )

    def is_record(self, where: Location) -> bool:
        return where is Location.RECORD or self.history.study is None

    def cursor_at(self, where: Location) -> Cursor:
        return self.history.guest_cursor if where is Location.RECORD else self.history.host_cursor

    def match_at(self, where: Location) -> Match:
        return self.match if where is Location.END else self.cursor_at(where).match

    def players_at(self, where: Location) -> tuple[SeatedPlayer, ...]:
        """The players at that position. In a study, a computer plays each guest's seat."""
        if self.is_record(where):
            return self.players_of(self.history.record)
        stand_in = parse_player(DEFAULT_OPPONENT)
        return tuple(stand_in if each.kind == GUEST else each for each in self.options.seated)

    def players_of(self, line: Line) -> tuple[SeatedPlayer, ...]:
        """The seated players, with the line's own computers in the seats that computers hold."""
        pairs = zip(line.players, self.options.seated, strict=True)
        return tuple(now if None in (then.bot, now.bot) else then for then, now in pairs)

    def computers_to_move(self, where: Location) -> list[Seat]:
        match, players = self.match_at(where), self.players_at(where)
        if not self.is_record(where) and self.is_closed_to_study(match):
            return []
        return [seat for seat in match.waiting if players[seat].bot is not None]

    def waits_for_computer(self, where: Location) -> bool:
        """Whether only computers are left to move. They pass after people, so rules can change."""
        if self.history.keeps_record and self.is_record(where):
            return False  # a past or an entered match goes on only if the host starts a study of it
        return 0 < len(self.computers_to_move(where)) == len(self.match_at(where).waiting)

    def is_closed_to_study(self, position: Match) -> bool:
        """Whether a study of the position would show cards that guests have yet to play."""
        record = self.history.record.match
        is_ahead = len(position.deals) >= len(record.deals) + self.options.reveal
        return is_ahead and self.has_guests and not record.is_over

    def with_options(self, options: Options) -> "State":
        history = self.history.with_current_line(replace(self.line, players=options.seated))
        return replace(self, options=options, history=history)

    def with_history(self, history: TableHistory, **changes: Any) -> "State":
        """Replace the history. If the host's cursor has moved, call the next person."""
        state = replace(self, history=history, **changes)
        if history.lines_lost > self.history.lines_lost:
            text = f"A table keeps {MOST_LINES} other lines at most, so it has dropped the oldest."
            state = state.with_notice("warning", text)
        if state.line.players != state.options.seated:
            state = state.with_options(state.options)
        if history.host_cursor is self.history.host_cursor:
            return state
        old, new = self.shown_match, state.shown_match
        if len(new.deals) != len(old.deals) or new.setup != old.setup:
            state = replace(state, screen=state.screen.with_hand_hidden())  # all see the scores
        return state.call_next_person()

    def with_cursor(self, where: Location, cursor: Cursor) -> "State":
        if where is Location.RECORD:
            return replace(self, history=replace(self.history, guest_cursor=cursor))
        return replace(self, history=replace(self.history, host_cursor=cursor))

    def with_cursor_at(self, cursor: int | None) -> "State":
        """Move the host's cursor. Looking back calls nobody new to the screen."""
        length = self.line.length
        cursor = length if cursor is None else max(0, min(cursor, length))
        if cursor == self.shown_match.move_count:
            return self
        state = replace(self, history=self.history.with_cursor_at(cursor))
        return state.call_next_person(() if cursor < length else None)

    def call_next_person(self, among: Sequence[Seat] | None = None) -> "State":
        """Ask the next person to come to a shared screen, unless the coach is busy."""
        among = self.shown_match.waiting if among is None else among
        waiting = () if self.is_being_coached else among
        screen = self.screen.call_next(self.options.humans, waiting, self.options.reveal)
        state = replace(self, screen=screen)
        if screen.seat is self.seat:
            return state
        return state.with_cursor(Location.CURSOR, self.history.host_cursor.with_new_revision())

    def with_room(self, **changes: Any) -> "State":
        room = replace(self.room, **changes)
        return self if room == self.room else replace(self, room=room)

    def with_saves(self, **changes: Any) -> "State":
        return replace(self, saves=replace(self.saves, **changes))

    def with_output(self, title: str, printed: str) -> "State":
        return replace(self, notices=self.notices.with_detail(title, printed))

    def with_error(self, text: str, error: BaseException, position: str = "") -> "State":
        return replace(self, notices=self.notices.with_error(text, error, position))

    def with_notice(self, kind: NoticeKind, text: str) -> "State":
        return replace(self, notices=self.notices.with_notice(kind, text))
