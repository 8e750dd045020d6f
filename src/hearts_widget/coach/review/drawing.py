"""Draws a review: each deal's totals for choices and luck, and its mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from hearts_widget.coach.review.graph import draw_graph
from hearts_widget.core import SEATS, Card
from hearts_widget.core.text import in_display_order
from hearts_widget.drawing.chips import chip, chips, prose
from hearts_widget.drawing.page import standalone
from hearts_widget.drawing.scale import signed, unsigned

if TYPE_CHECKING:
    from hearts_widget.coach.review.result import Choice, DealReview, Review


class PaneState(NamedTuple):
    """The state of the table's Review pane, which shows one deal at a time and can be clicked."""

    names: Sequence[str]
    deal: int | None
    retrying: int | None = None
    """The move that is being tried again."""
    retried: Choice | None = None
    """What was played in its place."""
    is_own: bool = True
    """Whether the seat is a person's, and so can try again."""
    is_finished: bool = True


_STYLES = Path(__file__).with_name("review.css")


def review_html(review: Review, pane: PaneState | None = None) -> str:
    is_blank = pane is not None and not pane.is_finished and not review.deals
    title = _menus(review, pane) if pane else h.h2[f"{review.seat}’s choices"]
    header = h.header[title, h.p(".soft.summary")[not is_blank and review.summary]]
    if pane is not None:
        shown = [_deal_body(deal, pane) for deal in review.deals if deal.number == pane.deal]
    elif len(review.deals) == 1:
        shown = [_deal_body(review.deals[0], None)]
    else:
        costliest = max(review.deals, key=lambda deal: deal.cost, default=None)
        shown = [
            h.details(open=deal is costliest)[
                h.summary[f"Deal {deal.number}"], _deal_body(deal, None)
            ]
            for deal in review.deals
        ]
    overview = len(review.deals) > 1 and _overview(review, pane)
    return standalone(_STYLES, [header, shown, overview] if pane else [header, overview, shown])


def _menus(review: Review, pane: PaneState) -> h.Node:
    seats = [
        h.option(value=int(seat), selected=seat is review.seat)[pane.names[seat]] for seat in SEATS
    ]
    deals = [
        h.option(value=deal.number, selected=deal.number == pane.deal)[f"Deal {deal.number}"]
        for deal in review.deals
    ]
    return [
        h.select(data_act="seat", aria_label="Whose choices")[seats],
        bool(deals) and h.select(data_act="deal", aria_label="Which deal")[deals],
    ]


def _overview(review: Review, pane: PaneState | None) -> h.Element:
    def row(deal: DealReview) -> h.Element:
        is_shown = pane is not None and deal.number == pane.deal
        return h.tr(
            aria_current=is_shown and "true",
            data_act=pane and "deal",
            data_value=pane and deal.number,
            tabindex=pane and 0,
        )[
            h.th(scope="row")[deal.number],
            h.td(class_=[bool(deal.mistakes) and "red"])[len(deal.mistakes) or "–"],
            [h.td[signed(figure)] for figure in (deal.cost, deal.luck)],
            h.td["…" if deal.result is None else signed(deal.result)],
        ]

    headings = ("Deal", "Mistakes", "Choices", "Luck", "Result")
    return h.table(".overview")[
        h.thead[h.tr[[h.th(scope="col")[heading] for heading in headings]]],
        h.tbody[[row(deal) for deal in review.deals]],
    ]


def _deal_body(deal: DealReview, pane: PaneState | None) -> h.Element:
    def figure(kind: str, label: str, points: float) -> h.Element:
        return h.div(class_=kind)[h.dt[label], h.dd(data_figure=kind)[signed(points)]]

    ledger = h.dl(".ledger")[
        figure("cost", "Choices", deal.cost),
        figure("luck", "Luck", deal.luck),
        figure("result", "So far" if deal.result is None else "Result", deal.outcome),
    ]
    mistakes = [_mistake(number, found, pane) for number, found in enumerate(deal.mistakes, 1)]
    is_clean = not mistakes and (pane is None or pane.is_finished or deal.result is not None)
    return h.div(".deal", data_key=deal.number)[
        h.div[ledger, draw_graph(deal, is_live=pane is not None)],
        h.ol(".mistakes")[mistakes, is_clean and h.li(".clean")["No mistakes in this deal."]],
    ]


def _mistake(number: int, mistake: Choice, pane: PaneState | None) -> h.Element:
    is_retrying = pane is not None and pane.retrying == mistake.index
    return h.li(
        ".mistake",
        data_key=mistake.index,
        data_move=mistake.index,
        data_act=pane and "retry",
        data_value=pane and mistake.index,
        aria_current=is_retrying and "true",
    )[
        h.p(".title")[
            h.span(".number")[number], h.b[mistake.stage.capitalize()], _cost_label(mistake)
        ],
        pane is None and _position(mistake),
        h.p(".moves")[
            h.span(".played")[h.span(".soft")["Played"], chips(mistake.played)],
            h.span(".better")[h.span(".soft")["Better"], chips(mistake.better, "lit")],
        ],
        h.p(".why")[_explanation(mistake)],
        pane and _buttons(mistake, pane, is_retrying),
    ]


def _explanation(mistake: Choice) -> h.Node:
    heading = f"{mistake.idea.heading}." if mistake.idea else ""
    return [heading and h.b[heading], prose(mistake.why.removeprefix(heading))]


def _cost_label(mistake: Choice) -> h.Element:
    if mistake.win_cost is None or mistake.win_stderr is None:
        cost, error, unit = mistake.cost, mistake.stderr, "points"
    else:
        cost, error, unit = 100 * mistake.win_cost, 100 * mistake.win_stderr, "wins in 100"
    return h.span(".price")[h.b[unsigned(cost)], f" ± {unsigned(error)} {unit}"]


def _position(mistake: Choice) -> h.Element:
    """The trick and the hand, for a review that has no table beside it."""
    view = mistake.view
    hand = map(Card, in_display_order(view.hand))
    trick = [h.dt["Trick"], h.dd[chips(view.trick.cards) if view.trick.cards else "On lead"]]
    return h.dl(".position")[
        not view.is_passing and trick,
        h.dt["Hand"],
        h.dd(".chips")[[chip(card, card not in view.legal and "dim") for card in hand]],
    ]


def _buttons(mistake: Choice, pane: PaneState, is_retrying: bool) -> h.Node:
    retried = pane.retried if is_retrying else None
    tone = "red" if retried and retried.is_mistake else "mended"
    return h.div(".again")[
        h.button(type="button")["Try again" if pane.is_own else "Go there"],
        h.button(type="button", data_act="show", data_value=mistake.index)["Show me"],
        retried is not None and h.p(class_=["retried", tone], role="status")[retried.headline],
    ]
