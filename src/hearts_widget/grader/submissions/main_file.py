"""Decides which of one student's files is graded, by reading them. It never goes by time alone."""

import ast
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from hearts_widget.grader.bots.import_paths import not_installed
from hearts_widget.grader.submissions.code_files import CodeFile
from hearts_widget.grader.submissions.file_names import (
    is_notebook,
    plain_file_name,
    plain_name,
    stem,
)
from hearts_widget.grader.submissions.folders import File
from hearts_widget.grader.submissions.statements import IMPORTS

_SET_ASIDE = re.compile(
    r"(?<![a-z])(?:old(?:er)?|(?<!from.)scratch|draft|backup|bak|te?mp|tests?|unused|earlier)(?![a-z])"
)
_FINAL = re.compile(r"(?<![a-z])final(?![a-z])")
_VERSION = re.compile(r"(?<![a-z])v(?:ersion)?[ _-]?(\d{1,9})")


def likely_main_files(
    codes: list[CodeFile],
    files: Mapping[str, File],
    is_course_material: Callable[[CodeFile], bool],
    installed: list[str],
) -> list[CodeFile]:
    """The files that could be the one to grade. More than one is a doubt, and there is never none.

    `is_course_material` says whether a file holds none of the student's own work.
    """
    if len(codes) == 1:
        return codes
    importers = _importers(codes, installed)
    with_helpers = {each for some in importers.values() for each in some}

    def is_helper(code: CodeFile) -> bool:
        return not code.work_names and any(each.may_be_work for each in importers[code])

    left = _kept(codes, lambda code: code.may_be_work and not is_helper(code))
    if not any(code.may_be_work for code in left):  # any of them will show that there is no bot
        return [min(left, key=lambda code: (bool(importers[code]), code.path))]
    left = _kept(left, lambda code: code in with_helpers or not is_course_material(code))
    left = _kept(left, lambda c: not any(_outranks(e, c, is_course_material(c)) for e in left))
    left = _kept(left, lambda c: not any(e in left and _builds_on(e, c) for e in importers[c]))
    left = _kept(left, lambda code: not any(_replaces(other, code) for other in left))
    # A notebook outlives errors that would end the script that was exported from it.
    left.sort(
        key=lambda code: (is_notebook(code.path), code.file.saved_at, code.path), reverse=True
    )
    unlike = {_fingerprint(code, files): code for code in reversed(left)} if left[1:] else {}
    return sorted(unlike.values(), key=lambda code: code.path) or left


def unused_bots(main: CodeFile, codes: list[CodeFile], starter: CodeFile | None) -> list[str]:
    """Each "file:function" that could be the student's work, if `bot` is only the starter's.

    With no starter to compare, any `bot` could be that, and only another file is a reason to ask.
    """
    if "bot" not in main.work_names or (starter and not _is_starters("bot", main, starter)):
        return []
    imported = {name.casefold() for code in codes for name in code.imports}
    files = [
        code
        for code in codes
        if not (code.work_names or code.mentions_bot or _modules(code) & imported)
        if not (_is_set_aside(code.path) or _replaces(main, code))
    ]
    known = {each.text for each in main.statements_behind_work}
    if starter:
        files.append(main)
        known |= {each.text for each in starter.statements}
    return [
        f"{code.path}:{name}"
        for code in files
        for each in code.statements
        if each.has_function_of_view and each.text not in known
        for name in sorted(each.defines - {"pass_cards"})
    ]


def other_files_with(
    name: str, main: CodeFile, codes: list[CodeFile], starter: CodeFile | None
) -> list[CodeFile]:
    """The files that could give a check this name, if `main` has none but the starter's."""
    if name in main.work_names and not (main.code_for(name) and _is_starters(name, main, starter)):
        return []
    left = [
        code
        for code in codes
        if code is not main and code.code_for(name) and not _is_starters(name, code, starter)
        if not (name in main.work_names and (_is_set_aside(code.path) or _replaces(main, code)))
    ]
    left = _kept(left, lambda code: _builds_on(main, code))
    left = _kept(left, lambda code: not _is_set_aside(code.path))
    left = _kept(left, lambda code: not any(_replaces(other, code) for other in left))
    return list({code.code_for(name): code for code in left}.values())


