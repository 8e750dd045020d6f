"""OpenSpiel's bots at our table, and ours in its `hearts`. Needs the `openspiel` extra."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any, TypeAlias

from hearts_widget.bridges.actions import BotActions
from hearts_widget.bridges.copying import CopiedDeeply
from hearts_widget.bridges.spiel_states import imagined_state, load_game, rules_of, view_of
from hearts_widget.core import DECK, Card, IllegalMoveError, View, labels
from hearts_widget.core.checks import brief
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.players import Bot, Classic, Decision, Player, make_bot

with needing_extra("openspiel"):
    import pyspiel

__all__ = ["from_openspiel", "load_game", "to_openspiel"]

BotMaker: TypeAlias = Callable[[pyspiel.Game, int, int], pyspiel.Bot]
"""Makes a bot from a game, a player's number and a seed."""


def from_openspiel(make: BotMaker, *, passes: bool = True) -> Player:
    """A player for our table, from a function `(game, player, seed)` that makes an OpenSpiel bot.

    A bot is made for each choice, with a seed that follows from the View. Classic passes for an
    ISMCTS bot, and for any if `passes` is False.
    """
    # A ready-made bot belongs to one game and seat, and some crash the process in any other.
    if isinstance(make, type) or not callable(make):
        raise ValueError(
            "from_openspiel needs a function of (game, player, seed) that returns an OpenSpiel "
            f"bot, not {brief(make)}."
        )
    return _OpenSpielPlayer(make, passes)


def to_openspiel(player: str | Bot) -> pyspiel.Bot:
    """An OpenSpiel bot, for any seat of its `hearts`, from a built-in's name or one of our bots."""
    return _OpenSpielBot(make_bot(player))


class _OpenSpielPlayer(Player):
    """Seats an OpenSpiel bot. It is shown a state drawn from the View, so peeking gains nothing."""

    def __init__(self, make: BotMaker, passes: bool) -> None:
        self._make, self._passes = make, passes
        name = getattr(make, "__name__", "<lambda>")
        self.__name__ = "OpenSpiel" if name == "<lambda>" else name

    def __repr__(self) -> str:
        return f"from_openspiel({self.__name__})"

    def choose_pass(self, view: View) -> Decision:
        if not self._passes:
            return _classic_pass(view)
        bot, state = self._make_bot_and_state(view)
        if _is_ismcts(bot):
            return _classic_pass(view)
        cards = [_step(bot, state) for _ in range(PASS_SIZE)]
        return Decision(cards, f"{_label(bot)} chose {labels(cards)}.", view=view)

    def choose_card(self, view: View) -> Decision:
        bot, state = self._make_bot_and_state(view)
        card = _step(bot, state)
        return Decision(card, f"{_label(bot)} chose {card.label}.", view=view)

    def _make_bot_and_state(self, view: View) -> tuple[pyspiel.Bot, pyspiel.State]:
        rng = view.rng()
        state = imagined_state(view, rng)
        bot = self._make(state.get_game(), int(view.seat), rng.getrandbits(31))
        if not hasattr(bot, "step"):
            raise TypeError(f"{self!r} was given {brief(bot)}, which is not an OpenSpiel bot.")
        _restart_at(bot, state.clone())
        return bot, state


def _classic_pass(view: View) -> Decision:
    decision = Classic().pass_cards(view)
    return replace(decision, reason=f"Classic passes for this bot. {decision.reason}")


def _is_ismcts(bot: pyspiel.Bot) -> bool:
    """Detect ISMCTSBot. Asked to pass, the C++ one crashes the process and the Python raises."""
    return any(kind.__name__ == "ISMCTSBot" for kind in type(bot).__mro__)


def _restart_at(bot: pyspiel.Bot, state: pyspiel.State) -> None:
    """Call `restart_at` if the bot has its own. For a C++ bot, only trying it can tell."""
    kinds = [kind for kind in type(bot).__mro__ if kind is not pyspiel.Bot]
    is_native = type(bot) is pyspiel.Bot or any(kind.__module__ == "pyspiel" for kind in kinds)
    if is_native or any("restart_at" in vars(kind) for kind in kinds):
        try:
            bot.restart_at(state)
        except pyspiel.SpielError as error:
            if "not implemented" not in str(error):
                raise


def _label(bot: pyspiel.Bot) -> str:
    return "An OpenSpiel bot" if type(bot) is pyspiel.Bot else f"OpenSpiel's {type(bot).__name__}"


def _step(bot: pyspiel.Bot, state: pyspiel.State) -> Card:
    """Ask the bot for a card and apply it. OpenSpiel does not check an action, so this does."""
    action: int = bot.step(state.clone())
    if action not in state.legal_actions():
        raise IllegalMoveError(
            f"{_label(bot)} chose action {brief(action)}, not one of {state.legal_actions()}."
        )
    state.apply_action(action)
    return DECK[action]


class _OpenSpielBot(CopiedDeeply, pyspiel.Bot):  # type: ignore[misc]
    """Wraps one of our bots for OpenSpiel, handing it the View of the player to act."""

    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot
        self._bot_actions = BotActions()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._bot,), vars(self)

    def is_clonable(self) -> bool:
        return True

    def clone(self) -> "_OpenSpielBot":
        return deepcopy(self)

    def restart_at(self, state: pyspiel.State) -> None:
        rules_of(state.get_game())

    def step(self, state: pyspiel.State) -> int:
        return self._bot_actions.action(self._bot, *view_of(state))

    def provides_policy(self) -> bool:
        return True

    def get_policy(self, state: pyspiel.State) -> list[tuple[int, float]]:
        return [(self.step(state), 1.0)]

    def step_with_policy(self, state: pyspiel.State) -> tuple[list[tuple[int, float]], int]:
        policy = self.get_policy(state)
        return policy, policy[0][0]
