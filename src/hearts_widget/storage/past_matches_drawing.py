"""Draws the list of past matches: in a cell, and a page at a time in the table's panel."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h

from hearts_widget.core import SEATS
from hearts_widget.core.text import clip, counted
from hearts_widget.drawing.page import standalone
from hearts_widget.drawing.scale import unsigned
from hearts_widget.storage.folder import day_of

if TYPE_CHECKING:
    from hearts_widget.storage.past_matches import PastMatch

ROWS_A_PAGE = 20
LONGEST_GAME_NAME = 40
_STYLES = Path(__file__).with_name("past_matches.css")
_NONE_YET = "No match has been saved yet. Each one is listed here from your first move."


def cell_html(matches: Sequence["PastMatch"]) -> str:
    rows = [_row(each, h.span(".soft")[f"[{n}]"]) for n, each in enumerate(matches[:ROWS_A_PAGE])]
    more = (
        len(matches) > ROWS_A_PAGE
        and h.p(".soft")[
            f"These are the first {ROWS_A_PAGE} of {len(matches):,}. "
            f"A slice, such as [{ROWS_A_PAGE}:], shows more."
        ]
    )
    return standalone(_STYLES, [_list(rows), more])


def panel_html(matches: Sequence["PastMatch"], page: int, in_play: Path | None) -> str:
    """`in_play` is the file of the table's own match, which needs no opening."""
    last = max(0, len(matches) - 1) // ROWS_A_PAGE
    page = max(0, min(page, last))
    start = page * ROWS_A_PAGE
    rows = [_row(each, _buttons(each, in_play)) for each in matches[start : start + ROWS_A_PAGE]]

    def turn(label: str, to: int) -> h.Element:
        is_off = "true" if to == page else None
        return h.button(type="button", data_act="page", data_value=to, aria_disabled=is_off)[label]

    pages = h.nav(aria_label="Pages")[
        turn("Newest", 0),
        turn("Newer", max(page - 1, 0)),
        h.span(".soft")[f"{start + 1:,}–{start + len(rows):,} of {len(matches):,}"],
        turn("Older", min(page + 1, last)),
        turn("Oldest", last),
    ]
    return standalone(_STYLES, [_list(rows), pages if last else None])


def _buttons(past: "PastMatch", in_play: Path | None) -> h.Node:
    if past.path == in_play:
        return h.span(".soft")["On the table"]
    when = f"the match of {day_of(past.date)}, {past.date:%H:%M}"
    return [
        h.button(
            type="button",
            data_act=label.lower(),
            data_value=past.path.name,
            aria_label=f"{label} {when}",
        )[label]
        for label in (("Open", "Review") if past.scores else ())
    ]


def _list(rows: list[h.Element]) -> h.Element:
    return h.ol[rows] if rows else h.p(".soft")[_NONE_YET]


def _row(past: "PastMatch", last: h.Node) -> h.Element:
    scores = [
        (h.b if seat is past.seat else h.span)(title=str(seat))[str(score).replace("-", "−")]
        for seat, score in zip(SEATS, past.scores, strict=False)
    ]
    tags = ["Entered"] * past.is_entered + [counted(past.note_count, "note")] * (
        past.note_count > 0
    )
    cost = (
        past.cost is not None
        and h.small(title="Points a deal that your choices cost")[
            f"Cost {unsigned(past.cost)} a deal"
        ]
    )
    who = past.opponents or ("Played elsewhere" if past.is_entered else past.path.name)
    return h.li[
        h.div(".when")[h.b[day_of(past.date)], h.small[f"{past.date:%H:%M}"]],
        h.div(".who")[
            h.span[h.bdi[who]],
            h.small(title=past.game)[clip(past.game, LONGEST_GAME_NAME)],
        ],
        h.div(".result")[
            h.b(class_=[past.result == "Won" and "won"])[past.result], h.small(".scores")[scores]
        ],
        h.div(".more")[h.span[[h.span(".tag")[tag] for tag in tags]], cost],
        h.div(".last")[last],
    ]
