"""Reads a download into one submission for each student."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.bots.import_paths import split_import_path
from hearts_widget.grader.submissions.assignment import Assignment, shipped_notebooks
from hearts_widget.grader.submissions.code_files import CodeFile, read_code
from hearts_widget.grader.submissions.course_sites import read_site
from hearts_widget.grader.submissions.file_names import is_code, is_notebook, stem
from hearts_widget.grader.submissions.folders import (
    CLASS_LIMIT,
    DiskFolder,
    File,
    Folder,
    UnreadableError,
    disk_file,
    is_environment,
    is_zip,
    only_subfolder,
    open_zip,
    walk,
)
from hearts_widget.grader.submissions.main_file import count_authors
from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.shared_files import (
    data_files_for,
    entries_used_by,
    users_of_entries,
)
from hearts_widget.grader.submissions.student import Student, Submission
from hearts_widget.grader.submissions.work import OTHER_ARCHIVES, WorkReader

# In a plain folder, a file with one of these endings is a student's work. Others are data.
_HANDED_IN = (".zip", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", *OTHER_ARCHIVES)
_MOST_BOTS_OF_ONE_STUDENT = 3


class SubmissionReader:
    """Finds the students in a download, and whose each file is."""

    def __init__(self, assignment: Assignment | None = None) -> None:
        self.assignment = assignment or Assignment()
        self.left_out: list[str] = []
        """The files of a download that belong to no row."""
        self.helpers: list[str] = []
        """The entries of a shared folder that have no row, since others' code uses them."""
        self.downloads: list[Path] = []
        self._installed = split_import_path()[0]
        self._work = WorkReader(self.assignment, self._installed)

    def read_class(self, path: Path) -> list[Submission]:
        """Read a class's zip or folder. Raises ValueError only if nobody's work can be read."""
        self.downloads.append(path)
        with ExitStack() as cleanup:
            folder: Folder = DiskFolder(path)
            if is_zipped := path.is_file() or path.suffix.lower() == ".zip":
                folder = open_zip(disk_file(path), CLASS_LIMIT, cleanup, is_on_disk=True)
            download = read_site(folder, path.absolute().stem)
            self.left_out += download.left_out
            names = Counter(student.name for student, _ in download.students)
            found = []
            for student, files in download.students:
                name = student.name + f" ({student.id})" * (names[student.name] > 1)
                found.append(self._work.read(name, student, files))
            rest: Folder = download.rest
            while is_zipped and not download.students and (inner := only_subfolder(rest)):
                rest = inner
            found += self._from_plain_folder(rest, "")
        if not found:
            raise ValueError(f"There are no .py files in {path}, and no notebooks.")
        return found

    def read_student(self, path: Path, name: str = "") -> Submission:
        """Read one student's folder or zip, or a file together with the files that it uses."""
        self.downloads.append(path)
        name, student, file = name or path.name, Student(path.stem), disk_file(path)
        if path.is_dir():
            return self._work.read(name, student, DiskFolder(path))
        if is_zip(path.name, file):
            return self._work.read(name, student, {path.name: file})
        if not path.is_file():
            return Submission(name, student, Outcome().failed("There is no such file."))
        main = self._read_code(path.name, file)
        return self._from_loose_files(name, [main], DiskFolder(path.parent), {})

    def _from_plain_folder(self, folder: Folder, prefix: str) -> Iterator[Submission]:
        """Take each script, notebook, zip and folder for a student's, unless it is a helper."""
        files = {name: entry for name, entry in folder.items() if isinstance(entry, File)}
        codes = {name: self._read_code(name, file) for name, file in files.items() if is_code(name)}
        users = users_of_entries(codes, folder, self._installed)
        by_student: dict[str, list[CodeFile]] = defaultdict(list)
        data = set(folder)
        has_loose_work = any(
            code.work_names and not self.assignment.is_instructors(code) for code in codes.values()
        )
        for name, entry in folder.items():
            if name in users and not self._may_be_students(name, entry):
                self.helpers.append(prefix + name)
            elif name in codes and not self.assignment.is_instructors(codes[name]):
                by_student[stem(name)].append(codes[name])
            elif not isinstance(entry, File) and not is_environment(entry):
                yield from self._from_subfolder(
                    prefix + name, entry, is_alone=len(folder) == 1, is_among_files=has_loose_work
                )
            elif name.lower().endswith(_HANDED_IN):
                yield self._work.read(prefix + name, Student(stem(name)), {name: entry})
            else:
                continue
            data.remove(name)
        for own in by_student.values():
            name = min((code.path for code in own), key=is_notebook)
            user = users.get(name, "") * (not any(code.work_names for code in own))
            doubt = user and f"{user} uses it, so it may be a helper, and nobody's own work."
            work = self._from_loose_files(prefix + name, own, folder, codes, doubt)
            data -= work.program.files.paths if work.program else set()
            yield work
        self.left_out += (prefix + name for name in folder if name in data)

    def _may_be_students(self, name: str, entry: File | Folder) -> bool:
        """Whether an entry that others' code imports or names could also be a student's work."""
        try:
            files = dict(walk({name: entry}))
        except UnreadableError:
            return True
        codes = [self._read_code(path, file) for path, file in files.items() if is_code(path)]
        if isinstance(entry, File):
            return any(code.work_names or code.has_function_of_view for code in codes)
        has_document = any(path.lower().endswith(_HANDED_IN) for path in files)
        return has_document or any(code.work_names for code in codes)

    def _from_subfolder(
        self, path: str, folder: Folder, *, is_alone: bool, is_among_files: bool
    ) -> Iterator[Submission]:
        """Read a subfolder as one student's work, unless it is a section with several students."""
        try:
            own = self._works_in(folder)
            below = count_authors(
                name
                for name, each in folder.items()
                if is_zip(name, each) or (not isinstance(each, File) and self._works_in(each))
            )
        except UnreadableError:
            own, below = [], 0
        lessons = {path.name for path in shipped_notebooks()}
        authors = count_authors({code.path for code in own} - lessons) + below * is_alone
        if (below > 1 and not own) or authors > _MOST_BOTS_OF_ONE_STUDENT:
            yield from self._from_plain_folder(folder, f"{path}/")
        else:
            student = Student(path.rpartition("/")[2])
            doubt = self._doubt_about_authors(own, is_among_files=is_among_files)
            yield self._work.read(path, student, folder, doubt=doubt, named_by_file=not doubt)

    def _doubt_about_authors(self, codes: list[CodeFile], *, is_among_files: bool) -> str:
        """Why a subfolder's files may be several students' work, or else empty."""
        imported = {name for code in codes for name in code.imports}
        own = [
            c
            for c in codes
            if not (stem(c.path) in imported or self.assignment.is_course_material(c))
        ]
        for name in sorted(self.assignment.wanted):
            rivals = {code.path: code.work_text for code in own if name in code.work_names}
            if count_authors(rivals) > 1 and (is_among_files or len(set(rivals.values())) > 1):
                return (
                    f"If {join_names(list(rivals))} are different students', "
                    "move them out of their folder in your copy."
                )
        return ""

    def _from_loose_files(
        self,
        name: str,
        mains: list[CodeFile],
        folder: Folder,
        codes: dict[str, CodeFile],
        doubt: str = "",
    ) -> Submission:
        """Read a student's files in a shared folder, with only those that they and helpers name."""
        student = Student(stem(mains[0].path))
        own: dict[str, File | Folder] = {main.path: main.file for main in mains}
        reached, notes = list(mains), []
        try:
            for code in reached:
                wanted = entries_used_by(code, folder, self._installed)
                for other in sorted((wanted | data_files_for(code, folder)) - own.keys()):
                    own[other] = entry = folder[other]
                    if isinstance(entry, File) and is_code(other):
                        reached.append(codes.get(other) or self._read_code(other, entry))
                    if other in codes and codes[other].work_names:
                        notes.append(f"It uses {other}, which has a row of its own.")
        except UnreadableError as error:
            return Submission(name, student, error.outcome)
        work = self._work.read(name, student, own, among=[main.path for main in mains], doubt=doubt)
        return replace(work, notes=(*work.notes, *notes))

    def _works_in(self, folder: Folder) -> list[CodeFile]:
        """The files that define a bot or what a check needs, not counting those in subfolders."""
        files = [(name, each) for name, each in folder.items() if isinstance(each, File)]
        codes = [self._read_code(name, file) for name, file in files if is_code(name)]
        return [code for code in codes if code.work_names]

    def _read_code(self, path: str, file: File) -> CodeFile:
        return read_code(path, file, self.assignment.wanted)
