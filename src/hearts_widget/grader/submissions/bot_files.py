"""Finds which files hold bots, and which files a bot uses, by reading their code."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from hearts_widget.grader.bots.import_paths import not_installed
from hearts_widget.grader.submissions.code_files import CodeFile, HasBot, is_code
from hearts_widget.grader.submissions.folders import File, Folder, is_zip
from hearts_widget.grader.submissions.program import Program


def stem(name: str) -> str:
    return PurePosixPath(name.removesuffix(".txt")).stem


def likely_bot_files(
    codes: list[CodeFile], starter: Program | None, installed: list[str]
) -> list[CodeFile]:
    """The files of one student that may hold their bot, likeliest first. Never empty."""
    given = starter and [cell.code for cell in starter.cells]

    def best_importer(code: CodeFile) -> int:
        names = not_installed(map(stem, code.path.split("/")), installed)
        importers = (each for each in codes if each is not code and each.imports & names)
        return max((each.has_bot for each in importers), default=HasBot.NO)

    def may_hold_bot(code: CodeFile) -> bool:
        return code.has_bot is HasBot.BY_NAME or code.has_bot > best_importer(code)

    def likelihood(code: CodeFile) -> tuple[object, ...]:
        is_own = [cell.code for cell in code.cells] != given
        # An unreadable file may be the latest bot, so an older bot must not be graded instead.
        has_bot = HasBot.BY_NAME if code.problem else code.has_bot
        is_main = has_bot > best_importer(code)
        numbers = [int(digits[:20]) for digits in re.findall(r"\d+", code.path)]
        return may_hold_bot(code), is_own, has_bot, is_main, code.file.saved_at, numbers

    # A file from Canvas may be there under two names, of which the shorter is the student's.
    once = {id(each.file): each for each in sorted(codes, key=lambda code: -len(code.path))}
    first, *others = sorted(once.values(), key=likelihood, reverse=True)
    return [first, *filter(may_hold_bot, others)]


def used_by_bots(codes: Mapping[str, CodeFile], folder: Folder, installed: list[str]) -> set[str]:
    """The entries of a shared folder that some bot needs, and that are not bots by name."""
    # Not every file counts: the instructor's own notebook may lie here, and name any student's.
    users = [code for code in codes.values() if code.has_bot]
    used: set[str] = set()
    for code in users:
        for name in entries_used_by(code, folder, installed) - used:
            other = codes.get(name)
            if other is None or other.has_bot is HasBot.NO:
                used.add(name)
                users += [other] if other else []
            elif other.has_bot is HasBot.PERHAPS and stem(name) in code.imports:
                used.add(name)
    return used


def entries_used_by(code: CodeFile, folder: Folder, installed: list[str]) -> set[str]:
    """The folder's entries that the code imports, or that one of its strings names."""
    modules = not_installed(code.imports, installed)
    parts = {part for text in code.strings for part in re.split(r"[/\\]", text)}
    names = parts | modules | {f"{name}.py" for name in modules}
    return {name for name in names if name in folder and name != code.path}


def data_files_for(code: CodeFile, folder: Folder) -> set[str]:
    """The data files whose names the code may build, as in f"weights-{n}.json" or "*.npy"."""
    pieces = [text for text in code.strings if len(text) > 2 and " " not in text]
    return {
        name
        for name, entry in folder.items()
        if isinstance(entry, File) and not is_code(name) and not is_zip(name, entry)
        if any(name.startswith(p) or name.endswith(p) or fnmatchcase(name, p) for p in pieces)
    }
