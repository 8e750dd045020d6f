"""Which cards may be played, and the rule that forbids the rest."""

from hearts_widget.core.card import TWO_OF_CLUBS, Cards
from hearts_widget.core.masks import SUIT_MASKS, cards_of, mask_of
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.rules import HAND_SIZE, HEARTS, STANDARD_RULES, Rules

_OPEN_WITH_THE_TWO = "The two of clubs must lead the first trick."
_HEARTS_UNBROKEN = "Hearts cannot be led until they are broken, unless you hold only hearts."
_CLEAN_FIRST_TRICK = "{} cannot be {} the first trick, unless you hold nothing else."
_NO_HEARTS_OR_QUEEN = _CLEAN_FIRST_TRICK.format("Hearts and the queen of spades", "played to")
_NO_PENALTY_CARDS = _CLEAN_FIRST_TRICK.format("Cards that cost points", "thrown on")
_FOLLOW_SUIT = {
    SUIT_MASKS[suit]: f"{name.title()} were led, and you must follow suit while you can."
    for suit, name in SUIT_NAMES.items()
}


def legal_mask(hand: int, led: int, hearts_broken: int, rules: Rules) -> tuple[int, str]:
    """Return the playable part of `hand`, and the rule that removed the rest (or "").

    `led` is the whole suit led to this trick, or 0 for the seat on lead.
    """
    if cards := hand & led:
        return cards, _FOLLOW_SUIT[led]
    if hand.bit_count() == HAND_SIZE:  # the first trick
        if not led:
            return TWO_OF_CLUBS.bit, _OPEN_WITH_THE_TWO
        if not rules.points_on_first_trick and (cards := hand & ~rules.penalty_mask):
            is_usual = rules.penalty_mask == STANDARD_RULES.penalty_mask
            return cards, _NO_HEARTS_OR_QUEEN if is_usual else _NO_PENALTY_CARDS
    elif not (led or hearts_broken) and rules.must_break_hearts and (cards := hand & ~HEARTS):
        return cards, _HEARTS_UNBROKEN
    return hand, ""


def legal_cards(
    hand: Cards, led: str | None, hearts_broken: bool, rules: Rules
) -> tuple[Cards, str]:
    """Do what `legal_mask` does, for Cards and a suit's letter in place of masks."""
    legal, rule = legal_mask(mask_of(hand), SUIT_MASKS[led] if led else 0, hearts_broken, rules)
    return cards_of(legal), rule
