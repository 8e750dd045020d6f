"""The rules of one deal, applied to thousands of deals at once.

Every field of `Deals` has one entry a deal and every step is branch-free, so one deal (ints), a
search (NumPy) and training (PyTorch) run this same code. Moves are not checked: callers pick them
from `legal`.

A comparison is never multiplied by a constant mask: in WebAssembly, NumPy would do that in 32 bits.
"""

from typing import NamedTuple

from hearts_widget.players.expert.bits import (
    DECK,
    HEARTS,
    JACK,
    PENALTIES,
    QUEEN,
    TWO_OF_CLUBS,
    Ints,
    above,
    choose,
    count,
    suit_flags,
    whole_suits,
)

# Flags in `Deals.rules`.
JACK_COUNTS = 1
QUEEN_BREAKS = 2
FIRST_TRICK_POINTS = 4
MOON_SUBTRACTS = 8
HEARTS_MAY_LEAD = 16
# Above the flags is the no-trick bonus.
BONUS_AT = 8

Values = tuple[tuple[int, int], ...]
"""For each number of points that a card can be worth, a mask of those cards and the number."""
# In deals whose jack does not score, these are still right, so training can mix the two games.
STANDARD_VALUES: Values = ((HEARTS, 1), (QUEEN, 13), (JACK, -10))

# The networks play in four styles. PLAIN plays for points against the table. EAGER gets a bonus for
# a moon. TIMID dodges points and ignores moons. SLOPPY often plays at random.
PLAIN, EAGER, TIMID, SLOPPY = range(4)


class Deals(NamedTuple):
    """A batch of deals. A seat is two bits, so two masks (`_low`, `_high`) name one per card."""

    owner_low: Ints  # who holds the card, or played it
    owner_high: Ints
    taker_low: Ints  # who won the card in a trick
    taker_high: Ints
    held: Ints  # cards not yet played
    table: Ints  # the trick in progress
    led: Ints  # every card of the suit led
    best: Ints  # the card that is winning the trick
    place: Ints  # how many cards the trick has so far
    turn: Ints
    rules: Ints
    penalties: Ints  # the cards that a moon needs
    scoring: Ints  # the cards whose taker matters, which with a no-trick bonus is all of them
    offset: Ints  # how many seats clockwise the pass travels
    passing: Ints  # 1 until the cards have changed hands
    passed: Ints
    # The rest is public history: the rules don't need it, the networks do.
    voids: Ints  # bit `seat` of a suit's lane
    leads: Ints
    discards: Ints
    winners: Ints
    last_trick: Ints
    # Higher cards that a seat could have shed at no cost, had it held them.
    unshed_south: Ints
    unshed_west: Ints
    unshed_north: Ints
    unshed_east: Ints
    styles: Ints  # two bits a seat


def start(owner_low: Ints, owner_high: Ints, rules: Ints, offset: Ints) -> Deals:
    """Make freshly dealt deals, which are about to pass or, with `offset` 0, about to lead.

    Their cards have the standard values. `encoding.start_deals` takes any Rules.
    """
    blank = Deals(*(owner_low * 0 for _ in Deals._fields))
    deals = blank._replace(
        owner_low=owner_low,
        owner_high=owner_high,
        held=blank.held + DECK,
        rules=blank.rules + rules,
        penalties=blank.held + PENALTIES,
        scoring=((blank.rules + rules) & JACK_COUNTS) * JACK | PENALTIES,
        offset=blank.offset + offset,
    )
    passing = (deals.offset != 0) * 1
    return deals._replace(passing=passing, turn=owner(deals, TWO_OF_CLUBS) * (1 - passing))


def _cards_of_seat(low: Ints, high: Ints, seat: Ints) -> Ints:
    return (low ^ ((seat & 1) - 1)) & (high ^ (((seat >> 1) & 1) - 1)) & DECK


def owned(deals: Deals, seat: Ints) -> Ints:
    """Return the cards that a seat holds or has played. `seat` is taken modulo four."""
    return _cards_of_seat(deals.owner_low, deals.owner_high, seat)


def owner(deals: Deals, card: Ints) -> Ints:
    return ((deals.owner_low & card) != 0) * 1 + ((deals.owner_high & card) != 0) * 2


def taken(deals: Deals, seat: Ints) -> Ints:
    return _cards_of_seat(deals.taker_low, deals.taker_high, seat) & ~(deals.held | deals.table)


def hand(deals: Deals) -> Ints:
    """Return the mover's cards, less any that it has picked to pass."""
    return owned(deals, deals.turn) & deals.held & ~(deals.passed * deals.passing)


