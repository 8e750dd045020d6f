"""Reads a record of a game as people write it. Whether it could have happened is checked later."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from hearts_widget.core.card import TWO_OF_CLUBS, Card, Cards, parse_cards
from hearts_widget.core.checks import IllegalMoveError, brief
from hearts_widget.core.notation import read_suits
from hearts_widget.core.passing import Direction
from hearts_widget.core.records.facts import (
    DealFacts,
    GameFacts,
    PositionFacts,
    StudyFacts,
)
from hearts_widget.core.records.phrases import (
    NO_PASS,
    SEAT,
    agreed,
    cards_before_a_slip,
    direction_in,
    read_totals,
    tidied,
    without_directions,
)
from hearts_widget.core.records.remarks import (
    direction_mentioned,
    games_in,
    is_a_remark,
    leaves_rules_in_doubt,
    may_be_a_title,
    scores_mentioned,
)
from hearts_widget.core.records.rule_text import read_rules
from hearts_widget.core.records.trick_lines import (
    CARD,
    SEAT_WORD,
    Run,
    cards_in,
    columns_in,
    in_order_played,
    read_plays,
    runs_in,
    seat_named,
)
from hearts_widget.core.rules import HAND_SIZE, STANDARD_RULES, Rules
from hearts_widget.core.seat import Seat, parse_seat
from hearts_widget.core.setup import parse_seed
from hearts_widget.core.text import counted

LONGEST_RECORD = 1_000_000


_WHO = rf"(?:(?P<who>{SEAT}|I|my|your)(?:['’]s)?\s+)?"
_REST = r"\b[\s:=,;]*(?P<rest>.*)"
_NEXT_FACT = re.compile(
    r"[;,.|] (?=(?:hand|passed(?: \w+)?|received|leader|seat|tricks|play):)"
    r"|(?:,? and|[;,.]) (?=(?:I )?(?:got|received|passed)\b[^,.]*?" + CARD + r"[ ,]+" + CARD + ")",
    re.IGNORECASE,
)
_OWN_SEAT = re.compile(
    r"(?:\bI(?:['’]?m| am| was| sat)|^(?:sitting|playing|position))[\s:=]+"
    r"(?:(?:sitting|playing|seated|in|as|at|the) )*(south|west|north|east)\b(?!['’])"
    rf"|\b({SEAT}) ?\((?:me|you)\)",
    re.IGNORECASE,
)
_KEYWORDS = ("rules", "scores", "seat", "hand", "passed", "received", "leader", "direction")


def read_text(text: str, rules: Rules = STANDARD_RULES, seat: Seat = Seat.SOUTH) -> GameFacts:
    """The facts in `text`. `rules` and `seat` apply unless it names its own."""
    if len(text) > LONGEST_RECORD:
        raise ValueError(f"That record is too long: the limit is {LONGEST_RECORD:,} characters.")
    numbered = enumerate(map(tidied, text.splitlines()), 1)
    lines = [(number, part) for number, line in numbered for part in _NEXT_FACT.split(line)]
    reader = _Reader(GameFacts(seat, rules, deals=[DealFacts()]))
    # The seat comes first, since the other lines may call it "me".
    for number, line in lines:
        if _SEAT_LINE.fullmatch(line):
            reader.read(line, number)
        elif own := _OWN_SEAT.search(line):
            reader.set_seat(own[1] or own[2])
    for number, line in lines:
        if line and not _SEAT_LINE.fullmatch(line):
            reader.read(re.sub(r"(?i)(?<=[a-z]) ?\((?:me|you)\)", "", line), number)
    reader.finish_tricks()
    reader.settle_rules()
    reader.check_passes_are_given()
    game = reader.game
    if len(game.deals) > 1 and game.deals[-1] == DealFacts(game.deals[-1].direction):
        game.deals.pop()  # a heading with nothing under it
    return game


class _Reader:
    def __init__(self, game: GameFacts) -> None:
        self.game = game
        self._runs: list[Run] = []
        self._has_begun = False
        """Whether a title can no longer come."""
        self._columns: list[Seat] = []
        self._prose: list[str] = []
        self._aside: str | None = None
        """A remark after the last trick read. If more tricks follow, it may stand for one."""
        self._has_rules = False
        self._deals_with_a_pass: list[DealFacts] = []

    @property
    def _deal(self) -> DealFacts:
        return self.game.deals[-1]

    def read(self, line: str, number: int) -> None:
        is_title = not self._has_begun and may_be_a_title(line)
        if columns := columns_in(line, self.game.seat):
            self._columns = columns
            return None
        for pattern, read_line in _LINES:
            if found := pattern.fullmatch(line):
                try:
                    return read_line(self, found)
                except IllegalMoveError:
                    raise
                except ValueError as error:
                    is_fact = re.search(r"[:;=]|\d+\D+\d+\D+\d", line) or len(cards_in(line)) > 1
                    if is_title and not is_fact and read_line is not _Reader.rules:
                        return self._remark(line)
                    raise ValueError(f"Line {number}, {brief(line)}: {error}") from None
        if self.game.study is not None:
            return self.game.study.transcripts.append(line)
        if key := re.match(r"(\w+) ?:", line):
            for meant in get_close_matches(key[1].lower(), _KEYWORDS, 1, 0.75):
                advice = f'is "{meant.title()}" meant?'
                if meant == key[1].lower():
                    advice = "name a seat: South, West, North or East."
                raise ValueError(f"Line {number}, {brief(line)}: {advice}")
        try:
            return self._tricks(line, is_title=is_title)
        except IllegalMoveError:
            if cards_in(line) and (self._runs or "2C" in cards_in(line)[:1]):
                raise
            raise ValueError(
                f"Line {number}, {brief(line)}, is not a trick, a hand or a pass. Start it with "
                '"Hand:", "Passed:" or "Received:", or with # if it is a remark.'
            ) from None

    def _remark(self, text: str) -> None:
        """Take from a title what it says of the pass and the scores. The rules are settled last."""
        self._prose.append(text)
        if any(play.card is TWO_OF_CLUBS for run in self._runs for play in run.plays):
            self._aside = text
            return
        if direction := direction_mentioned(text):
            self._set_direction(direction)
        if scores := scores_mentioned(text):
            self._set_totals("scores", scores)

    def settle_rules(self) -> None:
        """With no line for the rules, play the game that the prose names."""
        if self._has_rules:
            return
        all_games = games_in(" ".join(self._prose))
        for text in self._prose:
            games = games_in(text)
            if leaves_rules_in_doubt(text) or (games and games != all_games):
                raise ValueError(
                    f"{brief(text)} seems to be about the rules. Add a line such as "
                    '"Rules: Omnibus; target 50", or start that one with #.'
                )
            if games - {self.game.rules.name}:
                self.game.rules = Rules.named(*games)

    def _tricks(self, line: str, *, is_title: bool) -> None:
        played = {card for run in self._runs for card, _ in run.plays}
        for number, text in runs_in(line, played):
            try:
                plays = read_plays(text, self.game.seat)
            except ValueError as error:
                if is_title or is_a_remark(line):
                    return self._remark(line)
                done = sum(len(run.plays) for run in self._runs) + cards_before_a_slip(text)
                raise self._located(number or self._first_trick + done // 4, str(error)) from None
            is_words = " of " in text.lower() or not cards_in(text)
            if is_title and len(plays) == 1 and is_words and plays[0].card != "2C":
                return None  # such as "The queen of spades", or "Ah!"
            if self._aside:
                raise ValueError(f"{brief(self._aside)} is not a trick. Start a remark with #.")
            self._runs.append(Run(number, plays))
            self._has_begun = True
        return None

    @property
    def _first_trick(self) -> int:
        position = self._deal.position
        return 1 + (len(position.played) // 4 if position else 0)

    def _located(self, trick: int, text: str) -> ValueError:
        count = len(self.game.deals)
        return IllegalMoveError(
            f"{f'Deal {count}, trick' if count > 1 else 'Trick'} {trick}: {text}"
        )

    def finish_tricks(self) -> None:
        """Add the cards to the deal. Where a line or a number is a trick, it must be four cards."""
        runs, self._runs = [run for run in self._runs if run.plays], []
        self._aside = None
        runs = self._after_an_unnamed_hand(runs)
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
            try:
                row, plays = run.plays, self._deal.plays
                plays += in_order_played(row, self._columns, plays) if self._columns else row
            except ValueError as error:
                raise self._located(trick, str(error)) from None
            done += count

    def _after_an_unnamed_hand(self, runs: list[Run]) -> list[Run]:
        """Take as the hand any thirteen cards that stand alone before 2♣ is led."""
        cards: list[Card] = []
        for place, run in enumerate(runs, 1):
            cards += [card for card, seat in run.plays if not (seat or run.number)]
            if len(cards) == HAND_SIZE and not self._deal.hands.get(self.game.seat):
                is_lead_next = place < len(runs) and runs[place].plays[0].card is TWO_OF_CLUBS
                is_all = place == len(runs) and cards[0] is not TWO_OF_CLUBS
                if (is_lead_next or is_all) and not self._deal.position:
                    self._deal.hands[self.game.seat] = Cards(cards)
                    return runs[place:]
        return runs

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
        deal.direction = agreed(deal.direction, direction, "the direction of the pass")

    def heading(self, found: re.Match[str]) -> None:
        rest, seat = found["rest"], self.game.seat
        self._start_a_deal()
        self._prose.append(rest)
        if "pass" in rest.lower() or len(rest.split()) < 5:  # else "right" may be just a word
            self._set_direction(direction_in(rest, seat))
        if "position" in rest.lower():
            self._deal.position = PositionFacts()

    def seat(self, found: re.Match[str]) -> None:
        self.set_seat(found["seat"])

    def set_seat(self, name: str) -> None:
        given = None if self.game.seat is Seat.SOUTH else self.game.seat
        self.game.seat = agreed(given, parse_seat(name), "the seat")

    def rules(self, found: re.Match[str]) -> None:
        self.game.rules, self._has_rules = read_rules(found["rest"]), True

    def seed(self, found: re.Match[str]) -> None:
        self.game.seed = parse_seed(int(found["seed"]))

    def totals(self, found: re.Match[str]) -> None:
        self._set_totals(found["kind"].lower(), found["rest"])

    def _set_totals(self, kind: str, text: str) -> None:
        totals, deals = read_totals(text, self.game.seat), self.game.deals
        has_play = self._runs or self._deal.plays
        if has_play and kind == "points":
            self._deal.points = totals
        elif has_play or len(deals) > 1:
            deals[-1 if has_play else -2].scores = totals
        else:
            self.game.scores = totals

    def hand(self, found: re.Match[str]) -> None:
        text = re.sub(r"(?i)^\(?(?:before|after) (?:the )?pass(?:ing)?\)?", "", found["rest"])
        seat, deal = seat_named(found["who"], self.game.seat), self._deal
        if seat in deal.hands and not self._runs:  # it may be given again, as after the pass
            held = {*deal.hands[seat], *deal.received.get(seat, ())} - {*deal.passed.get(seat, ())}
            if sorted(held) == sorted(parse_cards(text)):
                return
        self._set_cards("hands", found, text)
        if re.search(r"(?i)\b(?:before|after) (?:the )?pass", found[0]):
            self._deals_with_a_pass.append(self._deal)

    def check_passes_are_given(self) -> None:
        """A deal that speaks of its pass must not be taken for a held one."""
        for deal in self._deals_with_a_pass:
            if not (deal.direction or deal.passed or deal.received):
                raise ValueError(
                    'The record speaks of a pass, but does not give it. Add "Passed left: …" and '
                    '"Received: …". If you forget those, give the hand that you played and '
                    '"No pass", and it is reviewed as a deal without one.'
                )

    def pass_made(self, found: re.Match[str]) -> None:
        seat, rest = seat_named(found["who"], self.game.seat), found["rest"]
        direction = direction_in(rest, seat)
        if parse_cards(text := without_directions(rest)):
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
        if parse_cards(text := without_directions(found["rest"])):
            seat = self._set_cards("received", found, text)
            if "from" in found["rest"].lower() and (source := direction_in(found["rest"], seat)):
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
            self._tricks(found[0], is_title=not self._has_begun and may_be_a_title(found[0]))


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_OPPOSITE: dict[Direction, Direction] = {"left": "right", "right": "left"}
_SEAT_LINE = _line(rf"(?:(?:my )?seat|I am|I was|I sat|you are)[\s:=]+(?P<seat>{SEAT})\.?")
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
    (_line(rf"{NO_PASS}\.?"), _Reader.no_pass),
    (
        _line(
            rf"{_WHO}(?:hand|after (?:the )?pass(?:ing)?|cards(?= ?:)"
            rf"|holds?|held|(?:was |were )?dealt){_REST}"
        ),
        _Reader.hand,
    ),
    (
        _line(rf"{_WHO}(?:pass direction|direction|pass(?:es|ed|ing)?|gave|sent){_REST}"),
        _Reader.pass_made,
    ),
    (_line(rf"{_WHO}(?:receive[sd]?|recieved|got|gets){_REST}"), _Reader.pass_received),
    (
        _line(rf"(?:leader|(?:first |opening )?lead|led by)[\s:=]+(?P<who>{SEAT})\.?"),
        _Reader.leader,
    ),
    (_line(rf"(?P<who>{SEAT}|I) (?P<verb>leads?|led)\.?"), _Reader.leader),
    (_line(rf"{_WHO}resign(?:s|ed)?\.?"), _Reader.resignation),
    (
        _line(r"(?:the )?(?:tricks?|plays?|cards played)\s*:?"),
        lambda _reader, _: None,
    ),
    (
        _line(r"(?:tricks?|plays?|played|cards played)\s*:(?P<rest>.+)"),
        lambda reader, found: reader._tricks(found["rest"].strip(), is_title=False),
    ),
    (_line(rf"(?P<who>{SEAT_WORD}|[NEW]|S(?= ?:)){_REST}"), _Reader.seat_and_cards),
]
