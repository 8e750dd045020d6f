"""The command that takes the remaining tricks."""

from dataclasses import replace

from hearts_widget.core import (
    IllegalMoveError,
    View,
)
from hearts_widget.core.claims import claimed_cards
from hearts_widget.table.commands.moves import (
    location_for,
    look_at_end_if_cell,
    require_open_to_study,
    seat_of,
)
from hearts_widget.table.errors import Refusal
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import Command
from hearts_widget.table.state import State


def claim(state: State, actor: Actor, _: Command) -> State:
    """Play the rest of the deal, at the end of the line."""
    state, where = look_at_end_if_cell(state, actor), location_for(actor)
    seat, position, is_record = seat_of(state, actor), state.match_at(where), state.is_record(where)
    line = state.history.record if is_record else state.line
    if position.move_count < line.length:
        raise Refusal("A claim is made at the end of the line. Go there, or play on from here.")
    if not position.view(seat).can_claim:
        raise IllegalMoveError(_why_no_claim(position.view(seat)))
    if not is_record:
        require_open_to_study(state, position)
    match = position.after(claimed_cards(position.deal))
    claims = (*line.claims, range(line.length, match.move_count))
    line = replace(line.with_move(match, state.seating), claims=claims)
    history = state.history.with_longer_line(line, is_record=is_record)
    return state.with_history(history, coaching=state.coaching if actor.link is not None else None)


def _why_no_claim(view: View) -> str:
    if not view.waiting:
        return "The match is over."
    if view.is_passing or view.trick.cards or not view.legal:
        return "You can claim only when it is your lead."
    for card in view.hand:
        if higher := [out for out in view.unseen if out.suit == card.suit and out.rank > card.rank]:
            return f"You cannot claim: {higher[-1].label} is still out, and beats {card.label}."
    return "You cannot claim here."
