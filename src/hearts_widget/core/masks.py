"""Sets of cards as the bits of an int, which is what makes a deal quick to play."""

from collections.abc import Iterable

from hearts_widget.core.card import DECK, Card, Cards


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card.bit
    return mask


def _subsets(cards: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    """List every subset, so that bit n of a subset's index says whether it has card n."""
    subsets: list[tuple[Card, ...]] = [()]
    for card in cards:
        subsets += [(*subset, card) for subset in subsets]
    return subsets


_FIRST, _SECOND, _THIRD, _FOURTH = (_subsets(DECK[at : at + 13]) for at in range(0, 52, 13))


def cards_of(mask: int) -> Cards:
    """List a mask's cards, lowest first, by looking up thirteen bits at a time."""
    return Cards(
        _FIRST[mask & 0x1FFF]
        + _SECOND[mask >> 13 & 0x1FFF]
        + _THIRD[mask >> 26 & 0x1FFF]
        + _FOURTH[mask >> 39]
    )


WHOLE_DECK = mask_of(DECK)
SUIT_MASKS = {card.suit: card.suit_bits for card in DECK}
TOP_CARD = [DECK[0], *DECK]
"""A mask's highest card, by the mask's bit length."""
