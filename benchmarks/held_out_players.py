"""Three rule players that none of Expert's networks was trained on."""

from hearts_widget import Card, View

COUNTER_SLIP_CHANCE = 0.1


def is_penalty(card: Card) -> bool:
    return card.suit == "H" or card == "QS"


def is_following(view: View) -> bool:
    return view.legal[0].suit == view.trick.suit


def suit_length(cards: tuple[Card, ...], suit: str) -> int:
    return sum(card.suit == suit for card in cards)


def legal_without_queen(view: View) -> list[Card]:
    return [card for card in view.legal if card != "QS"] or list(view.legal)


def highest_loser(view: View) -> Card | None:
    _, winning_card = view.trick.winning
    return max((card for card in view.legal if card < winning_card), default=None)


class HeartHater:
    """Sheds hearts before all else, leads its longest suit, and ducks only when points may fall."""

    def pass_cards(self, view: View) -> list[Card]:
        return sorted(view.hand, key=is_penalty)[-3:]

    def __call__(self, view: View) -> Card:
        if not view.trick.cards:
            return max(view.legal, key=lambda card: suit_length(view.hand, card.suit))
        if not is_following(view):
            return sorted(view.legal, key=is_penalty)[-1]
        if view.trick.suit == "S" or any(map(is_penalty, view.trick.cards)):
            return highest_loser(view) or min(view.legal, key=is_penalty)
        return max(view.legal)


def middler(view: View) -> Card:
    """Leads its middle card, and wins as cheaply as it can when it must. Classic passes for it."""
    if not view.trick.cards:
        cards = legal_without_queen(view)
        return cards[(len(cards) - 1) // 2]
    if is_following(view):
        return highest_loser(view) or min(view.legal)
    return max([card for card in view.legal if card.suit == "S" and card.rank > 10] or view.legal)


class CardCounter:
    """Judges every card by how many unseen cards it beats, and sometimes plays at random."""

    def danger(self, view: View, card: Card) -> int:
        beaten = sum(other.suit == card.suit and other < card for other in view.unseen)
        return beaten - suit_length(view.hand, card.suit) + 20 * (card == "QS")

    def pass_cards(self, view: View) -> list[Card]:
        return sorted(view.hand, key=lambda card: -self.danger(view, card))[:3]

    def __call__(self, view: View) -> Card:
        if (rng := view.rng()).random() < COUNTER_SLIP_CHANCE:
            return rng.choice(view.legal)
        if not view.trick.cards:
            return min(
                view.legal,
                key=lambda card: self.danger(view, card) - suit_length(view.unseen, card.suit) / 2,
            )
        if not is_following(view):
            return max(view.legal, key=lambda card: self.danger(view, card))
        cards = legal_without_queen(view)
        return highest_loser(view) or (max(cards) if len(view.trick.cards) > 1 else min(cards))


HELD_OUT_PLAYERS = {"heart_hater": HeartHater(), "middler": middler, "counter": CardCounter()}
