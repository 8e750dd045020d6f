"""Classic's exact choices for thousands of deals at once, with no jack and no end to the match.

`players/classic/` is the original, and a test holds the two equal.
"""

import numpy as np
from masks import CLUBS, DIAMONDS, SPADES, best, first_of, highest, lower_in_suit, lowest

from hearts_widget.players.classic import moon, passing, tricks
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import (
    DECK,
    HEARTS,
    LANE,
    PENALTIES,
    QUEEN,
    SUIT,
    TWOS,
    Ints,
    above,
    count,
    up_to_highest,
)
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.imitation import (
    HIGH_SPADES,
    LOW_SPADES,
    QUEEN_OR_HIGHER,
    RANKS,
    suit_lengths,
)
from hearts_widget.players.expert.network import unpack

_SUITS = SUIT << LANE * np.arange(4, dtype=np.int64)


def pass_cards(hand: Ints) -> Ints:
    keeps_the_queen = (hand & QUEEN != 0) & (
        count(hand & LOW_SPADES) >= passing.GUARDS_FOR_THE_QUEEN
    )
    chosen = (hand & (QUEEN | HIGH_SPADES)) * ~keeps_the_queen
    lengths = suit_lengths(hand)[:, :3]
    fits = (lengths > 0) & (lengths <= 3 - count(chosen)[:, None])
    fits[:, 2] &= hand & HEARTS & 0x3F * TWOS == 0
    mean_rank = (unpack(hand).reshape(-1, 13) @ np.arange(2, 15.0)).reshape(-1, 4)[:, :3]
    mean_rank = fits * mean_rank / np.maximum(lengths, 1)
    chosen |= (hand & _SUITS[mean_rank.argmax(axis=1)]) * fits.any(axis=1)
    for room in 3 - count(chosen) - np.arange(3)[:, None]:
        left = hand & ~chosen
        chosen |= highest(first_of(left & (CLUBS | DIAMONDS | HEARTS), left)) * (room > 0)
    return chosen


class _Position:
    """What Classic's rules ask about. A set of cards covers every card that it would be true of."""

    def __init__(self, deals: Deals) -> None:
        self.deals, self.hand = deals, engine.hand(deals)
        self.unseen = deals.held ^ self.hand
        self.is_lead, self.is_last = deals.place == 0, deals.place == 3
        self.is_following = self.hand & deals.led != 0
        self.queen_is_out = self.unseen & QUEEN != 0
        self.winners = above(deals.best) | DECK * self.is_lead
        courting = QUEEN | HIGH_SPADES * (self.queen_is_out & ~self.is_last)
        self.courting = self.winners & (courting | DECK * (deals.table & QUEEN != 0))
        later = (7 >> deals.place) * TWOS
        self.voids = ((deals.voids | deals.voids << 4) >> (deals.turn + 1)) & later
        all_void = ~(((self.voids ^ later) + 7 * TWOS) >> 3) & TWOS
        self.sure_winners = self.winners & (~up_to_highest(self.unseen) | all_void * SUIT)

    def everyday(self, options: Ints) -> Ints:
        led = self._lead(options * self.is_lead)
        thrown = self._discard(options * ~(self.is_lead | self.is_following))
        return led | thrown | self._follow(options * self.is_following)

    def _follow(self, options: Ints) -> Ints:
        deals, cards = self.deals, first_of(options & ~QUEEN, options)
        low, high = cards & -cards, highest(cards)
        is_risky = (deals.table & PENALTIES != 0) | (self.voids & deals.led != 0)
        is_risky |= count(self.unseen & deals.led) <= 7 - 2 * deals.place
        stay_low = first_of(
            highest(cards & ~self.courting) * (high & self.courting != 0),
            (low & ~self.sure_winners) * is_risky,
        )
        drop = (options & QUEEN) * (deals.best & HIGH_SPADES != 0)
        return first_of(drop, highest(options & ~self.winners), stay_low * ~self.is_last, high)

    def _discard(self, options: Ints) -> Ints:
        dangers = first_of(options & QUEEN, (options & HIGH_SPADES) * self.queen_is_out)
        card = highest(first_of(dangers, options & HEARTS))
        rest = np.flatnonzero((options != 0) & (card == 0))
        cards = first_of(options & ~(SPADES * (self.deals.held & QUEEN != 0)), options)[rest]
        beaten, guards = lower_in_suit(self.unseen[rest]), lower_in_suit(self.hand[rest])
        card[rest] = best(cards, beaten / (2 + guards) + 1e-5 * RANKS)
        return card

    def _lead(self, options: Ints) -> Ints:
        low = options & LOW_SPADES
        can_spare = (options & HIGH_SPADES == 0) | (count(low) >= 3)
        card = (low & -low) * (self.queen_is_out & can_spare)
        rest = np.flatnonzero((options != 0) & (card == 0))
        hand, unseen, options = self.hand[rest], self.unseen[rest], options[rest]
        by_suit = first_of(options & ~self.courting[rest], options)[:, None] & _SUITS
        by_suit &= -by_suit
        out = suit_lengths(unseen).astype(float)
        higher = suit_lengths(unseen & ~((2 * by_suit - 1) & _SUITS).sum(axis=1))
        share = 1 - higher / np.maximum(out, 1)
        strips = (hand & QUEEN != 0)[:, None] & (_SUITS == SPADES)
        risk = share + 0.5 * strips + 0.03 * suit_lengths(hand).astype(float)
        risk = np.where(by_suit, risk + 10 * (out == 0), np.inf)
        safest = lowest((by_suit * (risk == risk.min(axis=1, keepdims=True))).sum(axis=1))
        gone = count(HEARTS & ~self.deals.held[rest])
        is_cheap = (gone >= tricks.HEARTS_GONE_FOR_A_CHEAP_LEAD) & (share[:, 2] < 0.5)
        card[rest] = first_of(by_suit[:, 2] * is_cheap, safest)
        return card


