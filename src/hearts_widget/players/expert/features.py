"""What the networks see, as lists of 52-bit words laid out like sets of cards.

Seats are counted from the mover. Training and play both call these functions, so any change here
needs new weights.
"""

from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import (
    DECK,
    HEARTS,
    JACK,
    JACK_AT,
    LANE,
    QUEEN,
    QUEEN_AT,
    SUIT,
    TWOS,
    Ints,
    above,
    below_lowest,
    close_gaps,
    count,
    suit_flags,
    tally,
    up_to_highest,
)
from hearts_widget.players.expert.engine import Deals

GLANCE_WORDS = 12
ADAPTED_WORDS = 14
SEAT_WORDS = 24
TABLE_WORDS = 18
# Where `glance` puts the two words that training treats specially.
LEGAL_WORD = 0
PASSED_WORD = 1


def glance(deals: Deals) -> list[Ints]:
    """The most telling part of what the mover knows: the input of the quick network."""
    hand = engine.hand(deals)
    unseen = deals.held & ~engine.owned(deals, deals.turn)
    receiver = deals.turn + deals.offset * (1 - deals.passing)
    # A sloppy seat means to play plainly.
    own_style = ((deals.styles >> 2 * deals.turn) & 3) % engine.SLOPPY
    return [
        engine.legal(deals),
        deals.passed & engine.owned(deals, receiver) & deals.held,
        hand,
        unseen,
        deals.table,
        above(deals.best),
        hand & ~up_to_highest(unseen),
        hand & below_lowest(unseen),
        tally(hand),
        tally(unseen),
        _situation(deals) | ((1 << own_style) << (3 * LANE + 9)),
        _spoils(deals),
    ]


def glance_at_habits(deals: Deals, habits: Ints) -> list[Ints]:
    """The input of the adapted network. `habits` has a lane a seat, with a bit for each it has."""
    others = 0
    for step in (1, 2, 3):
        lane = (habits >> LANE * ((deals.turn + step) & 3)) & SUIT
        others = others | (lane << LANE * step)
    return [*glance(deals), deals.leads & engine.owned(deals, deals.turn), others]


def seat_view(deals: Deals) -> list[Ints]:
    """All that the mover knows, and nothing else: the input of the policy and the beliefs."""
    own = engine.owned(deals, deals.turn)
    unseen = deals.held & ~own
    others = [(deals.turn + step) & 3 for step in (1, 2, 3)]
    return [
        *glance(deals),
        deals.passed * (1 - deals.passing) & own,
        *(engine.owned(deals, seat) & ~deals.held for seat in others),
        *(_unshed(deals, seat) & unseen for seat in others),
        deals.leads,
        deals.discards,
        deals.winners,
        deals.last_trick,
        *close_gaps([engine.hand(deals)], deals.held),
    ]


def open_table(deals: Deals) -> list[Ints]:
    """All four hands: the input of the value network, which only ever judges imagined deals."""
    moved = engine.exchange(deals)
    hands = [engine.owned(moved, deals.turn + step) & deals.held for step in range(4)]
    ranked = close_gaps([*hands, above(deals.best) | QUEEN | JACK], deals.held)
    # A lane has room for two tallies that stop at six cards.
    short = [tally(cards) & (0x3F * TWOS) for cards in hands]
    styles = 0
    for step in range(4):
        style = (deals.styles >> 2 * ((deals.turn + step) & 3)) & 3
        styles = styles | ((1 << style) << LANE * step)
    masters = 0
    for cards in hands:
        masters = masters | (cards & ~up_to_highest(deals.held & ~cards))
    return [
        *hands,
        *ranked,
        short[0] | (short[1] << 6),
        short[2] | (short[3] << 6),
        masters,
        deals.table,
        above(deals.best),
        deals.passed & deals.held,
        _situation(deals),
        _spoils(deals),
        styles | (_hearts_on_table(deals) << 4),
    ]


def _unshed(deals: Deals, seat: Ints) -> Ints:
    return (
        (deals.unshed_south * (seat == 0))
        | (deals.unshed_west * (seat == 1))
        | (deals.unshed_north * (seat == 2))
        | (deals.unshed_east * (seat == 3))
    )


def _hearts_on_table(deals: Deals) -> Ints:
    return (1 << count(deals.table & HEARTS)) - 1


def _situation(deals: Deals) -> Ints:
    """Each lane starts with its suit's voids and whether it was led; the rest is packed above."""
    voids = ((deals.voids | (deals.voids << 4)) >> deals.turn) & (0xF * TWOS)
    winning = ((engine.owner(deals, deals.best) - deals.turn) & 3) * (deals.place != 0)
    picked = count(deals.passed & engine.owned(deals, deals.turn))
    lanes = [
        (1 << deals.place) | (16 << winning),
        (1 << deals.offset) | ((16 << picked) * deals.passing),
        (deals.rules & 7) | (engine.hearts_broken(deals) * 8) | (engine.is_first_trick(deals) * 16),
    ]
    word = voids | (suit_flags(deals.led) << 4)
    for suit, lane in enumerate(lanes):
        word = word | (lane << (LANE * suit + 5))
    return word & DECK


def _prizes(cards: Ints) -> Ints:
    """In every lane: the hearts among these cards, then a bit each for queen and jack."""
    queen, jack = (cards & QUEEN) >> (QUEEN_AT - 13), (cards & JACK) >> (JACK_AT - 14)
    return ((cards & HEARTS) >> 2 * LANE | queen | jack) * TWOS


def _spoils(deals: Deals) -> Ints:
    """A lane a seat: the queen, the jack, whether it can still shoot, and its hearts."""
    # The four seats are worked out at once, since a search spends most of its time on calls.
    seats = ~(deals.turn * TWOS + 0x0003_0002_0001_0000)
    won = _prizes(~(deals.held | deals.table))
    taken = won & (_prizes(deals.taker_low) ^ (seats & TWOS) * 0x7FFF)
    taken = taken & (_prizes(deals.taker_high) ^ (seats >> 1 & TWOS) * 0x7FFF)
    penalties = 0x3FFF * TWOS
    cannot_shoot = (((won ^ taken) & penalties) + penalties) >> 14
    return (
        (taken >> 13 & TWOS)
        | (taken >> 14 & TWOS) * (deals.rules & engine.JACK_COUNTS) << 1
        | (~cannot_shoot & TWOS) << 2
        | (tally(taken & DECK) & 0x3FF * TWOS) << 3
    )
