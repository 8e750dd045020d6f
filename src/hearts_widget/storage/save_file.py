"""Writes every move to one file, until a newer table takes the file over."""

import atexit
import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from hearts_widget.core.saves.files import SaveError, StrPath, read_document, write_document
from hearts_widget.storage.autosave_format import SavedMatch, owner_of, to_autosave
from hearts_widget.storage.folder import stamp_of
from hearts_widget.storage.json_files import read_json
from hearts_widget.storage.saved_table import SavedTable

_TICK_NS = 2_000_000  # a live page keeps times to the millisecond


class SaveConflict(Exception):
    """The file is no longer this table's to write. The message says why."""

    def __init__(self, why: str, *, is_taken_over: bool = False) -> None:
        super().__init__(why)
        self.is_taken_over = is_taken_over


class SaveFile:
    """One autosave file, as the table that writes it sees it.

    The file records its owner's claim, a time that each newer table raises. Keeping it in the
    file works across kernels, and leaves no lock behind when one is killed.
    """

    def __init__(self, path: Path, previous_owner: int = 0, *, keeps_date: bool = False) -> None:
        """With `keeps_date`, a write does not make this the match that was played last."""
        self.path, self._keeps_date = path, keeps_date
        self._claim = max(time.time_ns() // 1000, previous_owner + 1)
        self._lock = threading.RLock()  # any table may retry a failed write
        self.contents: SavedTable | None = None
        """What the file holds, or will once a failed write has been retried."""
        self._written = b""
        self._has_conflict = False

    @staticmethod
    def of(saved: SavedMatch) -> "SaveFile":
        file = SaveFile(saved.path, saved.owner)
        file.contents = saved.table
        return file

    @property
    def is_saving(self) -> bool:
        return not self._has_conflict and self not in _failed_writes

    def write(self, contents: SavedTable) -> bool:
        """Write any change, and say whether there was one. Raises SaveConflict or OSError.

        The first write always happens, since it claims the file.
        """
        with self._lock:
            is_written = self._written and self not in _failed_writes and contents == self.contents
            if self._has_conflict or is_written:
                return False
            self.contents = contents
            self.check_ownership()
            document = to_autosave(contents, self._claim)
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                old = stamp_of(self.path) if self._keeps_date and self.path.exists() else None
                self._written = write_document(self.path, document, sync=contents.is_finished)
                if old:
                    # A file of the same size needs another time, or its stamp would not change.
                    time_ns = old.modified_ns + _TICK_NS * (old.size == len(self._written))
                    with suppress(OSError):
                        os.utime(self.path, ns=(time_ns, time_ns))
            except OSError:
                _failed_writes.add(self)
                raise
            _failed_writes.discard(self)
            return True

    def rewrite_quietly(self, *, is_given_up: bool = False) -> None:
        with self._lock, suppress(OSError, SaveConflict):
            if contents := self.contents:
                self.write(replace(contents, is_given_up=contents.is_given_up or is_given_up))

    def move_aside(self) -> Path | None:
        """Rename the file to make way for another match. Raises SaveConflict or OSError.

        Returns its new path, or None if there is no file of this table's to move.
        """
        with self._lock:
            self.check_ownership()
            if self._has_conflict or self.contents is None:
                return None
            self.write(self.contents)  # in case the last write failed
            old = self.path.resolve()
            names = (old.with_stem(f"{old.stem}.earlier-{number}") for number in count(1))
            free = next(name for name in names if not name.exists())
            moved = old.rename(free) if old.exists() else None
            self.contents, self._written = None, b""
            return moved

    def check_ownership(self) -> None:
        """Raise SaveConflict the first time that the file is found to be no longer this table's."""
        with self._lock:
            if not self._has_conflict and (conflict := self._find_conflict()):
                self._has_conflict = True
                _failed_writes.discard(self)
                raise conflict

    def _is_unchanged(self) -> bool:
        """Compare the bytes, which is much quicker than parsing a long match before every move."""
        with self.path.open("rb") as file:
            return file.read(len(self._written) + 1) == self._written

    def _find_conflict(self) -> SaveConflict | None:
        try:
            if self._written and self._is_unchanged():
                return None
            owner = owner_of(read_document(self.path))
        except OSError:
            return None  # nothing there to protect, or the write will say what is wrong
        except ValueError:
            return SaveConflict(
                f"{self.path} was changed and cannot be read, so it is left as it is."
            )
        if owner > self._claim:
            return SaveConflict(f"A newer table has taken over {self.path}.", is_taken_over=True)
        if owner == 0 and self._written:
            return SaveConflict(
                f"Something else has written to {self.path}, so it is left as it is."
            )
        return None


def mark_given_up(path: Path) -> None:
    """Mark a save as given up. A table that is still playing the match writes over the mark."""
    with suppress(SaveError):  # an unreadable save is never offered for resuming anyway
        write_document(path, read_json(path) | {"given_up": True}, sync=False)


# Files whose last write failed. They are retried even after their tables have gone.
_failed_writes: set[SaveFile] = set()


@atexit.register
def retry_failed_writes(but: SaveFile | None = None) -> None:
    for file in _failed_writes - {but}:
        file.rewrite_quietly()


@dataclass(frozen=True)
class TableFiles:
    """The save files that one table knows of."""

    casual: SaveFile | None = None
    """The record's file in the data folder. The table keeps it while autosave is off."""
    named: SaveFile | None = None
    given_up: SaveFile | None = None
    """The file of a match just left unfinished, until it is marked so."""
    is_named_outdated: bool = False
    """Whether a new match has begun, and the named file has yet to be moved aside."""
    offer: SavedMatch | None = None
    """An unfinished match that the table offers to continue."""
    warning_id: int | None = None
    """The id of the notice that is shown while writes are failing."""

    def file_for(self, autosave: bool | StrPath) -> SaveFile | None:
        return self.casual if autosave is True else self.named

    def is_saving(self, autosave: bool | StrPath) -> bool:
        file = self.file_for(autosave)
        return file.is_saving and self.warning_id is None if file else autosave is True
