"""The rules as a line of a record: a named game, and then whatever differs from it."""

import re
from contextlib import suppress
from typing import Any

from hearts_widget.core.checks import brief, joined
from hearts_widget.core.named_games import NAMED_GAMES, parse_game_name
from hearts_widget.core.rules import RULE_OPTIONS, Rules, changes_from

_STANDARD_GAME = next(iter(NAMED_GAMES))
_SPELT = {name.replace("_", " "): name for name in RULE_OPTIONS} | {"play to": "target"}
_OPTION = re.compile(rf"\b({'|'.join(sorted(_SPELT, key=len, reverse=True))})\b")
_SWITCHES = dict.fromkeys(("", "yes", "on", "true"), True) | dict.fromkeys(
    ("no", "off", "false"), False
)


def write_rules(rules: Rules) -> str:
    game = rules.name or _STANDARD_GAME
    changed = changes_from(Rules.named(game), rules).items()
    parts = (f"{name.replace('_', ' ')} {_written(value)}" for name, value in changed)
    return "; ".join([game.title(), *parts])


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    if isinstance(value, int | str):
        return str(value)
    return ", ".join(f"{card.label} {points}" for card, points in value.items())


def read_rules(text: str) -> Rules:
    game, *parts = (part.strip(" ,;.:=") for part in _OPTION.split(text.lower().replace("_", " ")))
    changes: dict[str, Any] = {}
    for spelt, value in zip(parts[::2], parts[1::2], strict=True):
        name = _SPELT[spelt]
        if isinstance(RULE_OPTIONS[name].default, bool):
            if value not in _SWITCHES:
                raise ValueError(f'"{spelt}" takes yes or no, not {brief(value)}.')
            changes[name] = _SWITCHES[value]
        else:
            is_number = re.fullmatch(r"[0-9]{1,20}", value) and name != "card_points"
            changes[name] = int(value) if is_number else value
    if game in ("", "standard", "hearts") or named_game(game):
        return Rules.named(named_game(game) or _STANDARD_GAME, **changes)
    games = joined((name.title() for name in NAMED_GAMES), "or")
    raise ValueError(
        f"{brief(game)} is not a game or a rule. Name {games}, and then any house rules, as in "
        '"Omnibus; target 50; queen breaks hearts yes".'
    )


def named_game(text: str) -> str | None:
    with suppress(ValueError):
        return parse_game_name(text)
    return None
