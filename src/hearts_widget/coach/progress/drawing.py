"""Draws what a player's choices have cost, match by match and idea by idea."""

from itertools import pairwise
from pathlib import Path

import htpy as h

from hearts_widget.coach.progress.costs import Progress
from hearts_widget.core import Rules
from hearts_widget.core.text import counted
from hearts_widget.drawing.page import standalone
from hearts_widget.drawing.scale import Scale, unsigned

MOST_MATCHES = 40
MOST_IDEAS = 8
_STYLES = Path(__file__).with_name("progress.css")


def progress_html(record: Progress, rules: Rules) -> str:
    return standalone(_STYLES, [_cost_graph(record), _costs_by_idea(record, rules)])


def _verdict(record: Progress) -> str:
    trend = record.trend
    if trend is None:
        return "Play another match to see which way this is going."
    last = "last match" if trend.matches == 1 else f"last {trend.matches} matches"
    before = "one" if trend.matches == 1 else trend.matches
    figures = (
        f"{unsigned(trend.lately)} in your {last}, against {unsigned(trend.before)} "
        f"in the {before} before."
    )
    if not trend.is_clear:
        return f"No clear change yet: {figures}"
    return f"{'You are improving' if trend.lately < trend.before else 'It has gone up'}: {figures}"


def _cost_graph(record: Progress) -> h.Element:
    costs = list(enumerate(record.cost_a_deal, 1))[-MOST_MATCHES:]
    scale = Scale.covering([0, 2, *(cost for _, cost in costs)], ticks=3)
    first = costs[0][0]

    def x(number: int) -> str:
        return f"{(number - first + 0.5) / len(costs):.2%}"

    def y(cost: float) -> str:
        return f"{1 - scale.share(cost):.2%}"

    every = -(-len(costs) // 8)
    return h.figure(".graph")[
        h.figcaption[h.h3["Points a deal that your choices cost"], h.p(".soft")[_verdict(record)]],
        h.svg(role="img", aria_label=", ".join(f"Match {n}: {unsigned(c)}" for n, c in costs))[
            [
                [
                    h.line(class_=["grid", not tick and "zero"], x1=0, x2="100%", y1=at, y2=at),
                    h.text(".value", x="-0.5em", y=at, dy="0.35em")[f"{tick:g}"],
                ]
                for tick in scale.ticks
                for at in [y(tick)]
            ],
            [h.text(x=x(n), y="100%", dy="1.1em")[n] for n, _ in costs[::-every]],
            h.text(x="50%", y="100%", dy="2.4em")["Match"],
            [
                h.line(".cost", x1=x(a), y1=y(one), x2=x(b), y2=y(other))
                for (a, one), (b, other) in pairwise(costs)
            ],
            [h.circle(cx=x(number), cy=y(cost), r="0.27em") for number, cost in costs],
        ],
    ]


def _costs_by_idea(record: Progress, rules: Rules) -> h.Element:
    costs = record.by_idea[:MOST_IDEAS]
    rows = [
        h.tr[
            h.th(scope="row")[
                h.button(type="button", data_act="idea", data_value=idea)[idea.heading_in(rules)]
                if idea
                else h.span(".soft")["No one idea"]
            ],
            h.td(".bar")[h.span(style=f"width:{cost / costs[0][1]:.1%}")],
            h.td[unsigned(cost, 2)],
        ]
        for idea, cost in costs
    ]
    return h.div(".ideas")[
        h.h3["By the idea that you missed"],
        h.p(".soft")[f"Points a deal, over {counted(record.deals, 'deal')}. Luck is left out."],
        h.table[h.tbody[rows]] if rows else h.p["Nothing yet: no choice has cost you anything."],
    ]
