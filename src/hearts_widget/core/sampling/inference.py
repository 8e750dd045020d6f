"""What a seat can prove about where the unseen cards are."""

from collections.abc import Sequence

from hearts_widget.core.card import TWO_OF_CLUBS, Card
from hearts_widget.core.history import Start
from hearts_widget.core.knowledge import Knowledge
from hearts_widget.core.passing import receiver
from hearts_widget.core.rules import Rules, breaks_hearts
from hearts_widget.core.seat import SEATS, Seat
from hearts_widget.core.trick import Trick


def possible_holders(view: Knowledge) -> dict[Card, tuple[Seat, ...]]:
    """For each unseen card, the seats that the rules and the pass allow to hold it.

    A hidden deal fits the View exactly when it fits these and `view.hand_sizes`. During the pass,
    the seat's own pass is listed under its receiver, and other cards under whoever was dealt them.
    """
    others = [seat for seat in SEATS if seat is not view.seat]
    lacks = cannot_hold(view.unseen, view.start, view.all_tricks, view.rules)
    holders = {
        card: tuple(seat for seat in others if card not in lacks[seat]) for card in view.unseen
    }
    for card in view.passed:
        if card in holders:
            holders[card] = (receiver(view.seat, view.pass_direction),)
    return holders


def cannot_hold(
    cards: Sequence[Card], start: Start, tricks: Sequence[Trick], rules: Rules
) -> list[set[Card]]:
    """List, for each seat, the cards that would contradict a void or make a past play illegal."""
    lacks = [{card for card in cards if card.suit in suits} for suits in start.voids_after(tricks)]
    broken = any(breaks_hearts(card, rules) for card in start.gone)
    for trick in tricks:
        for seat, card in trick.plays:
            lead = trick.cards[0]
            if card is lead and card.suit == "H" and rules.must_break_hearts and not broken:
                lacks[seat].update(other for other in cards if other.suit != "H")
            is_thrown_first = lead is TWO_OF_CLUBS and card.suit != "C"
            if is_thrown_first and rules.is_penalty(card) and not rules.points_on_first_trick:
                lacks[seat].update(other for other in cards if not rules.is_penalty(other))
            broken = broken or breaks_hearts(card, rules)
    for seat in SEATS:
        if tricks[0].leader not in (None, seat):
            lacks[seat].add(TWO_OF_CLUBS)
    return lacks
