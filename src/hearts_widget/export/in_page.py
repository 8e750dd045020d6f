"""A Session in a live page's web worker, under Pyodide. `live.py` writes its set-up."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from hearts_widget.core import from_document
from hearts_widget.players.expert import network
from hearts_widget.players.expert.network import Floats
from hearts_widget.players.seating import PlayerLike, at_effort
from hearts_widget.storage.folder import FileStamp, data_folder, stamp_of
from hearts_widget.table.session import Session

Product = Callable[[Floats, Floats, Floats], None]
"""Sets its third matrix to the product of the others: js/src/pages/product.ts."""


def open_table(start: str, post: Callable[[str], None], product: Product) -> Callable[[str], None]:
    """Post the first snapshot, and return what handles the page's messages. All text is JSON."""
    given = json.loads(start)
    network.multiply = lambda left, right: _multiply(left, right, product)
    os.environ["LOGNAME"] = "You"  # a casual table takes the account's name
    folder = _Folder(given["files"] or {})
    session = _session(given["setup"], may_save=given["files"] is not None)

    def announce() -> None:
        post(json.dumps({"type": "snapshot", "snapshot": session.snapshot()}))

    def handle(message: str) -> None:
        receipt = session.handle(json.loads(message))
        if files := folder.changes():
            post(json.dumps({"type": "files", "files": files}))
        post(json.dumps(receipt))

    session.listen(announce)
    announce()
    return handle


def _session(setup: Mapping[str, Any], *, may_save: bool) -> Session:
    return Session(
        setup["match"] and from_document(setup["match"], "this page"),
        players=setup["players"] and [_player(*each) for each in setup["players"]],
        adviser=setup["adviser"] and _player(*setup["adviser"]),
        autosave=may_save and not setup["match"],
        **setup["options"],
    )


def _player(name: str, effort: int | None) -> PlayerLike:
    return name if effort is None else at_effort(name, effort)


def _multiply(left: Floats, right: Floats, product: Product) -> Floats:
    is_suited = left.dtype == right.dtype == np.float32 and right.ndim == 2 and left.size > 0
    if not is_suited or right.shape[1] % 8 or left.shape[-1] != len(right):
        return left @ right
    result = np.empty((*left.shape[:-1], right.shape[1]), np.float32)
    product(np.ascontiguousarray(left), np.ascontiguousarray(right), result)
    return result


class _Folder:
    """The data folder, which Pyodide holds in memory, so the page has to store its files."""

    def __init__(self, kept: Mapping[str, str]) -> None:
        for name, entry in kept.items():
            modified, _, text = entry.partition("\n")
            if modified.isdecimal():
                file = data_folder() / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, "utf-8")
                os.utime(file, ns=(int(modified), int(modified)))
        self._known = self._file_stamps()

    def changes(self) -> dict[str, str]:
        """The files written since the last call, each as its time and its text."""
        before, self._known = self._known, self._file_stamps()
        return {
            name: f"{stamp.modified_ns}\n{(data_folder() / name).read_text('utf-8')}"
            for name, stamp in self._known.items()
            if before.get(name) != stamp
        }

    @staticmethod
    def _file_stamps() -> dict[str, FileStamp]:
        folder = data_folder()
        files = (file for file in folder.rglob("*") if file.is_file())
        return {file.relative_to(folder).as_posix(): stamp_of(file) for file in files}
