"""All that is settled before a match's first move, and the cards that follow from it."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, islice

from hearts_widget.core.card import (
    DECK,
    NO_CARDS,
    Card,
    Cards,
    CardsLike,
    parse_cards,
    repeated,
    sort_cards,
)
from hearts_widget.core.checks import brief, one_a_seat, one_of, whole_number
from hearts_widget.core.entered import EnteredPlay
from hearts_widget.core.history import FRESH_START, Start
from hearts_widget.core.passing import Direction
from hearts_widget.core.rules import HAND_SIZE, MAX_SCORE, Rules, parse_rules
from hearts_widget.core.seat import SEATS, PerSeat

FixedHands = tuple[Cards | None, ...]

SEED_BITS = 53  # the size of a random seed: small enough for any JSON tool to keep exact
_MAX_SEED = 2**128
_FROM_THE_SEED: FixedHands = (None, None, None, None)


@dataclass(frozen=True)
class Setup:
    """Everything about a match except its moves."""

    seed: int
    rules: Rules
    hands: tuple[FixedHands, ...]
    """The fixed hands of the opening deals. The seed deals all the others."""
    first_pass: Direction
    scores: PerSeat[int]
    start: Start = FRESH_START
    """The position that the first deal starts from, with `hands[0]` as held in it."""
    directions: tuple[Direction, ...] = ()
    """The opening deals' passes, where they leave the rules' cycle, as entered ones may."""
    entered: EnteredPlay | None = None

    def hands_of(self, number: int) -> PerSeat[Cards]:
        """The hands of deal `number`, counted from 1."""
        fixed = self.hands[number - 1] if number <= len(self.hands) else _FROM_THE_SEED
        if number == 1 and self.start.is_position:
            return PerSeat(hand or NO_CARDS for hand in fixed)
        placed = set(chain.from_iterable(filter(None, fixed)))
        stock = (card for card in shuffled_deck(self.seed, number) if card not in placed)
        return PerSeat(hand or sort_cards(islice(stock, HAND_SIZE)) for hand in fixed)

    def direction_of(self, number: int) -> Direction:
        if number <= len(self.directions):
            return self.directions[number - 1]
        cycle = self.rules.pass_cycle
        # A set-up position has no pass. If the cycle has no "hold", the cycle starts at deal 2.
        first = cycle.index(self.first_pass) if self.first_pass in cycle else -1
        return cycle[(first + number - 1) % len(cycle)] if self.rules.passing else "hold"


def with_directions(setup: Setup, directions: Sequence[Direction]) -> Setup:
    """Return `setup` with its opening deals' passes going these ways."""
    if directions[0] in setup.rules.pass_cycle and not setup.start.is_position:
        setup = replace(setup, first_pass=directions[0])
    pairs = list(enumerate(directions, 1))[setup.start.is_position :]
    is_in_turn = all(setup.direction_of(number) == way for number, way in pairs)
    return setup if is_in_turn else replace(setup, directions=tuple(directions))


def shuffled_deck(seed: int, number: int) -> list[Card]:
    """The deck in order of the SHA-256 of "seed:number:card". Every save depends on this."""
    return sorted(DECK, key=lambda card: sha256(f"{seed}:{number}:{card}".encode()).digest())


def parse_setup(
    seed: object, rules: object, hands: Iterable[object], first_pass: object, scores: object
) -> Setup:
    """A checked Setup. `hands` has four hands for each deal that is fixed."""
    rules = parse_rules(rules)
    return Setup(
        secrets.randbits(SEED_BITS) if seed is None else parse_seed(seed),
        rules,
        tuple(map(_parse_hands, hands)),
        rules.pass_cycle[0]
        if first_pass is None
        else one_of(first_pass, "first_pass", tuple(dict.fromkeys(rules.pass_cycle))),
        PerSeat(
            whole_number(score, "A score", -MAX_SCORE, MAX_SCORE)
            for score in one_a_seat(scores, "scores")
        ),
    )


def parse_seed(seed: object) -> int:
    try:
        return whole_number(seed, "seed", -_MAX_SEED, _MAX_SEED)
    except ValueError:
        message = f"seed must be a whole number of at most 128 bits, not {brief(seed)}."
        raise ValueError(message) from None


def _parse_hands(hands: object) -> FixedHands:
    given: tuple[CardsLike | None, ...] = one_a_seat(hands, "hands")
    parsed = tuple(None if hand is None else sort_cards(parse_cards(hand)) for hand in given)
    if twice := repeated(chain.from_iterable(filter(None, parsed))):
        holders = (str(seat) for seat in SEATS if twice in (parsed[seat] or ()))
        raise ValueError(f"{twice.label} is dealt twice, to {' and '.join(holders)}.")
    for seat, hand in zip(SEATS, parsed, strict=True):
        if hand is not None and len(hand) != HAND_SIZE:
            raise ValueError(f"A hand is 13 cards, but {seat}'s has {len(hand)}.")
    return parsed
