"""Keeps a match's Decisions small: a search's working is dropped, and repeated when asked for."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hearts_widget.core import View
from hearts_widget.players.decision import Decision
from hearts_widget.players.protocol import Bot
from hearts_widget.players.registry import effort_of

WORKINGS_KEPT = 8


@lru_cache(maxsize=WORKINGS_KEPT)
def _shelf(search: Bot, view: View) -> list[Any]:
    """Room for one Decision. The cache clears away those not looked at lately."""
    return []


@dataclass(frozen=True)
class _Recall:
    search: Bot

    def __call__(self, decision: Decision, name: str) -> Any:
        shelf = _shelf(self.search, decision.view)
        if not shelf and decision.view is not None:
            shelf.append(self.search(decision.view))
        # Another machine's arithmetic may differ, and then this is not the search that chose.
        return getattr(shelf[0], name) if shelf[0] == decision else None


def without_working(decision: Decision, bot: Bot) -> Decision:
    """An equal Decision that holds no `working`, if `bot` is a search that can be repeated."""
    if effort_of(bot) is None or decision.view is None or decision.working is None:
        return decision
    # A user's function may hold state, and then the search would not repeat.
    if any(callable(getattr(bot, name, None)) for name in ("beliefs", "playout")):
        return decision
    _shelf(bot, decision.view)[:] = [decision]
    return decision._lightened(_Recall(bot))
