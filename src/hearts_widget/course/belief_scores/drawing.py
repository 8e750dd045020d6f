"""Draws belief models' scores: a leaderboard, a calibration plot, and log loss by trick."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h

from hearts_widget.core import QUEEN_OF_SPADES
from hearts_widget.drawing.chips import prose
from hearts_widget.drawing.page import standalone
from hearts_widget.drawing.scale import Scale, axis, error_bar, signed, unsigned

if TYPE_CHECKING:
    from hearts_widget.course.belief_scores.result import BeliefScores

COLOURS = 6
Points = Sequence[tuple[float, float]]
_STYLES = Path(__file__).with_name("belief_scores.css")


def scores_html(result: BeliefScores) -> str:
    models = [name for name in result.scores if name != result.baseline]
    colours = {name: f"series-{place}" for place, name in enumerate(models[:COLOURS])}
    # Reversed, so that the best model is drawn on top.
    colours = {result.baseline: "baseline", **dict(reversed(colours.items()))}
    scores = {colour: result.scores[name] for name, colour in colours.items()}
    calibration = {
        colour: [(100 * claim, 100 * share) for claim, share in score.calibration]
        for colour, score in scores.items()
    }
    by_trick = {colour: list(enumerate(score.by_trick, 1)) for colour, score in scores.items()}
    percents = Scale(0, 100, 25)
    losses = Scale.covering([0, *(loss for score in scores.values() for loss in score.by_trick)])
    return standalone(
        _STYLES,
        [
            h.h2["Belief models"],
            h.p(".soft")[result.terms],
            _leaderboard(result, colours),
            h.p(".soft.key")[
                "Log loss is in nats a card, and lower is better: a blind guess among three seats "
                "scores 1.099. Intervals are 95%, and paired deal by deal."
            ],
            _ruled_out_warnings(result),
            h.div(".charts")[
                _chart(
                    "Calibration",
                    "How often it was true, against the chance given, in percent. "
                    "An honest model stays on the dashed line.",
                    {"diagonal": [(0, 0), (100, 100)], **calibration},
                    percents,
                    percents,
                ),
                _chart(
                    "Log loss by trick",
                    "It falls as cards are played and voids are shown.",
                    by_trick,
                    Scale(1, 13, 2),
                    losses,
                ),
            ],
        ],
    )


def _leaderboard(result: BeliefScores, colours: Mapping[str, str]) -> h.Element:
    gains = {name: result.gain(name) for name in result.scores}
    ends = (gain.mean + side * gain.error for gain in gains.values() for side in (-1, 0, 1))
    scale = Scale.covering(ends, ticks=3)

    has_queen = QUEEN_OF_SPADES in result.rules.big_cards

    def row(name: str) -> h.Element:
        score, gain, is_baseline = result.scores[name], gains[name], name == result.baseline
        error = h.span(".soft")[f" ± {unsigned(gain.error, 3)}"]
        return h.tr(class_=colours.get(name))[
            h.th(scope="row")[h.i, h.bdi[name]],
            h.td[unsigned(score.log_loss, 3)],
            h.td[None if is_baseline else [signed(gain.mean, 3), error]],
            h.td(".plot")[error_bar(scale, gain.mean, 0 if is_baseline else gain.error)],
            has_queen
            and h.td(".queen")[
                None if isnan(score.queen_log_loss) else unsigned(score.queen_log_loss, 3)
            ],
        ]

    heads: list[h.Node] = [h.th[text] for text in ("Model", "Log loss", "Gain over counting")]
    heads += [h.td(".plot")[axis(scale)], has_queen and h.th(".queen")["Loss on Q♠"]]
    return h.table[h.thead[h.tr[heads]], h.tbody[map(row, result.scores)]]


def _ruled_out_warnings(result: BeliefScores) -> Iterable[h.Element]:
    for name, score in result.scores.items():
        if score.ruled_out:
            yield h.p(".warning")[
                h.bdi[name],
                f" ruled out the real holder of {score.ruled_out:,} cards. A weight of 0 claims a "
                "proof; for a hunch, use a small one. ",
                prose(str(score.worst)),
            ]


def _chart(title: str, note: str, curves: Mapping[str, Points], x: Scale, y: Scale) -> h.Element:
    def y_position(value: float) -> str:
        return f"{1 - y.share(value):.2%}"

    def curve(colour: str, points: Points) -> h.Element:
        lines = [
            h.line(x1=x.at(left), y1=y_position(first), x2=x.at(right), y2=y_position(second))
            for (left, first), (right, second) in pairwise(points)
        ]
        dots = [h.circle(cx=x.at(across), cy=y_position(up), r="0.2em") for across, up in points]
        return h.g(class_=["curve", colour])[lines, dots]

    grid = [
        (
            h.line(x1=0, x2="100%", y1=y_position(tick), y2=y_position(tick)),
            h.text(x="-0.6em", y=y_position(tick))[y.label(tick).lstrip("+")],
        )
        for tick in y.ticks
    ]
    ticks = [
        h.text(".below", x=x.at(tick), y="100%", dy="1.1em")[f"{tick:.0f}"] for tick in x.ticks
    ]
    return h.figure[
        h.figcaption[h.h3[title], h.p(".soft.key")[note]],
        h.svg(role="img", aria_label=title)[grid, ticks, map(curve, curves, curves.values())],
    ]
