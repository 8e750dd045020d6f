"""The prose around a record. It may be passed over only if it says nothing about the game."""

import re
from contextlib import suppress
from itertools import pairwise

from hearts_widget.core.card import parse_cards
from hearts_widget.core.checks import brief
from hearts_widget.core.notation import RANK_NAMES, SUIT_NAMES
from hearts_widget.core.passing import PASS_SIZE, Direction
from hearts_widget.core.records.phrases import SEAT, direction_in
from hearts_widget.core.records.rule_text import named_game
from hearts_widget.core.records.trick_lines import CARD, SEAT_WORD, cards_in
from hearts_widget.core.seat import SEATS, Seat

_CARD_WORD = rf"\b(?:{'|'.join((*RANK_NAMES, *SUIT_NAMES.values()))})\b"
_QUESTION = re.compile(
    rf"(?:(?:so|and|now),? )?(?:(?:wh\w+|how|[cw]ould|should|was|is|did|do)\b.*"
    rf"|{CARD} or {CARD})\?+",
    re.IGNORECASE,
)
_HOUSE_RULE = re.compile(
    rf"(?:{CARD}|{_CARD_WORD}) ?(?:= ?[-−+]?\d|(?:is |was |as )?(?:worth|counts?|minus|[-−] ?10\b))"
    r"|\b(?:play\w*|game|match) (?:up )?to \d|\bhouse rules?\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not?|never|without|than|instead|unlike|usually|if)\b|n['’]t\b|\?", re.I)


def may_be_a_title(line: str) -> bool:
    """Whether a line has too few cards to be a trick with a slip in it."""
    with suppress(ValueError):
        if len(parse_cards(line.rpartition(":")[2])) > 1:
            return False
    count = len(cards_in(line))
    words = re.findall(r"[^\W\d]{4,}", re.sub(f"(?i){SEAT_WORD}|trick", "", line))
    return count < 2 or (count < PASS_SIZE and len(words) > 1)


def is_a_remark(line: str) -> bool:
    """Whether a line is a question, or words with nothing like a card in them."""
    if _QUESTION.fullmatch(line):
        return len(cards_in(line)) <= PASS_SIZE
    is_like_cards = cards_in(line) or re.search(rf"\d|\b[AKQJ]\b|(?i:{_CARD_WORD})", line)
    return not is_like_cards and bool(re.search(r"[^\W\d]{3}", line))


def direction_mentioned(text: str) -> Direction | None:
    way = re.search(r"(?i)\bpass(?:ed|ing)? (?:(?:to|the|my) )*(?:left|right|across)\b", text)
    return direction_in(way[0], Seat.SOUTH) if way else None


def scores_mentioned(text: str) -> str | None:
    """The part of a title that gives the scores so far. Raises if they may be a result instead."""
    named = re.search(r"(?i)\b(?:scores?|standings?|totals?)\b(\D*(?:\d+\D+){3}\d.*)", text)
    if named and not re.search(r"(?i)\b(?:final|after\w*|end\w*)\b", text):
        return named[1]
    if named or len(re.findall(rf"(?i)\b(?:{SEAT})[ :=]+-?\d+\b", text)) == len(SEATS):
        raise ValueError(
            f'{brief(text)} seems to give scores. Start it with "Scores:" if they are from before '
            "the deal, or else with #."
        )
    return None


def games_in(text: str) -> set[str]:
    """The named games in a sentence. "Spot" and "plain" count only before "Hearts", or alone."""
    words = re.findall(r"\w+", text.lower())
    pairs = map(" ".join, pairwise(words))
    names = (" ".join(words), *pairs, *set(words) - {"spot", "plain"})
    return set(filter(None, map(named_game, names)))


def leaves_rules_in_doubt(text: str) -> bool:
    games = games_in(text)
    return bool(_HOUSE_RULE.search(text) or len(games) > 1 or (games and _DENIAL.search(text)))
