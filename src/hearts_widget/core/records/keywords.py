"""Joins the keywords of `Match.from_play` to the facts in its text."""

from typing import Any

from hearts_widget.core.card import Cards, CardsLike, parse_cards
from hearts_widget.core.checks import one_a_seat, one_of
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.core.records.facts import NO_SCORES, GameFacts
from hearts_widget.core.records.phrases import agreed
from hearts_widget.core.records.reading import read_text
from hearts_widget.core.records.rule_text import write_rules
from hearts_widget.core.rules import STANDARD_RULES, parse_rules
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.core.setup import parse_seed


def read_game(text: CardsLike, seat: SeatLike, rules: object, **keywords: Any) -> GameFacts:
    """The facts in `text`, with those in the keywords of `Match.from_play`."""
    given = parse_rules(rules)
    text = text if isinstance(text, str) else " ".join(parse_cards(text))
    game = read_text(text, given, parse_seat(seat))
    if given not in (STANDARD_RULES, game.rules):
        raise ValueError(f"The text’s rules are {write_rules(game.rules)}, but rules= has others.")
    _add_keywords(game, **keywords)
    return game


def _add_keywords(
    game: GameFacts,
    *,
    hand: CardsLike | None = None,
    leader: Any = None,
    passed: CardsLike | None = None,
    received: CardsLike | None = None,
    direction: object = None,
    scores: object = NO_SCORES,
    seed: object = None,
) -> None:
    """Keywords are about the first deal. One that contradicts the text is an error."""
    deal, given_scores = game.deals[0], one_a_seat(scores, "scores")
    try:
        for name, stated, value in (
            ("hand", deal.hands, hand),
            ("passed", deal.passed, passed),
            ("received", deal.received, received),
        ):
            if value is not None and (cards := _keyword_cards(value, name)):
                in_text = stated.get(game.seat)
                agreed(in_text and Cards(sorted(in_text)), Cards(sorted(cards)), name)
                stated[game.seat] = cards
        if leader is not None:
            deal.leader = agreed(deal.leader, parse_seat(leader), "the leader")
        if direction is not None:
            way = one_of(direction, "direction", DIRECTIONS)
            deal.direction = agreed(deal.direction, way, "the direction of the pass")
        if given_scores != NO_SCORES:
            game.scores = agreed(
                game.scores if any(game.scores) else None, given_scores, "the score"
            )
        if seed is not None:
            game.seed = agreed(game.seed, parse_seed(seed), "the seed")
    except ValueError as error:
        text = str(error)
        raise ValueError(text[0].upper() + text[1:] if "given twice" in text else text) from None


def _keyword_cards(value: CardsLike, name: str) -> Cards:
    try:
        return parse_cards(value)
    except ValueError as error:
        raise ValueError(f"In {name}: {error}") from None
