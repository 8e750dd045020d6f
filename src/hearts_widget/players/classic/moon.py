"""Classic's rules against a moon."""

from ...core import QUEEN_OF_SPADES, Seat, is_penalty
from .advice import Advice, Rule
from .situation import Situation
from .tricks import instead_of

# Tuned with benchmarks/moons.py: any lower costs points against players who are not shooting.
HEARTS_FOR_A_THREAT = 3
QUEEN_COUNTS_AS = 2


def _shooter(now: Situation) -> Seat | None:
    """The opponent who has every point so far, once that is enough to look deliberate."""
    view = now.view
    if sum(points > 0 for points in view.points) > 1:
        return None
    taken = [card for cards in view.taken for card in cards if is_penalty(card)]
    weight = sum(QUEEN_COUNTS_AS if card is QUEEN_OF_SPADES else 1 for card in taken)
    if weight < HEARTS_FOR_A_THREAT or len(taken) == 14:
        return None
    takers = view.penalty_takers
    return takers.pop() if len(takers) == 1 and view.seat not in takers else None


def _stop_the_moon(now: Situation) -> Advice | None:
    shooter = _shooter(now)
    if shooter is None:
        return None
    if now.top is not None and shooter is not now.winning_seat and shooter not in now.still_to_play:
        return None
    has_heart = any(card.suit == "H" for card in now.view.trick.cards)
    winners = [
        card
        for card in now.options
        if (has_heart or card.suit == "H")
        and now.beats_the_trick(card)
        and not now.courts_the_queen(card)
    ]
    if sure := [card for card in winners if now.is_sure_to_win(card)]:
        card = sure[-1]
        return Advice(card, f"{shooter} has every point so far, and {card.label} wins a heart.")
    if winners and now.top and shooter is now.winning_seat:
        card = winners[-1]
        return Advice(
            card, f"{shooter} has every point so far, and {card.label} beats their {now.top.label}."
        )
    return None


def _split_the_points(now: Situation) -> Advice | None:
    hearts = now.options_in("H")
    if not hearts or now.top is None or now.is_following or QUEEN_OF_SPADES in now.options:
        return None
    shooter = _shooter(now)
    if shooter is None or shooter is now.winning_seat or shooter in now.still_to_play:
        return None
    reason = (
        f"{shooter} has every point so far but cannot win this trick, so add {hearts[-1].label}."
    )
    return Advice(hearts[-1], reason)


def _keep_a_stopper(now: Situation) -> Advice | None:
    hearts = now.held_in("H")
    if not hearts or (shooter := _shooter(now)) is None:
        return None
    stopper = hearts[-1]
    if now.unseen_above(stopper) == len(now.unseen_in("H")) > 0:
        return None
    if (card := instead_of(stopper, now)) is None:
        return None
    reason = f"{shooter} has every point so far, so play {card.label} and save {stopper.label}."
    return Advice(card, reason)


MOON_RULES = (
    Rule("Stop the moon", "a moon threatens, and a heart can be won cheaply", _stop_the_moon),
    Rule("Split the points", "a moon threatens, and another seat wins this", _split_the_points),
    Rule("Keep a stopper", "a moon threatens, and the best heart would go", _keep_a_stopper),
)
