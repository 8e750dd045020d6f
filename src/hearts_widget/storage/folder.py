"""Where a user's casual matches and remembered options are kept."""

import os
import re
import secrets
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

_DATE_IN_NAME = re.compile(r"(\d{4})-(\d\d)-(\d\d)-(\d\d)(\d\d)(\d\d)-")


class FileStamp(NamedTuple):
    """A file's modification time, size and name, which show whether it has changed."""

    modified_ns: int
    size: int
    name: str

    @property
    def match_path(self) -> Path:
        return matches_folder() / self.name

    @property
    def date(self) -> datetime:
        """When the match was begun, as its name says, or else when the file last changed."""
        with suppress(ValueError):
            if begun := _DATE_IN_NAME.match(self.name):
                year, month, day, hour, minute, second = map(int, begun.groups())
                return datetime(year, month, day, hour, minute, second)
        return datetime.fromtimestamp(self.modified_ns // 10**9)


def day_of(date: datetime) -> str:
    return f"{date.day} {date:%b %Y}"


def data_folder() -> Path:
    chosen = os.environ.get("HEARTS_WIDGET_HOME")
    folder = Path(chosen).expanduser() if chosen else user_data_path("hearts-widget", False)
    return folder.absolute()


def options_file() -> Path:
    return data_folder() / "options.json"


def summary_file() -> Path:
    return data_folder() / "summary.txt"


def practice_file() -> Path:
    return data_folder() / "practice.json"


def grades_folder() -> Path:
    return data_folder() / "grades"


def matches_folder() -> Path:
    return data_folder() / "matches"


def new_match_path() -> Path:
    return matches_folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.json"


def stamp_of(file: Path | os.DirEntry[str]) -> FileStamp:
    status = file.stat()
    return FileStamp(status.st_mtime_ns, status.st_size, file.name)


def match_files() -> list[FileStamp]:
    """The stamps of the casual saves, the last played first."""
    stamps = []
    with suppress(OSError), os.scandir(matches_folder()) as files:
        for file in files:
            if file.name.endswith(".json") and not file.name.startswith("."):
                with suppress(OSError):  # deleted since it was listed
                    stamps.append(stamp_of(file))
    return sorted(stamps, reverse=True)
