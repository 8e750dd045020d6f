"""The cards that a claim plays, which nobody chose."""

from hearts_widget.core.card import NO_CARDS, Card, Cards
from hearts_widget.core.match import Deal


def claimed_cards(deal: Deal) -> Cards:
    """The rest of the deal as a claim plays it, or no cards if the seat on lead cannot claim.

    The claimer wins every trick whatever is played, so each seat just sheds its worst card.
    """
    if deal.turn is None or not deal.view(deal.turn).can_claim:
        return NO_CARDS
    rules, cards = deal.rules, list[Card]()
    while not deal.is_over:
        cards.append(max(deal.legal(), key=lambda card: (rules.points(card), card.rank)))
        deal = deal.after(cards[-1])
    return Cards(cards)


def is_claimed(position: Deal, finished: Deal) -> bool:
    """Whether `finished` goes on from `position` exactly as a claim does."""
    cards = claimed_cards(position)
    return bool(cards) and finished.moves[position.move_count :] == cards
