"""`compare` and the command, from a doubt to the instructor's choice."""

import csv
import errno
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from hearts_widget import Match, compare
from hearts_widget.cli import grading, main
from hearts_widget.grader.submissions import program
from hearts_widget.grader.submissions.outcome import Outcome

from . import courses
from .courses import HIGHEST, LOWEST, canvas_roster, notebook, zipped

DOUBLE = "def double(n): return 2 * n\n"
CHECKS = "def check_two(double):\n    assert double(2) == 4, 'Twice <b>two</b> is four.'\n"
REVOKER = "def bot(view):\n    return 'joker' if view.trick_number == 5 else view.legal[0]\n"
WORKS = [
    {"a.ipynb": notebook(DOUBLE, LOWEST)},
    {"a.py": LOWEST, "b.py": HIGHEST},
    {"a.py": "def double(n): return n\n" + REVOKER},
    {"a.py": DOUBLE},
]


def check_two(double):
    assert double(2) == 4, "Twice <b>two</b> is four."


@pytest.fixture
def result(write, in_pyodide):
    download = write(courses.canvas(WORKS))
    return in_pyodide(download, deals=2, seed=3, checks=[check_two], on_fault="substitute")


def test_each_student_is_marked_failed_or_held_and_the_held_come_first(result, tmp_path):
    frame = result.to_frame()
    assert list(frame.index) == ["student02", "student01", "student03", "student04"]
    assert list(frame.outcome) == ["held", "marked", "marked", "failed"]
    assert list(frame.graded) == ["", "a.ipynb, cell 2, bot", "a-1.py, bot", "a.py"]
    assert list(frame.faults.fillna(-1)) == [-1, 0, 8, -1]
    assert list(frame.checks_passed.fillna(-1)) == [-1, 1, 0, 1]
    assert result.held == {"student02": frame.held["student02"]}
    assert "held. a-1.py and b-1.py each hold different work" in repr(result).splitlines()[1]
    assert result.marks(lambda row: 1 + len(row.passed)) == dict(
        zip(frame.index, [None, 2, 1, 2], strict=True)
    )
    assert (result.marks()["student02"], result.marks()["student04"]) == (None, 50)
    with pytest.raises(ValueError, match="since it is held"):
        result.worst_deals("student02")

    (tmp_path / "roster.csv").write_text(canvas_roster(5))
    done = result.to_gradebook(tmp_path / "up.csv", roster=tmp_path / "roster.csv", missing=1)
    cells = [row[6] for row in csv.reader((tmp_path / "up.csv").read_text().splitlines())]
    assert (cells[3], cells[5:], done.held) == ("", ["5", "1"], result.held)

    page = BeautifulSoup(result._repr_html_(), "html.parser")
    titles = [each.text for each in page.select("h3")]
    assert titles[:4] == ["Held: 1", "Failed: 1", "Checks", "Played on after faults: 1"]
    assert "Twice <b>two</b> is four." in page.text


def test_the_raw_deals_add_up_to_the_standings_and_can_be_played_again(result):
    deals, frame = result.deals_frame(), result.to_frame().dropna(subset="points")
    assert len(deals) == 2 * 2 * 4
    sums = deals.groupby("entrant")
    for column in ("points", "margin"):
        assert list(sums[column].mean()) == pytest.approx(list(frame[column]))
    for column, total in {"queen": "queens", "moon": "moons", "faults": "faults"}.items():
        assert list(sums[column].sum()) == list(frame[total])
    row = deals.iloc[-1]
    match = Match(seed=row.seed, first_pass="right").after(row.cards)
    assert (row.deal, row.seed, match.deals[0].points[row.seat]) == (1, 3_000_001, row.points)


def test_the_command_runs_only_the_checks_on_the_work_that_is_chosen(write, monkeypatch, capsys):
    works = [{"a.py": DOUBLE, "b.py": "def double(n): pass"}] * 2
    monkeypatch.chdir(write({"all.zip": zipped(courses.canvas(works)), "checks.py": CHECKS}))
    command = (
        "compare all.zip --deals 0 --checks checks.py --choose 1001=a.py --gradebook marks.csv"
    )
    main(command.split())
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "1 check, and no deals."
    assert lines[2].split() == ["student01", "passed", "1", "of", "1", "checks"]
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        marks = [(row["student"], row["Hearts"]) for row in csv.DictReader(file)]
    assert marks == [("student02", ""), ("student01", "100.0")]


