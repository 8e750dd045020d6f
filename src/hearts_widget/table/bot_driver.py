"""Asks bots for moves, hints and coaching, with the table unlocked while they think."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hearts_widget.coach.review import grading
from hearts_widget.core import IllegalMoveError, Match, Move, Seat, View
from hearts_widget.core.guesses import guess_in_view
from hearts_widget.players import Bot, Decision, ask, bot_name
from hearts_widget.players.player import require_turn
from hearts_widget.players.seating import SeatedPlayer
from hearts_widget.players.working_cache import without_working
from hearts_widget.table.commands import moves
from hearts_widget.table.commands.settings import pause_after_failure
from hearts_widget.table.errors import BotFailure, Refusal
from hearts_widget.table.history.line import ComputerMove
from hearts_widget.table.output_capture import take_captured_output
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import Command, Redecide
from hearts_widget.table.snapshots.position import points_are_settled
from hearts_widget.table.snapshots.visibility import may_see
from hearts_widget.table.state import Location, State
from hearts_widget.table.table import Table


class BotDriver:
    """Runs a table's bots. An answer is dropped if the position has changed in the meantime."""

    last_asked = 0.0
    """When any table's bot last began or ended a choice. Work in the background gives way to it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # Bots need not be thread-safe. Never hold this lock while waiting for the table's.
        self._bot_lock = threading.RLock()

    def advance(self, state: State, actor: Actor, _: Command) -> Decision | None:
        where = Location.RECORD if actor.role is Role.PACER else Location.END
        may_advance = actor.role is not Role.HOST or state.is_browser_paced
        if not (may_advance and state.waits_for_computer(where)):
            return None
        return self._play_bot(state, where, state.computers_to_move(where)[0], unless_paused=True)

    def step(self, state: State, actor: Actor, _: Command) -> Decision | None:
        where, thought = moves.location_for(actor), state.history.host_cursor.thought
        seat = thought.seat if thought else _next_computer(state, where)
        decision = self._play_bot(state, where, seat)
        if decision and actor.role is Role.HOST:
            self._table.change(moves.dismiss_coach)
        return decision

    def think(self, state: State, _actor: Actor, _: Command) -> Decision | None:
        """Pause, and show the next computer's decision without making its move."""
        cursor = state.history.host_cursor
        known = cursor.thought or state.line.computer_move_at(cursor.match.move_count)
        if not known and state.history.is_looking_back:
            raise Refusal("No computer decided the next move at this table.")
        seat = known.seat if known else _next_computer(state, Location.CURSOR)
        player, shown = state.players_at(Location.CURSOR)[seat], []

        def is_wanted(now: State) -> bool:
            is_same_player = now.players_at(Location.CURSOR)[seat] == player
            return now.history.host_cursor.revision == cursor.revision and is_same_player

        def show(now: State, thought: ComputerMove) -> State:
            shown.append(thought.decision)
            current = replace(now.history.host_cursor, thought=thought, hints={})
            now = replace(now, options=replace(now.options, paused=True))
            return now.with_cursor(Location.CURSOR, current)

        if known:
            self._table.change(lambda now: show(now, known) if is_wanted(now) else now)
        else:
            self._decide(player, cursor.match, seat, is_wanted, show)
        return shown[0] if shown else None

    def redecide(self, state: State, _: Actor, command: Redecide) -> None:
        self._play_bot(state, Location.CURSOR, state.line.move_at(command.move)[0])

    def hint(self, state: State, actor: Actor, _: Command) -> Decision | None:
        """Ask the adviser, and show its hint if the position has not changed."""
        where = moves.location_for(actor)
        is_watched = actor.seat is None and not state.options.people
        seat = moves.seat_at_screen(state) if is_watched else moves.seat_of(state, actor)
        cursor, adviser = state.cursor_at(where), state.options.adviser_bot
        if actor.role is Role.GUEST and seat in cursor.hints:
            return None  # one hint a position, or a guest could keep the adviser busy
        view = cursor.match.view(seat)
        require_turn(view)
        guess = guess_in_view(cursor.match, seat, len(cursor.match.deals))
        if guess and state.history.study is None:
            raise Refusal(f"{guess} A hint would not be about the real game.")
        is_first_press = actor.role is Role.HOST and seat not in cursor.hints

        def is_wanted(now: State) -> bool:
            return not now.cursor_at(where).is_stale(cursor.revision, seat)

        def store_hint(now: State, decision: Decision) -> State:
            current = now.cursor_at(where)
            hint = ComputerMove(current.match.move_count, seat, decision, adviser)
            hints = {**current.hints, seat: hint}
            is_idea_only = is_first_press and now.options.idea_first and decision.idea
            current = replace(current, hints=hints, idea_only=seat if is_idea_only else None)
            return now.with_cursor(where, current)

        return self._ask_and_apply(adviser, view, is_wanted, store_hint, is_move=False)

    def judge_move(self, _state: object = None, actor: Actor | None = None, *_: object) -> None:
        """Judge the move that a person has just made, if the coach is on."""
        coaching, mistake = self._table.state.coaching, None
        if coaching is None or coaching.mistake or (actor and actor.role is Role.GUEST):
            return
        adviser = self._table.state.options.adviser_bot

        def store_verdict(now: State) -> State:
            if now.coaching is not coaching:
                return now
            if mistake is None:
                return moves.dismiss_coach(now)
            return replace(now, coaching=replace(coaching, mistake=mistake))

        try:
            found = self.grade_move(adviser, coaching.view, coaching.move)
            mistake = found if found and found.is_mistake else None
        except BotFailure as failure:
            error, view = failure.error, coaching.view
            self._table.change(
                lambda now: _report_failure(now, error, adviser, view, is_move=False)
            )
        finally:
            self._table.change(store_verdict)

    def grade_move(self, adviser: Bot, view: View, move: Move) -> grading.Grade | None:
        """Have the adviser grade a move, without changing the table."""
        try:
            with self._bot_lock:
                return grading.grade_for_adviser(view, move, adviser)
        except (Exception, SystemExit) as error:
            raise BotFailure(error) from None

    def fast_forward(self, state: State, _actor: Actor, _: Command) -> None:
        """Finish a deal whose points are settled. People's cards go lowest first."""
        if not points_are_settled(state.match.view(state.seat)):
            raise Refusal("The deal cannot be fast-forwarded while points are at stake.")
        if state.options.guests:
            raise Refusal("The deal cannot be fast-forwarded: guests play their own cards.")

        def deal_of(now: State) -> tuple[int, int]:
            return now.history.host_cursor.jumps, len(now.match.deals)

        def play_lowest(now: State) -> State:
            seat = now.match.turn
            if seat not in now.options.humans or deal_of(now) != deal:
                return now
            card = now.match.view(seat).legal[0]
            return moves.apply_move(now, Location.END, seat, card, coaching=now.coaching)

        deal = deal_of(self._table.change(lambda now: now.with_cursor_at(None)))
        while deal_of(now := self._table.state) == deal:
            if now.waits_for_computer(Location.END):
                self._play_bot(now, Location.END, now.match.waiting[0])
            elif self._table.change(play_lowest) is now:
                return

    def ask_opinion(self, bot: Bot, view: View) -> Decision:
        """Ask any bot for its Decision, without changing the table."""
        try:
            with self._bot_lock:
                return ask(bot, view)
        except (Exception, SystemExit) as error:
            raise BotFailure(error) from None

    def _play_bot(
        self, state: State, where: Location, seat: Seat, *, unless_paused: bool = False
    ) -> Decision | None:
        match, player = state.match_at(where), state.players_at(where)[seat]
        cursor, made = state.history.host_cursor, []
        is_hosts_line = where is not Location.RECORD or state.history.study is None
        thought = cursor.thought if is_hosts_line else None

        def is_wanted(now: State) -> bool:
            is_unchanged = now.match_at(where) is match and now.players_at(where)[seat] == player
            return is_unchanged and not (unless_paused and now.options.paused)

        def play(now: State, choice: ComputerMove) -> State:
            made.append(choice.decision)
            move = choice.decision.move
            return moves.apply_move(now, where, seat, move, choice, coaching=now.coaching)

        if thought and thought.seat is seat and cursor.match == match:
            self._table.change(lambda now: play(now, thought) if is_wanted(now) else now)
        else:
            self._decide(player, match, seat, is_wanted, play)
        return made[0] if made else None

    def _decide(
        self,
        player: SeatedPlayer,
        match: Match,
        seat: Seat,
        is_wanted: Callable[[State], bool],
        use: Callable[[State, ComputerMove], State],
    ) -> None:
        bot = player.bot
        assert bot is not None

        def use_decision(now: State, decision: Decision) -> State:
            choice = ComputerMove(match.move_count, seat, without_working(decision, bot), bot)
            return use(now, choice)

        self._ask_and_apply(bot, match.view(seat), is_wanted, use_decision, is_move=True)

    def _ask_and_apply(
        self,
        bot: Bot,
        view: View,
        is_wanted: Callable[[State], bool],
        use: Callable[[State, Decision], State],
        *,
        is_move: bool,
    ) -> Decision | None:
        table = self._table
        try:
            with self._bot_lock:
                if not is_wanted(table.state):
                    return None
                BotDriver.last_asked = time.monotonic()
                decision = ask(bot, view) if is_move else grading.hint(view, bot)
        except BaseException as error:
            report = partial(_report_failure, error=error, bot=bot, view=view, is_move=is_move)
            table.change(lambda now: report(now) if is_wanted(now) else now)
            if isinstance(error, KeyboardInterrupt):
                raise
            raise BotFailure(error) from None
        finally:
            BotDriver.last_asked = time.monotonic()
            if printed := take_captured_output():
                table.change(lambda now: now.with_output(f"{bot_name(bot)} printed:", printed))
        table.change(lambda now: use(now, decision) if is_wanted(now) else now)
        return decision


