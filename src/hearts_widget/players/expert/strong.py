"""Strong, the level below Expert."""

from dataclasses import dataclass

from hearts_widget.core import View, labels
from hearts_widget.players.decision import Decision
from hearts_widget.players.expert.weights_check import check_weights
from hearts_widget.players.match_end import losing_cards, why_it_loses
from hearts_widget.players.player import Player


@dataclass(frozen=True)
class Strong(Player):
    """Plays the first choice of Expert's quick network, unless that would lose the match."""

    def __post_init__(self) -> None:
        check_weights()

    def choose_pass(self, view: View) -> Decision:
        from hearts_widget.players.expert.quick_choice import preferred_pass

        cards = preferred_pass(view)
        reason = f"A trained network picked {labels(cards)}, without looking ahead."
        return Decision(cards, reason, view=view)

    def choose_card(self, view: View) -> Decision:
        from hearts_widget.players.expert.quick_choice import card_shares

        shares = card_shares(view)
        policy = {card: shares[card] for card in view.legal}
        card = max(shares, key=shares.__getitem__)
        if card in (losing := losing_cards(view)):
            safe = max((other for other in policy if other not in losing), key=policy.__getitem__)
            reason = (
                f"{why_it_loses(view, card, losing[card])}. "
                f"Of the cards that would not, a trained network prefers {safe.label}."
            )
            return Decision(safe, reason, view=view, policy=policy, working=policy)
        share = "over 99%" if shares[card] > 0.99 else f"{shares[card]:.0%}"
        reason = (
            f"Without looking ahead, a trained network gives {card.label} "
            f"{share} of its preference."
        )
        return Decision(card, reason, view=view, policy=policy, working=policy)
