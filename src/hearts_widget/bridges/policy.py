"""A trained policy as a bot."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hearts_widget.bridges.actions import ACTIONS
from hearts_widget.bridges.observation import encode, multi_hot
from hearts_widget.core import DECK, Card, View, labels
from hearts_widget.core.checks import brief
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.players import Decision, Player

Policy: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
"""From an observation and a mask to a score for each of the 52 actions."""


def from_policy(function: Policy) -> Player:
    """A bot that takes the legal action that `function(observation, mask)` scores highest.

    Its Instinct panel shows the scores as they are if they add up to 1, and else their softmax.
    """
    if isinstance(function, type) or not callable(function):
        raise ValueError(
            "from_policy needs a function of (observation, mask) that returns 52 scores, "
            f"not {brief(function)}."
        )
    return PolicyBot(function)


class PolicyBot(Player):
    def __init__(self, function: Policy) -> None:
        self._function = function
        name = getattr(function, "__name__", "<lambda>")
        self.__name__ = "Policy" if name == "<lambda>" else name

    def __repr__(self) -> str:
        return f"from_policy({self.__name__})"

    def choose_pass(self, view: View) -> Decision:
        picked: list[Card] = []
        shares = []
        for _ in range(PASS_SIZE):
            shares.append(self._card_chances(view, picked))
            picked.append(max(shares[-1], key=shares[-1].__getitem__))
        reason = f"The policy picked {labels(picked)}, in that order."
        return Decision(picked, reason, policy=shares[0], view=view)

    def choose_card(self, view: View) -> Decision:
        shares = self._card_chances(view, ())
        card = max(shares, key=shares.__getitem__)
        reason = f"The policy scores {card.label} highest of its {len(shares)} legal cards."
        return Decision(card, reason, policy=shares, view=view)

    def _card_chances(self, view: View, picked: Sequence[Card]) -> dict[Card, float]:
        cards = [card for card in view.legal if card not in picked]
        answer = self._function(encode(view, picked), multi_hot(cards).astype(bool))
        scores = np.asarray(() if answer is None else answer, dtype=np.float64).ravel()
        if len(scores) != len(DECK):
            raise ValueError(
                f"A policy must return 52 scores, one for each action, not {brief(answer)}."
            )
        legal = scores[[ACTIONS[card] for card in cards]]
        if not np.isfinite(legal.max()):
            card = cards[legal.argmax()]
            raise ValueError(f"The policy's score for {card.label} is {legal.max()}.")
        are_chances = scores.min() >= 0 and abs(scores.sum() - 1) < 1e-3 and legal.any()
        weights = legal if are_chances else np.exp(legal - legal.max())
        return dict(zip(cards, (weights / weights.sum()).tolist(), strict=True))
