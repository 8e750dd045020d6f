"""Second opinions: who can be asked about a position, and how to put their move on the table."""

from collections.abc import Callable
from math import log2
from typing import Any

from hearts_widget.core import Card
from hearts_widget.drawing.inspector import NOTCHES, SecondPlayer
from hearts_widget.players import BUILT_INS, Bot, Decision, bot_name
from hearts_widget.players.decision import label_move
from hearts_widget.players.registry import describe_effort, effort_of, with_effort
from hearts_widget.table.snapshots.sight import FocusedMove
from hearts_widget.table.state import State

Intent = dict[str, Any]


class Opinions:
    """The players on offer for one decision."""

    def __init__(self, state: State, seen: FocusedMove) -> None:
        self._seen = seen
        self._seated = state.options.seated[seen.seat].bot
        self._is_persons = seen.seat in state.options.people
        adviser = state.options.adviser_bot
        self._own = adviser if seen.kind == "hint" else self._seated
        self._present: dict[str, Bot] = {}
        for bot in (self._own, *(player.bot for player in state.options.seated), adviser):
            # Built-ins other than the seat's own are offered as they come, not as seated elsewhere.
            if bot is not None and (bot is self._own or _built_in_name(bot) is None):
                self._present.setdefault(self._key(bot), bot)

    @property
    def labels(self) -> dict[str, str]:
        built_ins = {key: make.__name__ for key, make in BUILT_INS.items()}
        return built_ins | {key: bot_name(bot) for key, bot in self._present.items()}

    def pick(self, key: str, notch: int | None) -> tuple[Bot, SecondPlayer]:
        """The player for a key and a notch of effort. An unknown key gets the suggestion."""
        if key not in self.labels:
            key, first_notch = self._suggestion()
            notch = first_notch if notch is None else notch
        bot = self._present[key] if key in self._present else BUILT_INS[key]()
        if effort_of(bot) is None:
            return bot, SecondPlayer(key, None, "")
        if notch is not None:
            bot = with_effort(bot, max(1, round(_usual_effort(bot) * 2.0**notch)))
        return bot, SecondPlayer(key, _notch_of(bot), describe_effort(bot))

    def adoption(self, bot: Bot, decision: Decision) -> tuple[str, Intent] | None:
        """A button's label, and the message with which it acts on an opinion."""
        seen, key = self._seen, self._key(bot)
        if seen.kind == "hint":
            return None
        if self._is_persons:
            return "Try the move again", {"type": "retry", "move": seen.index}
        if self._seated is None or (key not in BUILT_INS and bot is not self._seated):
            return None
        player = None if key == self._key(self._seated) else key
        redecide = {"type": "redecide", "move": seen.index}
        seat = redecide | {"player": player, "effort": effort_of(bot)}
        is_seated = is_same(bot, self._seated)
        if decision.move == seen.move:
            return None if is_seated else (f"Seat it as {seen.seat}", seat)
        move = f"play {label_move(decision.move)}" if type(decision.move) is Card else "pass these"
        if is_seated:
            return f"Let it {move} instead", redecide
        return f"Seat it and {move}", seat

    def _key(self, bot: Bot) -> str:
        if name := _built_in_name(bot):
            return name
        known = (key for key, other in self._present.items() if other is bot)
        return next(known, f"bot-{len(self._present)}")

    def _suggestion(self) -> tuple[str, int | None]:
        """A newcomer to the seat; or else the same search with more effort; or else Expert."""
        own, choice = self._own, self._seen.choice
        if own is not None and (choice is None or not is_same(own, choice.bot)):
            return self._key(own), None
        if own is not None and effort_of(own) is not None:
            return self._key(own), min(_notch_of(own) + 1, NOTCHES[-1])
        return "expert", None


def _built_in_name(bot: Bot) -> str | None:
    makers: dict[Callable[[], Bot], str] = {make: name for name, make in BUILT_INS.items()}
    return makers.get(type(bot))


def is_same(bot: Bot, other: Bot) -> bool:
    if _built_in_name(bot) is None:
        return bot is other
    return type(bot) is type(other) and vars(bot) == vars(other)


def _usual_effort(bot: Bot) -> int:
    return effort_of(BUILT_INS[_built_in_name(bot) or ""]()) or 1


def _notch_of(bot: Bot) -> int:
    notch = round(log2((effort_of(bot) or 1) / _usual_effort(bot)))
    return max(NOTCHES[0], min(NOTCHES[-1], notch))
