"""Keeping each block's report, so that a second run plays only what is new or changed."""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from hearts_widget.core.checks import brief
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER, module_files, split_import_path
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.scheduling.block_player import Block, Report
from hearts_widget.grader.submissions.folders import NOT_HANDED_IN

_DECIDES_RESULTS = ("core", "players", "grader")


class Cache:
    """A folder of reports, each named by a digest of all that it depends on."""

    def __init__(self, folder: StrPath) -> None:
        if not isinstance(folder, str | os.PathLike) or not os.fspath(folder).strip():
            raise ValueError(f"cache must name a folder, or be None, not {brief(folder)}.")
        self._folder = Path(folder).expanduser().absolute()
        installed, self._instructors = split_import_path()
        # Installing a package that a student needed must grade that student again.
        packages = [path.name for each in installed for path in Path(each).glob("*.dist-info")]
        own = [_contents(PACKAGE_FOLDER / name) for name in _DECIDES_RESULTS]
        self._software = digest(sys.version, sorted(packages), own)
        self._entrants: dict[Entrant, str] = {}

    def prepare(self) -> None:
        """Before any play, so that a long run is not lost to a folder that cannot be written."""
        try:
            make_own_folder(self._folder)
            TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise OSError(f"Cannot keep a cache in {self._folder}: {error.strerror}.") from None

    def key(self, block: Block) -> str:
        players = [self._identify(each) for each in (*block.entrants, block.against) if each]
        terms = (block.seeds, block.rules, block.limits, block.lineups)
        return digest(self._software, players, terms)

    def get(self, key: str) -> Report | None:
        with suppress(Exception):  # missing or damaged, so it is played again
            report: Report = pickle.loads((self._folder / key).read_bytes())
            return report
        return None

    def put(self, key: str, report: Report) -> None:
        with suppress(OSError):  # a full disk must not cost the run
            write_bytes(self._folder / key, pickle.dumps(report), sync=False)

    def _identify(self, entrant: Entrant) -> str:
        if entrant not in self._entrants:
            parts: list[object] = [entrant.name, entrant.pickled]
            if program := entrant.program:
                borrowed = module_files(program.imports, self._instructors).values()
                helpers = [_contents(f.parent if f.stem == "__init__" else f) for f in borrowed]
                parts += [program.path, program.files.digest, helpers]
            self._entrants[entrant] = digest(*parts)
        return self._entrants[entrant]


def make_own_folder(folder: Path) -> None:
    """A new one is marked, so that among the submissions it is never taken for a student's."""
    if not folder.is_dir():
        folder.mkdir(parents=True)
        (folder / NOT_HANDED_IN).touch()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _contents(path: Path) -> list[str]:
    """Of a file, or of all those in a package."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [
        hashlib.sha256(file.read_bytes()).hexdigest()
        for file in files
        if file.is_file() and file.suffix != ".pyc"
    ]
