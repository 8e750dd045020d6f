"""Finds which entries of a folder that a class shares are used by whose code."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase

from hearts_widget.grader.bots.import_paths import not_installed
from hearts_widget.grader.submissions.code_files import CodeFile
from hearts_widget.grader.submissions.file_names import is_code, plain_name
from hearts_widget.grader.submissions.folders import File, Folder, is_zip


def users_of_entries(
    codes: Mapping[str, CodeFile], folder: Folder, installed: list[str]
) -> dict[str, str]:
    """For each entry that somebody's work uses, the first file that does."""
    # Not every file counts: the instructor's own notebook may lie here, and name any student's.
    users = [code for code in codes.values() if code.may_be_work]
    used: dict[str, str] = {}
    for code in users:
        for name in sorted(entries_used_by(code, folder, installed) - used.keys()):
            used[name] = code.path
            users += [codes[name]] if name in codes else []
    return used


def entries_used_by(code: CodeFile, folder: Folder, installed: list[str]) -> set[str]:
    """The folder's entries that the code imports, or that one of its strings names."""
    modules = not_installed(code.imports, installed)
    parts = {part for text in code.strings for part in re.split(r"[/\\]", text)}
    names = parts | modules | {f"{name}.py" for name in modules}
    return {name for name in names if name in folder and name != code.path}


def data_files_for(code: CodeFile, folder: Folder) -> set[str]:
    """The data whose names the code may build or spell otherwise, as in f"weights-{n}.json"."""
    pieces = [text for text in code.strings if len(text) > 2 and " " not in text]
    parts = {plain_name(part) for text in code.strings for part in re.split(r"[/\\]", text)}
    return {
        name
        for name, entry in folder.items()
        if not is_code(name) and not is_zip(name, entry)
        if (plain_name(name) if isinstance(entry, File) else name.casefold()) in parts
        or (
            isinstance(entry, File)
            and any(name.startswith(p) or name.endswith(p) or fnmatchcase(name, p) for p in pieces)
        )
    }
