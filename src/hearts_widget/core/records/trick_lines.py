"""Reads the cards as they fell, with any trick numbers and seat labels around them."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress
from typing import NamedTuple

from hearts_widget.core.card import TWO_OF_CLUBS, Card, Cards, parse_cards
from hearts_widget.core.checks import brief
from hearts_widget.core.records.facts import Play
from hearts_widget.core.seat import SEATS, Seat
from hearts_widget.core.trick import Trick

SEAT_WORD = "south|west|north|east|me|you"

_RANK, _SUIT = "(?:10|[2-9TJQKA])", "[CDHS♣♧♦♢◆◇♥♡❤♠♤]"
CARD = rf"(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})(?!\w)"
_LABEL = rf"(?:{SEAT_WORD}|[NEW]|S(?=\s*[:=]))"
_NUMBER = re.compile(
    rf"\b(?:trick|round)\s*#?(\d{{1,2}})\b[.):]?|(?:^|(?<=[\s,;(\[]))[#T]?(\d{{1,2}})[.):](?!\d)"
    rf"|^[#T]?(\d{{1,2}})[\s,;|-]+(?={CARD}|{_LABEL}\b|S[\s-]*{CARD}|[A-Z]{{3}}|{_RANK} ?{_SUIT})",
    re.IGNORECASE,
)
_RESULT = re.compile(
    rf"(?:\b(?:won|taken) by|\bwinner\b|->|→|=>|"
    rf"\b(?:{SEAT_WORD}|[NESW]|I) (?:wins?|won|takes?|took)\b)",
    re.IGNORECASE,
)
_GAP = re.compile(r"(?<![^\s,;])(?:[?_]+|\.{3,})(?![^\s,;])")
_NOT_CARDS = re.compile(r"[Aa][shd]|[a-zA-Z][a-z]{2,}|\d+th")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_PACKED = re.compile(rf"(?<!\w)(?:[NESW]{_RANK}{_SUIT})+(?!\w)", re.IGNORECASE)
_LABEL_AFTER = re.compile(rf"({CARD})\s*[(\[]({SEAT_WORD}|[NESW])[)\]]", re.IGNORECASE)
_SURE_LABEL = re.compile(rf"\b({_LABEL})\b(?:\s+(?:leads?|led|plays?|played)\b)?", re.IGNORECASE)
_BARE_SOUTH = re.compile(rf"(?<!\w)S(?=[\s-]+{CARD})", re.IGNORECASE)


class Run(NamedTuple):
    """Cards that were written together: on one line, or after one number."""

    number: int | None
    plays: list[Play]


def cards_in(text: str) -> list[Card]:
    """The cards among other words, leaving out such words as "as", "sat" and "4th"."""
    cards: list[Card] = []
    for word in re.findall(rf"(?:\w|{_SUIT})+", text):
        with suppress(ValueError):
            cards += [] if _NOT_CARDS.fullmatch(word) else parse_cards(word)
    return cards


def runs_in(line: str, played: Set[Card]) -> Iterator[tuple[int | None, str]]:
    """Split a line at its trick numbers and slashes, and drop what it says of who won."""
    number, start, line = None, 0, _BRACKETS.sub(_unless_a_remark, line)
    for mark in (*_NUMBER.finditer(line), None):
        for written in line[start : mark and mark.start()].split("/"):
            if re.search(rf"\w|{_SUIT}", part := _without_results(written, played)):
                yield number, part
                number = None
        if mark:
            number, start = int(next(filter(None, mark.groups()))), mark.end()


def _without_results(text: str, played: Set[Card]) -> str:
    """The words after "West wins" or an arrow are dropped, unless they bring a new card."""
    kept, *rests = _RESULT.split(text)
    known = {*played, *cards_in(_PACKED.sub(_unpacked, kept))} if rests else set()
    for rest in rests:
        if not known.issuperset(cards := cards_in(_PACKED.sub(_unpacked, rest))):
            kept, known = f"{kept}, {rest}", known.union(cards)
    return kept


def _unless_a_remark(bracketed: re.Match[str]) -> str:
    """Drop words in brackets, unless they name cards or seats. "(QS?)" is only a thought."""
    if "?" in bracketed[1] and len(cards_in(bracketed[1])) < 3:
        return ""
    try:
        read_plays(f"{bracketed[1]} 2C", Seat.SOUTH)
    except ValueError:
        return (
            ""
            if re.search(r"[^\W\d]{3}", re.sub(f"(?i){SEAT_WORD}", "", bracketed[1]))
            else bracketed[0]
        )
    return bracketed[0]


def read_plays(text: str, own: Seat) -> list[Play]:
    """The cards of one run. A seat's label belongs to the card that follows it."""
    if (gap := _GAP.search(text)) and cards_in(text[gap.end() :]):
        raise ValueError(
            f"{brief(gap[0])} leaves a card out. Give every card, or stop before that one."
        )
    text = _LABEL_AFTER.sub(r"\2: \1", _PACKED.sub(_unpacked, text))
    for name in re.findall(r"\b([^\W\d]{2,}) ?:", text):
        if not _SURE_LABEL.fullmatch(name) and not re.search(
            rf"(?i)\b(?:{SEAT_WORD}) {name}", text
        ):
            raise ValueError(
                f"{brief(name)} is not a seat. Use South, West, North or East, or no names."
            )
    parts = _SURE_LABEL.split(_BARE_SOUTH.sub("S:", text))
    plays = [Play(card) for card in parse_cards(parts[0])]
    for label, written in zip(parts[1::2], parts[2::2], strict=True):
        seat = seat_named(label, own)
        if not (cards := parse_cards(written.strip(" :=-"))):
            raise ValueError(f"no card follows {seat}’s name. Write the seat, and then its card.")
        plays += [Play(cards[0], seat), *map(Play, cards[1:])]
    return plays


def columns_in(line: str, own: Seat) -> list[Seat]:
    """The seats, if the line is the head of a table that has a column for each."""
    words = re.findall(r"[^\W\d]+", line)
    names = [word for word in words if re.fullmatch(rf"(?i){SEAT_WORD}|[NESW]", word)]
    seats = [seat_named(name, own) for name in names]
    is_head = sorted(seats) == list(SEATS) and len(words) < 8 and not re.search(r"\d", line)
    return seats if is_head and not cards_in(line) else []


def in_order_played(row: list[Play], columns: list[Seat], earlier: list[Play]) -> list[Play]:
    """A row of such a table, from its leader on. `earlier` are the deal's cards before it."""
    if any(play.seat is not None for play in row):
        return row
    if len(row) != len(SEATS):
        raise ValueError("a row under the seats’ names needs four cards, or a seat before each.")
    cards = {seat: play.card for seat, play in zip(columns, row, strict=True)}
    leader = next((seat for seat in columns if cards[seat] is TWO_OF_CLUBS), columns[0])
    if last := earlier[-4:]:
        leader = Trick(last[0].seat, Cards(play.card for play in last)).winner or leader
    return [Play(cards[seat], seat) for seat in (*SEATS[leader:], *SEATS[:leader])]


def _unpacked(packed: re.Match[str]) -> str:
    """Space out "N2CEJC", where each card has its seat's initial before it."""
    return re.sub(rf"([NESW])({_RANK}{_SUIT})", r"\1: \2 ", packed[0], flags=re.IGNORECASE)


def seat_named(word: str | None, own: Seat) -> Seat:
    return own if word is None or word.lower() in ("me", "you", "i", "my", "your") else Seat(word)  # type: ignore[arg-type]
