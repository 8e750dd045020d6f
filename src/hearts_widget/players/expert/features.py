"""The networks' inputs, as lists of 52-bit words that are laid out like sets of cards.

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
    unary_lengths,
    up_to_highest,
)
from hearts_widget.players.expert.engine import Deals

QUICK_WORDS = 12
ADAPTED_WORDS = 14
POLICY_WORDS = 24
VALUE_WORDS = 18
# Where `quick_inputs` puts the two words that training treats specially.
LEGAL_WORD = 0
PASSED_WORD = 1


def quick_inputs(deals: Deals) -> list[Ints]:
    """Encode the most useful part of what the mover knows, for the quick network."""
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
        unary_lengths(hand),
        unary_lengths(unseen),
        _situation_word(deals) | ((1 << own_style) << (3 * LANE + 9)),
        _winnings_word(deals),
    ]


def adapted_inputs(deals: Deals, habits: Ints) -> list[Ints]:
    """Encode the adapted network's input. `habits` has a lane a seat, and a bit for each habit."""
    others = 0
    for step in (1, 2, 3):
        lane = (habits >> LANE * ((deals.turn + step) & 3)) & SUIT
        others = others | (lane << LANE * step)
    return [*quick_inputs(deals), deals.leads & engine.owned(deals, deals.turn), others]


def seat_view(deals: Deals) -> list[Ints]:
    """Encode all that the mover knows, and nothing else, for the policy network."""
    own = engine.owned(deals, deals.turn)
    unseen = deals.held & ~own
    others = [(deals.turn + step) & 3 for step in (1, 2, 3)]
    return [
        *quick_inputs(deals),
        deals.passed * (1 - deals.passing) & own,
        *(engine.owned(deals, seat) & ~deals.held for seat in others),
        *(_unshed_by(deals, seat) & unseen for seat in others),
        deals.leads,
        deals.discards,
        deals.winners,
        deals.last_trick,
        *close_gaps([engine.hand(deals)], deals.held),
    ]


def value_inputs(deals: Deals) -> list[Ints]:
    """Encode all four hands for the value network, which in play sees only imagined deals."""
    moved = engine.exchange(deals)
    hands = [engine.owned(moved, deals.turn + step) & deals.held for step in range(4)]
    ranked = close_gaps([*hands, above(deals.best) | QUEEN | JACK], deals.held)
    # A lane has room for two unary lengths of at most six cards.
    short = [unary_lengths(cards) & (0x3F * TWOS) for cards in hands]
    styles = 0
    for step in range(4):
        style = (deals.styles >> 2 * ((deals.turn + step) & 3)) & 3
        styles = styles | ((1 << style) << LANE * step)
    sure_winners = 0
    for cards in hands:
        sure_winners = sure_winners | (cards & ~up_to_highest(deals.held & ~cards))
    return [
        *hands,
        *ranked,
        short[0] | (short[1] << 6),
        short[2] | (short[3] << 6),
        sure_winners,
        deals.table,
        above(deals.best),
        deals.passed & deals.held,
        _situation_word(deals),
        _winnings_word(deals),
        styles | (_hearts_on_table(deals) << 4),
    ]


def _unshed_by(deals: Deals, seat: Ints) -> Ints:
    return (
        (deals.unshed_south * (seat == 0))
        | (deals.unshed_west * (seat == 1))
        | (deals.unshed_north * (seat == 2))
        | (deals.unshed_east * (seat == 3))
    )


def _hearts_on_table(deals: Deals) -> Ints:
    return (1 << count(deals.table & HEARTS)) - 1


def _situation_word(deals: Deals) -> Ints:
    """Pack each suit's voids and whether it was led into its lane, with other flags above."""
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


def _scoring_cards_in_each_lane(cards: Ints) -> Ints:
    """Copy the hearts of `cards`, then a bit each for the queen and jack, into every lane."""
    queen, jack = (cards & QUEEN) >> (QUEEN_AT - 13), (cards & JACK) >> (JACK_AT - 14)
    return ((cards & HEARTS) >> 2 * LANE | queen | jack) * TWOS


def _winnings_word(deals: Deals) -> Ints:
    """Give each seat a lane: whether it won the queen or jack, can still shoot, and its hearts."""
    # The four seats are worked out at once, since a search spends most of its time on calls.
    seats = ~(deals.turn * TWOS + 0x0003_0002_0001_0000)
    won = _scoring_cards_in_each_lane(~(deals.held | deals.table))
    taken = won & (_scoring_cards_in_each_lane(deals.taker_low) ^ (seats & TWOS) * 0x7FFF)
    taken = taken & (_scoring_cards_in_each_lane(deals.taker_high) ^ (seats >> 1 & TWOS) * 0x7FFF)
    penalties = 0x3FFF * TWOS
    cannot_shoot = (((won ^ taken) & penalties) + penalties) >> 14
    return (
        (taken >> 13 & TWOS)
        | (taken >> 14 & TWOS) * (deals.rules & engine.JACK_COUNTS) << 1
        | (~cannot_shoot & TWOS) << 2
        | (unary_lengths(taken & DECK) & 0x3FF * TWOS) << 3
    )
