"""An instructor's own checks: how they are read, and what they say."""

import sys

import pytest

from hearts_widget import check_step
from hearts_widget.course.steps.check_list import read_checks

FILE = """
from hearts_widget import check_step

LIMIT = 3

def helper(value):
    return value <= LIMIT

def check_small(size):
    assert helper(size), "Too big, café."

def check_sum(add, size):
    assert add(size, 1) == size + 1

check_data = [1, 2]
"""


def check_doubles(double, limit=2):
    assert double(limit) == 4, "Twice 2 should be 4."
    return "It doubles."


def check_both(double, half):
    if half(double(3)) != 3:
        raise AssertionError


def test_a_check_takes_what_it_names_and_keeps_its_own_defaults():
    (check,) = read_checks([check_doubles])
    result = check.run_in({"double": lambda n: 2 * n, "limit": 50})
    assert (check.name, bool(result), str(result)) == ("doubles", True, "It doubles.")
    assert str(check.run_in({"limit": 2})) == "The work does not define `double`."


def divides(number):
    return number / 0


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (abs, "Twice 2 should be 4."),
        (divides, "It raised ZeroDivisionError: division by zero. The line was: return number / 0"),
        (sys.exit, "It raised SystemExit: 2."),
        (7, "It raised TypeError: 'int' object is not callable."),
    ],
)
def test_a_student_and_the_grader_are_told_the_same(work, message):
    verdict, result = (
        check_step(check_doubles, work),
        read_checks(check_doubles)[0].run_in({"double": work}),
    )
    assert not verdict and not result
    assert verdict.words == result.message and result.message.startswith(message)


def test_check_step_takes_the_work_in_the_order_of_the_parameters():
    assert check_step(check_both, lambda n: 2 * n, lambda n: n // 2)
    verdict = check_step(check_both, lambda n: n // 2, lambda n: 2 * n)
    assert repr(verdict) == "both: not yet. This failed: `raise AssertionError`"
    with pytest.raises(ValueError, match="needs double and half, but was given 1 value"):
        check_step(check_both, abs)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_files_checks_are_its_check_functions_in_order(tmp_path, encoding):
    (path := tmp_path / "week1.py").write_text(FILE, encoding, newline="\r\n")
    small, total = read_checks(str(path))
    assert (small.name, total.name, total.needs) == ("small", "sum", ("add", "size"))
    assert small.module == "week1"
    assert str(small.run(4)) == "Too big, café."
    assert str(total.run(min, 2)) == "This failed: `assert add(size, 1) == size + 1`"


def test_a_shipped_notebook_is_named_as_people_type_it():
    checks = read_checks(" Tree-Search.ipynb")
    assert [check.name for check in checks] == ["promise", "choose", "back_up", "search"]
    assert all(check.needs == (check.name,) for check in checks)


def check_yields(bot):
    yield


def check_nothing(size=1):
    pass


@pytest.mark.parametrize(
    ("checks", "complaint"),
    [
        ("tree search", '"where-is-the-queen", "tree-search", '),
        ("missing.py", "must name a .py file"),
        (5, "must be a list"),
        ([lambda bot: None], "made with `def`"),
        (["promise"], "made with `def`"),
        ([check_both, check_both], "2 checks are called both"),
        ([check_yields], "would always pass"),
        ([check_nothing], "must name what it needs"),
    ],
)
def test_checks_that_could_not_judge_are_refused(checks, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_checks(checks)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("def test_it(bot): pass", "no function whose name starts with check_"),
        ("def check_it(bot:", "could not be run. SyntaxError"),
    ],
)
def test_a_file_with_no_sound_checks_is_refused(tmp_path, text, complaint):
    (path := tmp_path / "checks.py").write_text(text)
    with pytest.raises(ValueError, match=complaint):
        read_checks(path)
