"""Each idea's heading and lesson, worded for the game being played.

`lessons.json` has the words for the standard game and its jack, and Help is built from it. For any
other game, each phrase there that would be untrue is replaced.
"""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from hearts_widget.core import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Cards, Rules, labels
from hearts_widget.core.checks import joined
from hearts_widget.core.rules import HEARTS
from hearts_widget.core.text import counted
from hearts_widget.players.ideas.card_names import counts_in_ones, named
from hearts_widget.players.ideas.stakes import stakes_of
from hearts_widget.players.ideas.words import suit_noun

LESSONS: dict[str, str] = json.loads((files(__package__) / "lessons.json").read_bytes())
ABOUT_BIG_CARDS = ("dodge the queen", "drop the queen", "flush the queen")
ABOUT_BONUS_CARDS = ("win the jack", "keep the jack")
MOST_CARDS_LISTED = 4


class Lesson(NamedTuple):
    heading: str
    text: str


STANDARD_LESSONS = {name: Lesson(name.capitalize(), text) for name, text in LESSONS.items()}


@lru_cache(64)
def lessons_for(rules: Rules) -> Mapping[str, Lesson]:
    """The lessons by their ideas' names, without the ideas that this game has no use for."""
    lessons, phrases = dict(STANDARD_LESSONS), _phrases(rules)
    for name, (heading, text) in STANDARD_LESSONS.items():
        for standard, replacement in phrases.items():
            text = text.replace(standard, replacement)
        lessons[name] = Lesson(heading, text)
    if rules.big_cards and rules.big_cards != (QUEEN_OF_SPADES,):
        lessons |= zip(ABOUT_BIG_CARDS, _big_card_lessons(rules), strict=True)
    if rules.bonus_cards and rules.bonus_cards != (JACK_OF_DIAMONDS,):
        lessons |= zip(ABOUT_BONUS_CARDS, _bonus_card_lessons(rules), strict=True)
    lacked = ABOUT_BIG_CARDS * (not rules.big_cards) + ABOUT_BONUS_CARDS * (not rules.bonus_cards)
    return {name: lesson for name, lesson in lessons.items() if name not in lacked}


def _phrases(rules: Rules) -> dict[str, str]:
    """What to say in place of each phrase of the standard lessons that does not hold."""
    phrases = {"later tricks.": " ".join(["later tricks.", *_more_reasons_to_duck(rules)])}
    if rules.no_trick_bonus:
        phrases["nothing to win."] = "nothing to win, once the bonus for no tricks is lost."
    if rules.card_points is None:
        return phrases
    phrases |= {
        "every heart and the queen of spades": _moon_cards(rules),
        " 26 on": f" {rules.moon_points} on",
        "as much as all the hearts together": counted(rules.points(QUEEN_OF_SPADES), "point"),
        "10 points off": f"{named(JACK_OF_DIAMONDS, rules).points} off",
        " It is worth a heart or two.": "",
        "hearts or the queen": "points",
        "full of hearts": "full of points",
    }
    if any(card.suit != "H" for card in stakes_of(rules).small):
        phrases |= {", above all in hearts": "", "a heart or two": "a few points"}
    if rules.big_cards or not counts_in_ones(rules):
        phrases["It costs no more"] = "Unless that card is worth more itself, it costs no more"
    if not counts_in_ones(rules):
        phrases |= {
            "only a heart or two": "only a few points",
            "take one yourself, give one": "take some yourself, give some",
            "A point or two is": "A few points are",
            "takes a point": "takes points",
            "few low ones beside it.": "few low ones beside it, above all if it is costly.",
        }
    if rules.big_cards != (QUEEN_OF_SPADES,):
        a_big = _one_of(rules.big_cards, "big") if rules.big_cards else ""
        phrases |= {
            "a high spade while the queen is about, or ": a_big and f"{a_big}, or ",
            " The queen herself needs three other spades to guard her.": a_big
            and f" To keep {a_big}, you need three safe cards of its suit to guard it.",
        }
    return phrases


def _more_reasons_to_duck(rules: Rules) -> Iterator[str]:
    if not counts_in_ones(rules):
        yield "A costly card that loses also hands its points to somebody else."
    if rules.no_trick_bonus:
        yield f"Win no trick all deal, and you take {counted(rules.no_trick_bonus, 'point')} off."


def _moon_cards(rules: Rules) -> str:
    others = [card for card in rules.penalty_cards if card.suit != "H"]
    if rules.penalty_mask & HEARTS != HEARTS or len(others) > MOST_CARDS_LISTED:
        return "every card that costs points"
    return f"every heart and the {labels(others)}" if others else "every heart"


def _kind(cards: Cards, word: str) -> str:
    """Such as "big spade", or "big card" if their suits differ."""
    suits = {card.suit for card in cards}
    return f"{word} {'card' if word == 'bonus' or len(suits) > 1 else suit_noun(cards[0].suit)}"


def _one_of(cards: Cards, word: str) -> str:
    return f"a {_kind(cards, word)}" if cards[1:] else f"the {cards[0].label}"


def _worths(cards: Cards, rules: Rules) -> str:
    """Such as "13 points for the Q♠ and 10 for the K♠". A long list is cut short."""
    first, *rest = cards[:MOST_CARDS_LISTED]
    parts = [f"{named(first, rules).points} for the {first.label}"]
    parts += [f"{abs(rules.points(card))} for the {card.label}" for card in rest]
    more = ["so on"] * (len(cards) > MOST_CARDS_LISTED)
    return joined(parts + more)


def _big_card_lessons(rules: Rules) -> list[Lesson]:
    big = rules.big_cards
    one, worths = _one_of(big, "big"), f"You get {_worths(big, rules)}"
    every = f"the {_kind(big, 'big')}s" if big[1:] else one
    return [
        Lesson(
            f"Dodge {every}",
            f"{worths}. You end up with {one} by winning a trick with it, or by playing a higher "
            "card that it falls under. While either could happen, follow low and keep the high "
            "cards of that suit back.",
        ),
        Lesson(
            f"Drop {one}",
            f"{worths}. Play {one} when it cannot win: under a higher card that is already in the "
            "trick, or on a suit that you have run out of.",
        ),
        Lesson(
            f"Flush {every}",
            f"{worths}. While somebody else holds {one}, lead lower cards of its suit. They cannot "
            "win it, and its owner may run out of small cards and have to take it.",
        ),
    ]


def _bonus_card_lessons(rules: Rules) -> list[Lesson]:
    one = _one_of(rules.bonus_cards, "bonus")
    worths = f"You take off {_worths(rules.bonus_cards, rules)}."
    return [
        Lesson(
            f"Win {one}",
            f"{worths} Play {one} when it cannot be beaten, and go high when somebody else "
            "plays it.",
        ),
        Lesson(
            f"Keep {one}",
            f"{worths} Do not duck with {one} or throw it away. Once the higher cards of its suit "
            "have gone, it can win a trick of its own.",
        ),
    ]
