"""Reads folders on disk and inside zips in the same way, within limits on their size.

Nothing here writes a file under a name that came from an archive.
"""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple, TypeAlias
from zipfile import BadZipFile, ZipFile, ZipInfo

from hearts_widget.grader.bots.limits import MB
from hearts_widget.grader.submissions.outcome import Outcome

MOST_ZIP_BYTES = 5000 * MB
MOST_ZIPS_DEEP = 3
"""How deep zips may be nested in one student's work."""
MOST_FOLDERS_DEEP = 30
SKIP_FOLDER_MARKER = ".not-handed-in"
"""A folder on disk that holds a file of this name is passed over."""

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_FOLDERS = {
    *("bin", "scripts", "lib", "lib64", "libs", "library", "dlls", "include", "share", "etc"),
    *("man", "ssl", "sbin", "tools", "compiler_compat", "conda-meta"),
}
_NEEDS_PASSWORD, _NAME_IS_UTF_8 = 0x1, 0x800
# zipfile raises RuntimeError for an unknown compression.
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, BadZipFile, zlib.error)


class UnreadableError(ValueError):
    """Files that cannot be used. The message is a sentence that says why."""

    def __init__(self, message: str, *, is_doubt: bool = False) -> None:
        super().__init__(message)
        self.is_doubt = is_doubt
        """Whether the cause lies with this machine or this download, and not with the student."""

    @property
    def outcome(self) -> Outcome:
        if self.is_doubt:
            return Outcome().held(f"{self} Put that right in your copy, and grade again.")
        return Outcome().failed(str(self))


class SizeLimit(NamedTuple):
    files: int
    size: int

    def check(self, what: str, files: int, size: int) -> None:
        if files > self.files:
            raise UnreadableError(f"{what} has more than the limit of {self.files:,} files.")
        if size > self.size:
            raise UnreadableError(f"{what} is over the limit of {self.size // MB:,} MB, unpacked.")


CLASS_LIMIT = SizeLimit(500_000, 20_000 * MB)
STUDENT_LIMIT = SizeLimit(5_000, 250 * MB)


@dataclass(frozen=True)
class File:
    name: str
    size: int
    saved_at: tuple[float, ...]
    """When the file was saved: larger is later. In a zip, the zip's time comes first."""
    open: Callable[[], IO[bytes]]
    is_in_students_zip: bool = False

    def read(self, most: int = STUDENT_LIMIT.size) -> bytes:
        if self.size > most:
            raise UnreadableError(f"{self.name} is over the limit of {most // MB} MB.")
        try:
            with self.open() as file:
                return file.read(most)
        except _UNREADABLE as error:
            raise _cannot_read(self.name, error, is_students=self.is_in_students_zip) from None


Folder: TypeAlias = Mapping[str, "File | Folder"]


class DiskFolder(Mapping[str, "File | Folder"]):
    """A folder on disk, listed only when needed, since it may be as large as a home folder."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _entries(self) -> Folder:
        try:
            paths = sorted(self._path.iterdir())
        except OSError as error:
            raise _cannot_read(f"the folder {self._path}", error, is_students=False) from None
        is_environment = any(path.name in _ENVIRONMENT_MARKS for path in paths)
        return {
            path.name: DiskFolder(path) if os.path.isdir(path) else disk_file(path)  # noqa: PTH112
            for path in paths
            if not _is_clutter(path.name)
            and (os.path.exists(path) or path.suffix in (".py", ".ipynb"))
            and not (is_environment and path.name.lower() in _ENVIRONMENT_FOLDERS)
            and not os.path.lexists(path / SKIP_FOLDER_MARKER)
        }

    def __getitem__(self, name: str) -> File | Folder:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def disk_file(path: Path) -> File:
    def missing() -> IO[bytes]:
        raise OSError("there is no such file")

    with suppress(OSError):
        if path.is_file():
            found = path.stat()
            # Round to two seconds, as a zip does, so that files copied together are equally old.
            return File(path.name, found.st_size, (found.st_mtime // 2,), lambda: path.open("rb"))
    return File(path.name, 0, (0,), missing)


def is_zip(name: str, entry: File | Folder) -> bool:
    return isinstance(entry, File) and name.lower().endswith(".zip")


def is_environment(folder: Folder) -> bool:
    """Whether the folder is a virtual environment, and nobody has kept work in it."""
    with suppress(UnreadableError):
        return list(folder) == ["pyvenv.cfg"]
    return False


def only_subfolder(folder: Folder) -> Folder | None:
    """The folder's one subfolder, if it holds that and nothing else."""
    only, *others = folder.values() or [None]
    return None if others or isinstance(only, File) else only


