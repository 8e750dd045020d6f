"""Keeps each block's report on disk, so that a second run plays only what is new or changed."""

import hashlib
import pickle
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile

from hearts_widget.core.checks import path_text
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER, split_import_path
from hearts_widget.grader.bots.stops import StopKind
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.process.inputs import Input
from hearts_widget.grader.scheduling.block import Block, BlockReport
from hearts_widget.grader.submissions.folders import SKIP_FOLDER_MARKER

_FOLDERS_THAT_AFFECT_RESULTS = ("core", "players", "course", "grader")


class Cache:
    """A folder of reports, each named by a digest of its block and of the software.

    A report also lists what its bots read, and is used only while all of that is unchanged.
    """

    def __init__(self, folder: StrPath) -> None:
        folder = path_text(folder, "cache", "a folder, or be None")
        self._folder = Path(folder).expanduser().absolute()
        # Installing a package that a student needed must grade that student again.
        installed = split_import_path()[0]
        packages = [path.name for each in installed for path in Path(each).glob("*.dist-info")]
        own = [_file_hashes(PACKAGE_FOLDER / name) for name in _FOLDERS_THAT_AFFECT_RESULTS]
        self._software = digest(sys.version, sorted(packages), own)
        self._unchanged: set[Input] = set()

    def prepare(self) -> None:
        """Check that the folder can be written, so that a long run is not lost later."""
        try:
            make_output_folder(self._folder)
            TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise OSError(f"Cannot keep a cache in {self._folder}: {error.strerror}.") from None

    def get(self, block: Block) -> BlockReport | None:
        with suppress(Exception):  # missing or damaged, so it is played again
            report: BlockReport = pickle.loads(self._path(block).read_bytes())
            assert report.inputs is not None
            if all(each.found_now() == each.found for each in report.inputs - self._unchanged):
                self._unchanged |= report.inputs
                return report
        return None

    def put(self, block: Block, report: BlockReport) -> None:
        """Keep the report, unless it depends on anything but the block and its known inputs."""
        kinds = {stop.cause.kind for stop in report.stops.values()}
        if report.inputs is not None and kinds <= {StopKind.FAULT, StopKind.LIMIT}:
            with suppress(OSError):  # a full disk must not cost the run
                write_bytes(self._path(block), pickle.dumps(report), sync=False)

    def _path(self, block: Block) -> Path:
        players = [_entrant_digest(each) for each in (*block.entrants, block.against) if each]
        terms = replace(block, entrants=(), against=None)
        return self._folder / digest(self._software, players, terms)


def _entrant_digest(entrant: Entrant) -> str:
    return digest(entrant.name, _hash(entrant.pickled), entrant.program and entrant.program.digest)


def make_output_folder(folder: Path) -> None:
    """Make the folder if it is missing, marked so that it is never taken for a student's."""
    if not folder.is_dir():
        folder.mkdir(parents=True)
        (folder / SKIP_FOLDER_MARKER).touch()


def digest(*parts: object) -> str:
    return _hash(repr(parts).encode())[:32]


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _file_hashes(folder: Path) -> list[str]:
    return [
        _hash(file.read_bytes())
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file.suffix != ".pyc"
    ]
