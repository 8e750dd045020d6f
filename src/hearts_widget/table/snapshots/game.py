"""The parts of a snapshot that say what the cards are worth, and what Options offers instead."""

from functools import lru_cache

from hearts_widget.core import Card, Cards, Rules
from hearts_widget.core.card import DECK
from hearts_widget.core.named_games import NAMED_GAMES
from hearts_widget.core.rules import HEARTS, RULE_OPTIONS
from hearts_widget.drawing.rule_words import (
    bonus_in_words,
    game_title,
    is_standard_game,
    moon_cards_in_words,
)
from hearts_widget.table.protocol import snapshot as s
from hearts_widget.table.protocol.position import ShownGame

MOST_BIG_MARKS, MOST_BONUS_MARKS = 3, 2
_IN_THE_EDITOR = ("card_points", "no_trick_bonus")


@lru_cache(maxsize=64)
def describe_game(rules: Rules) -> ShownGame:
    return {
        "title": None if is_standard_game(rules) else game_title(rules),
        "points": _scoring_cards(rules),
        "marked": {str(card): _called(card, rules) for card in marked_cards(rules)},
        "big_cards": list(map(str, marked_big_cards(rules))),
        "counts_hearts": rules.penalty_mask & HEARTS == HEARTS,
        "moon_cards": moon_cards_in_words(rules),
        "no_trick_bonus": rules.no_trick_bonus,
        "bonus_rule": bonus_in_words(rules) if rules.no_trick_bonus else None,
    }


@lru_cache(maxsize=64)
def describe_game_options(rules: Rules) -> s.GameOptions:
    return {
        "named": [
            {"name": name, "title": game_title(Rules.named(name)), "about": game.about}
            for name, game in NAMED_GAMES.items()
        ],
        "chosen": rules.name,
        "points": _scoring_cards(rules),
        "no_trick_bonus": rules.no_trick_bonus,
    }


@lru_cache(maxsize=64)
def describe_rule_fields(rules: Rules) -> list[s.RuleField]:
    return [
        {
            "name": name,
            "label": rule.label,
            "choices": [
                {"value": value, "label": label.format(moon=rules.moon_points)}
                for value, label in rule.choices.items()
            ],
        }
        for name, rule in RULE_OPTIONS.items()
        if name not in _IN_THE_EDITOR
    ]


@lru_cache(maxsize=64)
def marked_big_cards(rules: Rules) -> tuple[Card, ...]:
    return _foremost(rules.big_cards, MOST_BIG_MARKS, rules)


def marked_cards(rules: Rules) -> tuple[Card, ...]:
    return (*marked_big_cards(rules), *_foremost(rules.bonus_cards, MOST_BONUS_MARKS, rules))


def _foremost(cards: Cards, most: int, rules: Rules) -> tuple[Card, ...]:
    """The first few cards, but none that is worth the same as one that is left out."""
    left_out = set(map(rules.points, cards[most:]))
    return tuple(card for card in cards if rules.points(card) not in left_out)


def _called(card: Card, rules: Rules) -> str:
    """With the standard values, everybody knows which queen and which jack are meant."""
    return f"the {card.name if rules.card_points else card.name.split()[0]}"


def _scoring_cards(rules: Rules) -> dict[str, int]:
    return {str(card): points for card in DECK if (points := rules.points(card))}