def _is_starters(name: str, code: CodeFile, starter: CodeFile | None) -> bool:
    return starter is not None and code.code_for(name) == starter.code_for(name)


def count_authors(paths: Iterable[str]) -> int:
    """How many students these names could be from. Versions and drafts of one name count once."""
    names = (_words(stem(path)) for path in paths)
    kept = (_FINAL.sub("", _VERSION.sub("", name)) for name in names if not _SET_ASIDE.search(name))
    return len({re.sub(r"\(\d+\)", "", name).strip(" _-") for name in kept} - {""})


def _importers(codes: list[CodeFile], installed: list[str]) -> dict[CodeFile, list[CodeFile]]:
    """For each file, the others that import it or its package."""
    by_module: dict[str, list[CodeFile]] = defaultdict(list)
    own = not_installed({name for code in codes for name in code.imports}, installed)
    for code in codes:
        for module in code.imports & own:
            by_module[module.casefold()].append(code)
    return {
        code: [each for name in _modules(code) for each in by_module[name] if each is not code]
        for code in codes
    }


def _modules(code: CodeFile) -> set[str]:
    return set(map(stem, plain_name(code.path).split("/")))


def _outranks(one: CodeFile, other: CodeFile, is_others_given: bool) -> bool:
    """Whether the other file is set aside, or holds a lesser part of the same work."""
    ours, theirs = one.work_names, other.work_names
    if _is_set_aside(one.path) != _is_set_aside(other.path):
        return _is_set_aside(other.path) and ours >= theirs
    if ours == theirs:
        return False
    if is_others_given:
        return ours > theirs
    may_be_bot = "bot" in one.wanted - ours and other.has_function_of_view
    if may_be_bot or any(one.code_for(name) != other.code_for(name) for name in ours & theirs):
        return False
    return ("bot" in ours, len(ours), one.path) > ("bot" in theirs, len(theirs), other.path)


def _is_set_aside(path: str) -> bool:
    return bool(_SET_ASIDE.search(_words(path)))


def _kept(codes: list[CodeFile], is_kept: Callable[[CodeFile], bool]) -> list[CodeFile]:
    """The files that pass the test, or all of them if none does."""
    return list(filter(is_kept, codes)) or list(codes)


def _words(path: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path).casefold()


def _builds_on(code: CodeFile, helper: CodeFile) -> bool:
    """Whether the file's work uses something that it imports from the helper."""
    names = _modules(helper)
    nodes = (each.node for each in code.statements_behind_work if each.node)
    imports = [node for each in nodes for node in ast.walk(each) if isinstance(node, IMPORTS)]
    imports += (
        each.node
        for each in code.statements
        if "*" in each.defines and isinstance(each.node, IMPORTS)
    )
    words = {word for node in imports for word in re.findall(r"\w+", ast.unparse(node))}
    return not names.isdisjoint(map(str.casefold, words | code.runs))


def _replaces(new: CodeFile, old: CodeFile) -> bool:
    """Whether its name says that one file follows the other, and their times allow it."""
    if new is old or new.file.saved_at < old.file.saved_at:
        return False
    if plain_name(new.path) == plain_name(old.path):
        # Only a browser's numbers show the order. Canvas's "-1" may come from another assignment.
        numbers = [[*map(int, re.findall(r"\((\d{1,9})\)", each.path))] for each in (new, old)]
        return numbers[0] > numbers[1]
    ours, theirs = (_words(plain_name(each.path)) for each in (new, old))
    if _VERSION.sub("", ours) == _VERSION.sub("", theirs) and _VERSION.search(theirs):
        return [*map(int, _VERSION.findall(ours))] > [*map(int, _VERSION.findall(theirs))]
    is_final = [bool(_FINAL.search(_words(each.path))) for each in (new, old)]
    return is_final == [True, False] and new.work_names >= old.work_names


def _fingerprint(code: CodeFile, files: Mapping[str, File]) -> Collection[object]:
    """What is equal for two files that hold the same work, as a notebook and its export do."""
    if code.error:
        return (code.path,)
    named = set(map(plain_file_name, code.strings_behind_work))
    named |= {f"{name}.py".casefold() for name in code.imports}
    folder = posixpath.dirname(code.path)
    used = (path for path in sorted(files) if plain_file_name(path) in named)
    return (*code.work_text, *(files[path].read() for path in used if path.startswith(folder)))
