"""Positions written as the tricks so far and the hands that matter."""

from hearts_widget.core import DECK, SEATS, parse_cards

from ...core.positions import held


def position(*tricks, scores=(0, 0, 0, 0), moon="add", card_points=None, **hands):
    """South led the first trick. Seats that are not named share the cards that are left."""
    dealt = [list(parse_cards(hands.get(seat.name.lower(), ""))) for seat in SEATS]
    leader = 0
    for cards in map(parse_cards, tricks):
        for place, card in enumerate(cards):
            dealt[(leader + place) % 4].append(card)
        best = max(card for card in cards if card.suit == cards[0].suit)
        leader = (leader + cards.index(best)) % 4
    for card in DECK:
        if not any(card in hand for hand in dealt):
            min(dealt, key=len).append(card)
    return held(dealt, scores=scores, moon=moon, card_points=card_points).after(" ".join(tricks))


# West wins every one of these, and with them the queen and nine hearts.
WEST_IS_SHOOTING = (
    "2C AC 3C 4C",
    "KC 5C 6C 7C",
    "AS 2S QS 3S",
    "QC 8C 2H 9C",
    "AH 3H 4H 5H",
    "KH 6H 7H 8H",
)

KING_OVER_THE_QUEEN = position(
    "2C AC 3C 4C", "9S QS 2S", south="KS 4S 5C 8C 3D 6D 9D JD 2H 5H 8H TH"
)


def sure_moon(**options):
    """West is on lead with the top two of the last four hearts, and low diamonds to exit with."""
    return position(
        *WEST_IS_SHOOTING,
        west="QH JH 2D 3D 4D 5D 6D",
        north="9H 7D 8D TC 6S 7S 8S",
        south="TH KD AD JC 4S 5S KS",
        **options,
    )
