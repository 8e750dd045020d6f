"""Strong, the level below Expert."""

from dataclasses import dataclass

import numpy as np

from hearts_widget.core import View, labels
from hearts_widget.players.decision import Decision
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
from hearts_widget.players.match_end import losing_cards, why_it_loses
from hearts_widget.players.player import Player


@dataclass(frozen=True)
class Strong(Player):
    """Plays the first choice of Expert's quick network, unless that would lose the match."""

    def __post_init__(self) -> None:
        networks()  # A bad weights file is reported now, not in the middle of a deal.

    def choose_pass(self, view: View) -> Decision:
        deal = known_deal(view)
        for _ in range(3):
            deal = engine.pick(deal, MASKS[CARDS[_preferences(deal).argmax()]])
        cards = to_cards(deal.passed)
        reason = f"A trained network picked {labels(cards)}, without looking ahead."
        return Decision(cards, reason, view=view)

    def choose_card(self, view: View) -> Decision:
        preferences = _preferences(known_deal(view))
        shares = dict(zip(CARDS, preferences.tolist(), strict=True))
        policy = {card: shares[card] for card in view.legal}
        card = CARDS[preferences.argmax()]
        if card in (losing := losing_cards(view)):
            safe = max((other for other in policy if other not in losing), key=policy.__getitem__)
            reason = (
                f"{why_it_loses(view, card, losing[card])}. "
                f"Of the cards that would not, a trained network prefers {safe.label}."
            )
            return Decision(safe, reason, view=view, policy=policy, working=policy)
        share = "over 99%" if preferences.max() > 0.99 else f"{preferences.max():.0%}"
        reason = (
            f"Without looking ahead, a trained network gives {card.label} "
            f"{share} of its preference."
        )
        return Decision(card, reason, view=view, policy=policy, working=policy)


@on_one_thread()
def _preferences(deal: Deals) -> Floats:
    outputs = networks().quick(input_rows(features.quick_inputs(deal)))
    return softmax(legal_logits(outputs, np.array([engine.legal(deal)]))).ravel()
