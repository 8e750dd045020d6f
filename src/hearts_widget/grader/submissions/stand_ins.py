"""What a student's code gets in place of a notebook's displays, tables and shell."""

import builtins
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from hearts_widget import _LAZY_MODULES
from hearts_widget.core.text import clip
from hearts_widget.grader.bots.errors import HeldError, one_short_line, refuse_input
from hearts_widget.grader.submissions.folders import disk_file

_DISPLAY_PACKAGES = ("IPython", "google.colab", "ipywidgets", "matplotlib", "plotly", "seaborn")
_CHANGES_NOTHING = re.compile(
    r"[!%]*(?:python3? -m )?(?:pip3?|conda|mamba|uv|apt|ls|dir|pwd|cat|head|echo|nvidia-smi"
    r"|matplotlib|config|(?:re)?load_ext|autoreload|timeit|pinfo2?|whos?|html|markdown|latex)\b"
    r"(?!.*> )"
)
# Each name that the package imports late shows or serves a table, or plays many deals.
_NAMES_NOT_RUN = tuple(_LAZY_MODULES)


class NotRunError(HeldError):
    """The code needs a real value from something that was not run."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.cause = f"It needs a result of {source}, which is not run in grading."
        super().__init__(f"{self.cause} Put that result into your copy of the file.")


class NotRun:
    """Stands in for something not run. It takes any call, but raises if used as a value."""

    __all__: Sequence[str] = ()

    def __init__(self, name: str = "", *subclassing: object) -> None:
        self.__name__ = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *error: object) -> None:
        pass

    def __format__(self, style: str) -> str:
        return repr(self)

    def __repr__(self) -> str:
        return f"<{self.__name__}, not run>"

    def _refuse(self, *operands: object) -> NoReturn:
        raise NotRunError(self.__name__)

    __bool__ = __len__ = __iter__ = __float__ = __index__ = __neg__ = __abs__ = __round__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = __add__ = __radd__ = __sub__ = __rsub__ = _refuse
    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = _refuse


class _Package:
    """Stands in for `hearts_widget`, without the names that show a table or play many deals."""

    def __getattr__(self, name: str) -> Any:
        return (
            NotRun(name) if name in _NAMES_NOT_RUN else getattr(sys.modules["hearts_widget"], name)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _Package, ()


def is_display_package(module: str) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in _DISPLAY_PACKAGES)


def _import(
    checks: Sequence[tuple[str, str]],
    name: str,
    scope: Any = None,
    local: Any = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> Any:
    if is_display_package(name):
        return NotRun(name)
    if name == "hearts_widget":  # leave out the names that would import Jupyter
        fromlist = [each for each in fromlist or () if each not in ("*", *_NAMES_NOT_RUN)]
    try:
        module = __import__(name, scope, local, fromlist, level)
    except ModuleNotFoundError:
        if name not in dict(checks):
            raise
        stand_in = NotRun(name)  # students import the instructor's checks, and do not hand them in
        stand_in.__all__ = [function for owner, function in checks if owner == name]
        return stand_in
    return _Package() if module is sys.modules["hearts_widget"] else module


class Shell:
    """Stands in for IPython's shell. It runs only the magics that define or write something."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self.written: list[Path] = []
        self.not_run: list[str] = []
        """The commands that were passed over, and that could have made a file or a value."""

    def __getattr__(self, name: str) -> Any:
        return getattr(NotRun("the shell"), name)

    def __reduce__(self) -> tuple[Any, ...]:
        return NotRun, ("the shell",)

    def __call__(self) -> "Shell":
        return self

    def system(self, command: str) -> NotRun:
        self._pass_over(f"!{command}")
        return NotRun("the shell")

    getoutput = system

    def run_line_magic(self, name: str, line: str) -> Any:
        if name == "time":
            code = None
            with suppress(SyntaxError):
                code = compile(line, "<%time>", "eval")
            return eval(code or compile(line, "<%time>", "exec"), self._names)
        if name == "run":
            for file in _files_in(line):
                self.run(file if file.suffix else file.with_suffix(".py"))
                break
        else:
            self._pass_over(f"%{name} {line}")
        return NotRun(f"%{name}")

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("writefile", "file"):
            for file in _files_in(line):
                with file.open("ab" if line.startswith(("-a", "--a")) else "wb") as stream:
                    stream.write(body.encode())
                self.written.append(file.absolute())
        else:
            self._pass_over(f"%%{name} {line} {body}")

    def run(self, script: Path) -> None:
        sources: list[str | bytes] = [script.read_bytes()]
        if script.suffix == ".ipynb":
            from hearts_widget.grader.submissions.code_files import read_code

            sources = [cell.code for cell in read_code(script.name, disk_file(script)).cells]
        for source in sources:
            exec(compile(source, script.absolute(), "exec"), self._names)

    def _pass_over(self, command: str) -> None:
        if not _CHANGES_NOTHING.match(command):
            self.not_run.append(command.strip())


def not_run_message(command: str) -> str:
    return f"It may need `{clip(one_short_line(command), 60)}`, which is not run in grading."


def _files_in(line: str) -> Iterator[Path]:
    return (Path(word) for word in shlex.split(line) if not word.startswith("-"))


def install_stand_ins(names: dict[str, Any], checks: Sequence[tuple[str, str]]) -> Shell:
    """Put the stand-ins among a module's globals. Nothing outside that module is changed."""
    shell = Shell(names)
    names["__builtins__"] = vars(builtins) | {"__import__": partial(_import, checks)}
    names.update(display=NotRun("display"), get_ipython=shell, input=refuse_input)
    return shell
