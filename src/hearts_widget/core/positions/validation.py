"""Checks that a position can arise in play. Each error names the card or seat at fault."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from hearts_widget.core.card import TWO_OF_CLUBS, Card, Cards, sort_cards
from hearts_widget.core.history import Start
from hearts_widget.core.legality import legal_cards
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.positions.facts import StatedFacts
from hearts_widget.core.rules import HAND_SIZE, Rules, breaks_hearts
from hearts_widget.core.seat import SEATS, Seat
from hearts_widget.core.text import counted

Hands = Sequence[Cards | None]


def check_one_place_each(facts: StatedFacts) -> None:
    in_play = [(f"in {seat}'s hand", facts.hands[seat]) for seat in SEATS]
    in_play.append(("in the trick", facts.trick.cards))
    won = [(f"taken by {seat}", facts.taken[seat]) for seat in SEATS]
    for places in ([*in_play, *won], [*in_play, ("in `played`", facts.played)]):
        found: dict[Card, str] = {}
        for place, cards in places:
            for card in cards or ():
                if card in found:
                    where = "twice" if found[card] == place else f"and also {place}"
                    raise ValueError(f"{card.label} is {found[card]} {where}.")
                found[card] = place


def count_finished_tricks(facts: StatedFacts) -> int:
    """Count from the hands' sizes, which must agree, or with no hand from the cards gone."""
    has_played = dict(facts.trick.plays)
    counts = {
        seat: HAND_SIZE - len(hand) - (seat in has_played)
        for seat, hand in zip(SEATS, facts.hands, strict=True)
        if hand is not None
    }
    gone = len(facts.gone)
    votes = Counter(counts.values())
    # The hand at fault is the one that disagrees with most others, or else with `played`.
    finished = max(
        votes, key=lambda count: (votes[count], 4 * count == gone), default=ceil(gone / 4)
    )
    for seat, count in counts.items():
        holds = f"{seat} holds {counted(len(facts.hands[seat] or ()), 'card')}"
        if seat in has_played:
            holds += " after playing to this trick"
        if count < 0:
            raise ValueError(f"{holds}, but a hand starts with 13.")
        if count != finished and 0 <= finished < HAND_SIZE:
            others = " and ".join(str(other) for other in counts if counts[other] == finished)
            size = HAND_SIZE - finished - (seat in has_played)
            raise ValueError(f"{holds}, but needs {size} to be level with {others}.")
    if finished >= HAND_SIZE:
        empty = next((seat for seat, count in counts.items() if count == finished), facts.leader)
        raise ValueError(f"{empty} has no card to play, so the deal would be over.")
    if gone > 4 * finished:
        raise ValueError(
            f"{counted(gone, 'card')} cannot have gone: by {next(iter(counts))}'s hand, "
            f"this is trick {finished + 1}, which leaves room for {4 * finished}."
        )
    return finished


def check_two_of_clubs(facts: StatedFacts, finished: int) -> None:
    holder = next((seat for seat in SEATS if TWO_OF_CLUBS in (facts.hands[seat] or ())), None)
    if finished and (holder or TWO_OF_CLUBS in facts.trick.cards):
        place = f"in {holder}'s hand" if holder else "in the trick"
        raise ValueError(
            f"2♣ leads the first trick, so it cannot be {place} at trick {finished + 1}."
        )
    may_lead_it = holder is facts.leader or not (holder or facts.hands[facts.leader])
    if not finished and not facts.trick.cards and not may_lead_it:
        raise ValueError(f"{facts.leader} cannot lead the first trick without 2♣.")


def check_plays(start: Start, hands: Hands, rules: Rules) -> None:
    """Check that the known hands and the trick in progress fit the voids and the rules."""
    trick = start.trick
    played = dict(trick.plays)
    for seat in SEATS:
        for card in (*(hands[seat] or ()), *([played[seat]] if seat in played else [])):
            if card.suit in start.voids[seat]:
                verb = "plays" if card is played.get(seat) else "holds"
                raise ValueError(
                    f"{seat} is void in {SUIT_NAMES[card.suit]}, but {verb} {card.label}."
                )
    if not start.gone and trick.cards and trick.cards[0] is not TWO_OF_CLUBS:
        raise ValueError(
            f"{trick.leader} cannot lead {trick.cards[0].label}: 2♣ leads the first trick."
        )
    broken = any(breaks_hearts(card, rules) for card in start.gone)
    for seat, card in trick.plays:
        if (hand := hands[seat]) is not None:
            led = None if seat is trick.leader else trick.suit
            legal, rule = legal_cards(sort_cards((*hand, card)), led, broken, rules)
            if card not in legal:
                raise ValueError(
                    f"{seat} cannot have played {card.label} while holding {legal[0].label}. {rule}"
                )


def tricks_needed(taken: Sequence[Sequence[Card]], leader: Seat) -> int:
    """The fewest finished tricks in which these cards can be won. The leader won the last."""
    return sum(max(ceil(len(taken[seat]) / 4), seat is leader) for seat in SEATS)


def check_taken(taken: Sequence[Sequence[Card]], leader: Seat, finished: int) -> None:
    if any(taken) and tricks_needed(taken, leader) > finished:
        takers = " and ".join(str(seat) for seat in SEATS if taken[seat])
        raise ValueError(
            f"{takers} cannot have taken those cards in {counted(finished, 'trick')}, "
            f"of which {leader}, who leads, won the last."
        )


def check_first_trick(start: Start, hands: Hands, rules: Rules) -> None:
    """Refuse a penalty card in a lone finished trick, unless a seat may hold nothing else."""
    thrown = [card for card in start.gone if rules.is_penalty(card) and card.suit != "C"]
    if len(start.gone) != 4 or not thrown or rules.points_on_first_trick:
        return
    for seat, hand in zip(SEATS, hands, strict=True):
        if "C" in start.voids[seat] if hand is None else all(map(rules.is_penalty, hand)):
            return
    raise ValueError(
        f"{thrown[0].label} cannot have gone: points may not be played to the first trick."
    )
