"""Calls belief models, and checks the weights that they return."""

from collections.abc import Callable, Iterable, Mapping
from math import inf, nan
from typing import Any, TypeAlias

from hearts_widget.core.card import Card
from hearts_widget.core.checks import brief, one_a_seat
from hearts_widget.core.knowledge import Knowledge

Weights: TypeAlias = Mapping[Any, Iterable[float]]
"""`{card: four weights}`, South first. 1 says nothing, and 0 rules a seat out."""


def weights_of(
    model: Callable[[Any], Weights] | Weights | None, view: Knowledge
) -> dict[Card, tuple[float, ...]]:
    """Return a belief model's checked weights for this View. `model` may be the weights."""
    if model is None:
        return {}
    if not callable(model) and not isinstance(model, Mapping):
        raise ValueError(
            f"beliefs must be a function from a View to {{card: four weights}}, not {brief(model)}."
        )
    return checked_weights(model(view) if callable(model) else model, view)


def checked_weights(answer: object, view: Knowledge) -> dict[Card, tuple[float, ...]]:
    """Check a belief model's answer, and return it as four floats for each card."""
    if not isinstance(answer, Mapping):
        advice = " Is a `return` missing?" * (answer is None)
        raise ValueError(
            f"A belief model must return {{card: four weights}}, not {brief(answer)}.{advice}"
        )
    weights = parse_rows(answer, "weights", "finite and not negative", lambda each: 0 <= each < inf)
    unseen = set(view.unseen)
    for card in weights:
        if card not in unseen:
            place = f"is in {view.seat}'s own hand" if card in view.hand else "has been played"
            raise ValueError(
                f"{card.label} {place}, so it takes no weights. Weigh only cards in view.unseen."
            )
    return weights


def parse_rows(
    rows: Weights, noun: str, rule: str, fits: Callable[[float], bool]
) -> dict[Card, tuple[float, ...]]:
    """Parse four numbers for each card. A ValueError names the card whose `noun` break `rule`."""
    checked: dict[Card, tuple[float, ...]] = {}
    for key, row in rows.items():
        card = Card(key)
        if card in checked:
            raise ValueError(f"{card.label} is given {noun} twice.")
        name = f"The {noun} for {card.label}"
        given = one_a_seat(row, name)
        checked[card] = tuple(map(_number, given))
        if not all(map(fits, checked[card])):
            raise ValueError(f"{name} must be numbers, {rule}, not {brief(list(given))}.")
    return checked


def _number(value: Any) -> float:
    """Convert to a float, or to NaN for anything that is not a number, text included."""
    try:
        return nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError):
        return nan
