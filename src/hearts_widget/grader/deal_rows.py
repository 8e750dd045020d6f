"""The raw result of every sitting, as rows for a DataFrame."""

from collections.abc import Iterator, Mapping

from hearts_widget.core import Seat
from hearts_widget.grader.scheduling.totals import EntrantTotals

DEAL_COLUMNS = {
    "entrant": "object",
    "deal": "int64",
    "seed": "object",  # may be wider than 64 bits
    "seat": "object",
    "points": "int64",
    "margin": "float64",
    "moon": "bool",
    "queen": "bool",
    "faults": "int64",
    "cards": "object",
}
"""Each column's name and pandas type."""


def deal_rows(totals: Mapping[str, EntrantTotals], first_seed: int) -> Iterator[tuple[object, ...]]:
    for name, own_totals in totals.items():
        for each in own_totals.sittings:
            sitting, seat = each.sitting, each.sitting.seat
            own = each.points[seat]
            yield (
                *(name, sitting.seed - first_seed, sitting.seed, str(Seat(seat))),
                *(own, (sum(each.points) - own) / 3 - own, each.shooter == seat),
                *(each.queen_taker == seat, len(each.substituted), sitting.cards),
            )
