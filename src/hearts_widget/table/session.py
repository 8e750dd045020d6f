"""A table as a cell or a browser drives it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from hearts_widget.core import Card, CardsLike, Match, Move, Seat, View, parse_pass
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.players import Decision
from hearts_widget.table import matches, moves, settings
from hearts_widget.table.company import Link
from hearts_widget.table.intents import carry_out, show_statistics
from hearts_widget.table.line import Line
from hearts_widget.table.messages import check_intent, is_one_of, receipt
from hearts_widget.table.options import Options
from hearts_widget.table.pacer import Pacer
from hearts_widget.table.places import Place
from hearts_widget.table.reporting import is_refusal, reporting, showing_errors
from hearts_widget.table.seating import GUEST
from hearts_widget.table.sight import public_view
from hearts_widget.table.snapshot import Snapshot, host_snapshot, replay_snapshot
from hearts_widget.table.statistics import Statistics
from hearts_widget.table.stepping import look
from hearts_widget.table.turns import Turns

Answerer = Callable[[dict[str, Any]], dict[str, Any]]


class Session:
    """One table, safe to use from any thread. It takes the arguments of `HeartsWidget`.

    A call from Python acts on the end of the line, and returns once the computers have replied.
    A message from the browser, given to `handle`, acts on the cursor and does only what it says:
    the browser asks for each computer move in its own time.
    """

    def __init__(self, match: Match | None = None, *, seed: int | None = None, **options: Any):
        self._table = matches.set_table(match, seed, options)
        self._turns = Turns(self._table)
        self._pacer = Pacer(self._table, self._turns)
        self._answerers: dict[str, Answerer] = {"inspect": self._inspect, "review": self._review}
        # A bot that fails this early has said so on the table, which must exist to be seen.
        with suppress(Exception):
            self._turns.reply()

    @property
    def match(self) -> Match:
        return self._table.match

    @match.setter
    def match(self, match: Match) -> None:
        with self._table.lock:
            matches.assign(self._table, match)

    @property
    def line(self) -> Line:
        return self._table.line

    @property
    def options(self) -> Options:
        return self._table.options

    @property
    def names(self) -> tuple[str, ...]:
        """As the table shows them."""
        return self._table.names

    @property
    def seat(self) -> Seat:
        """The displayed seat or, where people share the table, the next of them to move."""
        return moves.next_human(self._table)

    @property
    def view(self) -> View:
        return self.match.view(self.seat)

    @property
    def shown(self) -> Match:
        """The match at the cursor."""
        return self._table.shown

    @property
    def displayed_view(self) -> View:
        """The position at the cursor as the host's table may draw it: no hand under a curtain."""
        with self._table.lock:
            view = self.shown.view(self._table.seat)
            return view if self._table.shows_hand else public_view(view)

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(choice.decision for choice in self.line.choices)

    def snapshot(self) -> Snapshot:
        with self._table.lock:
            return host_snapshot(self._table)

    def replay(self, reveal: bool | None = None) -> list[Snapshot]:
        """A snapshot for each cursor. An unfinished deal is face up only with `reveal`."""
        line = self.line
        reveal = self.options.reveal if reveal is None else reveal
        positions = [line.match.at(0)]
        for seat, move in zip(line.match.movers, line.match.moves, strict=True):
            positions.append(positions[-1].after(move, seat))
        positions[-1] = line.match
        return [replay_snapshot(self._table, line, match, reveal) for match in positions]

    def listen(self, listener: Callable[[], None]) -> None:
        """Call `listener`, with the table locked, after anything that may change the snapshot."""
        self._table.announcer.listener = listener

    def answer_with(self, kinds: Iterable[str], answerer: Answerer) -> None:
        """Have these types of message answered, with the table unlocked. ValueError refuses."""
        self._answerers |= dict.fromkeys(kinds, answerer)

    def admit(self, seat: SeatLike | None) -> Place:
        """Make the seat a guest's, and open a link to it. None opens one that only watches."""
        table, link = self._table, Link(None if seat is None else parse_seat(seat))
        with table.lock:
            self._pacer.start()
            table.company.links.append(link)
            with showing_errors(table):  # the caller must get the place, to be able to close it
                if link.seat is not None:
                    self.seat_guest(link.seat)
                table.announce()
        return Place(table, self._turns, link)

    def seat_guest(self, seat: SeatLike) -> None:
        """Make the seat a guest's, for a link that it already has."""
        with self._table.lock:
            settings.give_seat(self._table, parse_seat(seat), GUEST)

    def look(self, cursor: int | None) -> None:
        """Show the position after so many moves, or with None the end of the line."""
        with self._table.lock:
            look(self._table, cursor)

    def watch_from(self, seat: SeatLike) -> None:
        """Draw the table from this seat, for as long as nobody is "human"."""
        with self._table.lock:
            self._table.chair.watched = parse_seat(seat)
            self._table.call_next_person(among=())
            self._table.announce()

    def set_options(self, **changes: Any) -> None:
        with self._table.lock:
            was_owed = self._turns.owes_reply()
            settings.set_options(self._table, changes)
        if not was_owed:
            self._turns.reply()

    def play(self, card: CardsLike, seat: SeatLike | None = None) -> None:
        card = Card(card)
        self._turns.reply()
        self._move(seat, lambda _: moves.as_play(card, self.match))

    def pass_cards(self, cards: CardsLike, seat: SeatLike | None = None) -> None:
        self._move(seat, partial(moves.as_pass, parse_pass(cards)))

    def undo(self) -> None:
        with self._table.lock:
            moves.go_back(self._table, moves.undo_point(self._table))

    def resign(self, seat: SeatLike | None = None) -> None:
        with self._table.lock:
            resigner = moves.require_human(self._table, seat)
            look(self._table)
            moves.resign(self._table, resigner)

    def new_match(self, seed: int | None = None) -> None:
        with self._replying():
            matches.new_match(self._table, seed)

    def continue_match(self) -> None:
        with self._replying():
            matches.continue_match(self._table)

    def step(self) -> Decision:
        live = self._table.live
        return self._decide(lambda: partial(self._turns.step, live, live.revision))

    def hint(self, seat: SeatLike | None = None) -> Decision:
        table = self._table

        def question() -> Callable[[], Decision | None]:
            is_watched = seat is None and not table.options.people
            asker = table.seat if is_watched else moves.require_human(table, seat)
            return partial(self._turns.hint, table.host, table.host.revision, asker)

        return self._decide(question)

    def fast_forward(self) -> None:
        self._turns.fast_forward(self._table.host.revision)
        self._turns.reply()

    def statistics(self) -> Statistics:
        return show_statistics(self._table)

    def handle(
        self, message: object, *, prints_show_elsewhere: Callable[[], bool] = lambda: False
    ) -> dict[str, Any]:
        """Deal with a message from the host's browser, and return its receipt.

        Nothing is raised, since no cell is there to show it: errors and prints become notices.
        """
        outcome: dict[str, Any] = {}
        with reporting(self._table, prints_show_elsewhere):
            if isinstance(message, dict) and is_one_of(message, self._answerers):
                outcome = {"error": "That raised an error."}  # stands if `_answer` does
                outcome = self._answer(message)
            else:
                carry_out(check_intent(message), self._table, self._turns)
        with self._table.lock:
            return receipt(message, self._table.host.revision, **outcome)

    def _answer(self, question: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"answer": self._answerers[question["type"]](question)}
        except ValueError as error:
            if is_refusal(self._table, error):
                return {"error": str(error)}
            raise

    # These two also draw, so they are left unloaded until they are asked.

    def _inspect(self, question: dict[str, Any]) -> dict[str, Any]:
        from hearts_widget.table.inspecting import answer

        return answer(self._table, self._turns, question)

    def _review(self, question: dict[str, Any]) -> dict[str, Any]:
        from hearts_widget.table.reviewing import Reviewing

        answer = self._answerers["review"] = Reviewing(self._table).answer
        return answer(question)

    def _move(self, seat: SeatLike | None, choose: Callable[[Seat], Move]) -> None:
        table = self._table
        try:
            with table.lock:
                mover = moves.require_human(table, seat)
                move = choose(mover)
                look(table)
                moves.move_human(table, table.live, mover, move, by_click=False)
        finally:
            self._turns.coach()
        self._turns.reply()

    @contextmanager
    def _replying(self) -> Iterator[None]:
        with self._table.lock:
            yield
        self._turns.reply()

    def _decide(self, question: Callable[[], Callable[[], Decision | None]]) -> Decision:
        """Ask at the end of the line, and again if another thread moves the table meanwhile."""
        while True:
            with self._table.lock:
                look(self._table)
                ask = question()
            if (decision := ask()) is not None:
                return decision
