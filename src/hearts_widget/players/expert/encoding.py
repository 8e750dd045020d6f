"""Converts between the core's cards, rules and Views and the batched engine's bit masks."""

import random
from collections.abc import Iterable
from functools import lru_cache

from hearts_widget.core import DECK, SEATS, Card, Cards, Move, PastDeal, Rules, Seat, View, receiver
from hearts_widget.players.expert import bits, engine
from hearts_widget.players.expert.bits import LANE, Ints
from hearts_widget.players.expert.engine import Deals, Values

MASKS = {card: 1 << (LANE * "CDHS".index(card.suit) + card.rank - 2) for card in DECK}
# The 52 cards, in the order of the networks' outputs.
CARDS = tuple(sorted(DECK, key=MASKS.__getitem__))


def to_mask(cards: Iterable[Card]) -> int:
    return sum(MASKS[card] for card in cards)


def move_mask(move: Move) -> int:
    return MASKS[move] if isinstance(move, Card) else to_mask(move)


def to_cards(mask: int) -> Cards:
    return Cards([card for card in DECK if MASKS[card] & mask])


def rule_flags(rules: Rules) -> int:
    return (
        engine.JACK_COUNTS * rules.jack_of_diamonds
        + engine.QUEEN_BREAKS * rules.queen_breaks_hearts
        + engine.FIRST_TRICK_POINTS * rules.points_on_first_trick
        + engine.MOON_SUBTRACTS * (rules.moon == "subtract")
        + engine.HEARTS_MAY_LEAD * (not rules.must_break_hearts)
        + (rules.no_trick_bonus << engine.BONUS_AT)
    )


@lru_cache
def card_values(rules: Rules) -> Values:
    worths = sorted({rules.points(card) for card in DECK} - {0})
    return tuple(
        (to_mask(card for card in DECK if rules.points(card) == worth), worth) for worth in worths
    )


def start_deals(owner_low: Ints, owner_high: Ints, rules: Rules, offset: Ints) -> Deals:
    """Do what `engine.start` does, under any Rules."""
    deals, values = (
        engine.start(owner_low, owner_high, rule_flags(rules), offset),
        card_values(rules),
    )
    scoring = bits.DECK if rules.no_trick_bonus else sum(cards for cards, _ in values)
    penalties = sum(cards for cards, worth in values if worth > 0)
    return deals._replace(penalties=deals.held & penalties, scoring=deals.held & scoring)


def known_deal(view: View) -> Deals:
    """Convert a View to one deal of plain ints, with all unseen cards given to one other seat.

    Cards gone before a position are given to the View's own seat, which no rule depends on.
    """
    return replay(view, view.seat, view.rules)[-1]


def replay(seen: View | PastDeal, own: Seat, rules: Rules) -> list[Deals]:
    """Return the deal's state before each play, and then its current state with `own` to move."""
    offset = (receiver(own, seen.pass_direction) - own) % 4
    plays, start = seen.plays, seen.start
    owned = [to_mask(card for player, card in plays if player is seat) for seat in SEATS]
    owned[own] |= to_mask(start.gone)
    if isinstance(seen, View):
        owned[own] |= to_mask(seen.hand)
        # The unseen cards go to the receiver, if any, since the passed cards really are there.
        owned[(own + (offset or 1)) % 4] |= to_mask(seen.unseen)
    deal = start_deals(owned[1] | owned[3], owned[2] | owned[3], rules, offset)
    if start.gone:  # Every seat is taken to have won a trick, so none can earn the bonus.
        deal = deal._replace(rules=deal.rules % (1 << engine.BONUS_AT))
    taken = list(map(to_mask, start.taken))
    deal = deal._replace(
        passing=int(isinstance(seen, View) and seen.is_passing),
        passed=to_mask(seen.passed + seen.received),
        held=deal.held ^ to_mask(start.gone),
        taker_low=taken[1] | taken[3],
        taker_high=taken[2] | taken[3],
        voids=sum(MASKS[Card("2" + suit)] << seat for seat in SEATS for suit in start.voids[seat]),
    )
    states = []
    for seat, card in plays:
        states.append(deal._replace(turn=int(seat)))
        deal = engine.play(states[-1], MASKS[card])
    return [*states, deal._replace(turn=int(own))]


def guess_who_played(deal: Deals, gone: Cards, rng: random.Random) -> Deals:
    """Guess who played the `gone` cards, by dealing them round the table a suit at a time."""
    cards = sorted(rng.sample(gone, len(gone)), key=lambda card: card.suit)
    played = rng.sample([to_mask(cards[place::4]) for place in range(4)], 4)
    others = ~to_mask(gone)
    return deal._replace(
        owner_low=deal.owner_low & others | played[1] | played[3],
        owner_high=deal.owner_high & others | played[2] | played[3],
    )
