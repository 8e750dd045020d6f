"""The one way in for a command, and the one table of who may give it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hearts_widget.storage.folder import options_file
from hearts_widget.table.commands import guests, matches, moves, settings, stepping
from hearts_widget.table.commands.fair_play import made_known
from hearts_widget.table.errors import ObserverFailure, Refusal
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol import commands as c
from hearts_widget.table.remembering import remember
from hearts_widget.table.saving import failing
from hearts_widget.table.state import State
from hearts_widget.table.table import Table
from hearts_widget.table.turns import Turns

CELL, HOST, GUEST, WATCHER, PACER = Role.CELL, Role.HOST, Role.GUEST, Role.WATCHER, Role.PACER


class Permit(NamedTuple):
    roles: Role
    change: Callable[[State, Actor, Any], State] = lambda state, _actor, _command: state
    """Runs with the table locked. `fair_play` tells whoever it affects."""
    then: Callable[[Turns, State, Actor, Any], Any] | None = None
    """Runs afterwards with the table unlocked, and so may think."""
    guests_need: str | None = None
    """The option by which the host allows it them."""


def _to_the_end(state: State, actor: Actor, _: c.Command) -> State:
    return moves.brought_to(state, actor)


PERMITS: dict[type[c.Command], Permit] = {
    c.PlayCard: Permit(CELL | HOST | GUEST, moves.play, Turns.coach),
    c.PassCards: Permit(CELL | HOST | GUEST, moves.pass_cards, Turns.coach),
    c.Resign: Permit(CELL | HOST | GUEST, moves.resign),
    c.Undo: Permit(CELL | HOST | GUEST, moves.undo, guests_need="guest_undo"),
    c.Hint: Permit(CELL | HOST | GUEST, _to_the_end, Turns.hint, guests_need="guest_hints"),
    c.Advance: Permit(CELL | HOST | PACER, then=Turns.advance),
    c.Step: Permit(CELL | HOST, _to_the_end, Turns.step),
    c.FastForward: Permit(CELL | HOST, then=Turns.fast_forward),
    c.NewMatch: Permit(CELL | HOST, matches.new_match),
    c.Continue: Permit(CELL | HOST, matches.continue_match),
    c.SetOptions: Permit(CELL | HOST, settings.set_options),
    c.GiveSeat: Permit(CELL | HOST, settings.give_seat),
    c.Look: Permit(CELL | HOST, stepping.look),
    c.Assign: Permit(CELL, matches.assign),
    c.WatchFrom: Permit(CELL, stepping.watch_from),
    c.Decline: Permit(HOST, matches.decline),
    c.TakeBack: Permit(HOST, moves.take_back),
    c.CarryOn: Permit(HOST, moves.carry_on),
    c.Lift: Permit(HOST, stepping.lift),
    c.PlayOn: Permit(HOST, stepping.play_on),
    c.Retry: Permit(HOST, stepping.retry),
    c.Revisit: Permit(HOST, stepping.revisit),
    c.Redecide: Permit(HOST, stepping.prepare_to_redecide, Turns.redecide),
    c.GoBack: Permit(HOST, stepping.go_back),
    c.KeepStudy: Permit(HOST, stepping.keep_study),
    c.SetName: Permit(GUEST, guests.set_name),
    c.Leave: Permit(GUEST, guests.leave),
    c.Dismiss: Permit(HOST | GUEST, guests.dismiss),
    c.Ping: Permit(HOST | GUEST | WATCHER),
}
_FOR_ONE_SEAT = (c.PlayCard, c.PassCards, c.Hint)
_FOR_A_SEAT_IN_PLAY = (*_FOR_ONE_SEAT, c.Undo, c.Resign)


class Dispatcher:
    def __init__(self, table: Table) -> None:
        self.table, self.turns = table, Turns(table)

    def apply(self, actor: Actor, command: c.Command) -> Any:
        """Carry out a command, unless it is stale. Gives the Decision, if one was asked for.

        Raises one of REFUSALS, or Unconfirmed, having changed nothing; or a UserCodeFailure.
        """
        permit = PERMITS.get(type(command), Permit(Role(0)))
        is_stale = False

        def update(state: State) -> State:
            nonlocal is_stale
            _check_allowed(state, actor, command, permit)
            if is_stale := _is_stale(state, actor, command):
                return state
            state = made_known(state, permit.change(state, actor, command), actor)
            if isinstance(command, c.SetOptions) and actor.role is HOST:
                return _remembering(state, list(command.options))
            return state

        try:
            state = self.table.change(update)
        except ObserverFailure:
            self.turns.coach()  # the move stands, and the table is waiting for the coach
            raise
        if is_stale or permit.then is None:
            return None
        return permit.then(self.turns, state, actor, command)


def _check_allowed(state: State, actor: Actor, command: c.Command, permit: Permit) -> None:
    if actor.role not in permit.roles:
        if GUEST in permit.roles and actor.role is WATCHER:
            raise Refusal("You have no seat at this table.")
        raise Refusal(f"Only {'a guest' if permit.roles is GUEST else 'the host'} can do that.")
    if actor.role is not GUEST or actor.link is None or isinstance(command, c.Ping):
        return
    if actor.link not in state.links.open:
        raise Refusal("You have no seat at this table.")
    if isinstance(command, _FOR_A_SEAT_IN_PLAY) and actor.seat not in state.options.guests:
        player = "The host" if actor.seat in state.options.humans else "A computer"
        raise Refusal(f"{player} is playing your seat until it is handed back.")
    if permit.guests_need and not state.options[permit.guests_need]:
        raise Refusal(f"The host has not allowed {permit.guests_need.removeprefix('guest_')}.")


def _is_stale(state: State, actor: Actor, command: c.Command) -> bool:
    seat = (actor.seat or state.seat) if isinstance(command, _FOR_ONE_SEAT) else None
    cursor = state.cursor_at(moves.where_of(actor))
    return actor.revision is not None and cursor.is_stale(actor.revision, seat)


def _remembering(state: State, changed: list[str]) -> State:
    try:
        if state.remembers:
            remember(changed, state.options)
    except OSError as error:
        return failing(state, options_file(), error)
    except ValueError as error:
        return state.posting("warning", str(error))
    return state
