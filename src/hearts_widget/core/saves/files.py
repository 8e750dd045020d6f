"""Reading and writing small JSON files without ever damaging one."""

import errno
import json
import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from hearts_widget.core.checks import brief

StrPath = str | os.PathLike[str]

MAX_BYTES = 5_000_000
STALE_DRAFT_SECONDS = 10
_DRAFT_NAME = re.compile(r"\.[0-9a-f]{16}\.tmp")


class SaveError(ValueError):
    """A file that cannot be used as a save. The message names the file and the cause."""

    def __init__(self, path: StrPath, cause: object) -> None:
        super().__init__(os.fspath(path), str(cause))

    def __str__(self) -> str:
        return f"Cannot load {self.args[0]}: {self.args[1]}"


def read_document(path: StrPath) -> dict[str, Any]:
    """The JSON object in a file, in any encoding that JSON allows, with or without a BOM.

    Raises SaveError for bad contents, and OSError if the file cannot be opened.
    """
    with Path(path).expanduser().open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise SaveError(path, "it is over the limit of 5 MB.")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise SaveError(path, f"it cannot be read as JSON ({error}).") from None
    if not isinstance(document, dict):
        raise SaveError(path, "it is not a JSON object.")
    return document


def _number(text: str) -> float:
    """Read 100.0 as an int, since JSON has one kind of number and some tools write it so."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    section: dict[str, Any] = {}
    for key, value in pairs:
        if key in section:
            raise ValueError(f"{brief(key)} appears twice")
        section[key] = value
    return section


def write_document(path: StrPath, document: dict[str, Any], *, sync: bool = True) -> bytes:
    """Replace the file with `document`, whole or not at all. Gives its bytes, or raises OSError."""
    data = (json.dumps(document, indent=1) + "\n").encode()
    if len(data) > MAX_BYTES:
        raise OSError(f"Cannot save {path}: it would be over the limit of 5 MB.")
    write_bytes(path, data, sync=sync)
    return data


def remove_drafts(folder: Path) -> None:
    """Delete the temporary files that killed writes have left behind."""
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            if _DRAFT_NAME.fullmatch(file.name):
                with suppress(OSError):  # another writer may have just renamed the draft
                    if time.time() - file.stat().st_mtime > STALE_DRAFT_SECONDS:
                        Path(file).unlink()


def write_bytes(path: StrPath, data: bytes, *, sync: bool = True) -> None:
    """Replace the file with `data`, whole or not at all. Raises OSError.

    A killed process always leaves the old file or the new. `sync` waits for the disk, so that a
    power cut does too.
    """
    target = Path(path).expanduser()
    if target.is_symlink():
        target = target.resolve()
    if target.exists() and not target.is_file():
        raise OSError(f"Cannot save {path}: something other than a file has that name.")
    # Replacing needs only the folder's permission, and the superuser passes `os.access`.
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))
    if sync:  # autosaves skip this tidying, since listing a large folder is slow
        remove_drafts(target.parent)
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        with suppress(OSError):  # no old file, or a disk that has no permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.errno:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
