"""Reads a download into one submission for each student."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.bots.import_paths import split_import_path
from hearts_widget.grader.submissions.bot_files import (
    data_files_for,
    entries_used_by,
    likely_bot_files,
    stem,
    used_by_bots,
)
from hearts_widget.grader.submissions.code_files import (
    CodeFile,
    HasBot,
    is_code,
    is_notebook,
    read_code,
)
from hearts_widget.grader.submissions.course_sites import read_site
from hearts_widget.grader.submissions.folders import (
    CLASS_LIMIT,
    DiskFolder,
    File,
    Folder,
    UnreadableError,
    disk_file,
    is_zip,
    only_subfolder,
    open_zip,
    student_files,
)
from hearts_widget.grader.submissions.program import FileStore, Program
from hearts_widget.grader.submissions.student import Student, Submission

# In a plain folder, a file with one of these endings is a student's work. Others are data.
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".rar", ".7z", ".tar", ".tgz")
_MOST_BOTS_OF_ONE_STUDENT = 3


class SubmissionReader:
    """Reads submissions. `starter` is the code that every student was given."""

    def __init__(self, starter: Program | None = None) -> None:
        self._starter = starter
        self.left_out: list[str] = []
        """The files of a download that belong to no row."""

    @cached_property
    def _store(self) -> FileStore:
        return FileStore()

    @cached_property
    def _installed_paths(self) -> list[str]:
        return split_import_path()[0]

    def read_class(self, path: Path) -> list[Submission]:
        """Read a class's zip or folder. Raises ValueError only if nobody's work can be read."""
        with ExitStack() as cleanup:
            folder: Folder = DiskFolder(path)
            if is_zipped := path.is_file() or path.suffix.lower() == ".zip":
                folder = open_zip(disk_file(path), CLASS_LIMIT, cleanup, is_on_disk=True)
            site_students, rest = read_site(folder, path.absolute().stem)
            names = Counter(student.name for student, _ in site_students)
            found = []
            for student, files in site_students:
                name = student.name + f" ({student.id})" * (names[student.name] > 1)
                found += self._from_folder(name, student, files)
            while is_zipped and not site_students and (inner := only_subfolder(rest)):
                rest = inner
            found += self._from_plain_folder(rest, "")
        if not found:
            raise ValueError(f"There are no .py files in {path}, and no notebooks.")
        return found

    def read_student(self, path: Path) -> Submission:
        """Read one student's folder or zip, or a file together with the files that it uses."""
        student, file = Student(path.stem), disk_file(path)
        if path.is_dir():
            return self._from_folder(path.name, student, DiskFolder(path))[0]
        if is_zip(path.name, file):
            return self._from_folder(path.name, student, {path.name: file})[0]
        if not path.is_file():
            return Submission(path.name, student, problem="There is no such file.")
        code = read_code(path.name, file)
        return self._from_loose_file(path.name, code, DiskFolder(path.parent), {})

    def _from_plain_folder(self, folder: Folder, prefix: str) -> Iterator[Submission]:
        """Take each script, notebook, zip and folder for a student's, unless a bot uses it."""
        files = {name: entry for name, entry in folder.items() if isinstance(entry, File)}
        codes = {name: read_code(name, file) for name, file in files.items() if is_code(name)}
        used = used_by_bots(codes, folder, self._installed_paths)
        bots = (name for name, code in codes.items() if code.has_bot and name not in used)
        scripts = {stem(name) for name in bots if not is_notebook(name)}
        for name, entry in folder.items():
            path, student = prefix + name, Student(stem(name))
            if code := codes.get(name):
                if is_notebook(name) and stem(name) in scripts:
                    self.left_out.append(path)
                elif name not in used:
                    yield self._from_loose_file(path, code, folder, codes)
            elif not isinstance(entry, File):
                if name not in used or _count_bots(entry):
                    yield from self._from_subfolder(path, entry, is_alone=len(folder) == 1)
            elif name in used:
                continue
            elif is_zip(name, entry) or name.lower().removesuffix(".gz").endswith(_DOCUMENTS):
                yield from self._from_folder(path, student, {name: entry})
            else:
                self.left_out.append(path)

    def _from_subfolder(self, path: str, folder: Folder, *, is_alone: bool) -> Iterable[Submission]:
        """Read a subfolder as one student's work, unless it is a section with several students."""
        try:
            own = _count_bots(folder)
            below = sum(
                is_zip(name, each) or (not isinstance(each, File) and _count_bots(each) > 0)
                for name, each in folder.items()
            )
        except UnreadableError:
            own = below = 0
        if (below > 1 and not own) or (is_alone and own + below > _MOST_BOTS_OF_ONE_STUDENT):
            return self._from_plain_folder(folder, f"{path}/")
        return self._from_folder(path, Student(path.rpartition("/")[2]), folder, by_file=True)

    def _from_folder(
        self, name: str, student: Student, folder: Folder, *, by_file: bool = False
    ) -> list[Submission]:
        """Read a student's latest bot. With `by_file`, every script with a bot gets a row too."""
        notes: list[str] = []
        try:
            with ExitStack() as cleanup:
                files = student_files(folder, cleanup, notes)
                codes = [read_code(path, file) for path, file in files.items() if is_code(path)]
                if not codes:
                    raise UnreadableError(" ".join(notes) or _no_code_message(list(files)))
                packed = self._store.pack(files)
        except UnreadableError as error:
            return [Submission(name, student, problem=str(error))]
        latest, *others = likely_bot_files(codes, self._starter, self._installed_paths)
        chosen = [latest, *(code for code in others if by_file and not is_notebook(code.path))]
        if passed_over := [code.path for code in others if code not in chosen]:
            notes.append(f"{latest.path} was graded, and not {join_names(passed_over)}.")
        imports = frozenset(name for code in codes for name in code.imports)
        found = []
        for code in chosen:
            row = f"{name}/{code.path}" if by_file else name
            program = Program(code.path, code.cells, code.on_error, imports, packed)
            author = replace(student, name=row) if len(chosen) > 1 else student
            found.append(Submission(row, author, program, code.problem, tuple(notes)))
        return found

    def _from_loose_file(
        self, name: str, main: CodeFile, folder: Folder, codes: dict[str, CodeFile]
    ) -> Submission:
        """Read a file in a shared folder, with only the files that it and its helpers name."""
        student, notes = Student(stem(main.path)), list[str]()
        own: dict[str, File | Folder] = {main.path: main.file}
        reached = [main]
        try:
            for code in reached:
                wanted = entries_used_by(code, folder, self._installed_paths) | data_files_for(
                    code, folder
                )
                for other in sorted(wanted - own.keys()):
                    own[other] = entry = folder[other]
                    if isinstance(entry, File) and is_code(other):
                        reached.append(codes.get(other) or read_code(other, entry))
            with ExitStack() as cleanup:
                packed = self._store.pack(student_files(own, cleanup, notes))
        except UnreadableError as error:
            return Submission(name, student, problem=main.problem or str(error))
        imports = frozenset(name for code in reached for name in code.imports)
        program = Program(main.path, main.cells, main.on_error, imports, packed)
        return Submission(name, student, program, main.problem, tuple(notes))


def _count_bots(folder: Folder) -> int:
    """How many files define `bot`, not counting those in subfolders."""
    files = [each for name, each in folder.items() if isinstance(each, File) and is_code(name)]
    return sum(read_code(file.name, file).has_bot is HasBot.BY_NAME for file in files)


def _no_code_message(paths: list[str]) -> str:
    if not paths:
        return "No files were handed in."
    return f"No .py file or notebook was handed in, only {join_names(paths)}."
