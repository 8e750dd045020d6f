"""Tells when a match may end, and which cards would end it in a loss."""

from functools import lru_cache

from hearts_widget.core import SEATS, Card, Cards, Rules, Seat, Trick, View
from hearts_widget.core.masks import mask_of


def may_end_the_match(view: View) -> bool:
    return max(view.scores) + view.rules.moon_points >= view.rules.target


@lru_cache(maxsize=32)
def _dearest_trick(rules: Rules) -> int:
    return sum(sorted(map(rules.points, rules.penalty_cards))[-len(SEATS) :])


def losing_cards(view: View) -> dict[Card, Seat]:
    """Map each legal card that would lose the match to the seat that it takes to the target.

    The trick is taken as it stands. The map is empty unless another card keeps the match going.
    """
    totals = [score + points for score, points in zip(view.scores, view.points, strict=True)]
    if not view.trick.cards or not 0 < view.rules.target - max(totals) <= _dearest_trick(
        view.rules
    ):
        return {}
    losing, live = {}, mask_of(view.unseen + view.hand) & view.rules.penalty_mask
    for card in view.legal:
        trick = Trick(view.trick.leader, Cards((*view.trick.cards, card)))
        taker = trick.winning[0] if trick.winning else view.seat
        after = [totals[s] + view.rules.points_of(trick.cards) * (s is taker) for s in SEATS]
        to_come = view.rules.points_in(live & ~card.bit)
        # A smaller lead than this may yet be lost in the rest of the deal.
        is_lost = after[view.seat] - min(after) > to_come / 2
        if after[taker] >= view.rules.target and is_lost:
            losing[card] = taker
    return losing if len(losing) < len(view.legal) else {}


def why_it_loses(view: View, card: Card, taker: Seat) -> str:
    who = "this seat" if taker is view.seat else taker
    return (
        f"{card.label} would let {who} reach {view.rules.target}, "
        "ending the match with another seat ahead"
    )
