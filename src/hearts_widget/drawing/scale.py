"""Numbers as text, and as places along an axis."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, isfinite, isinf, isnan, log10

import htpy as h

HUGE = 1e6
LEAST_SPAN = 1e-3


def signed(value: float, digits: int = 1) -> str:
    """Format a number as "+1.5", "−0.3" or "0.0". Even a huge one stays short."""
    size = unsigned(abs(value), digits)
    if not size.strip("0.?"):
        return size
    return f"+{size}" if value > 0 else f"−{size}"


def unsigned(value: float, digits: int = 1) -> str:
    if isnan(value):
        return "?"
    if isinf(value):
        return "∞" if value > 0 else "−∞"
    return (f"{value:.{digits}f}" if abs(value) < HUGE else f"{value:.0e}").replace("-", "−")


def percent(chance: float, digits: int = 0) -> str:
    """Write a chance as a percentage, such as "37%". Only a certainty is shown as 0% or 100%."""
    share, least = 100 * chance, 10.0**-digits
    if 0 < share < least:
        return f"<{unsigned(least, digits)}%"
    if 100 - least < share < 100:
        return f">{unsigned(100 - least, digits)}%"
    return f"{unsigned(share, digits)}%"


@dataclass(frozen=True)
class Scale:
    """An axis from `low` to `high`, with a tick at each multiple of `step`."""

    low: float
    high: float
    step: float

    @classmethod
    def covering(cls, values: Iterable[float], ticks: int = 4) -> Scale:
        """A scale with about so many round ticks. Values that are not finite are left out."""
        finite = [max(-HUGE, min(HUGE, value)) for value in values if isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        margin = 0.06 * (high - low) if high - low > LEAST_SPAN else 1.0
        low, high = low - margin, high + margin
        rough = (high - low) / ticks
        unit = 10.0 ** floor(log10(rough))
        scales = [cls(low, high, n * unit) for n in (0.5, 1, 2, 5, 10)]
        legible = [scale for scale in scales if len(scale.ticks) > 1] or scales[:1]
        return next((scale for scale in legible if scale.step >= rough), legible[-1])

    @property
    def ticks(self) -> list[float]:
        first, last = ceil(self.low / self.step), floor(self.high / self.step)
        return [count * self.step for count in range(first, last + 1)]

    def label(self, tick: float) -> str:
        return signed(tick, max(0, -floor(log10(self.step))))

    def share(self, value: float) -> float:
        """How far along the axis a value lies, clamped to between 0 and 1."""
        return max(0.0, min(1.0, (value - self.low) / (self.high - self.low)))

    def at(self, value: float) -> str:
        """A value's place along the axis as a percentage, for SVG or CSS."""
        return f"{self.share(value):.2%}"


def error_bar(scale: Scale, mean: float, error: float) -> h.Element:
    """A dot at `mean`, and a bar `error` to each side: dotted right across if that is unknown."""

    def across(low: float, high: float, style: str | None = None) -> h.Element:
        return h.line(class_=style, x1=scale.at(low), x2=scale.at(high), y1="50%", y2="50%")

    grid = [
        h.line(class_=["grid", not tick and "zero"], x1=x, x2=x, y1=0, y2="100%")
        for tick in scale.ticks
        for x in [scale.at(tick)]
    ]
    marks = []
    if not isnan(mean):
        is_bounded = isfinite(mean) and isfinite(error)
        marks = [
            across(mean - error, mean + error)
            if is_bounded
            else across(scale.low, scale.high, "unbounded"),
            h.circle(cx=scale.at(mean), cy="50%", r="0.33em"),
        ]
    return h.svg(".error-bar", aria_hidden="true")[grid, marks]


def axis(scale: Scale) -> h.Element:
    """The tick labels, to go under error bars of the same width."""
    return h.svg(".axis", aria_hidden="true")[
        [h.text(x=scale.at(tick), y="1.05em")[scale.label(tick)] for tick in scale.ticks]
    ]
