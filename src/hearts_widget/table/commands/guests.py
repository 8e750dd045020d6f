"""The commands to set a guest's name, leave the table and dismiss a notice."""

import unicodedata
from dataclasses import replace

from hearts_widget.core import SEATS
from hearts_widget.players.seating import check_name, shown_name
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import Command, Dismiss, SetName
from hearts_widget.table.state import State

# A guest may not take these names, which the table uses for a host who has no name.
_RESERVED_NAMES = ("You", "Host", "The host")


def set_name(state: State, actor: Actor, command: SetName) -> State:
    assert actor.link is not None
    with refuse_bad_input():
        name = shown_name(check_name(command.name))
    others = [state.names[seat] for seat in SEATS if seat is not actor.seat]
    if not _normalise(name) or name == str(actor.seat):
        name = str(actor.seat)
    elif _normalise(name) in map(_normalise, (*others, *_RESERVED_NAMES)):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")
    notices = replace(state.links.issued[actor.link].notices, shown=())  # clears earlier refusals
    return replace(state, links=state.links.with_changes(actor.link, name=name, notices=notices))


def leave(state: State, actor: Actor, _: Command) -> State:
    assert actor.link is not None and actor.seat is not None
    text = f"{state.names[actor.seat]} has left the table."
    links = state.links.with_changes(actor.link, end_reason="left").with_warning(text, set(SEATS))
    return replace(state, links=links).with_notice("info", text)


def dismiss_notice(state: State, actor: Actor, command: Dismiss) -> State:
    if actor.link is None:
        return replace(state, notices=state.notices.without(command.notice))
    notices = state.links.issued[actor.link].notices.without(command.notice)
    return replace(state, links=state.links.with_changes(actor.link, notices=notices))


def _normalise(name: str) -> str:
    """Remove the differences that a reader would miss: case, width, spaces, invisible marks."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each)[0] not in "CZ")
