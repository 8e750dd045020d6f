"""Reads a record of a game as people write it. Whether it could have happened is checked later."""

import re
import unicodedata
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, TypeVar

from hearts_widget.core.card import Cards, CardsLike, parse_cards
from hearts_widget.core.checks import brief, one_a_seat, one_of
from hearts_widget.core.notation import read_suits
from hearts_widget.core.passing import DIRECTIONS, Direction
from hearts_widget.core.records.facts import (
    NO_SCORES,
    DealFacts,
    GameFacts,
    PositionFacts,
    StudyFacts,
)
from hearts_widget.core.records.rule_text import named_game, read_rules, write_rules
from hearts_widget.core.records.trick_lines import (
    CARD,
    SEAT_WORD,
    Run,
    read_plays,
    runs_in,
    seat_named,
)
from hearts_widget.core.rules import STANDARD_RULES, Rules, parse_rules
from hearts_widget.core.seat import SEATS, Seat, SeatLike, parse_seat
from hearts_widget.core.setup import parse_seed
from hearts_widget.core.text import counted

T = TypeVar("T")

LONGEST_RECORD = 1_000_000
LONGEST_LINE = 5_000

_SEAT = rf"{SEAT_WORD}|[NESW]"
_WHO = rf"(?:(?P<who>{_SEAT}|I|my|your)(?:['’]s)?\s+)?"
_REST = r"\b[\s:=,;]*(?P<rest>.*)"
_WAY = r"\(?(?:(?:to|from|on)\s+)?(?:the\s+|my\s+)?\b(left|right|across|opposite)\b\)?"
_NO_PASS = r"\b(?:no[\s-]*pass(?:ing)?|hold|held|keep(?:er)?|none|nothing)\b"
_TO_A_SEAT = rf"\(?\b(?:to|from)\s+({_SEAT})\b\)?"
_KEYWORDS = ("rules", "scores", "seat", "hand", "passed", "received", "leader", "direction")


def read_game(text: CardsLike, seat: SeatLike, rules: object, **keywords: Any) -> GameFacts:
    """The facts in `text`, with those in the keywords of `Match.from_play`."""
    given = parse_rules(rules)
    text = text if isinstance(text, str) else " ".join(parse_cards(text))
    game = read_text(text, given, parse_seat(seat))
    if given not in (STANDARD_RULES, game.rules):
        raise ValueError(f"The text’s rules are {write_rules(game.rules)}, but rules= has others.")
    _add_keywords(game, **keywords)
    return game


def read_text(text: str, rules: Rules = STANDARD_RULES, seat: Seat = Seat.SOUTH) -> GameFacts:
    """The facts in `text`. `rules` and `seat` apply unless it names its own."""
    if len(text) > LONGEST_RECORD:
        raise ValueError(f"That record is too long: the limit is {LONGEST_RECORD:,} characters.")
    lines = list(map(_plain, text.splitlines()))
    reader = _Reader(GameFacts(seat, rules, deals=[DealFacts()]))
    # The seat comes first, since the other lines may call it "me".
    for is_seat in (True, False):
        for number, line in enumerate(lines, 1):
            if line and bool(_SEAT_LINE.fullmatch(line)) is is_seat:
                reader.read(line, number)
    reader.finish_tricks()
    game = reader.game
    if len(game.deals) > 1 and game.deals[-1] == DealFacts(game.deals[-1].direction):
        game.deals.pop()  # a heading with nothing under it
    return game


def _plain(line: str) -> str:
    """Drop a line's comment, invisible marks, bullets, and the stars or quotes around words."""
    if len(line) > LONGEST_LINE:
        raise ValueError(f"A line of that record is over the limit of {LONGEST_LINE:,} characters.")
    line = unicodedata.normalize("NFKC", line)
    line = "".join(char for char in line if unicodedata.category(char) not in ("Mn", "Cf"))
    line = re.sub(r"^#+(?= *(?:deal|hand) \d)|(?:#(?!\d)|//).*|[*`\"“”]", "", line, flags=re.I)
    return " ".join(line.split()).strip(",;| ").lstrip("->•=_ ")


