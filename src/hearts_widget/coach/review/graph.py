"""A graph of expected points through a deal: choices are upright strokes, joined by luck."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from hearts_widget.drawing.scale import Scale, signed

if TYPE_CHECKING:
    from hearts_widget.coach.review.missed_chances import MissedChance
    from hearts_widget.coach.review.result import Choice, DealReview

_DEALT, _PASS, _END = -1.5, 0, 14.5
_MARKED_TRICKS = (3, 5, 7, 9, 11)


def _x(stage: float) -> str:
    return f"{(stage - _DEALT) / (_END - _DEALT):.2%}"


def _stage(choice: Choice) -> float:
    return choice.trick or _PASS


def draw_graph(deal: DealReview, *, is_live: bool) -> h.Element:
    # Before the cards are seen, every seat expects the same.
    charges = deal.charges
    starts = [(_DEALT, 0.0), *((_stage(c), c.expected + charges[c.index]) for c in deal.choices)]
    ends = [(_stage(choice), choice.expected) for choice in deal.choices]
    if deal.result is not None:
        ends.append((_END, deal.result))
    scale = Scale.covering([-2, 2, *(points for _, points in starts + ends)])

    def y(points: float) -> str:
        return f"{1 - scale.share(points):.2%}"

    def stroke(kind: str, start: tuple[float, float], end: tuple[float, float]) -> h.Element:
        return h.line(class_=kind, x1=_x(start[0]), y1=y(start[1]), x2=_x(end[0]), y2=y(end[1]))

    def dot(kind: str, stage: float, points: float) -> h.Element:
        return h.circle(class_=kind, cx=_x(stage), cy=y(points), r="0.25em")

    def flag(number: int, missed: MissedChance) -> h.Element:
        mistake = max(missed.choices, key=lambda choice: charges[choice.index])
        top = mistake.expected + max(charges[mistake.index], 0)
        return h.svg(
            ".flag",
            x=_x(_stage(mistake)),
            y=y(top),
            data_act=is_live and "retry",
            data_value=is_live and missed.worst.index,
        )[h.circle(cy="-1.05em", r="0.72em"), h.text(y="-0.72em")[number]]

    grid = [
        [
            stroke("grid zero" if tick == 0 else "grid", (_DEALT, tick), (_END, tick)),
            h.text(".value", x="-0.5em", y=y(tick), dy="0.35em")[scale.label(tick)],
        ]
        for tick in scale.ticks
    ]
    stages = {_PASS: "Pass" if deal.choices[0].trick is None else "Trick", _END: "End"}
    labels = stages | {trick: str(trick) for trick in _MARKED_TRICKS}
    words = f"Choices cost {signed(deal.cost)} points, and luck {signed(deal.luck)}."
    return h.figure(".graph")[
        h.figcaption(".soft")["Expected points against the table. Lower is better."],
        h.svg(role="img", aria_label=words)[
            grid,
            [h.text(".stage", x=_x(at), y="100%", dy="1.3em")[text] for at, text in labels.items()],
            [stroke("luck", start, end) for start, end in zip(starts, ends, strict=False)],
            [dot("luck", *end) for end in ends],
            [
                stroke("cost", *pair)
                for pair in zip(ends, starts[1:], strict=False)
                if len({*pair}) > 1
            ],
            [
                flag(n, missed)
                for n, missed in enumerate(deal.missed_chances, 1)
                if missed.worst.is_mistake
            ],
        ],
    ]
