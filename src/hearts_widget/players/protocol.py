"""What a bot is, and the one way to ask it for a move."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from hearts_widget.core import (
    Card,
    CardsLike,
    IllegalMoveError,
    Move,
    View,
    parse_cards,
    parse_pass,
)
from hearts_widget.players.classic import Classic
from hearts_widget.players.decision import Decision
from hearts_widget.players.player import require_turn

Bot: TypeAlias = Callable[[View], CardsLike | Decision]
"""A callable from a View to a card or a Decision. It may also have `pass_cards(view)`."""


class IllegalAnswerError(IllegalMoveError):
    """A bot's answer was not a legal move. The args are the bot's name and the fault."""

    @property
    def fault(self) -> str:
        return str(self.args[1])

    def __str__(self) -> str:
        return f"{self.args[0]} gave no legal move. {self.fault}"


def ask(bot: Bot, view: View) -> Decision:
    """The bot's legal Decision for this View. Classic passes for a bot without `pass_cards`.

    An answer that is not a legal move raises IllegalAnswerError. The bot's own errors pass through.
    """
    require_turn(view)
    answer = getattr(bot, "pass_cards", Classic())(view) if view.is_passing else bot(view)
    try:
        move = legal_move(answer.move if isinstance(answer, Decision) else answer, view)
    except ValueError as error:
        raise IllegalAnswerError(bot_name(bot), str(error)) from None
    if not isinstance(answer, Decision):
        return Decision(move, view=view)
    return answer if answer.view is view else replace(answer, view=view)


def legal_move(answer: CardsLike | None, view: View) -> Move:
    """Return the move in `answer`, or raise a ValueError that says why it is not legal."""
    if type(answer) is Card and answer in view.legal and not view.is_passing:
        return answer
    if answer is None:
        raise ValueError("It returned None: is a `return` missing?")
    cards = parse_pass(answer) if view.is_passing else parse_cards(Card(parse_cards(answer)))
    for card in cards:
        if rule := view.why_not(card):
            raise ValueError(f"It chose {card.label} for {view.seat}. {rule}")
    return cards if view.is_passing else cards[0]


def bot_name(bot: Bot) -> str:
    """A function's name, or an instance's class name."""
    return str(getattr(bot, "__name__", type(bot).__name__))
