"""Belief models, and the checks on what they say."""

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
    """What a belief model says of this View, checked. Weights may stand in for their model."""
    if model is None:
        return {}
    if not callable(model) and not isinstance(model, Mapping):
        raise ValueError(
            f"beliefs must be a function from a View to {{card: four weights}}, not {brief(model)}."
        )
    return checked_weights(model(view) if callable(model) else model, view)


def checked_weights(said: object, view: Knowledge) -> dict[Card, tuple[float, ...]]:
    """A belief model's answer, checked."""
    if not isinstance(said, Mapping):
        advice = " Is a `return` missing?" * (said is None)
        raise ValueError(
            f"A belief model must return {{card: four weights}}, not {brief(said)}.{advice}"
        )
    weights = four_a_card(said, "weights", "finite and not negative", lambda each: 0 <= each < inf)
    unseen = set(view.unseen)
    for card in weights:
        if card not in unseen:
            place = f"is in {view.seat}'s own hand" if card in view.hand else "has been played"
            raise ValueError(
                f"{card.label} {place}, so it takes no weights. Weigh only cards in view.unseen."
            )
    return weights


def four_a_card(
    rows: Weights, noun: str, rule: str, fits: Callable[[float], bool]
) -> dict[Card, tuple[float, ...]]:
    """Each card's four numbers. A ValueError names the card whose `noun` break the `rule`."""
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
    """NaN for anything that is not a number, text included."""
    try:
        return nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError):
        return nan
