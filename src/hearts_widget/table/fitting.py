"""Keeping a snapshot small, however long the match and whatever the bots have said."""

import json
from collections.abc import Iterator
from typing import Any

from hearts_widget.table.text import clip

MOST_BYTES = 8000
USUAL_DEALS = 12
SHORT_TEXT_BYTES = 200


def fit(snapshot: dict[str, Any]) -> dict[str, Any]:
    """Leave out what matters least until the snapshot is under the limit."""
    excess = len(json.dumps(snapshot)) - MOST_BYTES
    cuts = _cuts(snapshot)
    while excess > 0 and (saved := next(cuts, None)) is not None:
        excess -= saved
    return snapshot


def _cuts(snapshot: dict[str, Any]) -> Iterator[int]:
    """Each step makes one cut, and gives the bytes that it saved."""
    yield from _shed_deals(snapshot, USUAL_DEALS)
    notices = snapshot["notices"] = [dict(notice) for notice in snapshot["notices"]]
    for notice in sorted(notices, key=lambda notice: notice["kind"] == "error")[:-1]:
        notices.remove(notice)
        yield _size(notice)
    yield from _shed_deals(snapshot, 1)
    texts = [(snapshot["thought"], "reason"), (snapshot["hint"], "reason")]
    texts += [(notice, key) for notice in notices for key in ("detail", "text")]
    for part, key in [*texts, (snapshot["mistake"], "why")]:
        if part and (text := part[key]):
            part[key] = clip(text, SHORT_TEXT_BYTES, keep_end=key == "detail")
            yield _size(text) - _size(part[key])
    while snapshot["timeline"] and snapshot["timeline"]["branches"]:
        yield _size(snapshot["timeline"]["branches"].pop())
    while snapshot["forbidden"]:
        yield _size(snapshot["forbidden"].popitem()[1])


def _shed_deals(snapshot: dict[str, Any], keep: int) -> Iterator[int]:
    """The oldest score rows, and the deals on the timeline that are furthest from the cursor."""
    sheet, current = snapshot["sheet"], snapshot["deal"]["number"]
    deals = snapshot["timeline"]["deals"] if snapshot["timeline"] else []
    while max(len(sheet), len(deals)) > keep:
        if len(sheet) >= len(deals):
            yield _size(sheet.pop(0))
        else:
            is_first_further = current - deals[0]["number"] >= deals[-1]["number"] - current
            yield _size(deals.pop(0 if is_first_further else -1))


def _size(part: object) -> int:
    return len(json.dumps(part))
