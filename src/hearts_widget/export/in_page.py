"""A Session in a live page's web worker, under Pyodide. `live.py` writes its set-up.

The table opens with the standard library alone. js/src/entries/worker.ts then fetches NumPy, and
holds back any message that needs it.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hearts_widget.export.browser_folder import BrowserFolder
from hearts_widget.players.expert import weights_check
from hearts_widget.players.seating import PEOPLE, PlayerLike, at_effort
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.table.errors import Refusal
from hearts_widget.table.session import Session

if TYPE_CHECKING:
    from hearts_widget.export.fast_product import Product

_PLAYERS_WITHOUT_NUMPY = {*PEOPLE, "random", "beginner", "classic"}
_MESSAGES_WITHOUT_NUMPY = {
    *("ping", "dismiss", "look", "lift", "undo", "resign", "options", "values", "seat"),
    *("new_match", "continue", "decline", "play_on", "branch", "keep_study", "note"),
    *("open_past", "leave_past", "enter"),
}
_TAKEN_OVER = re.compile(r"A newer table has taken over [^\s\"]+\.json")


class LiveTable:
    """Posts the first snapshot when it is made. All text to and from the page is JSON."""

    def __init__(self, start: str, post: Callable[[str], None]) -> None:
        given = json.loads(start)
        weights_check.is_put_off = True
        self._post = post
        self._folder = BrowserFolder(given["files"] or {})
        self._session = _open_session(given["setup"], may_save=given["files"] is not None)
        self._session.listen(self._post_snapshot)
        self._post_snapshot()

    def needs_numpy(self, message: str) -> bool:
        kind, options = json.loads(message)["type"], self._session.options
        if kind in ("play", "pass"):
            return options.coach
        if kind in ("advance", "step"):
            return not _PLAYERS_WITHOUT_NUMPY.issuperset(options.kinds)
        return kind not in _MESSAGES_WITHOUT_NUMPY

    def handle(self, message: str) -> None:
        receipt = self._session.handle(json.loads(message))
        self._post_files()
        self._post(json.dumps(receipt))

    def receive_files(self, files: str) -> None:
        """Take in what another tab has stored, and stop saving if it has taken over the match."""
        self._folder.receive(json.loads(files))
        self._session.check_save_conflict()
        self._post_files()

    def load_expert(self, product: "Product") -> Iterator[None]:
        """Import all that needs NumPy. It yields now and then, so that play can go on."""
        for module in ("numpy", "hearts_widget.players.expert.advice"):
            import_module(module)
            yield
        from hearts_widget.export.fast_product import use_for_networks
        from hearts_widget.players.expert.network import networks

        use_for_networks(product)
        networks()
        yield
        import_module("hearts_widget.table.panes.questions")

    def do_without_numpy(self, why: str) -> None:
        """Have whatever needs NumPy refused with these words."""
        sys.meta_path.insert(0, _NumpyRefuser(why))

    def _post_snapshot(self) -> None:
        text = json.dumps({"type": "snapshot", "snapshot": self._session.snapshot()})
        # The file's path would mean nothing to a reader.
        self._post(_TAKEN_OVER.sub("Another tab has taken over this match", text))

    def _post_files(self) -> None:
        if changes := self._folder.changes():
            self._post(json.dumps({"type": "files", "changes": changes}))


class _NumpyRefuser:
    def __init__(self, why: str) -> None:
        self._why = why

    def find_spec(self, name: str, *_: object) -> None:
        if name == "numpy":
            raise Refusal(self._why)


def _open_session(setup: Mapping[str, Any], *, may_save: bool) -> Session:
    """It opens paused, so that the deal is shown before any computer thinks."""
    session = Session(
        setup["match"] and load_saved(Path("this page"), setup["match"]),
        players=setup["players"] and [_player(*each) for each in setup["players"]],
        adviser=setup["adviser"] and _player(*setup["adviser"]),
        autosave=may_save and not setup["match"],
        **{**setup["options"], "paused": True},
    )
    is_paused = setup["options"].get("paused", False)
    session.handle({"type": "options", "options": {"paused": is_paused}})
    return session


def _player(name: str, effort: int | None) -> PlayerLike:
    return name if effort is None else at_effort(name, effort)