def open_zip(file: File, limit: SizeLimit, cleanup: ExitStack, *, is_on_disk: bool) -> Folder:
    """Open a zip as a folder. The limit is on declared sizes, which zipfile never reads past."""
    if file.size > (most := min(MOST_ZIP_BYTES, limit.size)):
        raise UnreadableError(f"{file.name} is over the limit of {most // MB:,} MB.")
    is_students = file.is_in_students_zip
    try:
        stream = cleanup.enter_context(file.open())
        if not is_on_disk:  # seeking inside another zip would unpack it again each time
            packed, stream = stream, cleanup.enter_context(TemporaryFile(buffering=0))  # noqa: SIM115
            write_whole(stream, packed.read(most))
        is_students = True  # it has come through the download unharmed
        archive = cleanup.enter_context(ZipFile(stream))
    except _UNREADABLE as error:
        raise _cannot_read(file.name, error, is_students=is_students) from None
    members = [(_path_parts(member), member) for member in archive.infolist()]
    environments = {
        parts[:n]
        for parts, _ in members
        for n, part in enumerate(parts)
        if part in _ENVIRONMENT_MARKS
    }
    members = [
        (parts, member)
        for parts, member in members
        if parts
        and not any(map(_is_clutter, parts))
        and not any(
            part.lower() in _ENVIRONMENT_FOLDERS and parts[:n] in environments
            for n, part in enumerate(parts)
        )
    ]
    if any(member.flag_bits & _NEEDS_PASSWORD for _, member in members):
        raise UnreadableError(f"Cannot read {file.name}: it needs a password.")
    limit.check(file.name, len(members), sum(member.file_size for _, member in members))
    root: dict[str, Any] = {}
    for parts, member in members:
        folder, is_file = root, not member.filename.endswith(("/", "\\"))
        for part in parts[: len(parts) - is_file]:
            if not isinstance(folder.get(part), dict):
                folder[part] = {}
            folder = folder[part]
        if is_file:
            saved_at = (*file.saved_at, _saved_at(member))
            folder[parts[-1]] = File(
                parts[-1], member.file_size, saved_at, partial(archive.open, member), not is_on_disk
            )
    return root


def write_whole(file: IO[bytes], data: bytes | memoryview) -> None:
    """Write to a file with no buffer, so that a full disk raises now and spoils no later read."""
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def walk(folder: Folder, above: tuple[str, ...] = ()) -> Iterator[tuple[str, File]]:
    """Yield each file with its path, those in subfolders included."""
    if len(above) > MOST_FOLDERS_DEEP:
        raise UnreadableError(f"Its folders are more than {MOST_FOLDERS_DEEP} deep.")
    for name, entry in folder.items():
        if isinstance(entry, File):
            yield "/".join((*above, name)), entry
        else:
            yield from walk(entry, (*above, name))


def student_files(
    folder: Folder, cleanup: ExitStack
) -> tuple[dict[str, File], list[UnreadableError]]:
    """One student's files by path, each zip's contents beside it, and why any zip stayed shut."""
    files: dict[str, File] = {}
    unopened: list[UnreadableError] = []
    size = 0

    def add(found: Iterator[tuple[str, File]], depth: int) -> None:
        nonlocal size
        zips = []
        for path, file in found:
            files[path], size = file, size + file.size
            STUDENT_LIMIT.check("What was handed in", len(files), size)
            zips += [(path, file)] * is_zip(path, file)
        for path, file in zips:
            try:
                if depth == MOST_ZIPS_DEEP:
                    raise UnreadableError(f"{file.name} is in zips more than {depth} deep.")
                inside = open_zip(file, STUDENT_LIMIT, cleanup, is_on_disk=False)
            except UnreadableError as error:
                unopened.append(error)
                continue
            above = tuple(path.split("/")[:-1])
            inner = dict(walk(inside, above)).keys()
            if inner & {*files, *folders_above(files)} or folders_above(inner) & files.keys():
                above = (*above, f"{file.name} unpacked")
            add(walk(inside, above), depth + 1)

    add(walk(folder), 0)
    return files, unopened


def folders_above(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents}


def _is_clutter(name: str) -> bool:
    is_moodle_group = "_assignsubmission_" in name and not name.startswith("._")  # ".NET fans"
    return (name.startswith(".") and not is_moodle_group) or name.lower() in _CLUTTER


def _path_parts(member: ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


def _saved_at(member: ZipInfo) -> float:
    with suppress(ValueError, OverflowError, OSError):
        return datetime(*member.date_time).timestamp()
    return 0


def _cannot_read(what: str, error: Exception, *, is_students: bool) -> UnreadableError:
    """Damage to what the student made is their fault. An error of this machine's never is."""
    reason = getattr(error, "strerror", None)
    is_ours = not is_students or bool(reason) or isinstance(error, NotImplementedError)
    return UnreadableError(f"Cannot read {what}: {reason or error}.", is_doubt=is_ours)
