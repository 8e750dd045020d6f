"""Moves as the frameworks take them: one card at a time, numbered from 0 (2♣) to 51 (A♠)."""

from collections.abc import Sequence

from hearts_widget.core import DECK, Card, Cards, IllegalMoveError, View, parse_cards
from hearts_widget.core.checks import brief, whole_number
from hearts_widget.players import Bot, ask

ACTIONS = {card: action for action, card in enumerate(DECK)}
ALREADY_PICKED = "It is in the pass already."


def card_of(action: object) -> Card:
    try:
        return DECK[whole_number(action, "An action", 0, len(DECK) - 1)]
    except (ValueError, TypeError):
        raise IllegalMoveError(
            f"An action is a whole number from 0 to 51, not {brief(action)}."
        ) from None


class BotActions:
    """Asks a bot for a pass once, and hands it out over three actions."""

    def __init__(self) -> None:
        self._asked: tuple[Bot, View] | None = None
        self._cards = Cards()

    def action(self, bot: Bot, view: View, picked: Sequence[Card]) -> int:
        """The bot's next card, given those already `picked` for this pass."""
        if not picked or self._asked != (bot, view):
            self._cards = parse_cards(ask(bot, view).move)
            self._asked = bot, view
        return next(ACTIONS[card] for card in self._cards if card not in picked)
