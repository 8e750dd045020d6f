"""Simple rule-based players, which Expert learns to recognise. Classic passes for them."""

from collections.abc import Sequence

from hearts_widget.core import QUEEN_OF_SPADES, Card, View
from hearts_widget.players import Classic


def is_following(view: View) -> bool:
    return view.legal[0].suit == view.trick.suit


def losing_cards(view: View) -> list[Card]:
    """The cards of the suit led that are already beaten, lowest first."""
    winning = view.trick.winning
    return [card for card in view.legal if winning and is_following(view) and card < winning[1]]


def suit_length(view: View, card: Card) -> int:
    return sum(other.suit == card.suit for other in view.hand)


def danger(card: Card) -> int:
    """Rank the queen first, then higher spades, then high cards with hearts a little ahead."""
    if card.suit == "S" and card.rank >= QUEEN_OF_SPADES.rank:
        return 100 if card is QUEEN_OF_SPADES else 50 + card.rank
    return card.rank + 4 * (card.suit == "H")


def highest_but_the_queen(cards: Sequence[Card]) -> Card:
    return max(cards, key=lambda card: (card is not QUEEN_OF_SPADES, card.rank))


def ducker(view: View) -> Card:
    """Sheds its dangers, leads low, and ducks as high as it can."""
    if not view.trick.cards:
        return view.legal[0]
    if not is_following(view):
        return max(view.legal, key=danger)
    if under := losing_cards(view):
        return under[-1]
    return highest_but_the_queen(view.legal) if len(view.trick.cards) == 3 else view.legal[0]


def shortener(view: View) -> Card:
    """Empties its short suits, and spends its high cards on early tricks with no points."""
    shortest = sorted(view.legal, key=lambda card: (suit_length(view, card), card.suit, -card.rank))
    if not view.trick.cards:
        return min(card for card in view.legal if card.suit == shortest[0].suit)
    if not is_following(view):
        return QUEEN_OF_SPADES if QUEEN_OF_SPADES in view.legal else shortest[0]
    is_clean = view.trick.suit != "S" and not any(map(view.rules.is_penalty, view.trick.cards))
    if is_clean and (len(view.hand) > 9 or len(view.trick.cards) == 3):
        return view.legal[-1]
    return (losing_cards(view) or [highest_but_the_queen(view.legal)])[-1]


def shooter(view: View) -> Card:
    """Goes for the moon from every hand, and plays as Classic once that is lost."""

    def risk(card: Card) -> tuple[int, bool, int]:
        higher = sum(other.suit == card.suit and other > card for other in view.unseen)
        return higher, card.suit == "H", -card.rank

    if view.penalty_takers - {view.seat}:
        return Card(Classic()(view).move)
    if not view.trick.cards:
        return min(view.legal, key=risk)
    if not is_following(view):
        return min(view.legal, key=view.rules.is_penalty)
    is_worth_winning = len(view.hand) < 10 or any(map(view.rules.is_penalty, view.trick.cards))
    return view.legal[-1 if is_worth_winning and view.legal[-1] not in losing_cards(view) else 0]


def highest(view: View) -> Card:
    return view.legal[-1]


def lowest(view: View) -> Card:
    return view.legal[0]
