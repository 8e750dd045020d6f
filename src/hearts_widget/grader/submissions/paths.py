"""Telling installed modules from the instructor's own."""

import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

_STANDARD = tuple(Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib"))
_OUR_HOME = Path(__file__).parents[3]


def split_import_path() -> tuple[list[str], list[str]]:
    """The folders of `sys.path` that things are installed in, and the others."""
    folders = [Path(folder).absolute() for folder in sys.path]
    installed = {_OUR_HOME, *_STANDARD, Path(sys.base_prefix, "DLLs")}
    installed |= {folder / "lib-dynload" for folder in _STANDARD}
    for folder in folders:
        is_site = folder.name in ("site-packages", "dist-packages")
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
    """Those of the modules that are in these folders, each with its file."""
    specs = {name: PathFinder.find_spec(name, folders) for name in sorted(names)}
    return {name: Path(spec.origin) for name, spec in specs.items() if spec and spec.origin}


def not_installed(names: Iterable[str], installed: list[str]) -> set[str]:
    others = set(names) - sys.stdlib_module_names
    return others - module_files(others, installed).keys()
