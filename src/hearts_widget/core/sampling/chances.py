"""Who is likely to hold each card."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from hearts_widget.core.card import Card
from hearts_widget.core.checks import brief
from hearts_widget.core.sampling.weights import Weights, parse_rows
from hearts_widget.core.seat import PerSeat

if TYPE_CHECKING:
    from hearts_widget.core.match import View

_ROUNDING = 1e-6


class Chances(Mapping[Card, PerSeat[float]]):
    """`chances[card][seat]` is the chance that the seat holds the card."""

    def __init__(self, chances: Weights, view: View | None = None) -> None:
        if not isinstance(chances, Mapping):
            raise ValueError(
                "beliefs must be {card: four chances}, such as view.chances(model), "
                f"not {brief(chances)}."
            )
        rows = parse_rows(chances, "chances", "each from 0 to 1", _is_a_chance)
        self._chances = {card: PerSeat(row) for card, row in rows.items()}
        self._view = view

    def __getitem__(self, card: str) -> PerSeat[float]:
        card = Card(card)
        if card not in self._chances:
            raise KeyError(f"{card.label} has no chances here: only an unseen card does")
        return self._chances[card]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def _repr_html_(self) -> str | None:
        from hearts_widget.drawing.inspector.frame import chances_html

        return chances_html(self, self._view) if self._view else None

    def __repr__(self) -> str:
        return f"Chances({self._chances})"


def _is_a_chance(number: float) -> bool:
    return -_ROUNDING <= number <= 1 + _ROUNDING