def hearts_broken(deals: Deals) -> Ints:
    """Whether hearts may be led. To the networks, hearts that need no breaking are broken."""
    breakers = HEARTS | ((deals.rules & QUEEN_BREAKS) * (QUEEN // QUEEN_BREAKS))
    return ((breakers & ~deals.held) | (deals.rules & HEARTS_MAY_LEAD * (1 - deals.passing))) != 0


def is_first_trick(deals: Deals) -> Ints:
    return (deals.held | deals.table) == DECK


def _first_non_empty(preferred: Ints, otherwise: Ints) -> Ints:
    return preferred | (otherwise * (preferred == 0))


def legal(deals: Deals) -> Ints:
    cards = hand(deals)
    no_points = is_first_trick(deals) & ((deals.rules & FIRST_TRICK_POINTS) == 0)
    no_hearts = (deals.place == 0) & (hearts_broken(deals) == 0)
    banned = ((cards & deals.penalties) * no_points) | ((cards & HEARTS) * no_hearts)
    required = deals.led | (deals.held & TWO_OF_CLUBS)
    playable = _first_non_empty(cards & required, _first_non_empty(cards & ~banned, cards))
    return choose(deals.passing, cards, playable)


def pick(deals: Deals, cards: Ints) -> Deals:
    """Set cards aside to pass. Deals that are not passing are left alone."""
    return deals._replace(passed=deals.passed | (cards * deals.passing))


def exchange(deals: Deals) -> Deals:
    """Hand over the picked cards and give the lead to the two of clubs."""
    moving = deals.passed * deals.passing
    by_one, by_two = moving * (deals.offset & 1), moving * (deals.offset >> 1)
    moved = deals._replace(
        owner_low=deals.owner_low ^ by_one,
        owner_high=deals.owner_high ^ by_two ^ (deals.owner_low & by_one),
        passing=deals.passing * 0,
    )
    return moved._replace(turn=choose(deals.passing, owner(moved, TWO_OF_CLUBS), deals.turn))


def play(deals: Deals, card: Ints) -> Deals:
    """Play one card, given as a mask, in every deal."""
    leading, last = (deals.place == 0) * 1, (deals.place == 3) * 1
    led = deals.led | (whole_suits(card) * leading)
    discards = ((card & led) == 0) * 1
    wins = ((card & led) > deals.best) * 1
    best = choose(wins, card, deals.best)
    winner = owner(deals, best)
    table = deals.table | card
    swept = table * last
    ducks = 1 - discards - wins
    unshed = above(card) & choose(ducks, best - 1, deals.held * (last | discards)) & deals.held
    return deals._replace(
        taker_low=deals.taker_low | (swept * (winner & 1)),
        taker_high=deals.taker_high | (swept * (winner >> 1)),
        held=deals.held ^ card,
        table=table ^ swept,
        led=led * (1 - last),
        best=best * (1 - last),
        place=(deals.place + 1) & 3,
        turn=choose(last, winner, (deals.turn + 1) & 3),
        voids=deals.voids | ((suit_flags(led) * discards) << deals.turn),
        leads=deals.leads | (card * leading),
        discards=deals.discards | (card * discards),
        winners=deals.winners | (best * last),
        last_trick=choose(last, table, deals.last_trick),
        unshed_south=deals.unshed_south | (unshed * (deals.turn == 0)),
        unshed_west=deals.unshed_west | (unshed * (deals.turn == 1)),
        unshed_north=deals.unshed_north | (unshed * (deals.turn == 2)),
        unshed_east=deals.unshed_east | (unshed * (deals.turn == 3)),
    )


def equals(deals: Deals, card: Ints, values: Values = STANDARD_VALUES) -> Ints:
    """Return `card` and the mover's cards of equal suit and value with no live card between."""
    alike = hand(deals)
    breaker = (deals.rules & QUEEN_BREAKS) * (QUEEN // QUEEN_BREAKS)
    for group in (breaker, *(cards & deals.scoring for cards, _ in values)):
        alike = alike & (group ^ (((card & group) != 0) * 1 - 1))
    free = (alike | ~(deals.held | deals.table)) & DECK
    run = card & free
    for _ in range(12):
        run = run | ((run << 1) | (run >> 1)) & free
    return run & alike | card


def is_settled(deals: Deals) -> Ints:
    """Whether the rest of the deal can change nobody's points."""
    return ((deals.held | deals.table) & deals.scoring) == 0


def points_taken(deals: Deals, seat: Ints, values: Values = STANDARD_VALUES) -> Ints:
    """Return what a seat's tricks are worth so far, with no moon applied."""
    won = taken(deals, seat) & deals.scoring
    return sum(
        worth * (count(won & cards) if cards & (cards - 1) else (won & cards) != 0)
        for cards, worth in values
    )


def shot_moon(deals: Deals, seat: Ints) -> Ints:
    return (taken(deals, seat) & deals.penalties) == deals.penalties


def points(deals: Deals, values: Values = STANDARD_VALUES) -> list[Ints]:
    """Each seat's points, with the moon and the no-trick bonus applied once they are complete."""
    moon = sum(worth * cards.bit_count() for cards, worth in values if worth > 0)
    shot = [shot_moon(deals, seat) * 1 for seat in range(4)]
    to_everyone = moon * sum(shot) * ((deals.rules & MOON_SUBTRACTS) == 0)
    bonus = (deals.rules >> BONUS_AT) * (deals.held == 0) * (1 - sum(shot))
    return [
        points_taken(deals, seat, values)
        - 2 * moon * shot[seat]
        + to_everyone
        - bonus * (taken(deals, seat) == 0)
        for seat in range(4)
    ]


def against_the_table(by_seat: list[Ints]) -> list[Ints]:
    """Each seat's points less the mean of the other three."""
    total = sum(by_seat)
    return [(4 * own - total) / 3 for own in by_seat]
