"""Second opinions: who can be asked about a position, and how to put their move on the table."""

from math import log2
from typing import Any

from hearts_widget.core import Card
from hearts_widget.drawing.inspector.compare import NOTCHES, SecondPlayer
from hearts_widget.players import BUILT_INS, Bot, Decision, bot_name
from hearts_widget.players.decision import label_move
from hearts_widget.players.registry import built_in_name, describe_effort, effort_of, with_effort
from hearts_widget.table.snapshots.visibility import FocusedMove
from hearts_widget.table.state import State

Intent = dict[str, Any]


class SecondOpinions:
    """The bots that can be asked for a second opinion on one decision."""

    def __init__(self, state: State, focused: FocusedMove) -> None:
        self._focused = focused
        self._seated_bot = state.options.seated[focused.seat].bot
        self._is_persons_move = focused.seat in state.options.people
        adviser = state.options.adviser_bot
        self._deciding_bot = adviser if focused.kind == "hint" else self._seated_bot
        self._table_bots: dict[str, Bot] = {}
        for bot in (self._deciding_bot, *(player.bot for player in state.options.seated), adviser):
            # Another seat's built-in bot is offered at its default effort, so it is left out here.
            if bot is not None and (bot is self._deciding_bot or built_in_name(bot) is None):
                self._table_bots.setdefault(self._key(bot), bot)

    @property
    def labels(self) -> dict[str, str]:
        built_ins = {key: bot_name(make()) for key, make in BUILT_INS.items()}
        return built_ins | {key: bot_name(bot) for key, bot in self._table_bots.items()}

    def pick(self, key: str, notch: int | None) -> tuple[Bot, SecondPlayer]:
        """The bot for a key and a notch of effort. An unknown key gets the default choice."""
        if key not in self.labels:
            key, first_notch = self._default_choice()
            notch = first_notch if notch is None else notch
        bot = self._table_bots[key] if key in self._table_bots else BUILT_INS[key]()
        if effort_of(bot) is None:
            return bot, SecondPlayer(key, None, "")
        if notch is not None:
            bot = with_effort(bot, max(1, round(_usual_effort(bot) * 2.0**notch)))
        return bot, SecondPlayer(key, _notch_of(bot), describe_effort(bot))

    def adopt_button(self, bot: Bot, decision: Decision) -> tuple[str, Intent] | None:
        """The label and the message of the button that puts an opinion into play, if it has one."""
        focused, key = self._focused, self._key(bot)
        if focused.kind in ("hint", "thinking"):
            return None
        if self._is_persons_move:
            return "Try the move again", {"type": "retry", "move": focused.index}
        if self._seated_bot is None or (key not in BUILT_INS and bot is not self._seated_bot):
            return None
        player = None if key == self._key(self._seated_bot) else key
        redecide = {"type": "redecide", "move": focused.index}
        seat = redecide | {"player": player, "effort": effort_of(bot)}
        is_seated = is_same_bot(bot, self._seated_bot)
        if decision.move == focused.move:
            return None if is_seated else (f"Seat it as {focused.seat}", seat)
        move = f"play {label_move(decision.move)}" if type(decision.move) is Card else "pass these"
        if is_seated:
            return f"Let it {move} instead", redecide
        return f"Seat it and {move}", seat

    def _key(self, bot: Bot) -> str:
        if name := built_in_name(bot):
            return name
        known = (key for key, other in self._table_bots.items() if other is bot)
        return next(known, f"bot-{len(self._table_bots)}")

    def _default_choice(self) -> tuple[str, int | None]:
        """Pick the seat's bot if it did not make the move, or else more effort, or else Expert."""
        bot, choice = self._deciding_bot, self._focused.choice
        if bot is not None and (choice is None or not is_same_bot(bot, choice.bot)):
            return self._key(bot), None
        if bot is not None and effort_of(bot) is not None:
            return self._key(bot), min(_notch_of(bot) + 1, NOTCHES[-1])
        return "expert", None


def is_same_bot(bot: Bot, other: Bot) -> bool:
    if built_in_name(bot) is None:
        return bot is other
    return type(bot) is type(other) and vars(bot) == vars(other)


def _usual_effort(bot: Bot) -> int:
    return effort_of(BUILT_INS[built_in_name(bot) or ""]()) or 1


def _notch_of(bot: Bot) -> int:
    notch = round(log2((effort_of(bot) or 1) / _usual_effort(bot)))
    return max(NOTCHES[0], min(NOTCHES[-1], notch))
