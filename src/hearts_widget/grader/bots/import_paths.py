"""Tells installed modules from those of the instructor or a student."""

import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

_SITE_FOLDERS = {"site-packages", "dist-packages"}
_STANDARD = tuple(Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib"))
PACKAGE_FOLDER = Path(__file__).parents[2]


def split_import_path() -> tuple[list[str], list[str]]:
    """Split `sys.path` into the folders of installed packages, and the rest."""
    folders = [Path(folder).absolute() for folder in sys.path]
    installed = {PACKAGE_FOLDER.parent, *_STANDARD, Path(sys.base_prefix, "DLLs")}
    installed |= {folder / "lib-dynload" for folder in _STANDARD}
    for folder in folders:
        is_site = folder.name in _SITE_FOLDERS
        with suppress(OSError):
            if is_site or folder.suffix in (".zip", ".egg") or any(folder.glob("*.dist-info")):
                installed.add(folder)
                for editable in folder.glob("*.pth"):
                    lines = editable.read_text(errors="replace").splitlines()
                    installed |= {folder / line for line in lines}
    return (
        [str(folder) for folder in folders if folder in installed],
        [str(folder) for folder in folders if folder not in installed],
    )


def module_files(names: Iterable[str], folders: list[str]) -> dict[str, Path]:
    """The file of each named module that is found in these folders."""
    specs = {name: PathFinder.find_spec(name, folders) for name in sorted(names)}
    return {name: Path(spec.origin) for name, spec in specs.items() if spec and spec.origin}


def not_installed(names: Iterable[str], installed: list[str]) -> set[str]:
    others = set(names) - sys.stdlib_module_names
    return others - module_files(others, installed).keys()


def own_module(bot: object) -> ModuleType | None:
    """The module that defines the bot, unless that is part of an installed package."""
    while isinstance(bot, partial):
        bot = bot.func
    module = sys.modules.get(getattr(bot, "__module__", ""))
    if not isinstance(module, ModuleType) or not (file := getattr(module, "__file__", None)):
        return None
    return None if is_installed(file) else module


def is_installed(file: str) -> bool:
    """Whether the file is part of Python, of this package or of one that was installed."""
    path, libraries = Path(file), (PACKAGE_FOLDER, _STANDARD[0])
    return bool(_SITE_FOLDERS & {*path.parts}) or any(map(path.is_relative_to, libraries))
