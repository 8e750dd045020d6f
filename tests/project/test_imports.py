"""The imports that neither import-linter nor mypy checks."""

import ast
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_core_imports_only_the_standard_library():
    imported = set()
    for path in (ROOT / "src" / "hearts_widget" / "core").rglob("*.py"):
        body = ast.parse(path.read_text("utf-8")).body
        run = (each for each in body if not ast.unparse(each).startswith("if TYPE_CHECKING:"))
        for node in (node for statement in run for node in ast.walk(statement)):
            if isinstance(node, ast.Import):
                imported.update(alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    assert imported <= {*sys.stdlib_module_names, "hearts_widget"}


def test_every_benchmark_finds_what_it_imports():
    # These two need packages that the tests do without.
    names = {path.stem for path in (ROOT / "benchmarks").glob("*.py")} - {"ppo", "ismcts"}
    folders = [str(ROOT / "src"), str(ROOT / "benchmarks")]
    code = f"import sys; sys.path[:0] = {folders}; import {', '.join(sorted(names))}"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
