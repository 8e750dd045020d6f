"""The top-level statements of a student's code, and which of them a name's value rests on."""

import ast
import dis
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from hearts_widget.grader.submissions.program import Cell

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)

_DEFINED_IN_TEXT = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=)", re.MULTILINE)
_NOT_COMPILED = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(eq=False)
class Statement:
    """A top-level statement. A cell with a syntax error is one Statement, which has no `node`."""

    cell: Cell
    node: ast.stmt | None
    did_run: bool = True
    changed: frozenset[str] | None = None
    """The globals to which it gave a value when it ran. None if that is not known."""

    @cached_property
    def defines(self) -> set[str]:
        """The globals that its text defines. A loop's variable is no definition."""
        if self.node is None:
            return {"".join(names) for names in _DEFINED_IN_TEXT.findall(self.cell.code)}
        return set(_defined_names(self.node))

    @cached_property
    def reads(self) -> set[str]:
        """The globals that it reads, in the bodies of its functions too."""
        loads = (each for each in self._instructions if each.opname in ("LOAD_NAME", "LOAD_GLOBAL"))
        return {each.argval for each in loads}

    @cached_property
    def strings(self) -> set[str]:
        nodes = ast.walk(self.node) if self.node else ()
        values = (node.value for node in nodes if isinstance(node, ast.Constant))
        return {value for value in values if isinstance(value, str)}

    @property
    def changes_in_place(self) -> bool:
        """Whether it has an assignment such as `a += 1`, `a[0] = 1` or `a.b = 1`."""
        nodes = ast.walk(self.node) if self.node else ()
        return any(
            isinstance(node, ast.AugAssign)
            or (isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store))
            for node in nodes
        )

    @property
    def sets_globals(self) -> set[str]:
        """The globals that its functions assign."""
        return {each.argval for each in self._instructions if each.opname == "STORE_GLOBAL"}

    @property
    def has_function_of_view(self) -> bool:
        """Whether a function in it takes one argument, and that seems to be a View."""
        for node in ast.walk(self.node) if self.node else ():
            if isinstance(node, ast.FunctionDef | ast.Lambda):
                required = node.args.args[: len(node.args.args) - len(node.args.defaults)]
                names = [each.arg for each in required if each.arg != "self"]
                if names == ["view"] or (len(names) == 1 and uses_a_view(node)):
                    return True
        return False

    @cached_property
    def text(self) -> str:
        """Its code in a form that leaves out layout and comments."""
        with suppress(RecursionError):
            return ast.dump(self.node) if self.node else self.cell.code
        return self.cell.code

    @cached_property
    def _instructions(self) -> list[dis.Instruction]:
        codes: list[CodeType] = []
        with suppress(*_NOT_COMPILED), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            codes = [
                compile(
                    ast.Module([self.node] if self.node else [], []),
                    "",
                    "exec",
                    ast.PyCF_ALLOW_TOP_LEVEL_AWAIT,
                )
            ]
        for code in codes:
            codes += (each for each in code.co_consts if isinstance(each, CodeType))
        return [each for code in codes for each in dis.get_instructions(code)]


def parse(source: str | bytes) -> ast.Module | None:
    """The code's syntax tree, or None if it is not valid Python."""
    with suppress(*_NOT_COMPILED), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source)
    return None


def read_statements(cell: Cell) -> list[Statement]:
    """The cell's statements, without those under `if __name__ == "__main__":`."""
    if (tree := parse(cell.code)) is None:
        return [Statement(cell, None)]
    return [Statement(cell, node) for node in tree.body if not is_main_guard(node)]


def is_main_guard(node: ast.AST) -> bool:
    match node:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), orelse=[]
        ):
            return True
    return False


def uses_a_view(code: ast.AST) -> bool:
    """Whether the code reads something's `legal` or `hand`, as any bot must."""
    attributes = (node.attr for node in ast.walk(code) if isinstance(node, ast.Attribute))
    return not {"legal", "hand"}.isdisjoint(attributes)


def statements_behind(
    names: Iterable[str], statements: Sequence[Statement]
) -> dict[str, list[Statement]]:
    """Each global that these rest on, with the statements that define it, last first.

    The list goes back to the last that ran, and further if that one built on the value before.
    """
    definers: dict[str, list[Statement]] = {}
    for statement in reversed(statements):
        for name in statement.defines if statement.changed is None else statement.changed:
            definers.setdefault(name, []).append(statement)
    behind: dict[str, list[Statement]] = {}
    waiting = sorted(names)
    for name in waiting:
        if name in behind:
            continue
        behind[name] = []
        for statement in definers.get(name, ()):
            behind[name].append(statement)
            if statement.did_run:
                waiting += sorted(statement.reads)
                if name not in statement.reads and not isinstance(statement.node, ast.AugAssign):
                    break
    return behind


def _defined_names(statement: ast.stmt) -> Iterator[str]:
    nodes: list[ast.AST] = [statement]
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Name(name, ast.Store()):
                yield name
            case ast.alias(name, other_name):
                yield other_name or name.partition(".")[0]
            case ast.For(body=body, orelse=after):
                nodes += body + after
            case ast.comprehension():
                pass
            case _:
                nodes += ast.iter_child_nodes(node)