def play(deals: Deals) -> Ints:
    """`deals.leads` must stop growing when Classic stops counting them: see `early_leads`."""
    now, options = _Position(deals), engine.legal(deals)
    usual = now.everyday(options)
    shooter, high_leads, is_a_threat = _suspect(deals)
    is_winning = ~now.is_lead & (engine.owner(deals, deals.best) == shooter)
    may_win = is_winning | ((shooter - deals.turn) & 3 <= 3 - deals.place)

    takers = options & now.winners & ~now.courting & (HEARTS | DECK * (deals.table & HEARTS != 0))
    stop = highest(first_of(takers & now.sure_winners, takers * is_winning)) * may_win
    may_split = ~(now.is_lead | now.is_following | may_win) & (options & QUEEN == 0)
    split = highest(options & HEARTS) * may_split
    saves = (high_leads >= moon.HIGH_LEADS_THAT_SHOW_INTENT) & ~now.is_lead
    saves &= options & QUEEN & ~now.winners == 0
    save = (lowest(first_of(options & ~PENALTIES, options)) & ~now.courting) * saves
    stopper, hearts_out = highest(now.hand & HEARTS), now.unseen & HEARTS
    keeps = is_a_threat & (usual == stopper) & ((hearts_out == 0) | (hearts_out & stopper - 1 != 0))
    instead = now.everyday((options ^ stopper) * keeps) & ~now.courting
    return first_of(first_of(stop, split, save, instead) * is_a_threat, usual)


def early_leads(before: Ints, deals: Deals) -> Ints:
    """The leads that Classic counts, given those that it counted before the last card."""
    is_early = count(deals.held) >= 52 - 4 * moon.TRICKS_WITH_A_CHOICE_OF_LEAD
    return np.where(is_early, deals.leads, before)


def _suspect(deals: Deals) -> tuple[Ints, Ints, Ints]:
    """The likeliest shooter, its number of high leads, and whether it is a threat."""
    seats, won = np.arange(4)[:, None], PENALTIES & ~(deals.held | deals.table)
    taken = engine.taken(deals, seats) & PENALTIES
    leads = count(deals.leads & QUEEN_OR_HIGHER & engine.owned(deals, seats))
    points = count(won & HEARTS) + moon.QUEEN_COUNTS_AS * (won & QUEEN != 0)
    signs = (points + moon.HIGH_LEAD_COUNTS_AS * leads) * ((taken == won) & (seats != deals.turn))
    shooter = signs.argmax(axis=0)
    is_a_threat = (signs.max(axis=0) >= moon.HEARTS_FOR_A_THREAT) & (won != PENALTIES)
    return shooter, leads[shooter, np.arange(len(won))], is_a_threat
