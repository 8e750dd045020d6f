"""Tests the cause that a reason names, in deals that were played out afresh after both moves.

It imports nothing from the package. It reads the claim from the words, and works out each trick's
winner and points from the cards. A cause is *confirmed* if it happens about as often as the words
say, clearly more often than after the better move, and accounts for a quarter of the gap or more.
"""

import re
from statistics import fmean, stdev
from typing import NamedTuple

from hint_checker import CARD, SEATS, SLOT_PARSERS, cards_in, penalty, rank

# The shares that each phrase allows.
HOW_OFTEN = {
    "probably": (2 / 3, 1),
    "more often than not": (0.6, 0.9),
    " often": (0.3, 2 / 3),
    "sometimes": (0.01, 0.3),
    "nearly every time": (0.9, 1),
    "about half the time": (0.4, 0.6),
    "hardly ever": (0, 0.04),
}
# The coach counts in as few as 96 deals, so its share may be out by a tenth.
LEEWAY, LEEWAY_BEFORE_FALSE = 0.1, 0.2
LEAST_SHARE_OF_THE_GAP = LEAST_SHARE_OF_ESCAPES = 0.25


class Trick(NamedTuple):
    number: int
    cards: list[str]
    own: str
    is_own_lead: bool
    winner: int


class Ending:
    """One deal from the trick in progress to its end."""

    def __init__(self, view, p, hands, passes, cards):
        """`p` is the Position of the View and the move."""
        self.me, self.is_after_a_pass = p.me, bool(passes)
        leader = (p.me - len(p.trick)) % 4
        if passes:
            giver = next(seat for seat in range(4) if "2C" in hands[seat])
            is_passed = "2C" in (p.move if giver == p.me else passes[giver])
            leader = (giver + (p.receiver - p.me) * is_passed) % 4
        cards = p.trick + list(map(str, cards))
        self.tricks, taken = [], [list(map(str, won)) for won in p.taken]
        for start in range(0, len(cards), 4):
            trick = cards[start : start + 4]
            best = max((card for card in trick if card[1] == trick[0][1]), key=rank)
            winner, number = (leader + trick.index(best)) % 4, 14 - (len(cards) - start) // 4
            own = trick[(p.me - leader) % 4]
            self.tricks.append(Trick(number, trick, own, leader == p.me, winner))
            taken[winner] += trick
            leader = winner
        points = list(map(penalty, taken))
        self.shooter = points.index(26) if 26 in points else None
        if self.shooter is not None:
            points = [26 - each for each in points]
        self.has_jack = "JD" in taken[p.me]
        jack = view.rules.jack_of_diamonds
        self.points = [
            each - 10 * (jack and "JD" in won) for each, won in zip(points, taken, strict=True)
        ]
        self.against_the_table = (4 * self.points[p.me] - sum(self.points)) / 3
        self.totals = [score + each for score, each in zip(view.scores, self.points, strict=True)]

    @property
    def queens_trick(self):
        return next(trick for trick in self.tricks if "QS" in trick.cards)

    def trick_of(self, card):
        return next((trick for trick in self.tricks if trick.own == card), None)

    def won_from(self, trick):
        """The tricks that the seat wins in a row, starting with this one."""
        won = []
        for each in self.tricks[self.tricks.index(trick) :] if trick else ():
            if each.winner != self.me:
                break
            won.append(each)
        return won


def points_won(sentence, is_now):
    """Return a function for the points that the sentence says its card wins in an Ending."""
    card = cards_in(sentence.split(", with only")[0])[-1]
    number = re.search(r"in (?:trick (\d+)|the (last|next) trick)", sentence)
    needs_queen = re.search(r"queen|\bher\b|herself", sentence.split("to guard")[0])

    def points(ending):
        trick = ending.tricks[0] if is_now else ending.trick_of(card)
        won = ending.won_from(trick)[: None if "stuck on lead" in sentence else 1]
        if not is_now and not ending.is_after_a_pass:
            won *= trick is not ending.tricks[0]
        if number and trick:
            named = {"last": 13, "next": ending.tricks[0].number + 1}.get(number[2])
            won *= trick.number == (named or int(number[1]))
        if "have to lead" in sentence or "and then your" in sentence:
            won *= bool(trick and trick.is_own_lead)
        cards = [card for each in won for card in each.cards]
        return penalty(cards) * (ending.shooter != ending.me) * (not needs_queen or "QS" in cards)

    return points


