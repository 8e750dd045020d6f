"""What the quick network prefers, or the general one under other values, with no search."""

import numpy as np

from hearts_widget.core import Card, Cards, Rules, View
from hearts_widget.players.expert import engine, features, general
from hearts_widget.players.expert.encoding import CARDS, MASKS, card_values, known_deal, to_cards
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import (
    Floats,
    input_rows,
    legal_logits,
    networks,
    on_one_thread,
    softmax,
)
from hearts_widget.players.expert.play_history import as_batch


def preferred_pass(view: View) -> Cards:
    deal = known_deal(view)
    for _ in range(3):
        deal = engine.pick(deal, MASKS[CARDS[_preferences(deal, view.rules).argmax()]])
    return to_cards(deal.passed)


def card_shares(view: View) -> dict[Card, float]:
    """Return each card's share of the network's preference, which is 0 for an illegal one."""
    return dict(zip(CARDS, _preferences(known_deal(view), view.rules).tolist(), strict=True))


@on_one_thread()
def _preferences(deal: Deals, rules: Rules) -> Floats:
    if not rules.has_standard_values:
        return softmax(
            general.logits(as_batch(deal), card_values(rules), networks().general)
        ).ravel()
    outputs = networks().quick(input_rows(features.quick_inputs(deal)))
    return softmax(legal_logits(outputs, np.array([engine.legal(deal)]))).ravel()
