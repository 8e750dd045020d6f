"""Draws a review: each deal's totals for choices and luck, and its mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from hearts_widget.coach.review.graph import draw_graph
from hearts_widget.coach.review.hindsight import STYLES, Hindsight, draw_one_trick, hindsight
from hearts_widget.core import SEATS, Card
from hearts_widget.core.text import counted, in_display_order
from hearts_widget.drawing.chips import chip, chips, prose
from hearts_widget.drawing.page import standalone
from hearts_widget.drawing.scale import signed
from hearts_widget.players.ideas.words import capitalised

if TYPE_CHECKING:
    from hearts_widget.coach.review.missed_chances import MissedChance
    from hearts_widget.coach.review.result import BestMove, Choice, DealReview, Review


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
    open_trick: int | None = None
    """The trick to show with all hands open, in place of the grades."""


COSTLIEST_SHOWN = 3


def review_html(review: Review, pane: PaneState | None = None) -> str:
    is_blank = pane is not None and not pane.is_finished and not review.deals
    is_blank |= not review.deals and review.match.first_guess(review.seat) is not None
    ending = hindsight(review.match, review.seat, pane.deal) if pane and pane.deal else None
    title = _menus(review, pane, ending) if pane else h.h2[f"{review.seat}’s choices"]
    if pane and ending and pane.open_trick is not None:
        body = draw_one_trick(ending, pane.open_trick, pane.names)
        return standalone(STYLES, [h.header[title], body])
    header = h.header[title, h.p(".soft.summary")[not is_blank and review.summary]]
    if pane is not None:
        shown = [_deal_body(deal, pane) for deal in review.deals if deal.number == pane.deal]
    elif len(review.deals) == 1:
        shown = [_deal_body(review.deals[0], None)]
    else:
        shown = [
            h.details[h.summary[f"Deal {deal.number}"], _deal_body(deal, None)]
            for deal in review.deals
        ]
    overview = len(review.deals) > 1 and _overview(review, pane)
    if pane:
        return standalone(
            STYLES, [header, overview and _links_to_costliest(review), shown, overview]
        )
    more = (
        any(deal.result is not None for deal in review.deals)
        and h.p(".soft")[h.code[".hindsight()"], " shows the last tricks with all hands open."]
    )
    return standalone(STYLES, [header, overview and _highlights(review), overview, shown, more])


def _links_to_costliest(review: Review) -> h.Node:
    """Buttons that open the deals of a match's costliest mistakes."""
    buttons = [
        h.button(type="button", data_act="deal", data_value=missed.worst.deal)[
            _stage(missed.worst, with_deal=True), h.span(".red")[f" {missed.worst.severity}"]
        ]
        for missed in review.costliest
    ]
    return buttons and h.p(".again")[h.span(".soft")["Costliest"], buttons]


def _highlights(review: Review) -> h.Element:
    """The costliest mistakes and the best move of several deals."""
    return h.ol(".mistakes.highlights")[
        [_missed_chance(missed, None, None) for missed in review.costliest],
        review.best_move and _best_move(review.best_move, None, with_deal=True),
    ]


def _menus(review: Review, pane: PaneState, ending: Hindsight | None) -> h.Node:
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
        ending is not None
        and h.button(
            type="button",
            data_act="hindsight",
            data_value=ending.turns[0].trick if pane.open_trick is None else "",
            aria_pressed=str(pane.open_trick is not None).lower(),
            title="The last tricks, with all hands open",
        )["Hindsight"],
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
    missed = deal.missed_chances
    listed = [_missed_chance(each, number, pane) for number, each in enumerate(missed, 1)]
    leading = min(COSTLIEST_SHOWN, sum(each.worst.is_mistake for each in missed))
    is_clean = not leading and (pane is None or pane.is_finished or deal.result is not None)
    is_retried_below = any(pane and pane.retrying == each.worst.index for each in missed[leading:])
    smaller = (
        len(missed) > leading
        and h.details(open=is_retried_below)[
            h.summary[
                f"{len(missed) - leading} that cost less"
                if leading
                else counted(len(missed), "slip")
            ],
            h.ol(".mistakes")[listed[leading:]],
        ]
    )
    return h.div(".deal", data_key=deal.number)[
        h.div[ledger, draw_graph(deal, is_live=pane is not None)],
        h.div(".mistakes")[
            h.ol(".mistakes")[
                listed[:leading],
                is_clean and h.li(".clean")["No mistakes in this deal."],
                deal.best_move and _best_move(deal.best_move, pane),
            ],
            smaller,
        ],
    ]


def _missed_chance(missed: MissedChance, number: int | None, pane: PaneState | None) -> h.Element:
    """One entry of the list. Without a number, it says which deal it is from."""
    mistake = missed.worst
    is_retrying = pane is not None and pane.retrying == mistake.index
    return h.li(
        class_=["mistake", mistake.severity],
        data_key=mistake.index,
        data_move=mistake.index,
        data_act=pane and "retry",
        data_value=pane and mistake.index,
        aria_current=is_retrying and "true",
    )[
        h.p(".title")[
            number and mistake.is_mistake and h.span(".number")[number],
            h.b[_stage(mistake, with_deal=number is None)],
            h.span(".price")[h.b[capitalised(mistake.severity or "")], f": it {mistake.price}"],
        ],
        pane is None and _position(mistake),
        h.p(".moves")[
            h.span(".played")[h.span(".soft")["Played"], chips(mistake.played)],
            h.span(".better")[h.span(".soft")["Better"], chips(mistake.better, "lit")],
        ],
        _explanation(mistake),
        missed.repeats and h.p(".soft.repeats")[missed.repeats],
        pane and _buttons(mistake, pane, is_retrying),
    ]


def _best_move(best: BestMove, pane: PaneState | None, *, with_deal: bool = False) -> h.Element:
    choice, tempting = best
    return h.li(".best-move", data_key=choice.index)[
        h.p(".title")[h.b[_stage(choice, with_deal=with_deal)], h.span(".price")[h.b["Best move"]]],
        pane is None and _position(choice),
        h.p(".moves")[h.span[h.span(".soft")["Played"], chips(choice.played, "lit")]],
        h.p[prose(best.headline)],
        _explanation(tempting),
    ]


def _stage(choice: Choice, *, with_deal: bool) -> str:
    return f"Deal {choice.deal}, {choice.stage}" if with_deal else capitalised(choice.stage)


def _explanation(choice: Choice) -> h.Element:
    heading = f"{choice.idea.heading_in(choice.view.rules)}." if choice.idea else ""
    return h.p(".why")[heading and h.b[heading], prose(choice.why.removeprefix(heading))]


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
    tone = "red" if retried and retried.severity else "mended"
    return h.div(".again")[
        h.button(type="button")["Try again" if pane.is_own else "Go there"],
        h.button(type="button", data_act="show", data_value=mistake.index)["Show me"],
        retried is not None and h.p(class_=["retried", tone], role="status")[retried.headline],
    ]