def read_claim(sentence, played):
    """Return (the event in an Ending, whether it gives the points itself), or None."""
    seat = re.search(f"({'|'.join(SEATS)}|you) would (?:hardly ever )?(shoot|reach)", sentence)
    if "and the moon too" in sentence:
        card = cards_in(sentence)[-1]

        def loses_the_moon(ending):
            lost = (t for t in ending.tricks if penalty(t.cards) and t.winner != ending.me)
            return next(lost, ending.tricks[0]._replace(own="")).own == card

        return loses_the_moon, False
    if seat:

        def who(ending):
            return ending.me if seat[1] == "you" else SEATS.index(seat[1])

        if seat[2] == "shoot":
            return (lambda ending: ending.shooter == who(ending)), False
        target = int(re.search(r"reach (\d+)", sentence)[1])
        return (lambda e: e.totals[who(e)] >= target and e.totals[e.me] > min(e.totals)), False
    if "stay out longer" in sentence:
        return (
            lambda e: penalty(e.queens_trick.cards) * (e.queens_trick.winner == e.me != e.shooter)
        ), True
    if "win the jack" in sentence:
        return (lambda ending: ending.has_jack), False
    if not re.search(rf"{CARD}.* would", sentence):
        return None
    return points_won(sentence, cards_in(sentence.split(", with only")[0])[-1] == played), True


def allowed_shares(sentence):
    said = sentence.split("and then")[-1].split("instead of")[0]
    if times := re.search(r"one time in (\w+)", said):
        share = 1 / SLOT_PARSERS["n"](times[1])
        return share, share
    if re.search("(more|less) often($|\\.)", said):
        return 0, 1
    return next((band for words, band in HOW_OFTEN.items() if words in said), (1, 1))


def escape_in(reason):
    """Return a test for how the reason says that the better move spares the card, or None."""
    if said := re.search(f"Your ({CARD}) (guards|can lose the lead)", reason):
        card = cards_in(said[1])[0]

        def is_used(ending):
            trick = ending.trick_of(card)
            is_in_place = trick and (trick.is_own_lead or said[2] == "guards")
            return is_in_place and trick.cards[0][1] == card[1] and trick.winner != ending.me

        return is_used
    if said := re.search(rf"follow (\w+) for longer, and your ({CARD})", reason):
        suit, card = SLOT_PARSERS["suit"](said[1]), cards_in(said[2])[0]
        return lambda ending: (trick := ending.trick_of(card)) and trick.cards[0][1] == suit
    if "stay out longer" in reason:
        return lambda ending: ending.queens_trick.cards[0][1] == "S"
    return None


def check_cause(reason, played, pairs):
    """Return "none", "false", "unconfirmed" or "confirmed". Each pair is (better, played)."""
    sentences = [each for each in re.split(r"(?<=\.) ", reason) if " would " in each]
    claim = sentences and read_claim(sentences[-1], played)
    if not claim:
        return "none"
    (event, gives_points), sentence = claim, sentences[-1]
    values = [(event(better), event(worse)) for better, worse in pairs]
    more = [bool(worse) - bool(better) for better, worse in values]
    if re.search("you would (hardly ever )?(shoot|win the jack)", sentence):
        more = [-each for each in more]
    if "and the moon too" in sentence:
        more = [(better.shooter == better.me) * bool(event(worse)) for better, worse in pairs]
    low, high = allowed_shares(sentence)
    share = fmean(bool(worse) for _, worse in values)
    off, error = max(low - share, share - high), stdev(more) / len(more) ** 0.5
    if off > LEEWAY_BEFORE_FALSE or not any(worse or better for better, worse in values):
        return "false"
    gaps = [worse.against_the_table - better.against_the_table for better, worse in pairs]
    if gives_points:
        worth = 4 / 3 * fmean(worse - better for better, worse in values)
    else:
        worth = fmean(gap * bool(each) for gap, each in zip(gaps, more, strict=True))
    struck = [pair[0] for pair, each in zip(pairs, more, strict=True) if each > 0]
    escape = escape_in(reason)
    holds = (
        off <= LEEWAY,
        fmean(more) > 2 * error,
        "end the match" in sentence or worth >= LEAST_SHARE_OF_THE_GAP * fmean(gaps) > 0,
        not escape or sum(map(bool, map(escape, struck))) >= LEAST_SHARE_OF_ESCAPES * len(struck),
    )
    return "confirmed" if all(holds) else "unconfirmed"
