"""Tests the cause that a reason names, in deals that were played out afresh after both moves.

It imports nothing from the package. It reads the claim from the words, and works out each trick's
winner and points from the cards. A cause is *confirmed* if it happens about as often as the words
say, clearly more often than after the better move, and accounts for a quarter of the gap or more.
"""

import re
from statistics import fmean, stdev
from typing import NamedTuple

from hint_checker import CARD, SEATS, SLOT_PARSERS, cards_in, rank

# The shares that each phrase allows.
HOW_OFTEN = {
    "probably": (2 / 3, 1),
    "more often than not": (0.6, 0.9),
    " often": (0.3, 2 / 3),
    "sometimes": (0.01, 0.3),
    "nearly every time": (0.9, 1),
    "about half the time": (0.4, 0.6),
    "hardly ever": (0, 0.04),
    "would not": (0, 0),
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
        self.me, self.is_after_a_pass, self.penalty = p.me, bool(passes), p.penalty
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
        points, self.won = list(map(p.penalty, taken)), taken[p.me]
        self.shooter = points.index(p.moon) if p.moon in points else None
        self.trickless = p.trickless - {trick.winner for trick in self.tricks}
        if self.shooter is not None:
            points, self.trickless = [p.moon - each for each in points], set()
        self.points = [
            points[seat]
            + sum(p.worth[card] for card in taken[seat] if card in p.bonuses)
            - p.no_trick_bonus * (seat in self.trickless)
            for seat in range(4)
        ]
        self.against_the_table = (4 * self.points[p.me] - sum(self.points)) / 3
        self.totals = [score + each for score, each in zip(view.scores, self.points, strict=True)]

    def trick_with(self, card):
        return next(trick for trick in self.tricks if card in trick.cards)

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


def card_named(before, sentence):
    """The card that follows these words, whether as "K♠" or as "queen". None if none does."""
    found = re.search(f"(?:{before}) (queen|jack|{CARD})", sentence)
    return found and SLOT_PARSERS["name"](found[1])


def card_blamed(sentence):
    """The last card that is said to do something."""
    return cards_in(re.findall(f"({CARD})(?:, which| would|, and it would| beats)", sentence)[-1])[
        0
    ]


def points_won(sentence, is_now):
    """Return a function for the points that the sentence says its card wins in an Ending."""
    card = card_blamed(sentence)
    number = re.search(r"in (?:trick (\d+)|the (last|next) trick)", sentence)
    prize = card_named("(?:win|take|with|hold|trick, and) (?:the|your)", sentence)
    if sentence.endswith("win points."):
        prize = None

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
        is_as_said = ending.shooter != ending.me and (not prize or prize in cards)
        return ending.penalty(cards) * is_as_said

    return points


def read_claim(sentence, played):
    """Return (the event in an Ending, whether it gives the points itself), or None."""
    seat = re.search(
        f"({'|'.join(SEATS)}|you) would (?:hardly ever |not )?(shoot|reach|earn)", sentence
    )
    if "and the moon too" in sentence:
        card = cards_in(sentence)[-1]

        def loses_the_moon(ending):
            lost = (t for t in ending.tricks if ending.penalty(t.cards) and t.winner != ending.me)
            return next(lost, ending.tricks[0]._replace(own="")).own == card

        return loses_the_moon, False
    if seat:

        def who(ending):
            return ending.me if seat[1] == "you" else SEATS.index(seat[1])

        if seat[2] == "shoot":
            return (lambda ending: ending.shooter == who(ending)), False
        if seat[2] == "earn":
            return (lambda ending: who(ending) in ending.trickless), False
        target = int(re.search(r"reach (\d+)", sentence)[1])
        return (lambda e: e.totals[who(e)] >= target and e.totals[e.me] > min(e.totals)), False
    if "stay out longer" in sentence:
        big = card_named(", the", sentence.split(" would")[0])

        def wins_it(ending):
            trick = ending.trick_with(big)
            return ending.penalty(trick.cards) * (trick.winner == ending.me != ending.shooter)

        return wins_it, True
    if bonus := card_named("you would (?:hardly ever |not )?win the|If you played the", sentence):
        return (lambda ending: bonus in ending.won), False
    if not re.search(rf"{CARD}.* would", sentence):
        return None
    return points_won(sentence, card_blamed(sentence) == played), True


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
    if said := re.search(f"the (queen|{CARD}) would stay out longer", reason):
        big = SLOT_PARSERS["name"](said[1])
        return lambda ending: ending.trick_with(big).cards[0][1] == big[1]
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
    is_a_gain = re.search("you would (hardly ever |not )?(shoot|earn|win the|win it)", sentence)
    if is_a_gain and "stay out longer" not in sentence:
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
