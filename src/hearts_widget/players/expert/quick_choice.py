"""What the quick network prefers, with no search. Strong plays by it."""

import numpy as np

from hearts_widget.core import Card, Cards, View
from hearts_widget.players.expert import engine, features
from hearts_widget.players.expert.encoding import CARDS, MASKS, known_deal, to_cards
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import (
    Floats,
    input_rows,
    legal_logits,
    networks,
    on_one_thread,
    softmax,
)


def preferred_pass(view: View) -> Cards:
    deal = known_deal(view)
    for _ in range(3):
        deal = engine.pick(deal, MASKS[CARDS[_preferences(deal).argmax()]])
    return to_cards(deal.passed)


def card_shares(view: View) -> dict[Card, float]:
    """Return each card's share of the network's preference, which is 0 for an illegal one."""
    return dict(zip(CARDS, _preferences(known_deal(view)).tolist(), strict=True))


@on_one_thread()
def _preferences(deal: Deals) -> Floats:
    outputs = networks().quick(input_rows(features.quick_inputs(deal)))
    return softmax(legal_logits(outputs, np.array([engine.legal(deal)]))).ravel()
