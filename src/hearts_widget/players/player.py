"""What the built-in players have in common."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field

from hearts_widget.core import IllegalMoveError, View
from hearts_widget.core.checks import whole_number
from hearts_widget.core.setup import parse_seed
from hearts_widget.players.decision import Decision

MAX_EFFORT = 100_000

CALLS_BY_CLASS: Counter[type] = Counter()
"""How often each class of Player has been asked. `compare` reads it to see what a bot calls."""


def check_effort(value: object, name: str, limit: int = MAX_EFFORT) -> int:
    """Return a search's `samples` or `iterations` as an int, or raise a ValueError."""
    return whole_number(value, name, 1, limit)


def require_turn(view: View) -> None:
    if not isinstance(view, View):
        raise TypeError(f"A player needs a View, such as match.view(seat), not {type(view)}.")
    if not view.legal:
        state = f"It is {view.waiting[0]}'s turn" if view.waiting else "The match is over"
        raise IllegalMoveError(f"{state}, so {view.seat} has no move to choose.")


class Player(ABC):
    """A bot that answers with a Decision, whether the View calls for a pass or a play."""

    def __call__(self, view: View) -> Decision:
        require_turn(view)
        CALLS_BY_CLASS[type(self)] += 1
        if view.is_passing:
            return self.choose_pass(view)
        if len(view.legal) == 1:
            return Decision(
                view.legal[0], f"{view.legal[0].label} is the only legal card.", view=view
            )
        return self.choose_card(view)

    def pass_cards(self, view: View) -> Decision:
        require_turn(view)
        CALLS_BY_CLASS[type(self)] += 1
        if not view.is_passing:
            raise IllegalMoveError("There is no pass to make now.")
        return self.choose_pass(view)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    @abstractmethod
    def choose_pass(self, view: View) -> Decision:
        """Choose three cards of the hand."""

    @abstractmethod
    def choose_card(self, view: View) -> Decision:
        """Choose one of two or more legal cards."""


@dataclass(frozen=True)
class SeededPlayer(Player):
    """A player that uses chance, and yet decides the same way each time it sees a View."""

    seed: int = field(default=0, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", parse_seed(self.seed))

    def rng(self, view: View) -> random.Random:
        """Make a generator from the View and `seed` alone, so earlier decisions do not matter."""
        return random.Random(f"{self.seed}:{view.rng().getrandbits(64)}")
