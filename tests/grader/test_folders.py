"""`hearts-widget compare` on a folder as students really fill one."""

import csv
import re
import sys

import pytest

from hearts_widget.cli import main
from hearts_widget.core import Match
from hearts_widget.grader.bots.errors import BotError
from hearts_widget.grader.entrant_list import make_entrant, make_entrants
from hearts_widget.grader.submissions.code_files import MOST_CODE_BYTES
from hearts_widget.grader.submissions.collecting import SubmissionReader
from hearts_widget.players import ask

LOWEST = "# Plays low: ♠ é\ndef bot(view):\n    return view.legal[0]\n"
STATEFUL = """
import random
from dataclasses import dataclass
from functools import lru_cache
from helpers import FIRST

with open(__file__ + ".runs", "x"):  # to eval it twice would be an error
    pass
seen = []

@dataclass
class Note:
    trick: "int"

@lru_cache
def same(value):
    return value

def bot(view):
    seen.append(Note(same(view.trick_number)))
    assert len(seen) == view.trick_number and random.random() < 1
    return view.legal[FIRST]

if __name__ == "__main__":
    input()
"""
SOUND = {
    "plain.py": LOWEST.encode(),
    "=1+1;@bom é.py": LOWEST.encode("utf-8-sig"),
    "notepad.py.txt": LOWEST.encode(),
    "random.py": STATEFUL.encode(),
}
BROKEN = {
    "empty.py": (b"FIRST = 0\n", "The file has no bot."),
    "late.ipynb": (b"{}", "is not a Jupyter notebook."),
    "late.zip": (b"", "Cannot read late.zip"),
    "essay.pdf": (b"", "No .py file or notebook was handed in, only essay.pdf."),
    "syntax.py": (b"\ndef bot(view)\n    pass\n", "syntax error on line 2"),
    "spins.py": (b"while True:\n    pass\n", "more than 0.5 s to load"),
    "markup.py": (b"\ndef bot(view):\n    raise OSError('<script>')\n", "OSError: <script>"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    (folder := root / "bots").mkdir()
    files = SOUND | {name: source for name, (source, _) in BROKEN.items()}
    for name, source in (
        files | {"._plain.py": b"\0", "helpers.py": b"FIRST = 0", "x.md": b""}
    ).items():
        (folder / name).write_bytes(source)
    with pytest.MonkeyPatch.context() as patch, (root / "said").open("w", encoding="ascii") as said:
        patch.chdir(folder)
        patch.setattr(sys, "stdout", said)
        main(["compare", ".", "--deals", "2", "--load-seconds", "0.5", "--out", "../marks/week.1"])
    return root


@pytest.fixture
def rows(graded):
    with (graded / "marks" / "week.1.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["entrant"]: row for row in csv.DictReader(file)}


def test_every_file_has_a_row_and_no_name_is_a_formula(rows):
    assert set(rows) == {"plain.py", "notepad.py.txt", "'=1+1;@bom é.py", "random.py", *BROKEN}
    assert len({row["points"] for row in rows.values() if row["errors"] == "0"}) == 1
    assert {name for name, row in rows.items() if row["errors"] == "1"} == set(BROKEN)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_says_why(rows, name):
    assert BROKEN[name][1] in rows[name]["failure"]
    assert rows[name]["points"] == ""


def test_a_file_runs_once_and_in_a_copy_of_its_folder(graded, rows):
    assert rows["random.py"]["errors"] == "0"
    assert not (graded / "bots" / "random.py.runs").exists()
    assert not (graded / "bots" / "__pycache__").exists()


def test_the_page_keeps_text_as_text(graded):
    page = (graded / "marks" / "week.1.html").read_text("utf-8")
    assert "<bdi>=1+1;@bom é.py</bdi>" in page
    assert "raise OSError(&#39;&lt;script&gt;&#39;)" in page
    assert "<script" not in page


def test_a_file_that_never_ends_is_shown_where_it_was(graded):
    page = (graded / "marks" / "week.1.html").read_text("utf-8")
    assert re.search(r"File &#34;spins.py&#34;, line [12], in &lt;module&gt;", page)


def test_it_names_what_it_left_out(graded):
    assert "left out: 'x.md'." in (graded / "said").read_text()


def bot_in(tmp_path, source):
    (path := tmp_path / "entry.py").write_bytes(source)
    return make_entrant(path).load()


PLAYING = Match(seed=1, first_pass="hold").after("2C")
VIEW = PLAYING.view(PLAYING.turn)


@pytest.mark.parametrize(
    "source",
    [
        LOWEST.encode("utf-16"),
        LOWEST.replace("♠", "").encode("cp1252"),
        b"get_ipython().run_line_magic('pip', 'install x')\n" + LOWEST.encode(),
        LOWEST.replace("\n", "\r\n").encode(),
        b"# coding: latin-1\n# \xe9\nbot = lambda seen: seen.legal[0]",
        "# coding: shift_jis\nassert len('表') == 1\nbot = lambda v: v.legal[0]".encode(
            "shift_jis"
        ),
        "assert len('Q♠') == 2\nbot = lambda v: v.legal[0]".encode(),
        b"def rank(card): return card.rank\ndef mine(view): return min(view.legal, key=rank)",
        b"from hearts_widget import Classic\nclass Mine:\n def __call__(self, view):"
        b" return view.legal[0]",
        b"def low(view): return view.legal[0]\ndef bot(view): return globals()['low'](view)",
        b"import threading\nlock = threading.Lock()\ndef bot(view):\n with lock:"
        b" return view.legal[0]",
    ],
)
def test_the_bot_is_found_however_the_file_was_written(tmp_path, source):
    assert bot_in(tmp_path, source)()(VIEW) == VIEW.legal[0]


def test_a_folder_for_each_student_enters_beside_a_baseline(tmp_path):
    for name in ("first/a.py", "second/work/b.PY", "second/.old/c.py", "marks.ipynb"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("")
    names = [
        entrant.name for entrant in make_entrants([str(tmp_path), "beginner"], SubmissionReader())
    ]
    assert names == ["beginner", "first/a.py", "marks.ipynb", "second/work/b.PY"]


def test_files_of_one_name_go_by_their_folders(tmp_path):
    files = [str(tmp_path / student / "bot.py") for student in ("second", "first")]
    names = [entrant.name for entrant in make_entrants([*files, "random"], SubmissionReader())]
    assert names == ["first/bot.py", "random", "second/bot.py"]


def test_a_files_own_pass_is_used(tmp_path):
    bot = bot_in(tmp_path, LOWEST.encode() + b"def pass_cards(view): return view.hand[:3]")()
    view = Match(seed=1).view("south")
    assert ask(bot, view).move == view.hand[:3]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (b"", "has no bot"),
        (b"def one(view): pass\ndef two(view): pass", "could be one or two"),
        (b"class bot: pass", "bot has no __call__"),
        (b"#" * (MOST_CODE_BYTES + 1), "over the limit of 5 MB"),
    ],
    ids=range(4),
)
def test_a_file_that_is_no_bot_is_told_so(tmp_path, source, complaint):
    with pytest.raises(BotError, match=complaint):
        bot_in(tmp_path, source)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["missing"], "Cannot read the folder missing"),
        (["empty"], "no .py files in empty"),
        ([".", "--out", "one.py/marks"], "Cannot write one.py.marks.csv"),
        ([".", "--against", "gone.py"], "gone.py cannot play. There is no such file."),
        (["one.py", "--tournament"], "two entrants or more"),
        ([".", "--starter", "gone.py"], "starter=gone.py cannot play"),
        ([".", "--roster", "gone.csv"], "Cannot read the roster gone.csv"),
        ([".", "--feedback", "out", "--mark", "one.py"], "one.py has no rubric"),
        ([".", "--cache", "one.py"], "Cannot keep a cache in"),
        ([".", "--moon", "half"], "moon must be"),
    ],
)
def test_the_command_refuses_before_it_starts(tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.py").write_text("")
    (tmp_path / "empty").mkdir()
    with pytest.raises(SystemExit, match=complaint):
        main(["compare", *arguments])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty", "one.py"]
