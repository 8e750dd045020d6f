"""A student's code and files, in a form that can be sent to any process."""

import hashlib
import io
import os
import threading
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from zipfile import ZipFile, ZipInfo

from hearts_widget.grader.submissions.folders import File, write_whole


class OnError(Enum):
    """What happens after an error at the top level of a student's code."""

    FAIL = auto()
    SKIP_CELL = auto()
    SKIP_STATEMENT = auto()
    """Skip only the statement, in a notebook saved as a script that does not mark its cells."""


class Cell(NamedTuple):
    name: str
    """The name in a traceback: "bot.ipynb, cell 3", or for a script its path."""
    code: str


class PackedFiles:
    """A student's folder as a zip. Its bytes are read only to be sent or unpacked."""

    def __init__(self, read: Callable[[], bytes], digest: str, paths: frozenset[str]) -> None:
        self._read, self.digest, self.paths = read, digest, paths

    def open(self) -> ZipFile:
        return ZipFile(io.BytesIO(self._read()))

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedFiles, (partial(bytes, self._read()), self.digest, self.paths)


class FileStore:
    """Holds a class's files in one nameless temporary file, which the system always removes."""

    def __init__(self) -> None:
        self._file, self._lock = TemporaryFile(buffering=0), threading.Lock()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def pack(self, files: Mapping[str, File]) -> PackedFiles:
        packed = io.BytesIO()
        with ZipFile(packed, "w") as archive:
            for path in sorted(files):  # undated, so that equal files have an equal digest
                archive.writestr(
                    ZipInfo(path.encode(errors="replace").decode()), files[path].read()
                )
        with self._lock:
            start, size = self._file.seek(0, os.SEEK_END), len(packed.getbuffer())
            write_whole(self._file, packed.getbuffer())
        digest = hashlib.sha256(packed.getbuffer()).hexdigest()
        return PackedFiles(partial(self._read, start, size), digest, frozenset(files))

    def _read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


@dataclass(frozen=True, repr=False)
class Program:
    path: str
    """The path, among `files`, of the file that holds the bot."""
    cells: tuple[Cell, ...]
    on_error: OnError
    imports: frozenset[str]
    """The top-level modules that any of its files import."""
    files: PackedFiles
    function: str = ""
    """The bot's name, if the instructor chose it."""
    skipped_steps: tuple[tuple[int, str], ...] = ()
    """The statements that did not end in an earlier run, each with what happened."""
    checks: tuple[tuple[str, str], ...] = ()
    """Each check's module and function, which the code may import though they are not here."""
    other_files: tuple[tuple[str, "Program"], ...] = ()
    """Each name that a check takes from another of the student's files, with that file."""

    @property
    def digest(self) -> str:
        """A hash of all that decides how the program runs."""
        others = [(name, other.path) for name, other in self.other_files]
        parts = (self.path, self.function, self.skipped_steps, self.checks, others)
        return hashlib.sha256(repr((self.files.digest, parts)).encode()).hexdigest()

    def line(self, file: str, number: int) -> str:
        """The text of a line in a traceback. Empty if the file is not one of the student's."""
        code = dict(self.cells).get(file, "")
        if not code:
            with suppress(KeyError), self.files.open() as archive:
                code = archive.read(file).decode(errors="replace")
        return "".join(code.split("\n")[number - 1 : number])
