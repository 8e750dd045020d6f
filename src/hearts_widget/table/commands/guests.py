"""What a guest does about their own link."""

import unicodedata
from dataclasses import replace

from hearts_widget.core import SEATS
from hearts_widget.players.seating import check_name, shown_name
from hearts_widget.table.errors import Refusal, refusing
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import Command, Dismiss, SetName
from hearts_widget.table.state import State

# What the host is called at the table, for want of a name.
_RESERVED = ("You", "Host", "The host")


def set_name(state: State, actor: Actor, command: SetName) -> State:
    assert actor.link is not None
    with refusing():
        name = shown_name(check_name(command.name))
    others = [state.names[seat] for seat in SEATS if seat is not actor.seat]
    if not _plain(name) or name == str(actor.seat):
        name = str(actor.seat)
    elif _plain(name) in map(_plain, (*others, *_RESERVED)):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")
    notices = replace(state.links.issued[actor.link].notices, shown=())  # of names refused
    return replace(state, links=state.links.changed(actor.link, name=name, notices=notices))


def leave(state: State, actor: Actor, _: Command) -> State:
    assert actor.link is not None and actor.seat is not None
    text = f"{state.names[actor.seat]} has left the table."
    links = state.links.changed(actor.link, ending="left").telling(text, set(SEATS))
    return replace(state, links=links).posting("info", text)


def dismiss(state: State, actor: Actor, command: Dismiss) -> State:
    if actor.link is None:
        return replace(state, notices=state.notices.dismiss(command.notice))
    notices = state.links.issued[actor.link].notices.dismiss(command.notice)
    return replace(state, links=state.links.changed(actor.link, notices=notices))


def _plain(name: str) -> str:
    """Without the differences that a reader would miss: case, width, spaces, invisible marks."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each)[0] not in "CZ")
