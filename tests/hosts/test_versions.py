"""The package beside Colab's own versions, and at the lowest versions that it declares.

Each test builds an environment with uv, from wherever pip would download.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
# What Colab has imported before a notebook's first cell runs.
COLAB = [
    "anywidget==0.9.21",
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "traitlets==5.7.1",
]
TOOLS = ["pytest>=8", "pytest-xdist>=3.8", "hypothesis>=6.100"]
# Old libraries warn of each other, which is nothing that this package can mend.
PYTEST = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "-W", "ignore::DeprecationWarning"]


class Environment:
    def __init__(self, folder, python=sys.executable):
        self.python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        self.uv("venv", "--python", python, folder)

    def uv(self, *arguments):
        command = [sys.executable, "-m", "uv", *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def pip(self, *arguments):
        return self.uv("pip", *arguments, "--python", self.python)

    def passes(self, *tests):
        return subprocess.run([self.python, *PYTEST, *tests], cwd=ROOT, check=False).returncode == 0


def test_it_installs_in_colab_without_upgrading_anything_and_works(tmp_path):
    colab = Environment(tmp_path / "colab", "3.13")
    colab.pip("install", *COLAB, *TOOLS, "setuptools")
    before = set(colab.pip("freeze").split())
    colab.pip("install", ROOT)
    assert before <= set(colab.pip("freeze").split())
    assert colab.passes("tests/widget", "tests/export")


def test_it_works_at_the_lowest_versions_that_it_declares(tmp_path):
    lowest = Environment(tmp_path / "lowest")
    extras = ["--extra=gymnasium", "--extra=lab", "--extra=openspiel", "--extra=pettingzoo"]
    lowest.pip("install", "--resolution=lowest-direct", "-r", ROOT / "pyproject.toml", *extras)
    lowest.pip("install", "--no-deps", ROOT)
    lowest.pip("install", *TOOLS, "websocket-client")
    parts = ["widget", "guests", "bridges", "drawing", "export", "storage"]
    assert lowest.passes(*(f"tests/{part}" for part in parts), "tests/grader/test_copying.py")
