"""Records what a bot's process reads from outside its own folder, for the cache to compare."""

import hashlib
import inspect
import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib.machinery import PathFinder
from importlib.util import source_from_cache
from pathlib import Path
from traceback import walk_stack
from typing import Any, NamedTuple

from hearts_widget.grader.bots.import_paths import is_installed

_LOG_FILE = "inputs"
_HEADING = b"whole\n"  # a log that lost a line loses this too
_IMPORTERS = ("importlib", "_frozen_importlib_external")
_NOT_FILES = ("/dev/", "/proc/", "/sys/")
_UNTRACEABLE_EVENTS = frozenset(
    ("os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.system", "socket.connect",
     "subprocess.Popen", "_winapi.CreateProcess")
)  # fmt: skip


class Input(NamedTuple):
    """Something that a bot read or looked for, and what it found."""

    kind: str
    """A key of `_READERS`."""
    name: str
    found: str

    def found_now(self) -> str:
        return _find(self.kind, self.name)


def _contents(path: str) -> str:
    if not Path(path).is_file():
        return ""
    digest = hashlib.sha256()
    with Path(path).open("rb") as file:
        while part := file.read(2**16):  # all at once, it would count towards the bot's memory
            digest.update(part)
    return digest.hexdigest()


def _place_of_module(name: str) -> str:
    spec = PathFinder.find_spec(name, [str(Path(folder).absolute()) for folder in sys.path])
    return repr(spec and (spec.origin or list(spec.submodule_search_locations or ())))


_READERS: dict[str, Callable[[str], str]] = {
    "file": _contents,
    "folder": lambda path: repr(sorted(each.name for each in Path(path).iterdir())),
    "presence": lambda path: repr((Path(path).is_file(), Path(path).is_dir())),
    "module": _place_of_module,
    "variable": lambda name: hashlib.sha256(repr(os.environ.get(name)).encode()).hexdigest(),
}
_READ_BY_THE_TASK = ("module", "variable")
"""A bot's process has an import path and an environment of its own, which no later run can see."""


def _find(kind: str, name: str) -> str:
    try:
        return _READERS[kind](name)
    except (OSError, ValueError) as error:
        return type(error).__name__


def read_inputs(scratch: Path) -> list[Input] | None:
    """What the process recorded. None if it may have read more, as through another process."""
    with suppress(OSError, ValueError, TypeError):
        heading, *lines = (scratch / _LOG_FILE).read_bytes().splitlines(keepends=True)
        inputs = [Input(*json.loads(line)) for line in lines]
        if heading == _HEADING and all(each.kind in _READERS for each in inputs):
            return [
                Input(*each[:2], each.found_now()) if each.kind in _READ_BY_THE_TASK else each
                for each in inputs
            ]
    return None


class InputRecorder:
    """Writes each input to a file in the scratch folder, which outlasts a crash."""

    def __init__(self, scratch: Path) -> None:
        self._file = (scratch / _LOG_FILE).open("ab", buffering=0)
        self._file.write(_HEADING)
        self._ignored, self._first_folder = (str(scratch), *_NOT_FILES), Path.cwd()
        self._seen: set[tuple[str, str]] = set()
        self._thread = threading.local()

    def start(self) -> None:
        """Record until the process ends."""
        sys.addaudithook(self._on_event)
        sys.meta_path.insert(0, self)
        read_variable = type(os.environ).__getitem__

        def recording_variable(environment: Any, name: Any) -> Any:
            # Libraries are left out, since some read every variable, and some of those vary.
            if isinstance(name, str) and not is_installed(_asking_module().get("__file__", "")):
                self._record("variable", name)
            return read_variable(environment, name)

        type(os.environ).__getitem__ = recording_variable  # type: ignore[method-assign]
        # Python raises no audit event for asking whether a file exists.
        for owner, name in [(os, "stat"), *((os.path, n) for n in ("exists", "isfile", "isdir"))]:
            recording = self._recording_presence(getattr(owner, name))
            recording.__module__, recording.__qualname__ = owner.__name__, name  # for pickle
            setattr(owner, name, recording)
        if sys.version_info < (3, 11):  # its Path keeps the first `os.stat`
            Path.stat = self._recording_presence(Path.stat)

    def find_spec(self, name: str, *_: object) -> None:
        """Record an import, and leave it to the other finders."""
        if "." not in name and name not in sys.stdlib_module_names:
            self._record("module", name)

    def _recording_presence(self, look: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(look)
        def recording(path: Any, *more: Any, **options: Any) -> Any:
            self._record_path("presence", path)
            return look(path, *more, **options)

        return recording

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if not arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
                self._record_path("file", arguments[0])
        elif event == "sqlite3.connect":
            self._record_path("file", arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            self._record_path("folder", arguments[0] or ".")
        elif event in _UNTRACEABLE_EVENTS:
            self._record("unknown", "")

    def _record_path(self, kind: str, path: Any) -> None:
        if isinstance(path, int) or getattr(self._thread, "is_reading", False):
            return
        with suppress(OSError, TypeError, ValueError):  # the call itself will complain
            name = os.fsdecode(path)
            whole = os.path.abspath(name)  # noqa: PTH100 (it also removes "..")
            if whole.startswith(self._ignored) or (kind != "file" and _is_asked_by_the_grader()):
                return
            if Path(whole).parent.name == "__pycache__":
                whole = source_from_cache(whole)
            elif Path.cwd() == self._first_folder:  # a later run may start in another folder
                whole = name
            self._record(kind, whole)

    def _record(self, kind: str, name: str) -> None:
        if (kind, name) in self._seen:
            return
        self._seen.add((kind, name))
        self._thread.is_reading = True
        try:
            found = "" if kind in (*_READ_BY_THE_TASK, "unknown") else _find(kind, name)
            line = json.dumps((kind, name, found)).encode() + b"\n"
            if self._file.write(line) < len(line):
                raise OSError
        except OSError:  # the disk is full
            self._file.truncate(0)
        finally:
            self._thread.is_reading = False


def _asking_module() -> dict[str, Any]:
    """The globals of the nearest caller that is the import system or is not standard Python."""
    for frame, _ in walk_stack(inspect.currentframe()):
        module = str(frame.f_globals.get("__name__"))
        package = module.partition(".")[0]
        if module != __name__ and (package in _IMPORTERS or package not in sys.stdlib_module_names):
            return frame.f_globals
    return {}


def _is_asked_by_the_grader() -> bool:
    """Whether the grader or an import is looking, as both do through every folder of the path."""
    package = str(_asking_module().get("__name__")).partition(".")[0]
    return package in (*_IMPORTERS, "hearts_widget")
