"""Works out one deal from what a record states, and fills in what nobody knew."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hearts_widget.core.card import (
    DECK,
    NO_CARDS,
    TWO_OF_CLUBS,
    Card,
    Cards,
    labels,
    repeated,
    sort_cards,
)
from hearts_widget.core.checks import IllegalMoveError
from hearts_widget.core.entered import EnteredDeal
from hearts_widget.core.history import FRESH_START
from hearts_widget.core.passing import PASS_SIZE, Direction, Pass, giver, receiver
from hearts_widget.core.records.facts import DealFacts, Play
from hearts_widget.core.records.placing import Holders, KnownPlay, deduced
from hearts_widget.core.rules import HAND_SIZE, Rules
from hearts_widget.core.sampling.uniform_dealer import UniformDealer
from hearts_widget.core.seat import SEATS, Seat
from hearts_widget.core.setup import shuffled_deck
from hearts_widget.core.text import counted
from hearts_widget.core.trick import Trick

BySeat = dict[Seat, Cards]
_PASSING: tuple[Direction, ...] = ("left", "right", "across")


class Slip(IllegalMoveError):
    """Something in a deal's record that cannot have happened."""

    def __init__(self, text: str, trick: int | None = None, cards_read: int = 0) -> None:
        super().__init__(text)
        self.trick, self.cards_read = trick, cards_read


class KnownDeal(NamedTuple):
    direction: Direction
    hands: BySeat
    """The hands as dealt, of the seats whose hands were given."""
    passes: BySeat
    play: KnownPlay | None
    """None if the record stops during the pass."""


def work_out(facts: DealFacts, rules: Rules, usual: Direction | None) -> KnownDeal:
    """Find the one direction and leader that fit. `usual` is the direction that the rules imply."""
    _check_counts(facts)
    fitting, slips = [], []
    for direction in _possible_directions(facts):
        for leader in _possible_leaders(facts, direction):
            try:
                fitting.append(_follow(facts, rules, direction, leader))
            except Slip as slip:
                slips.append((slip.cards_read, direction == usual, slip))
    if not fitting:  # the reading that goes furthest is the one that was meant
        raise max(slips, key=lambda each: each[:2])[2]
    if len({each.direction for each in fitting}) > 1:
        fitting = [each for each in fitting if each.direction == usual]
    if not fitting:
        raise Slip(
            'the record does not say which way the pass went. Add a line such as "Pass: left".'
        )
    if len(fitting) > 1:
        line = '"Leader: West"' if facts.hands else '"Leader: West", or "Hand: …" with your cards'
        raise Slip(f"the record does not say who leads 2♣. Add a line such as {line}.")
    return fitting[0]


def _check_counts(facts: DealFacts) -> None:
    for groups, size, what in (
        (facts.hands, HAND_SIZE, "{}’s hand"),
        (facts.passed, PASS_SIZE, "the pass that {} made"),
        (facts.received, PASS_SIZE, "the pass that {} received"),
    ):
        for seat, cards in groups.items():
            if twice := repeated(cards):
                raise Slip(f"{what.format(seat)} has {twice.label} twice.")
            if len(cards) != size:
                count = counted(len(cards), "card")
                raise Slip(f"{what.format(seat)} has {count}, and should have {size}.")


def _possible_directions(facts: DealFacts) -> tuple[Direction, ...]:
    has_pass = facts.passed or facts.received
    if facts.direction == "hold" and has_pass:
        raise Slip("the deal is said to have no pass, but cards are passed in it.")
    if facts.direction or has_pass:
        return (facts.direction,) if facts.direction else _PASSING
    # A whole deal shows a pass that nobody mentioned, by how a hand differs from what it played.
    return ("hold", *_PASSING) if facts.hands and len(facts.plays) == len(DECK) else ("hold",)


def _possible_leaders(facts: DealFacts, direction: Direction) -> Iterable[Seat | None]:
    if leader := facts.leader or (facts.plays[0].seat if facts.plays else None):
        return [leader]
    is_passing = direction != "hold" and len(facts.passed) < len(SEATS) and not facts.received
    return [None] if is_passing and not facts.plays else SEATS


def _follow(facts: DealFacts, rules: Rules, direction: Direction, leader: Seat | None) -> KnownDeal:
    hands, passes = hands_and_passes(facts, direction)
    if leader is None:
        return KnownDeal(direction, hands, passes, None)
    play = play_through(before_the_lead(hands, passes, direction, leader, rules), facts.plays)
    if direction != "hold":
        passes = _with_passes_shown(hands, passes, direction, play, len(facts.plays))
    return KnownDeal(direction, hands, passes, play)


def hands_and_passes(facts: DealFacts, direction: Direction) -> tuple[BySeat, BySeat]:
    """The hands as dealt and each passer's cards, as far as they are stated, checked together."""
    passes = {seat: sort_cards(cards) for seat, cards in facts.passed.items()}
    for seat, cards in facts.received.items():
        passer = giver(seat, direction)
        if passes.setdefault(passer, sort_cards(cards)) != sort_cards(cards):
            raise Slip(f"{seat} received {labels(cards)}, but {passer} passed other cards.")
    hands = dict(facts.hands)
    for seat, hand in hands.items():
        out, back = (set(passes.get(each, ())) for each in (seat, giver(seat, direction)))
        if (
            out and back and out.isdisjoint(hand) and back.issubset(hand)
        ):  # as it was after the pass
            hands[seat] = sort_cards(set(hand) - back | out)
        elif missing := out.difference(hand):
            raise Slip(f"{seat} passed {min(missing).label}, which is not in {seat}’s hand.")
        elif both := back.intersection(hand):
            raise Slip(f"{seat} received {min(both).label}, which was already in {seat}’s hand.")
    _dealt_to(hands, passes)
    return hands, passes


