"""The list of past matches, for a cell and for the table's panel."""

from hearts_widget.drawing.page import split_styles
from hearts_widget.storage.past_matches import PastMatches
from hearts_widget.storage.past_matches_drawing import panel_html
from hearts_widget.table.protocol.answers import HtmlAnswer
from hearts_widget.table.protocol.commands import AskPastMatches
from hearts_widget.table.state import State


def list_past_matches(state: State) -> PastMatches:
    state.require_data_folder("Past matches are")
    return PastMatches()


def draw_past_matches(state: State, asked: AskPastMatches) -> HtmlAnswer:
    file = (state.visit.own if state.visit else state).save_file
    drawn = panel_html(list_past_matches(state), asked.page, file.path if file else None)
    html, style = split_styles(drawn)
    return {"html": html, "style": None if asked.has_style else style}
