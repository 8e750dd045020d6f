"""Draws one student's page of feedback."""

from collections.abc import Mapping
from pathlib import Path

import htpy as h

from hearts_widget.core.text import counted
from hearts_widget.drawing.chips import with_code
from hearts_widget.drawing.page import standalone
from hearts_widget.grader.failure import Failure
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.leaderboard import failure_details, report_page
from hearts_widget.grader.marks.feedback.facts import BotPlay, Feedback
from hearts_widget.grader.marks.feedback.habits_section import habits_section
from hearts_widget.grader.marks.feedback.positions import code_to_rebuild
from hearts_widget.grader.marks.feedback.standing_section import standing_section
from hearts_widget.grader.marks.gradebook import format_mark
from hearts_widget.grader.marks.habits.catalogue import Habit
from hearts_widget.grader.replay import graded_replay

_DEAL_TITLES = ("Your worst deal", "Another bad deal")
_STYLES = Path(__file__).with_name("feedback.css")
# The reason for holding is left out, since it is written for the instructor and may name others.
_HELD = (
    "Your work has no mark yet. The grader could not be sure of grading it rightly, so it has "
    "left the decision to your instructor. This is not a fail."
)


def feedback_page(page: Feedback, classic_counts: Mapping[Habit, int]) -> str:
    """The page as HTML. For a bot that finished, finding its habits takes a second or two."""
    name, graded = page.mark.student.name, page.mark.outcome.graded
    title = h.div[h.p(".soft")["Hearts: feedback on your work"], h.h2[h.bdi[name]]]
    content: list[h.Node] = [h.header[title, _mark(page)]]
    if page.mark.outcome.is_held:
        content.append(h.section[h.h3["Waiting for your instructor"], h.p[_HELD]])
    elif graded:
        content.append(h.p(".graded")["What was graded: ", h.code[graded]])
    content += [_arithmetic(page), _checks(page)]
    if page.failure:
        content.append(_failure(page.failure, page))
    if play := page.play:
        strength = page.default.strength if page.is_per_cent else None
        content += [standing_section(play, strength), _faults(play, page)]
        content.append(habits_section(play, classic_counts, page.bot))
    content += [_notes(page), list(map(_deal, play.worst_deals if play else (), _DEAL_TITLES))]
    return report_page(f"Hearts feedback: {name}", standalone(_STYLES, content))


def _mark(page: Feedback) -> h.Node:
    if (value := page.mark.value) is None:
        return None
    return h.p(".mark")[h.span(".soft")["Mark "], format_mark(value), "%" * page.is_per_cent]


def _arithmetic(page: Feedback) -> h.Node:
    mark = page.default
    if not page.is_per_cent or mark.bot is None or mark.checks is None:
        return None
    parts = f"{format_mark(mark.checks)} for the checks and {format_mark(mark.bot)} for your bot"
    return h.p(".graded")[f"The mark is the mean of {parts}."]


def _checks(page: Feedback) -> h.Node:
    if not page.checks:
        return None
    items = (
        h.li[
            h.b(class_="good" if result else "red")["Passed" if result else "Failed"],
            h.code[name],
            h.p[with_code(result.message)],
        ]
        for name, result in page.checks.items()
    )
    passed = sum(map(bool, page.checks.values()))
    return h.section[h.h3[f"Checks: {passed} of {len(page.checks)} passed"], h.ul(".checks")[items]]


def _failure(failure: Failure, page: Feedback) -> h.Node:
    has_played = failure.deal is not None or failure.is_overall
    heading = "Your bot did not finish" if has_played else "Your bot could not start"
    return h.section[
        h.h3[heading if page.default.strength is not None else "Your work could not be run"],
        _what_went_wrong(failure, page),
        has_played and h.p(".soft.key")[f"The limits were {page.limits}."],
    ]


def _faults(play: BotPlay, page: Feedback) -> h.Node:
    mark = page.default
    if not play.faults or mark.strength is None or mark.bot is None:
        return None
    text = (
        f"Your bot raised an error or gave no legal move in {mark.faults:,} of its "
        f"{mark.choices:,} choices. Each time, its lowest legal card was played for it, or its "
        "three lowest were passed."
    )
    if page.is_per_cent:
        text += (
            f" That makes its mark {format_mark(mark.strength)}\xa0×\xa0"
            f"{mark.choices - mark.faults:,}\xa0/\xa0"
            f"{mark.choices:,} = {format_mark(mark.bot)}."
        )
    first, *later = play.faults
    return h.section[
        h.h3[f"Faults: {mark.faults:,}"],
        h.p[text],
        h.div(".fault")[_what_went_wrong(first, page)],
        [
            h.details(".fault")[h.summary[f"Another, {each.where}"], _what_went_wrong(each, page)]
            for each in later
        ],
    ]


def _what_went_wrong(failure: Failure, page: Feedback) -> h.Node:
    again = failure.deal and [
        h.h4["To see it happen, run this after your code"],
        code_to_rebuild(failure.deal, page.bot),
        h.p(".soft.key")[
            "A bot that remembers earlier tricks, or chooses at random, may answer differently "
            "when it is asked about this one position."
        ],
    ]
    where = f"It failed {failure.where}. " if failure.deal else ""
    return [
        h.p(".reason")[where, with_code(failure.reason)],
        failure_details(failure),
        again or None,
    ]


def _notes(page: Feedback) -> h.Node:
    if not page.notes:
        return None
    items = (h.li[with_code(note)] for note in page.notes)
    return h.section[h.h3["How your files were run"], h.ul(".notes")[items]]


def _deal(deal: GradedDeal, title: str) -> h.Node:
    shooter = deal.match.deals[0].shooter
    moon = f" {shooter} shot the moon." if shooter not in (None, deal.seat) else ""
    faults = sum(view.seat is deal.seat for view in deal.substituted)
    made = f" After faults, your bot had {counted(faults, 'move')} made for it." * bool(faults)
    return h.section[
        h.h3[f"{title}: {counted(deal.points, 'point')} as {deal.seat}"],
        h.p(".soft")[f"Step through it with the arrows under the table.{moon}{made}"],
        h.iframe(title=title, srcdoc=graded_replay(deal, "Your bot"), allow="fullscreen"),
    ]
