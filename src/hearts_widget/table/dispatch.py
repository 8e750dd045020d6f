"""Every command goes through `Dispatcher.apply`, and `PERMITS` lists who may give each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hearts_widget.storage.folder import options_file
from hearts_widget.table.autosave import warn_cannot_save
from hearts_widget.table.bot_driver import BotDriver
from hearts_widget.table.commands import (
    claim,
    entered,
    guests,
    matches,
    moves,
    navigation,
    settings,
)
from hearts_widget.table.commands.fair_play import notify_or_confirm
from hearts_widget.table.commands.notes import set_note
from hearts_widget.table.commands.past_matches import open_past_match
from hearts_widget.table.commands.room import seat_room
from hearts_widget.table.errors import ObserverFailure, Refusal
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol import commands as c
from hearts_widget.table.remembered_options import remember_options
from hearts_widget.table.state import State
from hearts_widget.table.table import Table
from hearts_widget.table.taken_back import keep_for_practice
from hearts_widget.table.visit import end_visit

CELL, HOST, GUEST, WATCHER, PACER = Role.CELL, Role.HOST, Role.GUEST, Role.WATCHER, Role.PACER


class Permit(NamedTuple):
    """Who may give a command, and the functions that carry it out."""

    roles: Role
    change: Callable[[State, Actor, Any], State] = lambda state, _actor, _command: state
    """Makes the next state, with the table locked."""
    afterwards: Callable[[BotDriver, State, Actor, Any], Any] | None = None
    """Runs next, with the table unlocked, so it may wait for a bot."""
    guest_option: str | None = None
    """The option that the host must switch on before a guest may give the command."""


PERMITS: dict[type[c.Command], Permit] = {
    c.PlayCard: Permit(CELL | HOST | GUEST, moves.play, BotDriver.judge_move),
    c.PassCards: Permit(CELL | HOST | GUEST, moves.pass_cards, BotDriver.judge_move),
    c.Claim: Permit(CELL | HOST | GUEST, claim.claim),
    c.Resign: Permit(CELL | HOST | GUEST, moves.resign),
    c.Undo: Permit(CELL | HOST | GUEST, moves.undo, guest_option="guest_undo"),
    c.Hint: Permit(CELL | HOST | GUEST, moves.look_at_end_if_cell, BotDriver.hint, "guest_hints"),
    c.Advance: Permit(CELL | HOST | PACER, afterwards=BotDriver.advance),
    c.StepComputer: Permit(CELL | HOST, moves.look_at_end_if_cell, BotDriver.step),
    c.Think: Permit(CELL | HOST, moves.look_at_end_if_cell, BotDriver.think),
    c.FastForward: Permit(CELL | HOST, afterwards=BotDriver.fast_forward),
    c.NewMatch: Permit(CELL | HOST, entered.new_match),
    c.Continue: Permit(CELL | HOST, matches.continue_match),
    c.SetOptions: Permit(CELL | HOST, settings.set_options),
    c.GiveSeat: Permit(CELL | HOST, settings.give_seat),
    c.SeatRoom: Permit(CELL | HOST, seat_room),
    c.MoveCursor: Permit(CELL | HOST, navigation.look),
    c.SetNote: Permit(CELL | HOST, set_note),
    c.Assign: Permit(CELL, entered.assign_match),
    c.ShowEntered: Permit(HOST, entered.show_entered),
    c.WatchFrom: Permit(CELL, navigation.watch_from),
    c.LeavePastMatch: Permit(CELL | HOST, end_visit),
    c.OpenPastMatch: Permit(HOST, open_past_match),
    c.Decline: Permit(HOST, matches.decline_offer),
    c.TakeBack: Permit(HOST, moves.take_back_mistake),
    c.CarryOn: Permit(HOST, moves.dismiss_coach),
    c.LiftCurtain: Permit(HOST, navigation.lift_curtain),
    c.PlayOn: Permit(HOST, navigation.play_on),
    c.Retry: Permit(HOST, navigation.retry_move),
    c.Revisit: Permit(HOST, navigation.revisit_move),
    c.Redecide: Permit(HOST, navigation.prepare_to_redecide, BotDriver.redecide),
    c.GoBack: Permit(HOST, navigation.return_to_line),
    c.KeepStudy: Permit(HOST, navigation.keep_study),
    c.SetName: Permit(GUEST, guests.set_name),
    c.Leave: Permit(GUEST, guests.leave),
    c.Dismiss: Permit(HOST | GUEST, guests.dismiss_notice),
    c.Ping: Permit(HOST | GUEST | WATCHER),
}
_ONE_SEAT_COMMANDS = (c.PlayCard, c.PassCards, c.Hint)
_PLAYER_COMMANDS = (*_ONE_SEAT_COMMANDS, c.Claim, c.Undo, c.Resign)


class Dispatcher:
    def __init__(self, table: Table) -> None:
        self.table, self.bots = table, BotDriver(table)

    def apply(self, actor: Actor, command: c.Command) -> Any:
        """Carry out a command, unless it is stale, and return the Decision if it asked for one.

        Raises one of REFUSALS or ConfirmationNeeded, having changed nothing; or a UserCodeFailure.
        """
        permit = PERMITS.get(type(command), Permit(Role(0)))
        is_stale = False

        def update(state: State) -> State:
            nonlocal is_stale
            _check_allowed(state, actor, command, permit)
            if is_stale := _is_stale(state, actor, command):
                return state
            before, state = (
                state,
                notify_or_confirm(state, permit.change(state, actor, command), actor),
            )
            if isinstance(command, c.TakeBack | c.Undo) and actor.role is not GUEST:
                return keep_for_practice(before, state)
            if isinstance(command, c.SetOptions) and actor.role is HOST:
                return _remember_or_warn(state, command.options)
            return state

        try:
            state = self.table.change(update)
        except ObserverFailure:
            self.bots.judge_move()  # the move stands, and the table is waiting for the coach
            raise
        if is_stale or permit.afterwards is None:
            return None
        return permit.afterwards(self.bots, state, actor, command)


def _check_allowed(state: State, actor: Actor, command: c.Command, permit: Permit) -> None:
    if actor.role not in permit.roles:
        if GUEST in permit.roles and actor.role is WATCHER:
            raise Refusal("You have no seat at this table.")
        raise Refusal(f"Only {'a guest' if permit.roles is GUEST else 'the host'} can do that.")
    if actor.role is not GUEST or actor.link is None or isinstance(command, c.Ping):
        return
    if actor.link not in state.links.open:
        raise Refusal("You have no seat at this table.")
    if isinstance(command, _PLAYER_COMMANDS) and actor.seat not in state.options.guests:
        player = "The host" if actor.seat in state.options.humans else "A computer"
        raise Refusal(f"{player} is playing your seat until it is handed back.")
    if isinstance(command, _PLAYER_COMMANDS) and state.history.record.match.is_entered:
        raise Refusal("This game was played elsewhere, and stays as it was entered.")
    if permit.guest_option and not state.options[permit.guest_option]:
        raise Refusal(f"The host has not allowed {permit.guest_option.removeprefix('guest_')}.")


def _is_stale(state: State, actor: Actor, command: c.Command) -> bool:
    seat = (actor.seat or state.seat) if isinstance(command, _ONE_SEAT_COMMANDS) else None
    cursor = state.cursor_at(moves.location_for(actor))
    return actor.revision is not None and cursor.is_stale(actor.revision, seat)


def _remember_or_warn(state: State, changed: dict[str, Any]) -> State:
    try:
        if state.uses_data_folder:
            remember_options(changed, state.options)
    except OSError as error:
        return warn_cannot_save(state, options_file(), error)
    except ValueError as error:
        return state.with_notice("warning", str(error))
    return state
