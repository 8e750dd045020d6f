"""The games that `Rules.named` knows. Everything else learns of a game from its row here."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hearts_widget.core.card import DECK
from hearts_widget.core.checks import brief, joined


class NamedGame(NamedTuple):
    about: str
    """One sentence, for Options."""
    rules: Mapping[str, Any]
    """The rules that differ from the standard game's."""


_HEARTS_BY_RANK = {card: card.rank for card in DECK if card.suit == "H"}

NAMED_GAMES = {
    "black lady": NamedGame("Each heart costs 1 point, and Q♠ costs 13.", {}),
    "omnibus": NamedGame("Winning J♦ takes 10 points off.", {"jack_of_diamonds": True}),
    "black maria": NamedGame(
        "K♠ costs 10 and A♠ 7 as well, and every pass goes right.",
        {"card_points": {"KS": 10, "AS": 7}, "pass_cycle": ("right",)},
    ),
    "spot": NamedGame(
        "Each heart costs its rank, up to 14 for the ace, and Q♠ costs 25.",
        {"card_points": {**_HEARTS_BY_RANK, "QS": 25}, "target": 500},
    ),
    "plain": NamedGame("Only hearts cost points.", {"card_points": {"QS": 0}, "target": 50}),
}


def parse_game_name(name: object) -> str:
    """The game that `name` spells, in any case or spacing, with or without the word "Hearts"."""
    letters = re.sub(r"[\W_]", "", name[:100].lower()) if isinstance(name, str) else ""
    for known in NAMED_GAMES:
        if letters.removesuffix("hearts") == known.replace(" ", ""):
            return known
    games = joined(f'"{known}"' for known in NAMED_GAMES)
    raise ValueError(f"{brief(name)} is not a named game. They are {games}.")
