"""Keeps a match's Decisions small, by dropping a search's working and redoing it on demand."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hearts_widget.core import View
from hearts_widget.players.decision import Decision
from hearts_widget.players.protocol import Bot
from hearts_widget.players.registry import effort_of

WORKINGS_KEPT = 8


@lru_cache(maxsize=WORKINGS_KEPT)
def _cache_slot(search: Bot, view: View) -> list[Any]:
    """Return a list that holds this search's full Decision, or is empty if it was evicted."""
    return []


@dataclass(frozen=True)
class _SearchRepeater:
    search: Bot

    def __call__(self, decision: Decision, name: str) -> Any:
        slot = _cache_slot(self.search, decision.view)
        if not slot and decision.view is not None:
            slot.append(self.search(decision.view))
        # On another machine the repeated search may decide differently; if so, give nothing.
        return getattr(slot[0], name) if slot[0] == decision else None


def without_working(decision: Decision, bot: Bot) -> Decision:
    """Return an equal Decision without `working`, if `bot` is a search that can be repeated."""
    if effort_of(bot) is None or decision.view is None or decision.working is None:
        return decision
    # A user's function may hold state, and then the search would not repeat.
    if any(callable(getattr(bot, name, None)) for name in ("beliefs", "playout")):
        return decision
    _cache_slot(bot, decision.view)[:] = [decision]
    return decision._without_bulky_fields(_SearchRepeater(bot))
