"""What the instructor says about the work to be read: its starter, its checks, and any choices."""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from hearts_widget.core.checks import brief
from hearts_widget.course.steps.check import Check
from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER
from hearts_widget.grader.submissions.code_files import CodeFile, read_code
from hearts_widget.grader.submissions.file_names import plain_name
from hearts_widget.grader.submissions.folders import File, disk_file
from hearts_widget.grader.submissions.program import Program
from hearts_widget.grader.submissions.statements import DEFINITIONS

_NO_FILE = File("", 0, (), BytesIO)


class ChosenWork(NamedTuple):
    """One value of `choose=`. Either part may be empty."""

    student: str
    file: str
    function: str

    def find_in(self, codes: list[CodeFile]) -> CodeFile:
        """The chosen file, by its path or by the end of that. Raises ValueError."""
        ending = f"/{plain_name(self.file)}"
        found = [code for code in codes if code.path == self.file]
        found = found or [code for code in codes if f"/{code.path}".endswith(f"/{self.file}")]
        found = found or [code for code in codes if f"/{plain_name(code.path)}".endswith(ending)]
        if len(found) != 1:
            paths = join_names([code.path for code in found or codes], most=20)
            raise ValueError(
                f"choose= gives {self.file!r} for {self.student}, which is not one of {paths}."
            )
        return found[0]


class Assignment:
    """What tells a student's work from their other files. `choose` settles doubts by name."""

    def __init__(
        self,
        starter: Program | None = None,
        checks: Sequence[Check] = (),
        choose: Mapping[str, str] | None = None,
        *,
        needs_bot: bool = True,
    ) -> None:
        if not isinstance(choose, Mapping | None):
            raise ValueError(f'choose must map names to "file:function", not {brief(choose)}.')
        self.wanted = frozenset(["bot"] * needs_bot).union(*(check.needs for check in checks))
        """The names that a student's file should define."""
        self.checks = tuple((check.module, f"check_{check.name}") for check in checks)
        self.starter = (
            CodeFile(starter.path, _NO_FILE, self.wanted, starter.cells) if starter else None
        )
        self._choices = {
            _as_typed(str(name)): _read_choice(str(name), text)
            for name, text in (choose or {}).items()
        }
        self._names_seen = Counter[str]()

    def is_course_material(self, code: CodeFile) -> bool:
        """Whether its work is the starter's or a shipped notebook's, or for another lesson."""
        lessons = {path.name for path in shipped_notebooks()}
        set_work = self.starter and self.starter.path
        is_other_lesson = set_work in lessons and plain_name(code.file.name) in lessons - {set_work}
        return is_other_lesson or _own_code(code) in self._given

    def is_instructors(self, code: CodeFile) -> bool:
        """Whether a file in the class's own folder is the starter or the checks."""
        starter = self.starter
        is_starter = starter and (code.path, code.cells) == (starter.path, starter.cells)
        return bool(is_starter) or self.is_checks_file(code)

    def is_checks_file(self, code: CodeFile) -> bool:
        """Whether it is a copy of the checks. A student's own file may have the same name."""
        name = plain_name(code.file.name)
        own = {function for module, function in self.checks if name == f"{module}.py".casefold()}
        return any(each.defines & own for each in code.statements)

    def choice_for(self, *names: str) -> ChosenWork | None:
        """What was chosen for the student who goes by these names. Ask once for each student."""
        names = tuple(map(_as_typed, names))
        self._names_seen.update(set(filter(None, names)))
        return next((self._choices[name] for name in names if name in self._choices), None)

    def check_choices_were_used(self) -> None:
        """Raise ValueError if a name in `choose` was nobody's, or more than one student's."""
        for name in self._choices:
            if self._names_seen[name] > 1:
                raise ValueError(
                    f"choose= names {name!r}, as several are called. Use the row's name."
                )
            if not self._names_seen[name]:
                close = get_close_matches(name, self._names_seen, n=1)
                hint = f" Did you mean {close[0]!r}?" if close else ""
                raise ValueError(f"choose= names {brief(name)}, who handed in no code.{hint}")

    @cached_property
    def _given(self) -> frozenset[tuple[str, ...]]:
        starters = {_own_code(self.starter)} if self.starter else set()
        return (_shipped_code(self.wanted) | starters) - {()}


def shipped_notebooks() -> list[Path]:
    """The notebooks inside the installed package, or those of the checkout it runs from."""
    folder = PACKAGE_FOLDER / "notebooks"
    if not folder.is_dir():
        folder = PACKAGE_FOLDER.parents[1] / "notebooks"
    return sorted(folder.glob("*.ipynb"))


@cache
def _shipped_code(wanted: frozenset[str]) -> frozenset[tuple[str, ...]]:
    codes = (read_code(path.name, disk_file(path), wanted) for path in shipped_notebooks())
    return frozenset(map(_own_code, codes))


def _own_code(code: CodeFile) -> tuple[str, ...]:
    """The file's work and all its functions, since one that trains a bot is work too."""
    functions = (each.text for each in code.statements if isinstance(each.node, DEFINITIONS))
    return (*code.work_text, *functions)


def _as_typed(name: str) -> str:
    return " ".join(normalize("NFC", name).split())


def _read_choice(student: str, text: object) -> ChosenWork:
    if not isinstance(text, str) or not text.strip(": "):
        raise ValueError(f'choose must give "file:function" for {student}, not {brief(text)}.')
    file, colon, function = (part.strip() for part in text.replace("\\", "/").rpartition(":"))
    if colon and function.isidentifier():
        return ChosenWork(student, file, function)
    return ChosenWork(student, text.replace("\\", "/").strip(": "), "")
