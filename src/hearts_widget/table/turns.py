"""The turn loop: asking computers for moves and hints, with the table unlocked while they think."""

import threading
from collections.abc import Callable

from hearts_widget.core import IllegalMoveError, Match, Seat, View
from hearts_widget.players import Bot, Decision, ask, bot_name
from hearts_widget.players.player import require_turn
from hearts_widget.players.recall import lighten
from hearts_widget.table.line import Choice
from hearts_widget.table.moves import carry_on, make_move
from hearts_widget.table.position import points_are_settled
from hearts_widget.table.printing import take_overheard
from hearts_widget.table.settings import pause_after_failure
from hearts_widget.table.sight import may_see
from hearts_widget.table.state import Table
from hearts_widget.table.stepping import look
from hearts_widget.table.vantage import Vantage


class Turns:
    """Each method starts from a revision, and gives up quietly if the table has moved on."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # One question at a time, since a bot need not be thread-safe. Never held while waiting
        # for the table's lock.
        self._thinking = threading.RLock()

    def step(
        self, at: Vantage, revision: int, *, seat: Seat | None = None, unless_paused: bool = False
    ) -> Decision | None:
        """Make one computer's move."""
        table = self._table

        def is_wanted() -> bool:
            return not at.is_stale(revision) and not (unless_paused and table.options.paused)

        with table.lock:
            if not is_wanted() or (unless_paused and not table.waits_for_computer(at.match)):
                return None
            seat = seat or self._next_computer(at.match)
            player, view = table.options.seated[seat], at.match.view(seat)
        if player.bot is None:  # a person has just taken the seat
            return None
        decision = self._think(player.bot, view, is_wanted, is_move=True)
        with table.lock:
            if decision is None or not is_wanted() or table.options.seated[seat] != player:
                return None
            choice = Choice(at.match.move_count, seat, lighten(decision, player.bot), player.bot)
            make_move(table, at, seat, decision.move, choice)
        return choice.decision

    def redecide(self, index: int) -> None:
        """Have the computer that now has the seat make one of the line's moves again."""
        table = self._table
        with table.lock:
            seat, _ = table.line.move_at(index)
            if seat in table.options.people:
                raise ValueError(f"{seat} is played by a person, so no computer decides for it.")
            look(table, index)
            revision = table.host.revision
        self.step(table.host, revision, seat=seat)

    def owes_reply(self) -> bool:
        """A table with nobody of the host's is there to be watched, so a cell does not run it."""
        table, options = self._table, self._table.options
        return table.waits_for_computer(table.match) and not options.paused and bool(options.humans)

    def reply(self) -> None:
        """Let the computers move until it is a person's turn."""
        live = self._table.live
        while True:
            with self._table.lock:
                if not self.owes_reply():
                    return
                revision = live.revision
            self.step(live, revision, unless_paused=True)

    def hint(self, at: Vantage, revision: int, seat: Seat) -> Decision | None:
        """Ask the adviser, and light its choice if the position still stands."""
        table = self._table

        def is_wanted() -> bool:
            return not at.is_stale(revision, seat)

        with table.lock:
            if not is_wanted():
                return None
            adviser, view = table.options.adviser_bot, at.match.view(seat)
        require_turn(view)
        decision = self._think(adviser, view, is_wanted, is_move=False)
        with table.lock:
            if decision is not None and is_wanted():
                at.hints[seat] = Choice(at.match.move_count, seat, decision, adviser)
                table.announce()
        return decision

    def consult(self, bot: Bot, view: View) -> Decision:
        """Any bot's opinion, which changes nothing. A bot that fails raises ValueError."""
        try:
            with self._thinking:
                return ask(bot, view)
        except (Exception, SystemExit) as error:
            raise ValueError(f"{bot_name(bot)} failed. {type(error).__name__}: {error}") from error

    def coach(self) -> None:
        """Judge the move that a person has just made, if the coach is on."""
        table = self._table
        coaching = table.coaching
        if coaching is None or coaching.mistake is not None:
            return
        try:
            with self._thinking:
                coaching.mistake = coaching.judge()
        finally:
            with table.lock:
                if table.coaching is coaching:
                    table.announce() if coaching.mistake else carry_on(table)

    def fast_forward(self, revision: int) -> None:
        """Finish a deal whose points are settled. People's cards go lowest first."""
        table, live = self._table, self._table.live
        with table.lock:
            if table.host.is_stale(revision):
                return
            if not points_are_settled(table.match.view(table.seat)):
                raise ValueError("The deal cannot be fast-forwarded while points are at stake.")
            if table.options.guests:
                raise ValueError("The deal cannot be fast-forwarded: guests play their own cards.")
            look(table)
            deal = live.jumps, len(table.match.deals)
        while True:
            with table.lock:
                match, revision = table.match, live.revision
                if match.turn is None or (live.jumps, len(match.deals)) != deal:
                    return
                if not table.waits_for_computer(match):
                    make_move(table, live, match.turn, match.view(match.turn).legal[0])
                    continue
            self.step(live, revision)

    def _next_computer(self, match: Match) -> Seat:
        options = self._table.options
        for seat in match.waiting:
            if seat not in options.people:
                return seat
        whose = "your" if match.turn is options.human else f"{match.turn}'s"
        why = "The match is over" if match.is_over else f"It is {whose} turn"
        raise IllegalMoveError(f"{why}, so no computer has a move to make.")

    def _think(
        self, bot: Bot, view: View, is_wanted: Callable[[], bool], *, is_move: bool
    ) -> Decision | None:
        try:
            with self._thinking:
                return ask(bot, view) if is_wanted() else None
        except BaseException as error:
            with self._table.lock:
                if is_wanted():
                    self._report(error, bot, view, is_move=is_move)
            raise
        finally:
            if printed := take_overheard():
                with self._table.lock:
                    self._table.notices.extend(f"{bot_name(bot)} printed:", printed)

    def _report(self, error: BaseException, bot: Bot, view: View, *, is_move: bool) -> None:
        table = self._table
        who = table.names[view.seat] if is_move else "The adviser"
        # A notice outlasts the turn, so at a shared table it would be read by the next person.
        is_private = len(table.options.humans) > 1 and not table.options.reveal
        may_show_hand = may_see(table, view.seat, table.line.length) and not is_private
        position = str(view) if may_show_hand else _public_position(view)
        table.notices.post_error(f"{who} ({bot_name(bot)}) failed.", error, position)
        if is_move:
            pause_after_failure(table)
        table.announce()


def _public_position(view: View) -> str:
    stage = "passing" if view.is_passing else f"trick {view.trick_number}: {view.trick}"
    return (
        f"{view.seat}, deal {len(view.past_deals) + 1}, {stage}\n"
        f'Its hand is in game.match.view("{view.seat.name.lower()}").'
    )
