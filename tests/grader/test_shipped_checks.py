"""The shipped assignments, graded by their own checks."""

import json
from pathlib import Path

import pytest

from hearts_widget.course.steps import beliefs

ROOT = Path(__file__).parents[2]


def notebook(unit, solved):
    """The notebook as handed in. The solution's functions replace their namesakes."""
    cells = json.loads((ROOT / "notebooks" / f"{unit}.ipynb").read_text("utf-8"))["cells"]
    solution = (ROOT / "solutions" / f"{unit.replace('-', '_')}.py").read_text("utf-8")
    added = [{"cell_type": "code", "source": solution}] * solved
    return json.dumps({"cells": cells + added})


@pytest.mark.parametrize(
    ("unit", "solved_mark"),
    # Without its trained policy.npy, the last passes all but the last step.
    [
        ("where-is-the-queen", 100),
        ("tree-search", 100),
        ("solving-endings", 100),
        ("a-bot-that-learns", 75),
    ],
)
def test_solved_gets_the_marks_and_blank_gets_none(
    write, in_pyodide, monkeypatch, unit, solved_mark
):
    monkeypatch.setattr(beliefs, "DEALS_SCORED", 6)  # test_course.py scores them all
    works = {"blank": notebook(unit, False), "solved": notebook(unit, True)}
    folders = {name: write({f"{unit}.ipynb": text}, name) for name, text in works.items()}
    result = in_pyodide(folders, deals=0, checks=unit, starter=ROOT / "notebooks" / f"{unit}.ipynb")
    assert result.marks() == {"blank": 0, "solved": solved_mark}
    assert result.flags == {"blank": "Its code is the starter's, unchanged."}
