"""A chart of each move's running mean, as the imagined deals come in."""

from collections.abc import Sequence

import htpy as h
import numpy as np

from hearts_widget.core import Card, Move
from hearts_widget.core.text import counted
from hearts_widget.drawing.scale import Scale, signed
from hearts_widget.players.expert.network import Floats

COLOURS = 7
MOST_POINTS_A_CURVE = 96
LABEL_HEIGHT = 100 / COLOURS  # as a percentage of the chart's


def running_means(outcomes: Floats) -> Floats:
    means: Floats = np.cumsum(outcomes) / np.arange(1, len(outcomes) + 1)
    return means


def colour(place: int) -> str:
    """The CSS class that colours the move at this place in the list. Late ones are all grey."""
    return f"series-{min(place, COLOURS)}"


def means_chart(means: dict[Move, Floats], seen: int) -> h.Element:
    """The curves are solid for the first `seen` deals, and faint beyond."""
    size = max(map(len, means.values()))
    # The first few means swing so widely that they would flatten the rest.
    settled = [curve[min(seen, size // 8 + 1, len(curve)) - 1 :] for curve in means.values()]
    scale = Scale.covering([float(end) for curve in settled for end in (curve.min(), curve.max())])

    def across(index: int) -> float:
        return 100 * index / max(1, size - 1)

    def down(value: float) -> float:
        return 100 * (scale.high - value) / (scale.high - scale.low)

    def polyline(curve: Floats, *classes: str) -> h.Element:
        stride = -(-size // MOST_POINTS_A_CURVE)
        picks = [*range(0, len(curve) - 1, stride), len(curve) - 1]
        points = " ".join(f"{across(index):.1f},{down(curve[index]):.1f}" for index in picks)
        return h.polyline(class_=classes, points=points)

    # The chosen move is first in the list, and so drawn last, on top.
    curves = [(colour(place), curve) for place, curve in enumerate(means.values())][::-1]
    ticks = [
        (h.line(x1=0, x2="100%", y1=y, y2=y), h.text(x="-0.4em", y=y)[scale.label(tick)])
        for tick in scale.ticks
        for y in [f"{down(tick):.1f}%"]
    ]
    dots = [
        h.circle(class_=style, r="0.3em", cx=f"{across(end):.1f}%", cy=f"{down(curve[end]):.1f}%")
        for style, curve in curves
        for end in [min(seen, len(curve)) - 1]
    ]
    latest = [(move, float(curve[:seen][-1])) for move, curve in means.items()][:COLOURS]
    heights = _label_heights([down(mean) for _, mean in latest])
    labels = [
        h.text(class_=["label", colour(place)], x="100%", dx="0.6em", y=f"{heights[place]:.1f}%")[
            f"{move.label} {signed(mean)}"
            if isinstance(move, Card)
            else " ".join(card.label for card in move)
        ]
        for place, (move, mean) in enumerate(latest)
    ]
    words = f"Each move's mean over the first {counted(seen, 'deal')}"
    return h.div(".chart")[
        h.svg(role="img", aria_label=words)[
            ticks,
            h.svg(viewBox="0 0 100 100", preserveAspectRatio="none")[
                [polyline(curve, style, "to-come") for style, curve in curves if seen < size],
                [polyline(curve[:seen], style) for style, curve in curves],
            ],
            dots,
            labels,
        ],
        h.p[h.span["1 deal"], h.span[counted(size, "deal")]],
    ]


def _label_heights(wanted: Sequence[float]) -> list[float]:
    """Heights for labels, in the same order from the top, that neither overlap nor overflow."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    heights, above = list(wanted), -LABEL_HEIGHT / 2
    for rank, index in enumerate(order):
        lowest = 100 - LABEL_HEIGHT * (len(order) - rank - 0.5)
        above = heights[index] = min(lowest, max(wanted[index], above + LABEL_HEIGHT))
    return heights