def _dealt_to(hands: BySeat, passes: BySeat) -> dict[Card, Seat]:
    dealt: dict[Card, Seat] = {}
    for seat, cards in (*hands.items(), *passes.items()):
        for card in cards:
            if dealt.setdefault(card, seat) is not seat:
                raise Slip(f"{card.label} cannot have been dealt to both {dealt[card]} and {seat}.")
    return dealt


def before_the_lead(
    hands: BySeat, passes: BySeat, direction: Direction, leader: Seat, rules: Rules
) -> KnownPlay:
    """What is known once the pass is over. Raises a Slip if `leader` cannot hold 2♣."""
    kept = {seat: hands[seat] for seat in hands if direction == "hold" or seat in passes}
    placed = {card: seat for seat, hand in kept.items() for card in hand}
    placed |= {card: receiver(seat, direction) for seat in passes for card in passes[seat]}
    owner = placed.get(TWO_OF_CLUBS)
    if owner is not leader and (owner or list(placed.values()).count(leader) == HAND_SIZE):
        whose = f"it is {owner}’s card" if owner else f"it is not in {leader}’s hand"
        raise Slip(f"{leader} cannot lead 2♣, since {whose}.", 1, -1)
    passed = Cards(card for cards in passes.values() for card in cards)
    return KnownPlay(rules, FRESH_START, placed | {TWO_OF_CLUBS: leader}, Trick(leader), (), passed)


def play_through(play: KnownPlay, plays: Iterable[Play]) -> KnownPlay:
    """Follow these cards. A slip that names two tricks is preferred to one found by counting."""
    steps = [play]
    for card, seat in plays:
        try:
            steps.append(steps[-1].after(card, seat))
        except IllegalMoveError as error:
            raise Slip(str(error), steps[-1].trick_number, len(steps) - 1) from None
    try:
        steps[-1].check_fit()
    except IllegalMoveError:
        for before, step in zip((play, *steps), steps, strict=False):
            try:
                step.check_fit()
            except IllegalMoveError as error:
                raise Slip(str(error), before.trick_number, len(steps) - 1) from None
    return steps[-1]


def _with_passes_shown(
    hands: BySeat, passes: BySeat, direction: Direction, play: KnownPlay, cards_read: int
) -> BySeat:
    """Add the passes that a dealt hand shows, by how it differs from the hand that was played."""
    placed, passes = {**play.placed, **deduced(play.holders, play.room)}, dict(passes)
    for seat, hand in hands.items():
        held = {card for card in placed if placed[card] is seat}
        out, back = sort_cards(set(hand) - held), sort_cards(held - set(hand))
        to, passer = receiver(seat, direction), giver(seat, direction)
        if not (
            len(held) == HAND_SIZE
            and len(out) == PASS_SIZE
            and all(placed.get(card) is to for card in out)
            and (passes.setdefault(seat, out), passes.setdefault(passer, back)) == (out, back)
        ):
            is_stated = seat in passes or passer in passes
            raise Slip(
                f"the pass goes {direction}, so the record needs the three cards that {seat} "
                f'passed and the three received: "Passed: …" and "Received: …".',
                cards_read=cards_read if is_stated else 0,
            )
    return passes


def fill_in(known: KnownDeal, seed: int, number: int) -> tuple[tuple[Cards, ...], EnteredDeal]:
    """The four hands as dealt, and the deal's record, with guesses that fit all that is known."""
    direction, play, order = known.direction, known.play, shuffled_deck(seed, number)
    if play is None:
        placed = _dealt_to(known.hands, known.passes)
        room = tuple(HAND_SIZE - list(placed.values()).count(seat) for seat in SEATS)
        seats = tuple(seat for seat in SEATS if room[seat])
        holders: Holders = {card: seats for card in DECK if card not in placed}
    else:
        placed, room, holders = dict(play.placed), play.room, play.holders
    held, guessed = _deal_the_rest(placed, holders, room, f"{seed}:{number}", order)
    passes, unseen = dict(known.passes), []
    if play is not None and direction != "hold":
        unseen = [seat for seat in SEATS if seat not in passes]
        for seat in unseen:
            theirs = sorted(held[receiver(seat, direction)], key=order.index)
            passes[seat] = sort_cards(theirs[:PASS_SIZE])
        held = [
            sort_cards({*held[seat], *passes[seat]}.difference(passes[giver(seat, direction)]))
            for seat in SEATS
        ]
    made = tuple(Pass(cards, seat) for seat, cards in passes.items())
    plays = Cards(card for _, card in play.plays) if play else NO_CARDS
    return tuple(held), EnteredDeal(made, plays, guessed, tuple(unseen))


def _deal_the_rest(
    placed: Mapping[Card, Seat],
    holders: Holders,
    room: tuple[int, ...],
    key: str,
    order: list[Card],
) -> tuple[list[Cards], Cards]:
    """Each seat's whole hand, and the cards that were guessed. SHA-256 makes it repeatable."""
    certain = deduced(holders, room)
    unknown = {card: seats for card, seats in holders.items() if card not in certain}
    left = tuple(room[seat] - list(certain.values()).count(seat) for seat in SEATS)
    unknown = {card: tuple(seat for seat in seats if left[seat]) for card, seats in unknown.items()}
    hands = UniformDealer(unknown, left).lasting_hands(key, order)
    for card, seat in {**placed, **certain}.items():
        hands[seat].append(card)
    return list(map(sort_cards, hands)), sort_cards(unknown)
