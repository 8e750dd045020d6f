"""How the rule options combine: with a named game, with each other, and with rules from elsewhere.

The card values, the jack and the bonus are only valid together, so they always travel together.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from hearts_widget.core import JACK_OF_DIAMONDS, Card, Rules
from hearts_widget.core.card_points import MOST_POINTS, parse_card_points, parse_points
from hearts_widget.core.named_games import NAMED_GAMES, parse_game_name
from hearts_widget.core.rules import RULE_OPTIONS, VALUE_OPTIONS, parse_rules
from hearts_widget.core.saves.record import rules_to_json
from hearts_widget.table.errors import refuse_bad_input


def rules_set_by(changes: Mapping[str, Any]) -> frozenset[str]:
    """The names of the rules that these options decide. A game's name leaves house rules alone."""
    names = set(changes.keys() & RULE_OPTIONS.keys())
    if isinstance(game := changes.get("rules"), str):
        names |= {*VALUE_OPTIONS, "target", *NAMED_GAMES[parse_game_name(game)].rules}
    elif "rules" in changes:
        names |= RULE_OPTIONS.keys()
    return frozenset(names)


def changed_rules(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    """Apply the option `rules`, and then each single rule, of those among `changes`."""
    if "rules" in changes:
        game = changes["rules"]
        rules = mixed_rules(rules, parse_rules(game), rules_set_by({"rules": game}))
    single = {name: changes[name] for name in RULE_OPTIONS if name in changes}
    return replace(rules, **{**_make_way_for_the_jack(rules, single), **single})


def mixed_rules(base: Rules, chosen: Rules, names: Iterable[str]) -> Rules:
    """`base` with the named rules of `chosen`. If its values go, so does what came with them."""
    taken = set(names)
    if taken.intersection(VALUE_OPTIONS):
        taken.update(VALUE_OPTIONS, _came_with_game(base) if base.values != chosen.values else ())
    return replace(base, **{name: getattr(chosen, name) for name in taken})


def _came_with_game(rules: Rules) -> set[str]:
    """The rules that are as its named game sets them. Other values may have begun as any game."""
    return {
        name
        for game in ([rules.name] if rules.name else NAMED_GAMES)
        for name in NAMED_GAMES[game].rules
        if getattr(rules, name) == getattr(Rules.named(game), name)
    }


def _make_way_for_the_jack(rules: Rules, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Two options can give J♦ a value. The one that is being set overrides the other."""
    if JACK_OF_DIAMONDS in (parse_card_points(changes.get("card_points"), "card_points") or ()):
        return {"jack_of_diamonds": False}
    if changes.get("jack_of_diamonds") and (points := rules.card_points):
        return {"card_points": {card: points[card] for card in points if card != JACK_OF_DIAMONDS}}
    return {}


def read_typed_values(points: Mapping[str, str], bonus: str) -> dict[str, Any]:
    """The options for what was typed in the panel's editor, or a Refusal with the cause."""
    with refuse_bad_input():
        rules = Rules(
            card_points={Card(card): _typed(points[card], Card(card).label) for card in points},
            no_trick_bonus=_typed(bonus, "The bonus", least=0),
        )
    return {name: value for name, value in rules_to_json(rules).items() if name in VALUE_OPTIONS}


def _typed(text: object, name: str, least: int = -MOST_POINTS) -> int:
    return parse_points(normalize("NFKC", str(text)).strip() or 0, name, least)
