"""Small phrases that explanations share.

Every explanation must be one that `first_person.py` can retell.
"""

from hearts_widget.core import Card, Move, labels
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.players.ideas.situation import Situation

HARDLY_EVER = 0.04
USUALLY = 0.6
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number_word(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def count_in_words(count: int, noun: str) -> str:
    """Count a noun in words: "no clubs", "one club", "two clubs"."""
    return f"{number_word(count)} {noun}{'s' * (count != 1)}"


def points_in_it(points: int) -> str:
    return "the point in it" if points == 1 else f"the {number_word(points)} points in it"


def suit_noun(suit: str) -> str:
    """Return the suit's name in the singular: "club"."""
    return SUIT_NAMES[suit][:-1]


def move_in_words(move: Move) -> str:
    return f"the {move.label}" if isinstance(move, Card) else f"passing {labels(move)}"


def count_still_out(now: Situation, count: int, suit: str) -> str:
    """Count some of a suit's unseen cards in words: "two of the five clubs still out"."""
    out = len(now.unseen_in(suit))
    if count < out:
        return f"{number_word(count)} of the {count_in_words(out, suit_noun(suit))} still out"
    return f"{'every' if out > 1 else 'the only'} {suit_noun(suit)} still out"


def percent(chance: float) -> str:
    """Format a chance, never rounding a slim one to 0% or a near certainty to 100%."""
    if chance in (0, 1) or 0.05 <= chance <= 0.95:
        return f"{chance:.0%}"
    if not 0.001 <= chance <= 0.999:
        return "less than 0.1%" if chance < 0.5 else "more than 99.9%"
    return f"{chance:.1%}"


def how_often(share: float) -> str:
    if share >= 0.9:
        return "nearly every time"
    if share >= USUALLY:
        return "more often than not"
    if share >= 0.4:
        return "about half the time"
    if share < HARDLY_EVER:
        return "hardly ever"
    times = min((3, 4, 5, 7, 10, 20), key=lambda times: abs(share * times - 1))
    return f"about one time in {number_word(times)}"


def would(share: float) -> str:
    """Return "would" with the word for how often the search saw something happen.

    It never claims more than "probably", since the search only guesses at the hidden hands.
    """
    if share >= 2 / 3:
        return "would probably"
    return "would often" if share >= 0.3 else "would sometimes"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
