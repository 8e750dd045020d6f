"""Keeps each block's report on disk, so that a second run plays only what is new or changed."""

import hashlib
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from hearts_widget.core.checks import path_text
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER, module_files, split_import_path
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.scheduling.block_player import Block, BlockReport
from hearts_widget.grader.submissions.folders import SKIP_FOLDER_MARKER

_FOLDERS_THAT_AFFECT_RESULTS = ("core", "players", "grader")


class Cache:
    """A folder of reports, each named by a digest of all that it depends on."""

    def __init__(self, folder: StrPath) -> None:
        folder = path_text(folder, "cache", "a folder, or be None")
        self._folder = Path(folder).expanduser().absolute()
        installed, self._instructor_folders = split_import_path()
        # Installing a package that a student needed must grade that student again.
        packages = [path.name for each in installed for path in Path(each).glob("*.dist-info")]
        own = [_file_hashes(PACKAGE_FOLDER / name) for name in _FOLDERS_THAT_AFFECT_RESULTS]
        self._software = digest(sys.version, sorted(packages), own)
        self._entrant_digests: dict[Entrant, str] = {}

    def prepare(self) -> None:
        """Check that the folder can be written, so that a long run is not lost later."""
        try:
            make_output_folder(self._folder)
            TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise OSError(f"Cannot keep a cache in {self._folder}: {error.strerror}.") from None

    def key(self, block: Block) -> str:
        players = [self._entrant_digest(each) for each in (*block.entrants, block.against) if each]
        terms = (block.seeds, block.rules, block.limits, block.lineups)
        return digest(self._software, players, terms)

    def get(self, key: str) -> BlockReport | None:
        with suppress(Exception):  # missing or damaged, so it is played again
            report: BlockReport = pickle.loads((self._folder / key).read_bytes())
            return report
        return None

    def put(self, key: str, report: BlockReport) -> None:
        with suppress(OSError):  # a full disk must not cost the run
            write_bytes(self._folder / key, pickle.dumps(report), sync=False)

    def _entrant_digest(self, entrant: Entrant) -> str:
        if entrant not in self._entrant_digests:
            parts: list[object] = [entrant.name, entrant.pickled]
            if program := entrant.program:
                imported = module_files(program.imports, self._instructor_folders).values()
                helpers = [_file_hashes(f.parent if f.stem == "__init__" else f) for f in imported]
                parts += [program.path, program.files.digest, helpers]
            self._entrant_digests[entrant] = digest(*parts)
        return self._entrant_digests[entrant]


def make_output_folder(folder: Path) -> None:
    """Make the folder if it is missing, marked so that it is never taken for a student's."""
    if not folder.is_dir():
        folder.mkdir(parents=True)
        (folder / SKIP_FOLDER_MARKER).touch()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _file_hashes(path: Path) -> list[str]:
    """A hash of the file, or of each file in the folder."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [
        hashlib.sha256(file.read_bytes()).hexdigest()
        for file in files
        if file.is_file() and file.suffix != ".pyc"
    ]
