"""Draws the part of a page that places the bot on the ladder, and on the scale of marks."""

import htpy as h

from hearts_widget.drawing.chips import prose
from hearts_widget.drawing.rule_words import scoring_notes
from hearts_widget.drawing.scale import unsigned
from hearts_widget.grader.marks.feedback.facts import BotPlay
from hearts_widget.grader.marks.gradebook import format_mark
from hearts_widget.grader.marks.ladder import BEGINNER, CLASSIC, RANDOM, STARTER, Rung

_NAMES = {RANDOM: "Random cards", BEGINNER: "Beginner", CLASSIC: "Classic", STARTER: "The starter"}


def standing_section(play: BotPlay, strength: float | None) -> h.Element:
    """`strength` is the default mark for the bot's points, or None to show no marks."""
    *levels, full = play.scale
    marks = {each.player: each.mark for each in levels}
    rows: list[tuple[float, str, float | None, h.Node]] = [
        (rung.points, _NAMES[rung.player], marks.get(rung.player), _gap(rung))
        for rung in play.rungs
    ]
    rows.append((play.points, "Your bot", strength, None))
    key = "The others played the same deals in your place, and Classic chose the passes for "
    key += "the built-in ones. " if play.has_own_pass else "the built-in ones, as it did for you. "
    key += "Luck could move a gap by the ±."
    heads = ["Player", "Points a deal", "Your bot takes"]
    if strength is not None:
        better = _NAMES[full.player].replace("The", "the").replace("Random", "random")
        by = round(levels[-1].points - full.points, 1)
        margin = "A point" if by == 1 else f"{by:g} points"
        rows.append((full.points, f"{margin} better than {better}", full.mark, None))
        heads.append("Mark")
        key += f" Marks run on straight lines between these levels, from {levels[0].mark} to "
        key += f"{full.mark}."
        if len(levels) < len(play.rungs):
            key += " A player with a dash sets no level, since another takes its place."
    body = (
        h.tr(class_=[name == "Your bot" and "own"])[
            h.th(scope="row")[name],
            h.td[unsigned(points, 2)],
            h.td[gap],
            strength is not None and h.td["–" if mark is None else format_mark(mark)],
        ]
        for points, name, mark, gap in sorted(rows, key=lambda row: row[0])
    )
    return h.section[
        h.h3["Where it stands"],
        h.p[
            f"Your bot played {play.terms}. It took ",
            h.b[f"{unsigned(play.points, 2)} points a deal"],
            ". Fewer are better.",
            not play.has_own_points and " Most of its moves were made for it, after faults.",
        ],
        [h.p(".soft")[prose(text)] for text in scoring_notes(play.rules)],
        h.table(".ladder")[h.thead[h.tr[(h.th(scope="col")[x] for x in heads)]], h.tbody[body]],
        h.p(".soft.key")[key],
    ]


def _gap(rung: Rung) -> h.Node:
    gap = rung.gap
    if not gap.mean:
        return "the same"
    size = f"{unsigned(abs(gap.mean), 2)}\xa0±\xa0{unsigned(gap.error, 2)}"
    return h.span(class_=[rung.is_beaten and "good"])[size, " fewer" if gap.mean < 0 else " more"]
