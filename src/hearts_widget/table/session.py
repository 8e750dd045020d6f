"""A table as a cell or the host's browser drives it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hearts_widget.core import Card, CardsLike, Match, Seat, View, parse_pass
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.players import Decision
from hearts_widget.players.seating import GUEST
from hearts_widget.storage.statistics import Statistics, gather_statistics
from hearts_widget.table.commands.moves import next_human
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.errors import REFUSALS, Unconfirmed, UserCodeFailure
from hearts_widget.table.guest_link import GuestLink
from hearts_widget.table.opening import opening_state
from hearts_widget.table.options import Options
from hearts_widget.table.pacer import Pacer
from hearts_widget.table.panes.improvement import ImprovementPane
from hearts_widget.table.panes.inspector import Inspector
from hearts_widget.table.panes.practice import PracticePane
from hearts_widget.table.panes.review import ReviewPane
from hearts_widget.table.panes.showing import showing
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.people.links import Link, Links
from hearts_widget.table.protocol import commands as c
from hearts_widget.table.protocol.answers import Outcome, Receipt
from hearts_widget.table.protocol.messages import is_question, read_message, receipt
from hearts_widget.table.protocol.snapshot import Snapshot
from hearts_widget.table.reporting import reporting, showing_errors
from hearts_widget.table.snapshots.roles import host_snapshot, replay_snapshots
from hearts_widget.table.state import State, Where
from hearts_widget.table.table import Listener, Table


class Session:
    """One table, safe to use from any thread. It takes the arguments of `HeartsWidget`.

    A call from Python acts on the end of the line, and returns once the computers have replied.
    A message from the browser, given to `handle`, acts on the cursor and does only what it says:
    the browser asks for each computer move in its own time.
    """

    def __init__(self, match: Match | None = None, *, seed: int | None = None, **options: Any):
        self._table = Table(opening_state(match, seed, options))
        self._dispatcher = Dispatcher(self._table)
        self._pacer = Pacer(self._dispatcher)
        review, improvement = ReviewPane(self._dispatcher), ImprovementPane(self._table)
        practice = PracticePane(self._table, improvement)
        self.answerers: dict[type[c.Command], Callable[[Any], Any]] = {
            c.AskInspector: Inspector(self._dispatcher).answer,
            c.AskReview: review.answer,
            c.AskShowing: lambda asked: showing(self.state, review, asked),
            c.AskStatistics: lambda _: vars(self.statistics()),
            c.AskImprovement: improvement.answer,
            c.AskPractice: practice.next,
            c.AskIdea: practice.idea,
            c.AskMark: practice.mark,
        }
        """For each Question, what answers it, with the table unlocked."""
        # A bot that fails this early has said so on the table, which must exist to be seen.
        with suppress(Exception):
            self._reply()

    @property
    def state(self) -> State:
        return self._table.state

    @property
    def match(self) -> Match:
        return self.state.match

    @match.setter
    def match(self, match: Match) -> None:
        self._apply(c.Assign(match))

    @property
    def options(self) -> Options:
        return self.state.options

    @property
    def seat(self) -> Seat:
        """The displayed seat or, where people share the table, the next of them to move."""
        return next_human(self.state)

    @property
    def view(self) -> View:
        state = self.state
        return state.match.view(next_human(state))

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(choice.decision for choice in self.state.line.choices)

    def snapshot(self) -> Snapshot:
        return host_snapshot(self.state)

    def replay(self, reveal: bool | None = None) -> Iterator[Snapshot]:
        """A snapshot for each cursor. An unfinished deal is face up only with `reveal`."""
        return replay_snapshots(self.state, self.options.reveal if reveal is None else reveal)

    def listen(self, listener: Listener) -> None:
        """Call `listener`, with the table locked, after every change."""
        self._table.observer = listener

    def admit(self, seat: SeatLike | None) -> GuestLink:
        """Make the seat a guest's, and open a link to it. None opens one that only watches."""
        link = Link(None if seat is None else parse_seat(seat))
        keys = []

        def with_link(state: State) -> State:
            keys.append(len(state.links.issued))
            return replace(state, links=Links((*state.links.issued, link)))

        # The caller must get the link whatever an observer does, to be able to close it.
        with showing_errors(self._table):
            if link.seat is not None:
                self.seat_guest(link.seat)
        with showing_errors(self._table):
            self._table.change(with_link)
        self._pacer.start()
        return GuestLink(self._dispatcher, keys[0])

    def seat_guest(self, seat: Seat) -> None:
        self._dispatcher.apply(Actor(Role.CELL), c.GiveSeat(seat, GUEST))

    def look(self, cursor: int | None) -> None:
        self._apply(c.Look(cursor))

    def watch_from(self, seat: SeatLike) -> None:
        self._apply(c.WatchFrom(parse_seat(seat)))

    def set_options(self, **changes: Any) -> None:
        was_owed = self._owes_reply()
        self._apply(c.SetOptions(changes))
        if not was_owed:
            self._reply()

    def play(self, card: CardsLike, seat: SeatLike | None = None) -> None:
        command = c.PlayCard(Card(card))
        self._reply()
        self._apply(command, seat)
        self._reply()

    def pass_cards(self, cards: CardsLike, seat: SeatLike | None = None) -> None:
        self._apply(c.PassCards(list(parse_pass(cards))), seat)
        self._reply()

    def undo(self) -> None:
        self._apply(c.Undo())

    def resign(self, seat: SeatLike | None = None) -> None:
        self._apply(c.Resign(), seat)

    def new_match(self, seed: int | None = None) -> None:
        self._apply(c.NewMatch(seed))
        self._reply()

    def continue_match(self) -> None:
        self._apply(c.Continue())
        self._reply()

    def fast_forward(self) -> None:
        self._apply(c.FastForward())
        self._reply()

    def step(self) -> Decision:
        return self._decide(c.Step())

    def hint(self, seat: SeatLike | None = None) -> Decision:
        return self._decide(c.Hint(), seat)

    def statistics(self) -> Statistics:
        self.state.require_remembering("Statistics are")
        return gather_statistics()

    def handle(
        self, message: object, *, prints_show_elsewhere: Callable[[], bool] = lambda: False
    ) -> Receipt:
        """Deal with a message from the host's browser, and return its receipt.

        Nothing is raised, since no cell is there to show it: errors and prints become notices.
        """
        outcome = Outcome()
        with reporting(self._table, prints_show_elsewhere):
            try:
                command, revision, is_confirmed = read_message(message)
                if isinstance(command, c.Question):
                    outcome["error"] = "That raised an error."  # stands if the answerer does
                    outcome = {"answer": self.answerers[type(command)](command)}
                else:
                    actor = Actor(Role.HOST, revision=revision, is_confirmed=is_confirmed)
                    self._dispatcher.apply(actor, command)
            except Unconfirmed as warning:
                outcome = {"confirm": str(warning)}
            except REFUSALS as refusal:
                if not is_question(message):
                    raise
                outcome = {"error": str(refusal)}
        return receipt(message, self.state.history.host.revision, outcome)

    def _apply(self, command: c.Command, seat: SeatLike | None = None) -> Any:
        actor = Actor(Role.CELL, None if seat is None else parse_seat(seat))
        try:
            return self._dispatcher.apply(actor, command)
        except UserCodeFailure as failure:
            error = failure.error
        raise error

    def _decide(self, command: c.Command, seat: SeatLike | None = None) -> Decision:
        """Ask again if another thread moves the table meanwhile."""
        decision: Decision | None = None
        while decision is None:
            decision = self._apply(command, seat)
        return decision

    def _owes_reply(self) -> bool:
        """A table with nobody of the host's is there to be watched, so a cell does not run it."""
        state, options = self.state, self.options
        return state.waits_for_computer(Where.END) and not options.paused and bool(options.humans)

    def _reply(self) -> None:
        while self._owes_reply():
            self._apply(c.Advance())
