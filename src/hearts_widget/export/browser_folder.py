"""A live page's data folder. Pyodide holds it in memory, and js/src/pages/storage.ts stores it.

Every tab has its own copy, so each is told what the others store. A stored entry is a file's
modification time, a line break and its text.
"""

import json
import os
from collections.abc import Mapping
from typing import TypedDict

from hearts_widget.storage.autosave_format import owner_of
from hearts_widget.storage.folder import FileStamp, data_folder, stamp_of


class Change(TypedDict):
    before: str | None
    """The entry that this tab believes to be stored. If another is, the page stores nothing."""
    after: str


class BrowserFolder:
    def __init__(self, stored: Mapping[str, str]) -> None:
        self._entries: dict[str, str] = {}
        self._stamps: dict[str, FileStamp] = {}
        self.receive(stored)

    def receive(self, stored: Mapping[str, str]) -> None:
        """Write these entries' files, but keep a save that a newer table owns here."""
        for name, entry in stored.items():
            ours, self._entries[name] = self._entries.get(name), entry
            if ours and _owner(ours) > _owner(entry):  # the older tab had not yet heard of this one
                self._stamps.pop(name, None)
                continue
            modified, _, text = entry.partition("\n")
            if modified.isdecimal():
                file = data_folder() / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, "utf-8")
                os.utime(file, ns=(int(modified), int(modified)))
                self._stamps[name] = stamp_of(file)

    def changes(self) -> dict[str, Change]:
        """The files that have yet to be stored, by name."""
        changes, folder = {}, data_folder()
        for file in folder.rglob("*"):
            name = file.relative_to(folder).as_posix()
            if file.is_file() and (stamp := stamp_of(file)) != self._stamps.get(name):
                entry = f"{stamp.modified_ns}\n{file.read_text('utf-8')}"
                changes[name] = Change(before=self._entries.get(name), after=entry)
                self._entries[name], self._stamps[name] = entry, stamp
        return changes


def _owner(entry: str) -> int:
    try:
        return owner_of(json.loads(entry.partition("\n")[2]))
    except (ValueError, AttributeError):  # not a save
        return 0
