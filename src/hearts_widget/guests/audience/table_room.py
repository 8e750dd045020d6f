"""An audience at one table: questions about its positions, and the seat that the room plays."""

import time
from math import inf

from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.coach.exercises.puzzle import question_about
from hearts_widget.coach.review.grading import DEFAULT_JUDGE
from hearts_widget.core import Card, Match, Move, View
from hearts_widget.guests.addresses import ServerAddress
from hearts_widget.guests.audience.room import Room
from hearts_widget.guests.audience.screen import describe_screen, press
from hearts_widget.guests.audience.voting import Voting
from hearts_widget.players import Expert
from hearts_widget.table import Session
from hearts_widget.table.commands.moves import forced_card
from hearts_widget.table.error_notices import show_errors
from hearts_widget.table.errors import Refusal
from hearts_widget.table.pacer import seconds_to_show
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.people.room import is_same_position
from hearts_widget.table.protocol import commands as c
from hearts_widget.table.protocol.room import AudienceLink
from hearts_widget.table.room_questions import hold_for_question, seat_to_ask
from hearts_widget.table.state import State


class TableRoom:
    """The table's lock guards its fields, and is always taken before the room's."""

    def __init__(self, session: Session) -> None:
        self._dispatcher, self._pacer = session.room_access()
        self._table = self._dispatcher.table
        self.room: Room | None = None
        self._voting: Voting | None = None
        self._holds_seat = False
        self._turn: Match | None = None
        """The position of the room's turn, while its poll is yet to be played."""
        self._last_move: tuple[Match | None, float] = None, -inf
        """The match as last seen, and when the table will have finished showing its last move."""
        self._played_at: int | None = None
        session.question_handlers[c.AskRoom] = self._answer

    @property
    def voting(self) -> Voting | None:
        return self._voting and self._voting.latest

    def ask(self, room: Room) -> Voting:
        """Ask about the position at the cursor, unless its poll is open already."""
        self._join(room)

        def ask_at(state: State) -> State:
            seat = seat_to_ask(state)
            view, voting = state.shown_match.view(seat), self.voting
            is_turn = state.room_seat is not None and not state.history.is_looking_back
            if is_turn and seat is not state.room_seat:
                raise Refusal("The room is playing. Wait for its turn, or step back to ask.")
            if not (voting and voting.stage == "open" and _is_about(voting, view)):
                self._open_poll(room, state, view, is_turn=is_turn)
            elif voting.is_turn:  # only another seat's pass lies between here and the turn
                state = state.with_cursor_at(None)
            return self._with_screen(hold_for_question(state, seat))

        self._table.change(ask_at)
        assert self.voting is not None
        return self.voting

    def take_seat(self, room: Room, seconds: int | None) -> None:
        self._join(room)
        self._dispatcher.apply(Actor(Role.CELL), c.SeatRoom(True, seconds))
        room.update_screens()

    def close(self) -> None:
        room, self.room = self.room, None
        if room:
            room.screens.remove(self._update)
            room.close_poll(self.voting)
        self._voting = self._turn = None
        self._holds_seat = False

    def _join(self, room: Room) -> None:
        room.require_open()

        def join(state: State) -> State:
            if room is not self.room:
                self.close()
                self.room = room
                room.screens.append(self._update)
            return self._with_screen(state)

        self._table.change(join)

    def _answer(self, pressed: c.AskRoom) -> AudienceLink | None:
        room, voting = self.room, self.voting
        is_for_poll = voting is not None and voting.number == pressed.poll
        if pressed.act == "ask":
            self.ask(room if room and self._holds_seat else _latest_room())
        elif pressed.act in ("cover", "uncover"):
            self._table.change(lambda state: state.with_room(is_covered=pressed.act == "cover"))
        elif room and pressed.act == "away":
            if is_for_poll:
                room.close_poll(voting)
                self._voting = None
        elif room:
            if is_for_poll and self._turn and pressed.act in ("close", "play"):
                self._dispatcher.apply(Actor(Role.HOST), c.MoveCursor())
            if pressed.act != "play":
                press(room, voting, pressed)
            elif voting and is_for_poll and self._turn:
                self._play(voting.marker.read(pressed.value), self._table.state)
        if self.room:
            self.room.update_screens()
        return self.room.link if self.room else None

    def _update(self) -> None:
        """Follow the table. The room calls this several times a second, and after each press."""
        with show_errors(self._table):
            state = self._table.change(self._follow)
            if state.room_seat is None:
                return
            self._pacer.start()
            revision = state.history.host_cursor.revision
            if revision != self._played_at and (move := self._move_due(state)):
                self._played_at = revision  # a move that is refused is not tried for ever
                self._play(move, state)
                self._table.change(self._follow)

    def _follow(self, state: State) -> State:
        room = self.room
        if room is None:
            return state
        if state.room.is_playing and not self._holds_seat:
            room.seat_holder, self._last_move = self, (state.match, -inf)
        elif state.match is not self._last_move[0]:
            pause = seconds_to_show(state.line) / state.options.speed
            self._last_move = state.match, time.monotonic() + pause
        if room.seat_holder is not self or room.end_reason:
            state = state.with_room(is_playing=False)
        self._holds_seat = state.room.is_playing
        view = _turn_of(state)
        self._end_turn_unless(room, state, view)
        if view and len(view.legal) > 1 and self._last_move[1] <= time.monotonic():
            self._keep_turn_open(room, state, view)
        return self._with_screen(state)

    def _end_turn_unless(self, room: Room, state: State, view: View | None) -> None:
        """Once the turn has gone, close its poll, and note the move that was made there."""
        turn, voting, line = self._turn, self.voting, state.line
        if turn is None or voting is None or (view and _is_about(voting, view)):
            return
        self._turn = None
        is_on_line = turn.move_count <= line.length and line.at(turn.move_count) == turn
        played = line.next_move_by(voting.marker.view.seat, turn.move_count) if is_on_line else None
        room.close_poll(voting)
        with room.changing(voting):
            voting.played = played
        if played is None and voting.is_turn:
            self._voting = None

    def _keep_turn_open(self, room: Room, state: State, view: View) -> None:
        voting, is_looking_back = self.voting, state.history.is_looking_back
        if is_looking_back and not self._turn:
            return  # the room may be answering a question about an earlier position
        if voting and not self._turn and voting.stage == "open" and _is_about(voting, view):
            with room.changing(voting):  # the teacher had just asked about this very position
                voting.is_turn, self._turn = True, state.match
        elif voting is None or not self._turn:
            voting = self._open_poll(room, state, view, is_turn=True)
        is_held = state.options.paused or is_looking_back or state.room.is_covered
        if voting.seconds != (seconds := None if is_held else state.room.seconds):
            room.set_timer(voting, seconds)

    def _open_poll(self, room: Room, state: State, view: View, *, is_turn: bool) -> Voting:
        # Any other adviser may be the user's own code, which the table alone may call.
        adviser = state.options.adviser_bot
        marker = Marker(view, judge=adviser if type(adviser) is Expert else DEFAULT_JUDGE)
        self._turn = state.match if is_turn else None
        holder = None if state.room_seat is None else self
        self._voting = room.ask(marker, question_about(view), seat_holder=holder, is_turn=is_turn)
        self._voting.has_screen = True
        return self._voting

    def _move_due(self, state: State) -> Move | None:
        voting, room, view = self.voting, self.room, _turn_of(state)
        if not (room and view) or state.history.is_looking_back:
            return None
        if len(view.legal) == 1:
            is_shown = self._last_move[0] is state.match and self._last_move[1] <= time.monotonic()
            return forced_card(state) if is_shown else None
        if not (voting and self._turn and voting.stage != "open" and _is_about(voting, view)):
            return None
        with room.lock:
            leaders = voting.leaders
        return leaders[0] if len(leaders) == 1 else None

    def _play(self, move: Move, state: State) -> None:
        """Make the move as a click at the table would, so that the coach may speak of it."""
        command = c.PlayCard(move) if isinstance(move, Card) else c.PassCards(list(move))
        actor = Actor(Role.HOST, revision=state.history.host_cursor.revision)
        self._dispatcher.apply(actor, command)

    def _with_screen(self, state: State) -> State:
        return state.with_room(screen=self.room and describe_screen(self.room, self.voting))


def _latest_room() -> Room:
    if Room.latest and not Room.latest.end_reason:
        return Room.latest
    try:
        return Room(ServerAddress())
    except (OSError, RuntimeError) as error:
        raise Refusal(str(error)) from None


def _turn_of(state: State) -> View | None:
    """What the room's seat knows, if it is to move at the end of the line."""
    seat = state.room_seat
    if seat is None or seat not in state.match.waiting or state.coaching:
        return None
    return state.match.view(seat)


def _is_about(voting: Voting, view: View) -> bool:
    return is_same_position(voting.marker.view, view)
