"""The small parts of a record's lines: directions, totals and markup."""

import re
import unicodedata
from typing import TypeVar

from hearts_widget.core.checks import one_of
from hearts_widget.core.notation import RANK_NAMES
from hearts_widget.core.passing import DIRECTIONS, Direction
from hearts_widget.core.records.trick_lines import CARD, SEAT_WORD, seat_named
from hearts_widget.core.seat import SEATS, Seat

T = TypeVar("T")

LONGEST_LINE = 5_000

SEAT = rf"{SEAT_WORD}|[NESW]"
_WAY = r"\(?(?:(?:to|from|on)\s+)?(?:the\s+|my\s+)?\b(left|right|across|opposite)\b\)?"
NO_PASS = r"\b(?:no[\s-]*pass(?:ing)?|hold|held|keep(?:er)?|none|nothing)\b"
_TO_A_SEAT = rf"\(?\b(?:to|from)\s+({SEAT})\b\)?"
_MARKUP = re.compile(
    r"^#+(?= *(?:deal|hand) \d)|#(?!\d).*|[*`\"“”]"
    r"|\[/?(?:[biu]|code|quote|pre|colou?r|size|font)(?:=[^\]]{0,80})?\]"  # a forum's tags
    r"|^\[[^\]]{0,20}\d:\d\d[^\]]{0,20}\] [^:]{1,30}: ",  # a chat's time and name
    re.IGNORECASE,
)
_SUIT_LINE = re.compile(r"^([SHDC])(?:pades|earts|iamonds|lubs)? ?:(?=[-\dTJQKA ,]+$)", re.I | re.A)
_SUIT_EMOJI = re.compile(r":(?=spades|hearts|diamonds|clubs)(\w)\w+s:", re.IGNORECASE)
_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
_COUNTS = ("one", *RANK_NAMES[:9], "eleven", "twelve", "thirteen")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth"),
)
_TRICK_IN_WORDS = re.compile(
    rf"^(?:trick ({'|'.join(_COUNTS)})|({'|'.join(_ORDINALS)}) trick)(?= ?[:.-])", re.I | re.A
)


def cards_before_a_slip(text: str) -> int:
    """How many cards a long line has before the word that is not one."""
    words = re.findall(r"[^\s,;]+", text)
    labels_or_cards = (re.fullmatch(rf"({CARD})|(?:{SEAT}):?", word, re.I) for word in words)
    count = 0
    for found in labels_or_cards:
        if found is None:
            break
        count += bool(found[1])
    return count


def direction_in(text: str, seat: Seat) -> Direction | None:
    """The direction that the text names, in a word or by a seat that lies that way from `seat`."""
    if way := re.search(_WAY, text, re.IGNORECASE):
        return one_of(way[1].lower().replace("opposite", "across"), "direction", DIRECTIONS)
    if other := re.search(_TO_A_SEAT, text, re.IGNORECASE):
        ways: tuple[Direction, ...] = ("hold", "left", "across", "right")
        return ways[(seat_named(other[1], seat) - seat) % 4]
    return "hold" if re.search(NO_PASS, text, re.IGNORECASE) else None


def without_directions(text: str) -> str:
    return re.sub(f"{_WAY}|{_TO_A_SEAT}|{NO_PASS}", " ", text, flags=re.IGNORECASE).strip(" :,.")


def read_totals(text: str, own: Seat) -> tuple[int, ...]:
    text = text.replace("−", "-")
    named = re.findall(rf"\b({SEAT})[\s:=]*([-+]?[0-9]{{1,20}})", text, re.IGNORECASE)
    by_seat = {seat_named(who, own): int(number) for who, number in named}
    numbers = re.findall(r"(?:(?<![0-9])-)?[0-9]{1,20}", text)
    if len(numbers) != len(SEATS) or (named and len(by_seat) != len(SEATS)):
        raise ValueError('give a number for each seat, as in "South 4, West 0, North 22, East 0".')
    return tuple(map(by_seat.__getitem__, SEATS) if named else map(int, numbers))


def agreed(first: T | None, second: T, what: str) -> T:
    if first is not None and second is not None and first != second:
        raise ValueError(f"{what} is given twice, as {first} and as {second}.")
    return second if first is None else first


def tidied(line: str) -> str:
    """Drop a line's comment, invisible marks, bullets and markup."""
    if len(line) > LONGEST_LINE:
        raise ValueError(f"A line of that record is over the limit of {LONGEST_LINE:,} characters.")
    line = unicodedata.normalize("NFKC", re.sub(r"\x1b\[[\d;]*m", "", line))  # a terminal's colours
    line = "".join(char for char in line if unicodedata.category(char) not in ("Mn", "Cf"))
    line = " ".join(_MARKUP.sub("", line).split()).strip(",;| ").lstrip("->•=_ ")
    for suit in (_SUIT_LINE, _SUIT_EMOJI):
        line = suit.sub(lambda found: _SIGNS[found[1].upper()], line)
    return _TRICK_IN_WORDS.sub(_trick_in_figures, line)


def _trick_in_figures(found: re.Match[str]) -> str:
    words, word = (_COUNTS, found[1]) if found[1] else (_ORDINALS, found[2])
    return f"Trick {words.index(word.casefold()) + 1}"
