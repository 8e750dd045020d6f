"""The command that writes, changes or deletes a note."""

from dataclasses import replace

from hearts_widget.core.checks import whole_number
from hearts_widget.storage.notes import LONGEST_NOTE, MOST_NOTES, tidy_note
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import SetNote
from hearts_widget.table.state import State


def set_note(state: State, _: Actor, command: SetNote) -> State:
    length = state.line.length
    move = state.shown_match.move_count if command.move is None else command.move
    with refuse_bad_input():
        text = tidy_note(command.text)
        position = state.match.at(whole_number(move, "move", -length, length))
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note is {LONGEST_NOTE} characters at most, not {len(text):,}.")
    notes = dict(state.history.notes)
    if not text:
        notes.pop(position, None)
    elif position in notes or len(state.notes_of_match) < MOST_NOTES:
        notes[position] = text
    else:
        raise Refusal(f"A match has {MOST_NOTES} notes at most. Delete one to make room.")
    return replace(state, history=replace(state.history, notes=notes))
