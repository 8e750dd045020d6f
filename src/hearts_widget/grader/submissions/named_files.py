"""Puts a student's files under the names that their code uses for them.

A site may have renamed a file or flattened its folder, and the student's own computer may ignore
case and take backslashes.
"""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from pathlib import PurePosixPath, PureWindowsPath

from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.submissions.code_files import CodeFile
from hearts_widget.grader.submissions.file_names import (
    earlier_names,
    is_code,
    plain_file_name,
    stem,
)
from hearts_widget.grader.submissions.folders import File, folders_above

_WEIGHTS = (".npy", ".npz", ".pkl", ".pickle", ".pt", ".pth", ".joblib", ".onnx", ".safetensors")
_DATA = (*_WEIGHTS, ".json", ".csv", ".txt")
_NUMBERED_BY_HAND = re.compile(r"(?<!\(\d\))-(?:[89]|\d{2,11})(?:\.\w+)*$")  # Canvas stops at 7
_MOST_SPELLINGS = 16
_MOST_NAME_BYTES = 255


class NamedFiles:
    """One student's files, with each also under any other name by which the work asks for it."""

    def __init__(
        self, files: Mapping[str, File], mains: list[CodeFile], codes: list[CodeFile]
    ) -> None:
        self.files, self._folders = dict(files), folders_above(files)
        self.notes: list[str] = []
        self.doubts: list[str] = []
        """Why the right file may not be the one that the code gets."""
        self._handed_in, self._folder = files, posixpath.dirname(mains[0].path)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in files:
            self._by_name[_key(path)].append(path)
        used = list(mains)
        for code in used:
            used += (c for c in codes if c not in used and _modules(c.path) & code.imports)
        self._strings = {text for code in used for text in code.strings}
        needed = mains[0].strings_behind_work.union(*(code.strings for code in used[1:]))
        modules = {f"{name}.py" for code in used for name in code.imports}
        for name in sorted(self._strings | modules):
            self._provide(name, is_needed=name in needed or name in modules)
        self._undo_renaming(needed, is_listed=any(code.lists_folders for code in used))
        self._add_other_spellings()

    def _undo_renaming(self, needed: set[str], *, is_listed: bool) -> None:
        """Provide for data that was renamed, and whose name is built, as in f"model_v{n}.json"."""
        starts = tuple(text for text in needed if len(text) > 2)
        earlier = {
            e for path in self._handed_in if not is_code(path) for e in earlier_names(path)[1:]
        }
        for name in sorted(posixpath.relpath(path, self._folder or ".") for path in earlier):
            is_needed = name.startswith(starts) or posixpath.basename(name).startswith(starts)
            # Code that lists a folder would find the file twice.
            if name not in self._strings and (is_needed or not is_listed):
                self._provide(name, is_needed=is_needed)

    def _provide(self, name: str, *, is_needed: bool) -> None:
        """Find the file that the code means by this name, if it means one."""
        wanted = posixpath.normpath(posixpath.join(self._folder, name.replace("\\", "/")))
        matches = self._by_name.get(_key(name), [])
        if is_code(name):  # a module in another folder may belong to a package
            matches = [path for path in matches if posixpath.dirname(path) == self._folder]
        if not matches:
            if is_needed and name.endswith(_DATA) and re.fullmatch(r"\w[^*{]*", name):
                self._note_missing(name)
        elif wanted in self._handed_in:
            self._look_at_copies(wanted, matches if is_needed else [])
        elif PureWindowsPath(name).anchor or wanted.startswith(("../", "~")):
            # The code may put its own folder first, as in HERE + "/w.txt".
            if is_needed and posixpath.join(self._folder, name.lstrip("/")) not in self._handed_in:
                self.doubts.append(
                    f"Its code opens {name}, which is outside what was handed in, and may mean "
                    f"{matches[0]}. Mend the path in your copy."
                )
        elif found := self._best_match(wanted, matches, is_needed=is_needed):
            self._add(wanted, found)
        if "\\" in name and wanted in self.files:
            self._add(posixpath.join(self._folder, name), self.files[wanted])

    def _best_match(self, wanted: str, matches: list[str], *, is_needed: bool) -> File | None:
        """The file that may have lost the wanted name, from the same folder if there is one."""
        folder = posixpath.dirname(wanted).casefold()
        matches = [path for path in matches if _was_once_called(path, wanted)]
        best = [path for path in matches if posixpath.dirname(path).casefold() == folder] or matches
        if not best:
            return None
        best.sort(key=lambda path: self._handed_in[path].saved_at, reverse=True)
        latest = self._handed_in[best[0]]
        if is_needed and any(self._handed_in[path].read() != latest.read() for path in best[1:]):
            self.doubts.append(
                f"Its code uses {wanted}, which could be {join_names(best)}. "
                "Remove the wrong ones from your copy."
            )
        return latest

    def _look_at_copies(self, path: str, matches: list[str]) -> None:
        """Doubt a file that has a later, different copy which the code never names."""
        file = self._handed_in[path]
        for other in matches:
            copy = self._handed_in[other]
            is_copy = path in earlier_names(other)[1:] and copy.saved_at >= file.saved_at
            if is_copy and copy.name not in self._strings and copy.read() != file.read():
                if _NUMBERED_BY_HAND.search(other) and not is_code(path):
                    self.notes.append(f"Its code uses {path}, and not {other}.")
                else:
                    self.doubts.append(
                        f"Its code uses {path}, but {other} differs and may be a newer copy. "
                        "Remove one from your copy."
                    )

    def _note_missing(self, name: str) -> None:
        """Code that finds no weights may quietly play untrained."""
        ending = PurePosixPath(name).suffix
        named = set(map(_key, self._strings))
        others = [p for p in self._handed_in if p.endswith(ending) and _key(p) not in named]
        if others:
            self.doubts.append(
                f"Its code uses {name}, but what was handed in is {join_names(others)}. "
                "If that is the same, rename it in your copy."
            )
        else:
            self.notes.append(f"Its code names {name}, which was not handed in.")

    def _add_other_spellings(self) -> None:
        """Provide for names that the code builds, as in Path("Data") / name or f"data\\\\{n}"."""
        spellings: dict[str, set[str]] = defaultdict(set)
        for part in {part for text in self._strings for part in re.split(r"[/\\]", text)}:
            spellings[part.casefold()].add(part)
        starts = [text for text in self._strings if "\\" in text.strip("\\") or text.endswith("\\")]
        for path, file in sorted(self._handed_in.items(), key=lambda pair: pair[1].saved_at)[::-1]:
            for name in earlier_names(path)[1:]:
                if stem(name) in self._strings:
                    self._add(name, file)
            parts = (
                [part, *sorted(spellings.get(part.casefold(), ()))] for part in path.split("/")
            )
            for spelling in islice(product(*parts), _MOST_SPELLINGS):
                self._add("/".join(spelling), file)
            for name in _with_backslashes(posixpath.relpath(path, self._folder or "."), starts):
                self._add(posixpath.join(self._folder, name), file)

    def _add(self, path: str, file: File) -> None:
        """Give the file another name, unless a file or a folder is in the way."""
        if (path := path.replace(os.sep, "/")) in self.files or path in self._folders:
            return
        is_too_long = any(
            len(part.encode(errors="replace")) > _MOST_NAME_BYTES for part in path.split("/")
        )
        if not (is_too_long or any(each in self.files for each in folders_above([path]))):
            self.files[path] = file
            self._folders |= folders_above([path])


def _key(path: str) -> str:
    return plain_file_name(path).replace(".py.txt", ".py")


def _modules(path: str) -> set[str]:
    """The top-level modules that a file may belong to."""
    return {stem(name) for each in earlier_names(path) for name in each.split("/")}


def _was_once_called(path: str, wanted: str) -> bool:
    """Whether a change of case or folder, or marks of a copy, turn the wanted name into this."""
    names = earlier_names(posixpath.basename(path).casefold())
    return posixpath.basename(wanted).casefold() in (e.replace(".py.txt", ".py") for e in names)


def _with_backslashes(path: str, starts: Iterable[str]) -> Iterator[str]:
    for start in starts:
        if path.casefold().startswith(start.replace("\\", "/").casefold()):
            yield start + path[len(start) :]
