"""Reading a submitted file, and finding the bot in it."""

import codecs
import inspect
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .copying import freeze, thaw
from .limits import MB, BotError

MOST_BYTES = 5 * MB
# Never the file's own name, which may be "random" or no identifier at all.
MODULE = "hearts_submission"
# Code that looks itself up by name would not survive being copied out of its module.
_LOOKS_ITSELF_UP = re.compile(r"\b(globals|eval|exec|pickle|multiprocessing|concurrent|modules)\b")


def list_submissions(folder: Path) -> list[Path]:
    """The folder's `.py` files by name, less hidden ones such as macOS leaves in a zip."""
    try:
        files = sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() == ".py" and not path.name.startswith(".") and not path.is_dir()
        )
    except OSError as error:
        raise ValueError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    if not files:
        raise ValueError(f"There are no .py files in {folder}. Its subfolders are not searched.")
    return files


def read_source(path: Path) -> str:
    try:
        if not path.is_file():
            raise BotError("There is no such file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BotError(f"The file cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise BotError(f"The file is over the limit of {MOST_BYTES // MB} MB.")
    try:
        is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16") if is_utf_16 else decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        raise BotError("The file is not UTF-8 text. Save it again as UTF-8.") from None


def load_submission(source: str, path: str) -> Callable[[], Any]:
    """Run the file, and return a function that gives fresh copies of its bot."""
    run = partial(_run, compile(source, path, "exec", dont_inherit=True))
    bot = run()
    if not _LOOKS_ITSELF_UP.search(source):
        # Where copying works, a file that is slow to run need run only once.
        with suppress(Exception):
            frozen = freeze(bot)
            thaw(frozen)
            return partial(thaw, frozen)
    return run


def _run(code: CodeType) -> Any:
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = code.co_filename
    names = vars(module)
    exec(code, names)
    bot = _find_bot(names)
    if inspect.isfunction(bot) and "pass_cards" in names:
        vars(bot).setdefault("pass_cards", names["pass_cards"])
    return bot


def _find_bot(names: dict[str, Any]) -> Any:
    if "bot" in names:
        return names["bot"]
    found = {value: name for name, value in names.items() if name != "pass_cards" and _plays(value)}
    if not found:
        raise BotError("The file has no bot. Define one as `def bot(view):`.")
    if len(found) > 1:
        *most, last = found.values()
        raise BotError(
            f"The file's bot could be {', '.join(most)} or {last}. "
            f"Say which, with a line such as `bot = {last}`."
        )
    return next(iter(found))


def _plays(value: Any) -> bool:
    """Whether this is the file's own function of `view` alone, or a class of such callables."""
    is_class = inspect.isclass(value)
    if not (is_class or inspect.isfunction(value)) or value.__module__ != MODULE:
        return False
    if is_class and not any("__call__" in vars(base) for base in value.__mro__):
        return False
    parameters = inspect.signature(value.__call__ if is_class else value).parameters.values()
    return [each.name for each in parameters if each.default is each.empty][is_class:] == ["view"]
