"""Draws one student's page of feedback."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h

from hearts_widget.coach.review.result import Choice
from hearts_widget.core import Card
from hearts_widget.core.text import counted, in_display_order
from hearts_widget.drawing.chips import chip, chips, prose, with_code
from hearts_widget.drawing.page import standalone
from hearts_widget.drawing.scale import unsigned
from hearts_widget.grader.failure import Failure
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.leaderboard import failure_details, report_page
from hearts_widget.grader.marks.gradebook import format_mark
from hearts_widget.grader.marks.ladder import MARKS_FOR_BEATING, MARKS_FOR_FINISHING, Rung
from hearts_widget.grader.replay import graded_replay

if TYPE_CHECKING:
    from hearts_widget.grader.marks.feedback import Feedback

_DEAL_TITLES = ("Your worst deal", "Another bad deal")
_STYLES = Path(__file__).with_name("feedback.css")


def feedback_page(page: Feedback) -> str:
    name = page.mark.student.name
    title = h.div[h.p(".soft")["Hearts: feedback on your bot"], h.h2[h.bdi[name]]]
    content = [
        h.header[title, _mark(page)],
        _failure(page.failure, page) if page.failure else _standing(page),
        _notes(page),
        _mistakes_section(page),
        [_deal(deal, title) for deal, title in zip(page.worst_deals, _DEAL_TITLES, strict=False)],
    ]
    return report_page(f"Hearts feedback: {name}", standalone(_STYLES, content))


def _mark(page: Feedback) -> h.Node:
    if (value := page.mark.value) is None:
        return None
    return h.p(".mark")[h.span(".soft")["Mark "], format_mark(value), "%" * page.is_per_cent]


def _standing(page: Feedback) -> h.Node:
    assert page.points is not None
    heads = ["Built-in player", "Its points a deal", "Your bot", "Marks"][: 3 + page.is_per_cent]
    return h.section[
        h.h3["Where it stands"],
        h.p[
            f"Your bot played {page.terms}. It took ",
            h.b[f"{unsigned(page.points, 2)} points a deal"],
            ". Fewer are better.",
            page.is_per_cent
            and f" Finishing every deal earns {MARKS_FOR_FINISHING} of the 100 marks.",
        ],
        h.table[
            h.thead[h.tr[(h.th(scope="col")[head] for head in heads)]],
            h.tbody[(_rung_row(rung, page.is_per_cent) for rung in page.rungs)],
        ],
        h.p(".soft.key")[
            "Each built-in played the same deals in your place. Luck could move a gap by the ±, "
            "so a bot beats another only when the gap is larger than that."
        ],
    ]


def _rung_row(rung: Rung, with_marks: bool) -> h.Element:
    gap, worth = rung.gap, MARKS_FOR_BEATING[rung.player]
    verdict = "Too close to call"
    if gap.is_clear:
        verdict = "Beats it" if rung.is_beaten else "Loses to it"
    size = f"{unsigned(abs(gap.mean), 2)}\xa0±\xa0{unsigned(gap.error, 2)}"
    detail = f"{size} {'fewer' if gap.mean < 0 else 'more'}" if gap.mean else "the same points"
    return h.tr(class_=[rung.is_beaten and "beaten"])[
        h.th(scope="row")[rung.player.capitalize()],
        h.td[unsigned(rung.points, 2)],
        h.td[h.b[verdict], " ", h.span(".soft")[detail]],
        with_marks and h.td(".earned")[f"{worth * rung.is_beaten} of {worth}"],
    ]


def _failure(failure: Failure, page: Feedback) -> h.Node:
    has_played = failure.deal is not None or failure.is_overall
    again = failure.deal and [
        h.h4["To see it happen, run this after your code"],
        h.pre[_code_to_reproduce(failure.deal)],
        h.p(".soft.key")[
            "A bot that remembers earlier tricks, or chooses at random, may answer differently "
            "when it is asked about this one position."
        ],
    ]
    where = f"It failed {failure.where}. " if failure.deal else ""
    return h.section[
        h.h3["Your bot did not finish" if has_played else "Your bot could not start"],
        h.p(".reason")[where, with_code(failure.reason)],
        failure_details(failure),
        again or None,
        has_played and h.p(".soft.key")[f"The limits were {page.limits}."],
    ]


def _code_to_reproduce(deal: GradedDeal) -> str:
    view = f"{deal.position}.view({str(deal.seat).lower()!r})"
    passes = 'getattr(bot, "pass_cards", None) or pass_cards'
    asked = f"({passes})" if deal.match.deal.is_passing else "bot"
    imports = "Match, Rules" if "Rules(" in view else "Match"
    return f"from hearts_widget import {imports}\n\nview = {view}\nprint({asked}(view), view.legal)"


def _notes(page: Feedback) -> h.Node:
    if not page.notes:
        return None
    items = (h.li[with_code(note)] for note in page.notes)
    return h.section[h.h3["How your files were run"], h.ul(".notes")[items]]


def _mistakes_section(page: Feedback) -> h.Node:
    if not page.worst_deals:
        return None
    found = page.costliest_choices()
    lead = (
        "Expert, the strongest built-in, went through the deals below, knowing only what your bot "
        "knew. "
    )
    if not found:
        lead += "It found no clear mistake: good play cannot save every hand."
    else:
        lead += "Points “against the table” are yours less the others’ average, so lower is better."
    items, taught = [], set()
    for deal, choice in found:
        title = _DEAL_TITLES[page.worst_deals.index(deal)]
        items.append(_choice(choice, title, is_new=choice.idea not in taught))
        taught.add(choice.idea)
    return h.section[h.h3["Choices to look at"], h.p[lead], h.ol(".choices")[items]]


def _choice(choice: Choice, deal: str, *, is_new: bool) -> h.Element:
    """Draw one mistake. An idea's lesson is given only the first time that it comes up."""
    view, idea = choice.view, choice.idea
    held = map(Card, in_display_order(view.hand))
    rows = {"Your hand": h.span(".chips")[(chip(c, c not in view.legal and "dim") for c in held)]}
    verb = "passed" if view.is_passing else "led"
    if view.trick.cards:
        rows["On the table"], verb = chips(view.trick.cards), "played"
    rows[f"Your bot {verb}"] = chips(choice.played)
    rows["Expert’s choice"] = chips(choice.better, "lit")
    lesson = is_new and idea and h.p(".lesson")[h.b[f"The idea: {idea}. "], prose(idea.lesson)]
    return h.li[
        h.h4[f"{deal}, {choice.stage}: this costs about {choice.price} on average"],
        h.dl[([h.dt[label], h.dd[cards]] for label, cards in rows.items())],
        h.div[h.p[prose(choice.why)], lesson],
    ]


def _deal(deal: GradedDeal, title: str) -> h.Node:
    shooter = deal.match.deals[0].shooter
    moon = f" {shooter} shot the moon." if shooter not in (None, deal.seat) else ""
    return h.section[
        h.h3[f"{title}: {counted(deal.points, 'point')} as {deal.seat}"],
        h.p(".soft")[f"Step through it with the arrows under the table.{moon}"],
        h.iframe(title=title, srcdoc=graded_replay(deal, "Your bot"), allow="fullscreen"),
    ]
