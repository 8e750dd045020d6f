"""Reads one student's files into a program to grade, or the reason that there is none."""

from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property

from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.submissions.assignment import Assignment, ChosenWork
from hearts_widget.grader.submissions.code_files import CodeFile, read_code
from hearts_widget.grader.submissions.file_names import is_code, stem
from hearts_widget.grader.submissions.folders import (
    File,
    Folder,
    UnreadableError,
    student_files,
)
from hearts_widget.grader.submissions.main_file import (
    likely_main_files,
    other_files_with,
    unused_bots,
)
from hearts_widget.grader.submissions.named_files import NamedFiles
from hearts_widget.grader.submissions.outcome import Outcome
from hearts_widget.grader.submissions.program import FileStore, Program
from hearts_widget.grader.submissions.student import Student, Submission

OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2")
_TYPED_INTO_SITE = {"link.html", "text.html", "onlinetext.html"}


class WorkReader:
    """Reads each student's files, and keeps them in one store."""

    def __init__(self, assignment: Assignment, installed: list[str]) -> None:
        self._assignment, self._installed = assignment, installed

    @cached_property
    def _store(self) -> FileStore:
        return FileStore()

    def read(
        self,
        name: str,
        student: Student,
        folder: Folder | None,
        *,
        among: Collection[str] = (),
        doubt: str = "",
        named_by_file: bool = False,
    ) -> Submission:
        """Read a student's folder, which is None if the download should have it and does not.

        `among` limits which files can be graded. `doubt` holds the work unless a file is chosen.
        With `named_by_file`, the row's name ends in its file, if that was in no doubt.
        """
        work = Submission(name, student, Outcome())
        if folder is None:
            reason = f"Its folder {student.folder} is not in the download. Download it again."
            return replace(work, outcome=work.outcome.held(reason))
        try:
            with ExitStack() as cleanup:
                files, unopened = student_files(folder, cleanup)
                return self._from_files(work, files, unopened, among, doubt, named_by_file)
        except UnreadableError as error:
            return replace(work, outcome=error.outcome)

    def _from_files(
        self,
        work: Submission,
        files: dict[str, File],
        unopened: list[UnreadableError],
        among: Collection[str],
        doubt: str,
        named_by_file: bool,
    ) -> Submission:
        assignment = self._assignment
        unopened += (
            UnreadableError(f"{path} must be unpacked by hand, as it is no zip.", is_doubt=True)
            for path in files
            if path.lower().endswith(OTHER_ARCHIVES)
        )
        paths = [path for path in files if is_code(path) or path in among]
        codes = [read_code(path, files[path], assignment.wanted) for path in paths]
        own = [code for code in codes if code.path in (among or paths)]
        own = [code for code in own if not assignment.is_checks_file(code)] or own
        if unopened and not any(
            code.work_names and not assignment.is_course_material(code) for code in own
        ):
            for error in unopened:  # the work may be in there
                if error.is_doubt:
                    raise error
        if not own and (typed := _TYPED_INTO_SITE & files.keys()):
            message = f"Its work may be in {min(typed)}, a link or typed text, and not in a file."
            raise UnreadableError(message, is_doubt=True)
        if not own:
            raise UnreadableError(" ".join(map(str, unopened)) or _no_code_message(list(files)))
        likely = likely_main_files(own, files, assignment.is_course_material, self._installed)
        row = f"{work.name}/{likely[0].path}" if named_by_file and len(likely) == 1 else work.name
        choice = assignment.choice_for(row, work.name, work.student.name, work.student.id)
        main, *rivals = [choice.find_in(own)] if choice and choice.file else likely
        if rivals:
            reason = (
                f"{join_names([code.path for code in likely])} each hold different work. "
                f"Choose one, as in `{main.path}`. {doubt}"
            )
            return replace(work, outcome=work.outcome.held(reason.strip()))
        if row != work.name:
            row = f"{work.name}/{main.path}"
        others, unclear = self._other_files(main, own)
        named = NamedFiles(files, [main, *others.values()], codes)
        outcome = main.outcome.held(unclear[0]) if unclear else main.outcome
        notes = [*map(str, unopened), *named.notes, *_notes_on_files(main, own, others)]
        if not (choice or doubt):
            doubt = self._doubt_about_bot(main, own)
        if choice:
            notes += named.doubts
        elif doubts := [doubt] if doubt else named.doubts:
            outcome = outcome.held(f"{doubts[0]} To grade it as it is, choose `{main.path}`.")
        program = self._program(main, codes, named.files, choice)
        parts = (
            (name, replace(program, path=code.path, cells=code.cells, on_error=code.on_error))
            for name, code in others.items()
        )
        program = replace(program, other_files=tuple(parts))
        return Submission(row, work.student, outcome, program, tuple(notes))

    def _other_files(
        self, main: CodeFile, codes: list[CodeFile]
    ) -> tuple[dict[str, CodeFile], list[str]]:
        """The file for each name that the checks do not take from `main`, and any doubts."""
        assignment, others, doubts = self._assignment, {}, []
        for name in sorted(assignment.wanted - {"bot"}):
            found = other_files_with(name, main, codes, assignment.starter)
            if found := [code for code in found if not assignment.is_course_material(code)]:
                others[name] = found[0]
            if found[1:]:
                paths = join_names(sorted(code.path for code in found))
                doubts.append(f"{paths} each define `{name}`. Leave one in your copy.")
        return others, doubts

    def _doubt_about_bot(self, main: CodeFile, codes: list[CodeFile]) -> str:
        """Why the student's work may be another function than `bot`, or else empty."""
        assignment = self._assignment
        others = [code for code in codes if code is main or not assignment.is_course_material(code)]
        if unused := unused_bots(main, others, assignment.starter):
            whose = "is" if assignment.starter else "may be"
            return f"Its `bot` {whose} the starter's. If the work is `{unused[-1]}`, choose that."
        return ""

    def _program(
        self,
        main: CodeFile,
        codes: list[CodeFile],
        files: dict[str, File],
        choice: ChosenWork | None,
    ) -> Program:
        imports = frozenset(name for code in codes for name in code.imports)
        try:
            packed = self._store.pack(files)
        except OSError as error:
            raise UnreadableError(
                f"Cannot keep its files: {error.strerror}.", is_doubt=True
            ) from None
        function, checks = choice.function if choice else "", self._assignment.checks
        return Program(
            main.path, main.cells, main.on_error, imports, packed, function, checks=checks
        )


def _notes_on_files(main: CodeFile, codes: list[CodeFile], used: dict[str, CodeFile]) -> list[str]:
    others = [
        c for c in codes if c not in (main, *used.values()) and stem(c.path) not in main.imports
    ]
    paths = [code.path for code in others if code.work_names or code.has_function_of_view]
    notes = [f"Its `{name}` is in {code.path}." for name, code in used.items()]
    return [f"{main.path} was graded, and not {join_names(paths)}.", *notes] if paths else notes


def _no_code_message(paths: list[str]) -> str:
    if not paths:
        return "No files were handed in."
    return f"No .py file or notebook was handed in, only {join_names(paths)}."
