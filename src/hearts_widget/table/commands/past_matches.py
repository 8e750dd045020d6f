"""The command that opens a past match. `table/visit.py` has the way back."""

from dataclasses import replace

from hearts_widget.core.checks import brief
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.storage.folder import day_of, match_files
from hearts_widget.storage.save_file import TableFiles
from hearts_widget.table.commands.matches import resume_save
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.history.table_history import TableHistory
from hearts_widget.table.people.actors import Actor
from hearts_widget.table.protocol.commands import OpenPastMatch
from hearts_widget.table.state import State, Visit
from hearts_widget.table.visit import end_visit, studies_of


def open_past_match(state: State, _: Actor, command: OpenPastMatch) -> State:
    """Show a saved match from its first move, with its studies under Lines."""
    state.require_data_folder("Past matches are")
    if state.links.open:
        raise Refusal(
            "Your guests are using this table. To look at a past match meanwhile, open another: "
            "HeartsWidget.load(game.past_matches()[1].path)."
        )
    stamp = next((each for each in match_files() if each.name == command.name), None)
    if stamp is None:
        raise Refusal(f"There is no past match called {brief(command.name)}.")
    own = end_visit(state)
    if own.save_file and own.save_file.path == stamp.match_path:
        return own
    with refuse_bad_input():
        saved = load_saved(stamp.match_path)
    table = saved.table and replace(saved.table, study=None, lines=saved.table.every_line[1:])
    history = replace(TableHistory.of(own.line), host_cursor=own.history.host_cursor)
    options = replace(own.options, paused=False, reveal=False)
    blank = State(options, history, own.is_casual, frozenset(), own.notices, links=own.links)
    past = resume_save(blank, replace(saved, table=table)).with_cursor_at(0)
    past = replace(past, history=replace(past.history, is_record_fixed=True), saves=TableFiles())
    return replace(past, visit=Visit(own, saved, day_of(stamp.date), studies_of(past)))
