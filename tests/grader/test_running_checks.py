"""Each check runs in a watched process of the student's, where it can spoil no other."""

import sys

import pytest

from .contests import play
from .courses import LOWEST, notebook

CHECKS = """
import answers

def check_double(double):
    assert double(2) == answers.FOUR, f"double(2) is {double(2)}."

def check_spoils(seen):
    seen.append(1)

def check_untouched(seen):
    assert not seen
"""
SOUND = "seen = []\ndef double(n):\n    return 2 * n\n"


def said(contest, name):
    return {check: (bool(result), str(result)) for check, result in contest.checks[name].items()}


@pytest.fixture
def checks(write, monkeypatch):
    course = write({"checks.py": CHECKS, "answers.py": "FOUR = 4"}, "course")
    monkeypatch.syspath_prepend(course)
    yield course / "checks.py"
    sys.modules.pop("answers", None)


def test_a_check_that_never_ends_costs_only_its_own_mark(write, checks):
    work = write({"a.py": "seen = []\ndef double(n):\n    while True: pass\n" + LOWEST})
    contest = play([work / "a.py", "classic"], checks=checks, load_seconds=1)
    assert said(contest, "a.py") == {
        "double": (False, "It ran out of time: more than 1 s for this check (load_seconds)."),
        "spoils": (True, "It passes."),
        "untouched": (True, "It passes."),
    }
    assert (contest.checks.keys(), contest.totals.keys()) == ({"a.py"}, {"a.py", "classic"})


def test_the_check_and_the_student_each_import_their_own_module(write, checks, tmp_path):
    checks.write_text(CHECKS.partition("def check_spoils")[0])
    own = {"a/bot.py": "import answers\ndouble = lambda n: answers.FOUR\n" + LOWEST}
    work = {"a": write(own | {"a/answers.py": "FOUR = 5"}) / "a"}

    def graded():
        return said(play(work, checks=checks, deals=0, cache=tmp_path / "kept"), "a")

    assert graded() == {"double": (False, "double(2) is 5.")}
    write({"answers.py": "FOUR = 5 + 0"}, "course")
    assert graded() == {"double": (True, "It passes.")}


@pytest.mark.usefixtures("in_pyodide")
def test_every_kind_of_work_is_checked_or_held(write, checks):
    files = {
        "no bot.py": SOUND,
        "broken.py": "1 / 0\n" + SOUND + LOWEST,
        "package.py": "seen = []\ndef double(n):\n    import not_here_at_all\n" + LOWEST,
    }
    folder = write(files)
    contest = play([folder / name for name in files], checks=checks)
    assert all(contest.checks["no bot.py"].values())
    broken = (False, "It raised ZeroDivisionError: division by zero.")
    assert set(said(contest, "broken.py").values()) == {broken}
    assert contest.checks.keys() == contest.failures.keys() == {"no bot.py", "broken.py"}
    assert "`not_here_at_all`" in contest.held["package.py"]
    assert contest.totals == {}


def test_a_statement_that_never_ends_is_waited_for_once_and_stays_out(write, tmp_path):
    def check_plays(bot):
        assert callable(bot)

    runs = tmp_path / "runs"
    endless = f"with open({str(runs)!r}, 'a') as file:\n    print(file=file, flush=True)\n"
    work = write({"a.ipynb": notebook(LOWEST, endless + "    while True: pass")})
    for _ in ("fresh", "cached"):
        contest = play(work, checks=[check_plays], load_seconds=0.5, cache=tmp_path / "kept")
        assert (list(contest.totals), runs.read_text()) == (["a.ipynb"], "\n")
        assert "ran out of time" in contest.notes["a.ipynb"][0]
        assert len(contest.entrants["a.ipynb"].program.skipped_steps) == 1


def test_a_damaged_notebook_fails_each_check_for_that_reason(write, checks):
    contest = play(write({"a.ipynb": "{"}), checks=checks, deals=0)
    reason = "a.ipynb is damaged, or is not a Jupyter notebook."
    assert set(said(contest, "a.ipynb").values()) == {(False, reason)}


@pytest.mark.usefixtures("in_pyodide")
@pytest.mark.parametrize(
    "slip", ["misspelt", "__import__('pathlib').Path('cases.txt').read_text()"]
)
def test_a_name_or_file_that_the_check_itself_lacks_fails_nobody(write, slip):
    checks = write({"checks.py": f"def check_runs(run):\n    run()\n    {slip}"}, "course")
    folder = write({"sound.py": "def run(): pass", "broken.py": f"def run(): {slip}"})
    contest = play(folder, checks=checks / "checks.py", deals=0)
    assert "The check runs went wrong in its own code" in contest.held["sound.py"]
    assert list(contest.held) == ["sound.py"]
    assert not contest.checks["broken.py"]["runs"]
