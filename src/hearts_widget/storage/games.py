"""Tells games apart by what their cards are worth, since their points cannot be compared."""

import json
from dataclasses import replace
from functools import cache

from hearts_widget.core import Rules
from hearts_widget.core.card import DECK
from hearts_widget.core.rules import VALUE_OPTIONS
from hearts_widget.core.saves.record import rules_to_json


def game_key(rules: Rules) -> str:
    """`rules.values`, as text that a file can hold."""
    return json.dumps(list(map(rules_to_json(rules).get, VALUE_OPTIONS)))


@cache
def rules_of_game(key: str) -> Rules:
    return Rules(**dict(zip(VALUE_OPTIONS, json.loads(key), strict=True)))


@cache
def game_name(key: str) -> str:
    """A name that no other game has, such as "Black Maria" or "House values: K♠ 10"."""
    rules = rules_of_game(key)
    if rules.name:
        return rules.name.title()
    if bonus := rules.no_trick_bonus:
        return f"{game_name(game_key(replace(rules, no_trick_bonus=0)))}, −{bonus} for no tricks"
    usual = Rules()
    changed = [card for card in reversed(DECK) if rules.points(card) != usual.points(card)]
    hearts = {rules.points(card) for card in DECK if card.suit == "H"}
    values = {
        "hearts" if card.suit == "H" and len(hearts) == 1 else card.label: rules.points(card)
        for card in changed
    }
    listed = ", ".join(f"{name} {points}" for name, points in values.items())
    return f"House values: {listed}".replace("-", "−")
