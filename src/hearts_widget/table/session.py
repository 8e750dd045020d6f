"""The interface that a notebook cell and the host's browser use to control a table."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from hearts_widget.core import Card, CardsLike, Match, Seat, View, parse_pass
from hearts_widget.core.saves.files import StrPath
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.players import Decision
from hearts_widget.players.seating import GUEST
from hearts_widget.storage.autosave_format import SavedMatch
from hearts_widget.storage.statistics import Statistics, gather_statistics
from hearts_widget.table.autosave import check_save_conflict, save_copy
from hearts_widget.table.commands.moves import default_seat, forced_card
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.editor.editor import Editor
from hearts_widget.table.error_notices import show_errors, show_errors_and_output
from hearts_widget.table.errors import REFUSALS, ConfirmationNeeded, UserCodeFailure
from hearts_widget.table.guest_link import GuestLink
from hearts_widget.table.initial_state import initial_state
from hearts_widget.table.options import Options
from hearts_widget.table.pacer import Pacer
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.people.links import Link, LinkRegistry
from hearts_widget.table.protocol import commands as c
from hearts_widget.table.protocol.answers import Outcome, Receipt
from hearts_widget.table.protocol.messages import is_question, read_message, receipt
from hearts_widget.table.protocol.snapshot import Snapshot
from hearts_widget.table.rule_choices import read_typed_values
from hearts_widget.table.snapshots.roles import host_snapshot, replay_snapshots
from hearts_widget.table.state import Location, State
from hearts_widget.table.table import Listener, Table


class Session:
    """One table, safe to use from any thread. It takes the arguments of `HeartsWidget`.

    A call from Python acts on the end of the line, and returns once the computers have replied.
    A message from the browser, given to `handle`, acts on the cursor and does only what it says:
    the browser asks for each computer move in its own time.
    """

    def __init__(
        self, match: Match | SavedMatch | None = None, *, seed: int | None = None, **options: Any
    ):
        self._table = Table(initial_state(match, seed, options))
        self._dispatcher = Dispatcher(self._table)
        self._pacer = Pacer(self._dispatcher)
        self.question_handlers: dict[type[c.Command], Callable[[Any], Any]] = {
            c.AskAccountName: lambda _: self.state.account_name,
            c.AskValues: lambda typed: read_typed_values(typed.points, typed.bonus),
            c.AskEditor: Editor(self._dispatcher).answer,
            c.AskStatistics: lambda _: asdict(self.statistics()),
        }
        """The function that answers each Question but the panes', with the table unlocked."""
        # A bot's failure here becomes a notice. Raising would leave no table to show it on.
        with suppress(Exception):
            self._run_computers()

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
        return default_seat(self.state)

    @property
    def view(self) -> View:
        state = self.state
        return state.match.view(default_seat(state))

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(choice.decision for choice in self.state.line.computer_moves)

    def snapshot(self) -> Snapshot:
        return host_snapshot(self.state)

    def replay(self, reveal: bool | None = None) -> Iterator[Snapshot]:
        """A snapshot for each cursor. An unfinished deal is face up only with `reveal`."""
        return replay_snapshots(self.state, self.options.reveal if reveal is None else reveal)

    def listen(self, listener: Listener) -> None:
        """Call `listener`, with the table locked, after every change."""
        self._table.observer = listener

    def open_link(self, seat: SeatLike | None) -> GuestLink:
        """Make the seat a guest's, and open a link to it. None opens a link for watching."""
        link = Link(None if seat is None else parse_seat(seat))
        ids = []

        def with_link(state: State) -> State:
            ids.append(len(state.links.issued))
            return replace(state, links=LinkRegistry((*state.links.issued, link)))

        # The caller must get the link whatever an observer does, to be able to close it.
        with show_errors(self._table):
            self._dispatcher.apply(Actor(Role.CELL), c.LeavePastMatch())
        with show_errors(self._table):
            if link.seat is not None:
                self.seat_guest(link.seat)
        with show_errors(self._table):
            self._table.change(with_link)
        self._pacer.start()
        return GuestLink(self._dispatcher, ids[0])

    def room_access(self) -> tuple[Dispatcher, Pacer]:
        """What an audience needs, to show its polls at this table and to play a seat."""
        return self._dispatcher, self._pacer

    def seat_guest(self, seat: Seat) -> None:
        self._dispatcher.apply(Actor(Role.CELL), c.GiveSeat(seat, GUEST))

    def look(self, cursor: int | None) -> None:
        self._apply(c.MoveCursor(cursor))

    def watch_from(self, seat: SeatLike) -> None:
        self._apply(c.WatchFrom(parse_seat(seat)))

    def set_options(self, **changes: Any) -> None:
        was_due = self._is_computer_move_due()
        self._apply(c.SetOptions(changes))
        if not was_due:
            self._run_computers()

    def play(self, card: CardsLike, seat: SeatLike | None = None) -> None:
        command = c.PlayCard(Card(card))
        while self._is_computer_move_due():
            self._apply(c.Advance())
        self._apply(command, seat)
        self._run_computers()

    def pass_cards(self, cards: CardsLike, seat: SeatLike | None = None) -> None:
        self._apply(c.PassCards(list(parse_pass(cards))), seat)
        self._run_computers()

    def claim(self, seat: SeatLike | None = None) -> None:
        self._apply(c.Claim(), seat)
        self._run_computers()

    def undo(self) -> None:
        self._apply(c.Undo())

    def resign(self, seat: SeatLike | None = None) -> None:
        self._apply(c.Resign(), seat)

    def new_match(self, seed: int | None = None) -> None:
        self._apply(c.NewMatch(seed))
        self._run_computers()

    def continue_match(self) -> None:
        self._apply(c.Continue())
        self._run_computers()

    def fast_forward(self) -> None:
        self._apply(c.FastForward())
        self._run_computers()

    def step(self) -> Decision:
        return self._apply_until_decided(c.StepComputer())

    def think(self) -> Decision:
        return self._apply_until_decided(c.Think())

    def hint(self, seat: SeatLike | None = None) -> Decision:
        return self._apply_until_decided(c.Hint(), seat)

    def note(self, text: str | None, move: int | None = None) -> None:
        self._apply(c.SetNote("" if text is None else text, move))

    @property
    def notes(self) -> dict[int, str]:
        return dict(self.state.notes)

    def save(self, path: StrPath) -> None:
        save_copy(self.state, path)

    def statistics(self) -> Statistics:
        self.state.require_data_folder("Statistics are")
        return gather_statistics(self.match.rules)

    def check_save_conflict(self) -> None:
        """Stop saving, and say so, if a newer table has taken over the file."""
        self._table.change(check_save_conflict)

    def handle(
        self, message: object, *, prints_show_elsewhere: Callable[[], bool] = lambda: False
    ) -> Receipt:
        """Deal with a message from the host's browser, and return its receipt.

        Nothing is raised, since no cell is there to show it: errors and prints become notices.
        """
        outcome = Outcome()
        with show_errors_and_output(self._table, prints_show_elsewhere):
            try:
                command, revision, is_confirmed = read_message(message)
                if isinstance(command, c.Question):
                    outcome["error"] = "That raised an error."  # kept if the handler raises
                    outcome = {"answer": self._answer(command)}
                else:
                    actor = Actor(Role.HOST, revision=revision, is_confirmed=is_confirmed)
                    self._dispatcher.apply(actor, command)
                    if isinstance(command, c.SetNote):
                        outcome = {"answer": True}  # until then, the browser keeps the text
            except ConfirmationNeeded as warning:
                outcome = {"confirm": str(warning)}
            except REFUSALS as refusal:
                if not is_question(message):
                    raise
                outcome = {"error": str(refusal)}
        return receipt(message, self.state.history.host_cursor.revision, outcome)

    def _answer(self, question: c.Question) -> Any:
        kind = type(question)
        return (self.question_handlers.get(kind) or self._pane_handlers[kind])(question)

    @cached_property
    def _pane_handlers(self) -> dict[type[c.Command], Callable[[Any], Any]]:
        """Imported on first use, since a live page deals before it has NumPy."""
        from hearts_widget.table.panes.questions import pane_handlers

        return pane_handlers(self._table, self._dispatcher)

    def _apply(self, command: c.Command, seat: SeatLike | None = None) -> Any:
        actor = Actor(Role.CELL, None if seat is None else parse_seat(seat))
        try:
            return self._dispatcher.apply(actor, command)
        except UserCodeFailure as failure:
            error = failure.error
        raise error

    def _apply_until_decided(self, command: c.Command, seat: SeatLike | None = None) -> Decision:
        """Ask for a Decision, and again if another thread changed the table meanwhile."""
        decision: Decision | None = None
        while decision is None:
            decision = self._apply(command, seat)
        return decision

    def _is_computer_move_due(self) -> bool:
        """Whether a cell should make a computer's move. Never where the host only watches."""
        is_due, options = self.state.waits_for_computer(Location.END), self.options
        return is_due and not options.paused and bool(options.humans)

    def _run_computers(self) -> None:
        """Make the computers' moves, and with autoplay the person's forced ones too."""
        while True:
            if self._is_computer_move_due():
                self._apply(c.Advance())
            elif card := forced_card(self.state):
                self._apply(c.PlayCard(card))
            else:
                return