def _next_computer(state: State, where: Location) -> Seat:
    """The computer that is to move. Raises, saying why, if there is none."""
    match = state.match_at(where)
    if computers := state.computers_to_move(where):
        return computers[0]
    if state.history.study and not match.is_over:
        moves.require_open_to_study(state, match)
    whose = "your" if match.turn is state.options.human else f"{match.turn}'s"
    why = "The match is over" if match.is_over else f"It is {whose} turn"
    raise IllegalMoveError(f"{why}, so no computer has a move to make.")


def _report_failure(
    state: State, error: BaseException, bot: Bot, view: View, is_move: bool
) -> State:
    who = state.names[view.seat] if is_move else "The adviser"
    # A notice outlasts the turn, so at a shared table it would be read by the next person.
    is_private = len(state.options.humans) > 1 or state.history.study is not None
    may_show_hand = may_see(state, view.seat, state.line.length) and not is_private
    position = str(view) if may_show_hand or state.options.reveal else _public_position(view)
    state = state.with_error(f"{who} ({bot_name(bot)}) failed.", error, position)
    return pause_after_failure(state) if is_move else state


def _public_position(view: View) -> str:
    stage = "passing" if view.is_passing else f"trick {view.trick_number}: {view.trick}"
    return (
        f"{view.seat}, deal {len(view.past_deals) + 1}, {stage}\n"
        f'Its hand is in game.match.view("{view.seat.name.lower()}").'
    )
