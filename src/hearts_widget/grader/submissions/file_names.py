"""What sites, browsers and editors do to a file's name, and how to see through it."""

import ast
import re
from collections.abc import Mapping
from pathlib import PurePosixPath

CODE_ENDINGS = (".py", ".ipynb", ".py.txt", ".ipynb.txt", ".ipynb.json")  # editors add .txt, .json

# To a name that is taken, Canvas adds "-1" or a UUID, and a browser adds " (1)".
_COPY_MARK = re.compile(
    r"(?<=[^/])(?:-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|-\d+| ?\(\d+\))(?=(?:\.\w+)*$)"
)


def earlier_names(path: str) -> list[str]:
    """The path, and what it was before each mark of a copy: "w (1)-2.txt", "w (1).txt", "w.txt"."""
    names = [path]
    while (shorter := _COPY_MARK.sub("", names[-1], count=1)) != names[-1]:
        names.append(shorter)
    return names


def plain_name(path: str) -> str:
    """The path for comparing: in one case, with forward slashes, and without marks of a copy."""
    return earlier_names(path.replace("\\", "/").casefold())[-1]


def plain_file_name(path: str) -> str:
    """The `plain_name` without its folders."""
    return plain_name(path).rpartition("/")[2]


def is_code(name: str) -> bool:
    return plain_name(name).endswith(CODE_ENDINGS)


def is_notebook(name: str) -> bool:
    return plain_name(name).removesuffix(".txt").removesuffix(".json").endswith(".ipynb")


def stem(name: str) -> str:
    """The name without its folder and its ending, of which an editor may have added a second."""
    return PurePosixPath(re.sub(r"(?i)(\.py|\.ipynb)\.(txt|json)$", r"\1", name)).stem


def joined_path(node: ast.expr, variables: Mapping[str, str]) -> str:
    """The known end of a path that code puts together, as in `HERE / "data" / "w.txt"`."""
    parts: list[str] = []
    waiting = [node]
    while waiting:
        match waiting.pop():
            case ast.BinOp(left, ast.Div(), right):
                waiting += [left, right]
            case ast.Call(ast.Name("Path" | "join") | ast.Attribute(attr="Path" | "join"), args):
                waiting += args
            case ast.Constant(str(text)):
                parts.append(text)
            case ast.Name(name) if variables.get(name):
                parts.append(variables[name])
            case _:
                break
    return "/".join(reversed(parts))
