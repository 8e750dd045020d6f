"""All that a table is at one moment, as a value. `Table.change` is what makes one current."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

from hearts_widget.coach.review import Grade
from hearts_widget.core import SEATS, Match, Move, Seat, View
from hearts_widget.players.seating import (
    DEFAULT_OPPONENT,
    GUEST,
    SeatedPlayer,
    Seating,
    parse_player,
    roles_of,
)
from hearts_widget.storage.save_file import Saves
from hearts_widget.table.errors import Refusal
from hearts_widget.table.history.cursor import Cursor
from hearts_widget.table.history.line import Line
from hearts_widget.table.history.lines import History
from hearts_widget.table.notices import Notices
from hearts_widget.table.options import Options
from hearts_widget.table.people.links import Links
from hearts_widget.table.people.screen import Screen
from hearts_widget.table.protocol.snapshot import NoticeKind


class Where(Enum):
    """The position that a command acts on."""

    CURSOR = auto()
    END = auto()
    """Of the current line."""
    RECORD = auto()
    """Its end, even while the host is in a study."""


@dataclass(frozen=True)
class Coaching:
    """A person's latest move, while the coach thinks about it or has something to say."""

    index: int
    view: View
    move: Move
    by_click: bool
    """Whether somebody is at the screen to answer the coach."""
    mistake: Grade | None = None


@dataclass(frozen=True)
class State:
    options: Options
    history: History
    is_casual: bool
    chosen_rules: frozenset[str]
    """The rule options that somebody has set, which a resumed match does not override."""
    notices: Notices
    screen: Screen = field(default_factory=Screen)
    links: Links = field(default_factory=Links)
    saves: Saves = field(default_factory=Saves)
    coaching: Coaching | None = None
    is_paused_by_failure: bool = False

    @property
    def line(self) -> Line:
        return self.history.line

    @property
    def match(self) -> Match:
        return self.history.line.match

    @property
    def shown(self) -> Match:
        return self.history.host.match

    @property
    def seat(self) -> Seat:
        """The seat at the bottom of the host's table."""
        return self.screen.seat

    @property
    def has_guests(self) -> bool:
        return bool(self.options.guests or self.links.by_seat)

    @property
    def shows_hand(self) -> bool:
        """Whether that seat's hand is the host's to see. A table of computers shows South's."""
        if self.options.reveal or self.screen.is_lifted:
            return True
        return not self.options.people and not self.links.by_seat

    @cached_property
    def names(self) -> tuple[str, ...]:
        """As shown, with the names that guests have given."""
        options, links = self.options, self.links.by_seat
        given = {seat: link.name for seat, link in links.items() if seat not in options.humans}
        return tuple(given.get(seat) or options.shown_names[seat] for seat in SEATS)

    @property
    def seating(self) -> Seating:
        return Seating(roles_of(self.options.kinds), self.names)

    @property
    def remembers(self) -> bool:
        """Whether the table may use the remembered options and the statistics."""
        return self.is_casual and self.options.autosave is not False

    @property
    def is_being_coached(self) -> bool:
        """Whether the coach is busy with a move by the person at the screen."""
        return bool(self.coaching and self.coaching.view.seat is self.seat and self.shows_hand)

    @property
    def browser_paces(self) -> bool:
        """Whether it is for the host's browser to ask for the computers' moves just now."""
        has_pacer = self.links.open and self.is_record(Where.END)
        return not (self.history.is_looking_back or self.is_being_coached or has_pacer)

    def require_remembering(self, what_is: str) -> None:
        if not self.remembers:
            raise Refusal(
                f"{what_is} kept by casual tables, which have no seed or match, and autosave on."
            )

    def is_record(self, where: Where) -> bool:
        return where is Where.RECORD or self.history.study is None

    def cursor_at(self, where: Where) -> Cursor:
        return self.history.live if where is Where.RECORD else self.history.host

    def match_at(self, where: Where) -> Match:
        return self.match if where is Where.END else self.cursor_at(where).match

    def players_at(self, where: Where) -> tuple[SeatedPlayer, ...]:
        """The record keeps its own computers during a study, in which guests have stand-ins."""
        if self.is_record(where):
            return self.players_of(self.history.record)
        stand_in = parse_player(DEFAULT_OPPONENT)
        return tuple(stand_in if each.kind == GUEST else each for each in self.options.seated)

    def players_of(self, line: Line) -> tuple[SeatedPlayer, ...]:
        """The computers that played that line, in the seats that are still computers'."""
        pairs = zip(line.players, self.options.seated, strict=True)
        return tuple(now if None in (then.bot, now.bot) else then for then, now in pairs)

    def computers_to_move(self, where: Where) -> list[Seat]:
        match, players = self.match_at(where), self.players_at(where)
        if not self.is_record(where) and self.is_closed_to_study(match):
            return []
        return [seat for seat in match.waiting if players[seat].bot is not None]

    def waits_for_computer(self, where: Where) -> bool:
        """Computers pass after the people do, so that until then the rules can still change."""
        return 0 < len(self.computers_to_move(where)) == len(self.match_at(where).waiting)

    def is_closed_to_study(self, position: Match) -> bool:
        """A study deals the record's own cards, so it would show what guests are yet to play."""
        record = self.history.record.match
        is_ahead = len(position.deals) >= len(record.deals) + self.options.reveal
        return is_ahead and self.has_guests and not record.is_over

    def with_options(self, options: Options) -> "State":
        history = self.history.annotated(replace(self.line, players=options.seated))
        return replace(self, options=options, history=history)

    def with_history(self, history: History, **changes: Any) -> "State":
        """If play has moved the host's cursor, whoever is to move there is called."""
        state = replace(self, history=history, **changes)
        if state.line.players != state.options.seated:
            state = state.with_options(state.options)
        if history.host is self.history.host:
            return state
        if len(state.shown.deals) != len(self.shown.deals) or state.shown.setup != self.shown.setup:
            state = replace(state, screen=state.screen.lowered())  # everyone gathers round
        return state.calling()

    def with_cursor(self, where: Where, cursor: Cursor) -> "State":
        name = "live" if where is Where.RECORD else "host"
        changes: dict[str, Any] = {name: cursor}
        return replace(self, history=replace(self.history, **changes))

    def looking_at(self, cursor: int | None) -> "State":
        """Whoever is at the screen stays there while looking back, and nobody else is called."""
        length = self.line.length
        cursor = length if cursor is None else max(0, min(cursor, length))
        if cursor == self.shown.move_count:
            return self
        state = replace(self, history=self.history.looking_at(cursor))
        return state.calling(() if cursor < length else None)

    def calling(self, among: Sequence[Seat] | None = None) -> "State":
        """Nobody is called away while the coach is talking to the person at the screen."""
        waiting = () if self.is_being_coached else self.shown.waiting if among is None else among
        screen = self.screen.calling(self.options.humans, waiting, reveal=self.options.reveal)
        state = replace(self, screen=screen)
        if screen.seat is self.seat:
            return state
        return state.with_cursor(Where.CURSOR, self.history.host.outdated())

    def posting(self, kind: NoticeKind, text: str) -> "State":
        return replace(self, notices=self.notices.post(kind, text))