class _Reader:
    def __init__(self, game: GameFacts) -> None:
        self.game = game
        self._runs: list[Run] = []
        self._has_begun = False
        """Whether a title can no longer come."""

    @property
    def _deal(self) -> DealFacts:
        return self.game.deals[-1]

    def read(self, line: str, number: int) -> None:
        is_title = not self._has_begun and _may_be_a_title(line)
        for pattern, read_line in _LINES:
            if found := pattern.fullmatch(line):
                try:
                    return read_line(self, found)
                except _Located:
                    raise
                except ValueError as error:
                    if is_title and not re.match(r"[\w’']+( [\w’']+)? ?[:=]", line):
                        return None
                    raise ValueError(f"Line {number}, {brief(line)}: {error}") from None
        if self.game.study is not None:
            return self.game.study.transcripts.append(line)
        if key := re.match(r"(\w+) ?:", line):
            for meant in get_close_matches(key[1].lower(), _KEYWORDS, 1, 0.75):
                raise ValueError(
                    f'Line {number} starts with {brief(key[1])}. Is "{meant.title()}" meant?'
                )
        if is_title and named_game(line) not in (None, self.game.rules.name):
            self.game.rules = Rules.named(line)
        return self._tricks(line, is_title=is_title)

    def _tricks(self, line: str, *, is_title: bool) -> None:
        for number, text in runs_in(line):
            try:
                self._runs.append(Run(number, read_plays(text, self.game.seat)))
            except ValueError as error:
                if is_title:
                    return
                done = sum(len(run.plays) for run in self._runs) + _cards_before_a_slip(text)
                raise self._located(number or self._first_trick + done // 4, str(error)) from None
            self._has_begun = True

    @property
    def _first_trick(self) -> int:
        position = self._deal.position
        return 1 + (len(position.played) // 4 if position else 0)

    def _located(self, trick: int, text: str) -> ValueError:
        count = len(self.game.deals)
        return _Located(f"{f'Deal {count}, trick' if count > 1 else 'Trick'} {trick}: {text}")

    def finish_tricks(self) -> None:
        """Add the cards to the deal. Where a line or a number is a trick, it must be four cards."""
        runs, self._runs = [run for run in self._runs if run.plays], []
        done = len(self._deal.plays) + len(self._deal.position.trick if self._deal.position else ())
        is_by_trick = 2 * sum(len(run.plays) == 4 for run in runs) >= max(len(runs) - 1, 1)
        is_by_card = any(run.number and len(run.plays) == 1 for run in runs[:-1][:1])
        for run, following in zip(runs, (*runs[1:], None), strict=False):
            trick, count = self._first_trick + done // 4, len(run.plays)
            if run.number not in (None, trick) and not is_by_card:
                raise self._located(
                    trick, f"the record numbers it {run.number}. Is a trick missing, or repeated?"
                )
            ends_a_trick = following and (is_by_trick or (following.number and not is_by_card))
            if (done + count) % 4 and (ends_a_trick or (is_by_trick and count in (5, 6))):
                cards = counted(done % 4 + count, "card")
                raise self._located(trick, f"it has {cards}, and a trick has four.")
            self._deal.plays += run.plays
            done += count

    def _start_a_deal(self) -> None:
        self.finish_tricks()
        if self._deal.plays or self._deal.hands:
            self.game.deals.append(DealFacts())

    def _before_the_play(self) -> DealFacts:
        """The deal that a line about hands or passes is for: after a whole deal, the next one."""
        self._has_begun = True
        if (
            len(self._deal.plays) + sum(len(run.plays) for run in self._runs) == 52
            and self._deal.hands
        ):
            self._start_a_deal()
        return self._deal

    def _set_cards(self, field: str, found: re.Match[str], text: str) -> Seat:
        seat, cards = seat_named(found["who"], self.game.seat), parse_cards(text)
        stated = getattr(self._before_the_play(), field)
        if sorted(stated.setdefault(seat, cards)) != sorted(cards):
            raise ValueError(
                f"the deal already has other cards as {seat}’s {field.removesuffix('s')}."
            )
        return seat

    def _set_direction(self, direction: Direction | None) -> None:
        deal = self._deal
        deal.direction = _agreed(deal.direction, direction, "the direction of the pass")

    def heading(self, found: re.Match[str]) -> None:
        rest, seat = found["rest"], self.game.seat
        self._start_a_deal()
        self._set_direction(_direction_in(rest, seat))
        if "position" in rest.lower():
            self._deal.position = PositionFacts()

    def seat(self, found: re.Match[str]) -> None:
        given = None if self.game.seat is Seat.SOUTH else self.game.seat
        self.game.seat = _agreed(given, parse_seat(found["seat"]), "the seat")

    def rules(self, found: re.Match[str]) -> None:
        self.game.rules = read_rules(found["rest"])

    def seed(self, found: re.Match[str]) -> None:
        self.game.seed = parse_seed(int(found["seed"]))

    def totals(self, found: re.Match[str]) -> None:
        totals, deals = _read_totals(found["rest"], self.game.seat), self.game.deals
        has_play = self._runs or self._deal.plays
        if has_play and found["kind"].lower() == "points":
            self._deal.points = totals
        elif has_play or len(deals) > 1:
            deals[-1 if has_play else -2].scores = totals
        else:
            self.game.scores = totals

    def hand(self, found: re.Match[str]) -> None:
        text = re.sub(r"(?i)^\(?(?:before|after) (?:the )?pass(?:ing)?\)?", "", found["rest"])
        self._set_cards("hands", found, text)

    def pass_made(self, found: re.Match[str]) -> None:
        seat, rest = seat_named(found["who"], self.game.seat), found["rest"]
        direction = _direction_in(rest, seat)
        if parse_cards(text := _without_directions(rest)):
            self._set_cards("passed", found, text)
        elif direction is None:
            raise ValueError(
                'give the three cards, or the direction: left, right, across or "no pass".'
            )
        self._before_the_play()
        self._set_direction(direction)

    def no_pass(self, _: re.Match[str]) -> None:
        self._before_the_play()
        self._set_direction("hold")

    def pass_received(self, found: re.Match[str]) -> None:
        if parse_cards(text := _without_directions(found["rest"])):
            seat = self._set_cards("received", found, text)
            if "from" in found["rest"].lower() and (source := _direction_in(found["rest"], seat)):
                self._set_direction(_OPPOSITE.get(source, source))

    def leader(self, found: re.Match[str]) -> None:
        if not (self._runs and found.groupdict().get("verb")):  # not a remark between tricks
            self._deal.leader = seat_named(found["who"], self.game.seat)

    def resignation(self, found: re.Match[str]) -> None:
        field = "resigned" if self.game.study is None else "study_resigned"
        setattr(self.game, field, seat_named(found["who"], self.game.seat))

    def study(self, found: re.Match[str]) -> None:
        self.game.study = StudyFacts(int(found["after"]), [])

    def position(self, found: re.Match[str]) -> None:
        position = self._deal.position = self._deal.position or PositionFacts()
        kind, seat = found["kind"].lower(), seat_named(found["who"], self.game.seat)
        if kind == "is void in":
            position.voids[seat] = "".join(sorted(read_suits(found["rest"])))
        elif kind == "has taken":
            position.taken[seat] = parse_cards(found["rest"])
        else:
            setattr(position, "played" if kind == "gone" else "trick", parse_cards(found["rest"]))

    def seat_and_cards(self, found: re.Match[str]) -> None:
        """A seat's name and then many cards is its hand. With a few, it led them as a trick."""
        try:
            count = len(parse_cards(found["rest"]))
        except ValueError:
            count = 0
        if count > 8 and self.game.study is None:
            self._set_cards("hands", found, found["rest"])
        elif self.game.study is not None:
            self.game.study.transcripts.append(found[0])
        else:
            self._tricks(found[0], is_title=not self._has_begun and _may_be_a_title(found[0]))


class _Located(ValueError):
    """An error that already says where it is."""


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_OPPOSITE: dict[Direction, Direction] = {"left": "right", "right": "left"}
_SEAT_LINE = _line(rf"(?:(?:my )?seat|I am|I was|I sat|you are)[\s:=]+(?P<seat>{_SEAT})\.?")
_LINES: list[tuple[re.Pattern[str], Callable[[_Reader, re.Match[str]], None]]] = [
    (_SEAT_LINE, _Reader.seat),
    (
        _line(
            rf"(?:deal|hand|round) ?#?\d+\b(?!.*(?<!\w){CARD})(?! ?[♣♦♥♠CDHS]\b)(?P<rest>[^♣♦♥♠]*)"
        ),
        _Reader.heading,
    ),
    (_line(rf"(?:rules?|variant){_REST}"), _Reader.rules),
    (_line(r"seed[\s:=]+(?P<seed>-?[0-9]{1,40})"), _Reader.seed),
    (
        _line(rf"(?:opening |starting |final )?(?P<kind>scores?|totals?|points){_REST}"),
        _Reader.totals,
    ),
    (_line(r"study after move (?P<after>[0-9]{1,9})\b.*"), _Reader.study),
    (_line(rf"{_WHO}(?P<kind>gone|on the table|has taken|is void in){_REST}"), _Reader.position),
    (_line(rf"{_NO_PASS}\.?"), _Reader.no_pass),
    (_line(rf"{_WHO}(?:hand|holds?|held|(?:was |were )?dealt){_REST}"), _Reader.hand),
    (
        _line(rf"{_WHO}(?:pass direction|direction|pass(?:es|ed|ing)?|gave|sent){_REST}"),
        _Reader.pass_made,
    ),
    (_line(rf"{_WHO}(?:receive[sd]?|recieved|got|gets){_REST}"), _Reader.pass_received),
    (
        _line(rf"(?:leader|(?:first |opening )?lead|led by)[\s:=]+(?P<who>{_SEAT})\.?"),
        _Reader.leader,
    ),
    (_line(rf"(?P<who>{_SEAT}|I) (?P<verb>leads?|led)\.?"), _Reader.leader),
    (_line(rf"{_WHO}resign(?:s|ed)?\.?"), _Reader.resignation),
    (
        _line(r"(?:the )?(?:tricks?|plays?|cards played)\s*:?|tricks?\b[^\d♣♦♥♠]*"),
        lambda _reader, _: None,
    ),
    (
        _line(r"(?:tricks|plays?|played|cards played)\s*:(?P<rest>.+)"),
        lambda reader, found: reader._tricks(found["rest"].strip(), is_title=False),
    ),
    (_line(rf"(?P<who>{SEAT_WORD}|[NEW]|S(?= ?:)){_REST}"), _Reader.seat_and_cards),
]


def _may_be_a_title(line: str) -> bool:
    """Whether a line has too few cards to be a trick with a slip in it."""
    return (
        len(re.findall(rf"(?<!\w){CARD}", line, re.IGNORECASE)) < 2
        or len(re.findall(r"[^\W\d]{4,}", re.sub(f"(?i){SEAT_WORD}|trick", "", line))) > 1
    )


def _cards_before_a_slip(text: str) -> int:
    """How many cards a long line has before the word that is not one."""
    words = re.findall(r"[^\s,;]+", text)
    labels_or_cards = (re.fullmatch(rf"({CARD})|(?:{_SEAT}):?", word, re.I) for word in words)
    count = 0
    for found in labels_or_cards:
        if found is None:
            break
        count += bool(found[1])
    return count


def _direction_in(text: str, seat: Seat) -> Direction | None:
    """The direction that the text names, in a word or by a seat that lies that way from `seat`."""
    if way := re.search(_WAY, text, re.IGNORECASE):
        return one_of(way[1].lower().replace("opposite", "across"), "direction", DIRECTIONS)
    if other := re.search(_TO_A_SEAT, text, re.IGNORECASE):
        ways: tuple[Direction, ...] = ("hold", "left", "across", "right")
        return ways[(seat_named(other[1], seat) - seat) % 4]
    return "hold" if re.search(_NO_PASS, text, re.IGNORECASE) else None


def _without_directions(text: str) -> str:
    return re.sub(f"{_WAY}|{_TO_A_SEAT}|{_NO_PASS}", " ", text, flags=re.IGNORECASE).strip(" :,.")


def _read_totals(text: str, own: Seat) -> tuple[int, ...]:
    text = text.replace("−", "-")
    named = re.findall(rf"\b({_SEAT})[\s:=]*([-+]?[0-9]{{1,20}})", text, re.IGNORECASE)
    by_seat = {seat_named(who, own): int(number) for who, number in named}
    numbers = re.findall(r"(?:(?<![0-9])-)?[0-9]{1,20}", text)
    if len(numbers) != len(SEATS) or (named and len(by_seat) != len(SEATS)):
        raise ValueError('give a number for each seat, as in "South 4, West 0, North 22, East 0".')
    return tuple(map(by_seat.__getitem__, SEATS) if named else map(int, numbers))


def _agreed(first: T | None, second: T, what: str) -> T:
    if first is not None and second is not None and first != second:
        raise ValueError(f"{what} is given twice, as {first} and as {second}.")
    return second if first is None else first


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
                _agreed(in_text and Cards(sorted(in_text)), Cards(sorted(cards)), name)
                stated[game.seat] = cards
        if leader is not None:
            deal.leader = _agreed(deal.leader, parse_seat(leader), "the leader")
        if direction is not None:
            way = one_of(direction, "direction", DIRECTIONS)
            deal.direction = _agreed(deal.direction, way, "the direction of the pass")
        if given_scores != NO_SCORES:
            game.scores = _agreed(
                game.scores if any(game.scores) else None, given_scores, "the score"
            )
        if seed is not None:
            game.seed = _agreed(game.seed, parse_seed(seed), "the seed")
    except ValueError as error:
        text = str(error)
        raise ValueError(text[0].upper() + text[1:] if "given twice" in text else text) from None


def _keyword_cards(value: CardsLike, name: str) -> Cards:
    try:
        return parse_cards(value)
    except ValueError as error:
        raise ValueError(f"In {name}: {error}") from None