@pytest.mark.parametrize(
    ("code", "can_choose"),
    [
        ("import no_such_\ndef bot(view): return no_such_.choose(view)", False),
        (LOWEST.replace("bot", "one") + "\n" + HIGHEST.replace("bot", "two"), True),
    ],
)
def test_choosing_is_suggested_only_where_it_can_help(write, in_pyodide, code, can_choose):
    result = in_pyodide(write({"a.py": code}), deals=1, seed=1)
    assert list(result.held) == ["a.py"]
    for text in (grading._remarks(result, set()), result._repr_html_()):
        assert ("--choose" in text) is can_choose


def test_a_good_bot_before_a_cell_that_never_ends_is_marked(write):
    folder = write({"a.ipynb": notebook(LOWEST, "while True: pass"), "b.py": LOWEST})
    result = compare(folder, deals=1, load_seconds=0.5)
    assert result.difference("a.ipynb", "b.py").mean == 0
    assert result.notes["a.ipynb"][0].startswith("a.ipynb, cell 2 stopped at line 1, `while True")


def test_a_full_disk_while_reading_holds_only_the_student_it_strikes(
    write, in_pyodide, monkeypatch
):
    def write_whole(file, data, write_whole=program.write_whole):
        write_whole(file, data[:500])
        if len(data) > 500:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(program, "write_whole", write_whole)
    result = in_pyodide(write({"a.py": LOWEST, "b.py": LOWEST * 50, "c.py": LOWEST}), deals=1)
    assert [each.status for each in result.outcomes.values()] == ["marked", "held", "marked"]
    assert "No space left" in result.held["b.py"]


def test_work_that_was_damaged_in_the_download_is_held(write, in_pyodide):
    works = [{"a.py": LOWEST}, {"a.zip": zipped({"a.py": HIGHEST})}, {"a.py": "bot = 'mine'"}]
    damaged = zipped(courses.moodle(works)).replace(b"[-1]", b"[-2]").replace(b"mine", b"mien")
    result = in_pyodide(write({"all.zip": damaged}) / "all.zip", deals=1)
    assert list(result.held) == ["student-02", "student-03"]


def test_a_seed_is_drawn_for_each_assignment_and_remembered(write, in_pyodide):
    def seed(folder, bots):
        files = {f"{number}.py": f"{LOWEST}# {text}" for number, text in enumerate(bots)}
        return in_pyodide(write(files, folder), deals=1).seed

    first = seed("class", "abc")
    assert seed("class (1)", "abxd") == first != 0
    assert seed("class", "efg") != first
    assert len({seed("alone", text) for text in "hijk"}) == 1
    drawn = in_pyodide(write({}, "class (1)"), deals=1)
    assert f"seed {first} (drawn for this assignment)" in drawn.terms
    assert in_pyodide([lambda view: view.legal[0]], deals=1).seed == 0


def test_a_seed_that_cannot_be_remembered_is_still_stated(write, monkeypatch):
    folder = write({"a.pdf": "", "home": ""})
    monkeypatch.setenv("HEARTS_WIDGET_HOME", str(folder / "home"))
    with pytest.warns(UserWarning, match="give seed=") as warned:
        result = compare(folder, deals=1)
    assert f"seed={result.seed}." in str(warned[0].message)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"on_fault": "skip"}, "on_fault must be"),
        ({"checks": "tree"}, "checks must name"),
        ({"choose": {"a": "b"}}, "handed in no code"),
    ],
)
def test_bad_arguments_are_named(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        compare(["classic"], **options)


def test_the_choice_that_a_check_offers_does_not_make_its_function_the_bot(write, in_pyodide):
    folder = write({"a.ipynb": notebook(DOUBLE, LOWEST, "oops\ndef double(n): return n")})
    reason = in_pyodide(folder, deals=1, checks=[check_two]).held["a.ipynb"]
    offered = reason.partition("choose `")[2].partition("`")[0]
    result = in_pyodide(folder, deals=1, checks=[check_two], choose={"a.ipynb": offered})
    assert result.outcomes["a.ipynb"] == Outcome("marked", "a.ipynb, cell 2, bot")


def test_a_hold_while_playing_classic_after_a_tournament_gives_no_mark(write, in_pyodide, tmp_path):
    later = tmp_path / "later"
    needy = f"import os\nif os.path.exists({str(later)!r}):\n    import not_installed\n{LOWEST}"
    result = in_pyodide(write({"a.py": needy, "b.py": LOWEST}), deals=1, against=None)
    later.touch()
    assert "This is not a fail" in result.write_feedback(tmp_path / "out")[0].read_text("utf-8")
    assert (result.marks()["a.py"], list(result.held)) == (None, ["a.py"])
