"""Draws a Comparison as a leaderboard."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h
from markupsafe import Markup

from hearts_widget.core import QUEEN_OF_SPADES
from hearts_widget.core.text import counted
from hearts_widget.drawing.chips import with_code
from hearts_widget.drawing.page import html_page, standalone
from hearts_widget.drawing.scale import Scale, axis, error_bar, signed, unsigned
from hearts_widget.grader.failure import Failure
from hearts_widget.grader.standings import Standing
from hearts_widget.grader.summary import checks_passed

if TYPE_CHECKING:
    from hearts_widget.grader.comparison import Comparison

MOST_NOTES_OPEN = 3
CLOSE_TO_KEY = (
    " “Close to” runs from the best place to the worst that an entrant cannot be told apart from;"
    " point at it for their names. Shaded rows may be as good as the first."
)
_STYLES = Path(__file__).with_name("leaderboard.css")


def leaderboard_html(result: Comparison) -> str:
    return standalone(
        _STYLES,
        [
            h.h2["Leaderboard"],
            h.p(".soft")[result.terms],
            _held_section(result),
            result.verdict and h.p(".verdict")[result.verdict.replace(" ± ", "\xa0±\xa0")],
            _ranking_table(result) if result.standings else None,
            _failures_section(result) if result.failures else None,
            _checks_section(result),
            _faults_section(result),
            _flags(result),
            _notes(result),
            _graded_section(result),
        ],
    )


def report_page(title: str, drawing: str) -> str:
    """An HTML file that holds one drawing."""
    style = "body{max-width:64rem;margin:1.5rem auto;padding:0 .75rem}"
    style += ":root{background:none}h1{height:0;margin:0;overflow:hidden}"
    return html_page(title, h.main[h.h1["Hearts"], Markup(drawing)], style=style)


def _ranking_table(result: Comparison) -> h.Node:
    standings = result.standings
    gaps = [standing.behind for standing in standings]
    ends = [0, *(gap.mean + side * gap.error for gap in gaps for side in (-1, 0, 1))]
    scale = Scale.covering(ends, ticks=5)
    ranks = {standing.name: standing.rank for standing in standings}
    columns: dict[str, h.Node] = {
        "rank": "#",
        "name": "Entrant",
        "points": "Points a deal",
        "gap": "Behind the first",
        "plot": [h.span(".spoken")["Its interval"], axis(scale)],
        "close": "Close to",
        "margin": "Margin over the table",
        "moons": "Moons",
        "queens": "Queens",
        "time cpu": "CPU ms a move",
        "time": "Clock ms a move",
    }
    if not (has_queens := QUEEN_OF_SPADES in result.rules.big_cards):
        del columns["queens"]
    is_alone, has_ties = len(standings) == 1, any(each.close_to for each in standings)
    key = [
        "Fewer points are better; so is a larger margin. Intervals are 95%",
        "." if is_alone else ", and paired deal by deal.",
        has_ties and CLOSE_TO_KEY,
    ]
    return [
        h.table(class_=[is_alone and "alone", not has_ties and "clear"])[
            h.thead[h.tr[(h.th(class_=name, scope="col")[text] for name, text in columns.items())]],
            h.tbody[
                (
                    _row(each, _tagged_name(result, each.name), scale, ranks, has_queens)
                    for each in standings
                )
            ],
        ],
        h.p(".soft.key")[key],
    ]


def _row(
    standing: Standing, name: h.Node, scale: Scale, ranks: dict[str, int], has_queens: bool
) -> h.Element:
    leader, gap, margin = next(iter(ranks)), standing.behind, standing.margin
    is_first = standing.name == leader
    return h.tr(class_=[(is_first or leader in standing.close_to) and "contender"])[
        h.td(".rank")[str(standing.rank)],
        h.th(".name", scope="row")[name],
        h.td(".points")[unsigned(standing.points.mean, 2)],
        h.td(".gap")[None if is_first else _plus_or_minus(unsigned(gap.mean, 2), gap.error)],
        h.td(".plot")[error_bar(scale, gap.mean, 0 if is_first else gap.error)],
        h.td(".close", title=", ".join(standing.close_to) or None)[
            _rank_range({ranks[name] for name in standing.close_to})
        ],
        h.td(".margin")[_plus_or_minus(signed(margin.mean, 2), margin.error)],
        h.td(".moons")[f"{standing.moons:,}"],
        has_queens and h.td(".queens")[f"{standing.queens:,}"],
        h.td(".time.cpu")[_milliseconds(standing.ms_a_move)],
        h.td(".time")[_milliseconds(standing.wall_ms_a_move)],
    ]


def _milliseconds(ms: float) -> str:
    return "<0.01" if ms < 0.01 else unsigned(ms, 2 if ms < 10 else 0)


def _tagged_name(result: Comparison, name: str) -> h.Node:
    student = result.students.get(name)
    tags = {"late": student and student.late, "flag": student and name in result.flags}
    return [h.bdi[name], [[" ", h.span(".tag")[tag]] for tag, applies in tags.items() if applies]]


def _plus_or_minus(mean: str, error: float) -> h.Node:
    return [mean, h.span(".soft")[f" ± {unsigned(error, 2)}"]]


def _rank_range(places: set[int]) -> str:
    return "#" + "–".join(map(str, sorted({min(places), max(places)}))) if places else ""


def _held_section(result: Comparison) -> h.Node:
    if not (held := result.held):
        return None
    items = (_item(_tagged_name(result, name), h.p[with_code(why)]) for name, why in held.items())
    key = "These get no mark until you settle the doubt."
    if any(each.offers_choice for each in result.outcomes.values()):
        key += (
            ' Where a reason says to choose, grade again with `choose={"name": "file:function"}`, '
            "or `--choose name=file:function`."
        )
    return h.section(".held")[
        h.h3[f"Held: {len(held)}"],
        h.ul[items],
        h.p(".soft.key")[with_code(key)],
    ]


def _checks_section(result: Comparison) -> h.Node:
    def item(name: str) -> h.Node:
        failed = {check: each for check, each in result.checks[name].items() if not each}
        title = f"Passed {checks_passed(result, name)}"
        messages = [[h.h4[check], h.p[with_code(each.message)]] for check, each in failed.items()]
        summary = h.summary[title, h.span(".soft")[f"; failed {', '.join(failed)}"]]
        return _item(
            _tagged_name(result, name), h.details[summary, messages] if failed else h.p[title]
        )

    if not result.checks:
        return None
    names = sorted(result.checks, key=lambda name: -sum(map(bool, result.checks[name].values())))
    return h.section(".checks")[h.h3["Checks"], h.ul[map(item, names)]]


def _faults_section(result: Comparison) -> h.Node:
    counts = {each.name: each.faults for each in result.standings if each.faults}
    if not counts:
        return None
    firsts = {name: result.faults[name][0] for name in counts}
    items = (
        _failure(result, first, f"{counted(counts[name], 'fault')}. The first was {first.where}")
        for name, first in firsts.items()
    )
    return h.section[
        h.h3[f"Played on after faults: {len(counts)}"],
        h.ul[items],
        h.p(".soft.key")[
            "At each fault, the lowest legal card was played or the lowest three passed."
        ],
    ]


def _failures_section(result: Comparison) -> h.Node:
    return h.section[
        h.h3[f"Failed: {len(result.failures)}"],
        h.ul(".failed")[
            (_failure(result, each, f"Failed {each.where}") for each in result.failures.values())
        ],
        h.p(".soft.key")[f"The limits were {result.limits}."],
    ]


def _failure(result: Comparison, failure: Failure, title: str) -> h.Element:
    shown = failure_details(failure)
    if failure.deal:
        shown.append([h.h4["The position"], h.pre[failure.deal.position]])
    details = h.details[h.summary(".soft")[title], shown] if shown else None
    return _item(_tagged_name(result, failure.name), [h.p[with_code(failure.reason)], details])


def failure_details(failure: Failure) -> list[h.Node]:
    texts = {
        "Traceback": failure.traceback,
        "Its last output": failure.printed,
        "What it knew": failure.view and str(failure.view),
    }
    return [[h.h4[title], h.pre[text]] for title, text in texts.items() if text]


def _flags(result: Comparison) -> h.Node:
    """List flags for submitted work only: people trying their own bots know what they do."""
    flags = {name: text for name, text in result.flags.items() if name in result.students}
    if not flags:
        return None
    return h.section[
        h.h3[f"Flags: {len(flags)}"],
        h.ul[(_item(h.bdi[name], h.p[text]) for name, text in flags.items())],
        h.p(".soft.key")["These are facts to look into. Simple bots often play alike by chance."],
    ]


def _notes(result: Comparison) -> h.Node:
    if not result.notes:
        return None
    items = (
        _item(h.bdi[name], [h.p[with_code(note)] for note in notes])
        for name, notes in result.notes.items()
    )
    title = h.summary[f"Notes on what was run: {len(result.notes)}"]
    is_open = len(result.notes) <= MOST_NOTES_OPEN
    return h.section[h.details(".notes", open=is_open)[title, h.ul[items]]]


def _graded_section(result: Comparison) -> h.Node:
    """Say what was graded in each row, and which files of the download are in no row."""
    rows = [(name, result.outcomes[name]) for name in result.students]
    items = [
        _item(h.bdi[n], h.p[each.graded]) for n, each in rows if each.graded and not each.is_held
    ]
    others = {"Used as helpers": result.helpers, "In no row": result.left_out}
    items += (_item(title, h.p[", ".join(names)]) for title, names in others.items() if names)
    if not items:
        return None
    return h.section[h.details(".notes")[h.summary["What was graded"], h.ul[items]]]


def _item(name: h.Node, content: h.Node) -> h.Element:
    return h.li[h.span(".name")[name], h.div[content]]
