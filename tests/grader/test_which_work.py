"""The work that is graded is the work that the student meant, or else they are held."""

import json
from functools import partial

import pytest

from hearts_widget import Classic, Match
from hearts_widget.course.steps.check_list import read_checks
from hearts_widget.grader.bots.errors import BotError, HeldError
from hearts_widget.grader.bots.stops import StopKind, failure_cause
from hearts_widget.grader.entrant_list import make_entrant, make_entrants
from hearts_widget.grader.submissions.assignment import Assignment, shipped_notebooks
from hearts_widget.grader.submissions.collecting import SubmissionReader
from hearts_widget.grader.submissions.load_log import LoadLog
from hearts_widget.players import ask

from . import courses
from .courses import HIGHEST, LOWEST, notebook, zipped

PLAYING = Match(seed=1, first_pass="hold").after("2C")
VIEW, PASSING = PLAYING.view(PLAYING.turn), Match(seed=1).view("south")
UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"
OTHER = LOWEST.replace("bot", "other")
PASS = "def pass_cards(view): return view.hand[:3]\n"
CLASS = "class B:\n    def __call__(self, view): return view.legal[-1]\n"
PLOT = "import matplotlib.pyplot as plt\nfigure, axes = plt.subplots()"
PLACED = "def bot(view): return view.legal[PLACE[0]]\n"
GUARD = "if __name__ == '__main__':\n    "
FALLBACK = "try:\n    import no_nets\nexcept ImportError:\n    no_nets = None\n"
SHIPPED = {path.name: path.read_text("utf-8") for path in shipped_notebooks()}


def reading(path):
    return f"import os, pathlib\nPLACE = [int(pathlib.Path({path}).read_text())]\n{PLACED}"


@pytest.fixture
def hand_in(tmp_path):
    """Gives the entrant of a Canvas student who uploads these files, in this order."""

    def hand_in(files, choose=None, **options):
        (path := tmp_path / "all.zip").write_bytes(zipped(courses.canvas([files])))
        assignment = Assignment(choose=choose and {"student01": choose}, **options)
        (entrant,) = make_entrants(path, SubmissionReader(assignment))
        return entrant

    return hand_in


def played(entrant):
    """Which of its legal cards the bot plays, or why it is held."""
    try:
        return (
            entrant.doubt
            or {VIEW.legal[0]: "lowest", VIEW.legal[-1]: "highest"}[entrant.load()()(VIEW)]
        )
    except HeldError as error:
        return str(error)


@pytest.mark.parametrize(
    "cells",
    [
        [HIGHEST, OTHER, "for bot in [bot, other]:\n    print(bot)"],
        [
            HIGHEST,
            OTHER,
            "for name, bot in {'a': bot, 'b': other}.items(): pass",
            "[bot for bot in 'a']",
        ],
        [LOWEST, HIGHEST.replace("bot", "best"), "bot = best"],
        ["def rank(card): return card.rank\ndef mine(v): return max(v.legal, key=rank)"],
        [CLASS, "mine = B()"],
        ["from hearts_widget import Classic\nrival = Classic()", HIGHEST.replace("bot", "mine")],
        ["oops\n" + LOWEST, HIGHEST],
        [HIGHEST, "oops\n" + HIGHEST],
        [CLASS, "bot = B()", "from hearts_widget import *\nassert check_step('trained', bot)"],
        ["try:\n    from no_bar import bar\nexcept ImportError:\n    bar = list", HIGHEST],
        [HIGHEST, "import not_installed\nnot_installed.show(bot)", "view = oops\nbot(view)"],
        ["PLACE = [-1]", PLACED, "print(PLACE.shape)", "oops\nimport os", *[PLOT] * 12],
        [
            "from no_bar import bar\ndef train(): return bar()",
            "PLACE = [-1]\n" + PLACED,
            "if __name__ == '__main__':\n    print(train(), PLACE, bot(None))",
        ],
        [
            "with open(__file__) as f: PLACE = [-1]",
            PLACED,
            f"{GUARD}with open('w') as f: f.write('')",
        ],
        [f"{GUARD}PLACE = [0]", "PLACE = [-1]", PLACED],
        ["import os\nos.chdir('/content/drive/hw')\nPLACE = [-1]", PLACED],
        ["import asyncio\nPLACE = await asyncio.sleep(0, [-1])", PLACED],
        ["!cp a b\n%env K=2", HIGHEST],
    ],
    ids=range(18),
)
def test_the_usual_mess_in_a_notebook_is_marked(hand_in, cells):
    assert played(hand_in({"a.ipynb": notebook(*cells)})) == "highest"


@pytest.mark.parametrize(
    ("cells", "doubt", "choice"),
    [
        (["def score(view): return 1", "def mine(v): return v.legal[-1]"], "score or mine", "mine"),
        (
            [HIGHEST.replace("bot", "helper"), "def mine(view)\n    pass"],
            "helper or mine",
            "helper",
        ),
        ([HIGHEST, *[PLOT] * 12, "oops\n" + LOWEST], "cell 14 stopped at line 1", "bot"),
        ([HIGHEST, "def bot(view)\n    pass"], "its `bot` is an earlier one", "bot"),
        (
            [
                "PLACE = [-1]",
                PLACED,
                "import seaborn\nfor _ in 'ab':\n    a, b = seaborn.x()\n    PLACE[0] = 0",
            ],
            "changed `PLACE`",
            "bot",
        ),
        (
            [
                "try:\n    import no_nets\nexcept ImportError:\n    no_nets = None",
                "def bot(view): return view.legal[0 if no_nets else -1]",
            ],
            "`no_nets` is not installed",
            "bot",
        ),
        (
            [
                "from operator import neg",
                "from no_nets import neg",
                "bot = lambda v: v.legal[neg(1)]",
            ],
            "its `neg` is an earlier one",
            "bot",
        ),
        (
            [HIGHEST, "mine = bot", "from hearts_widget import Classic\nbot = Classic()"],
            "to a built-in",
            "mine",
        ),
        (["PLACE = [-1]", PLACED, "PLACE = trian()"], "its `PLACE` is an earlier one", "bot"),
        (["PLACE = [-1]", PLACED, "import no_nets\nno_nets.fit(PLACE)"], "changed `PLACE`", "bot"),
        (
            [HIGHEST, OTHER, "from hearts_widget import *\nif compare([]).a < 0: bot = other"],
            "earlier",
            "bot",
        ),
        ([LOWEST, CLASS, "for each in [bot, B()]:\n    bot = each"], "again, in a loop", "bot"),
        ([HIGHEST.replace("bot", "my_bot"), "def score(view): pass"], "a.ipynb:my_bot`", "my_bot"),
        (["PLACE = [-1]", PLACED, f"{GUARD}PLACE = [0]"], "`PLACE` may be set", "bot"),
        (["PLACE = [-1]", PLACED, f"{GUARD}PLACE.insert(0, 0)"], "`PLACE` may be set", "bot"),
        (["PLACE = [-1]", PLACED, "def fit(a): a[0] = 0", f"{GUARD}fit(PLACE)"], "be set", "bot"),
        (
            ["PLACE = (-1,)", PLACED, "def fit():\n global PLACE; PLACE = 0,", f"{GUARD}fit()"],
            "be set",
            "bot",
        ),
        (["%env K=0\nimport os\nPLACE = [int(os.getenv('K', -1))]", PLACED], "`%env K=0`", "bot"),
        ([CLASS, f"{GUARD}mine = B(); mine.load()"], "`B` may be set", "B"),
    ],
    ids=range(19),
)
def test_a_doubt_in_a_notebook_holds_it_until_the_instructor_chooses(hand_in, cells, doubt, choice):
    files = {"a.ipynb": notebook(*cells)}
    assert doubt in played(hand_in(files))
    assert played(hand_in(files, f"a.ipynb:{choice}")) == "highest"


def test_a_search_with_the_students_own_beliefs_is_a_rival_to_those_beliefs(hand_in):
    search = "from hearts_widget import MonteCarlo\nmine = MonteCarlo(beliefs=guess)"
    entrant = hand_in({"a.ipynb": notebook("def guess(view): return {}", search)})
    assert "could be guess or mine" in played(entrant)


@pytest.mark.parametrize(
    "cells",
    [
        ["import no_nets", "def bot(view): return no_nets.best(view)"],
        ["import no_nets\nnet = no_nets.load()", "print(net)\n" + HIGHEST],
        ["from no_nets import *", "def bot(view): return best(view)"],
        ["import no_nets", "class Mine(no_nets.Net):\n    def __call__(self, view): pass"],
    ],
    ids=range(4),
)
def test_a_package_that_the_bot_needs_and_the_machine_lacks_holds_it(hand_in, cells):
    assert "imports `no_nets`" in played(hand_in({"a.ipynb": notebook(*cells)}))


def test_a_bot_that_its_own_error_left_undefined_has_failed(hand_in):
    cells = ["def score(view): return 1", *[PLOT] * 12, *["oops"] * 12, "1 / 0\n" + LOWEST]
    log = LoadLog()
    with pytest.raises(BotError, match=r"no bot\. a\.ipynb, cell 26 stopped") as raised:
        hand_in({"a.ipynb": notebook(*cells)}).load(log=log)
    assert not isinstance(raised.value, HeldError)
    assert "cell 26" in log.notes[-2]
    assert log.notes[-1] == "It skipped code in 15 more places."


@pytest.mark.parametrize(
    ("loop", "expected"),
    [
        ("while True: pass", "highest"),
        ("while True: bot(None)", "highest"),
        ("while True: PLACE[0] = 0", "may have changed `PLACE`"),
        ("while True: train()", "may have changed `PLACE`"),
        ("while True: open('w.txt', 'w')", "may have changed `w.txt`"),
    ],
)
def test_a_cell_that_never_ends_is_skipped_unless_it_trains_the_bot(hand_in, loop, expected):
    cells = [reading("'w.txt'"), "def train(): PLACE.clear()", loop]
    entrant = hand_in({"a.ipynb": notebook(*cells), "w.txt": "-1"})
    assert expected in played(entrant.without_step(4, "It ran out of time."))


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": CLASS + PASS + "bot = B()"},
        {"a.py": CLASS + PASS + "bot = B"},
        {"a.py": CLASS + PASS + "bot = B().__call__"},
        {
            "a.py": CLASS
            + "    def pass_cards(self, view): return view.hand[:3]\nbot = B().__call__"
        },
        {
            "a.py": CLASS
            + "    def pass_cards(self, v): return v.hand[:3]\nbot = B()\npass_cards = min"
        },
        {"a.py": "from hearts_widget import Classic\nbot = Classic()\n" + PASS},
        {"a.py": "from hearts_widget import Classic as bot\n" + PASS},
        {"a.py": "import helper\nbot = helper.mine", "helper.py": OTHER + PASS + "mine = other"},
        {"a.py": "from helper import B\nbot = B()", "helper.py": CLASS + PASS},
        {"a.ipynb": notebook("from helper import bot", PASS), "helper.py": LOWEST},
    ],
    ids=range(10),
)
def test_the_students_pass_is_used_whatever_kind_of_thing_the_bot_is(hand_in, files):
    assert ask(hand_in(files).load()(), PASSING).move == PASSING.hand[:3]
    assert ask(Classic(), PASSING).move != PASSING.hand[:3]


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"final.py": HIGHEST, "scratch.py": LOWEST}, "final.py"),
        ({"a.zip": zipped({"mine.py": HIGHEST, "old/mine.py": LOWEST})}, "mine.py"),
        ({"from_scratch.py": HIGHEST, "testBot.py": LOWEST}, "from_scratch.py"),
        ({"bot.py": LOWEST, "bot (1).py": HIGHEST}, "bot (1).py"),
        ({"bot_v9.py": LOWEST, "bot_v10.py": HIGHEST}, "bot_v10.py"),
        ({"a.ipynb": notebook(LOWEST, HIGHEST, "bot(3)"), "b.py": "# Mine\n" + HIGHEST}, "a.ipynb"),
        ({"a.py": HIGHEST, "a.zip": zipped({"hw/a.py": HIGHEST})}, "hw/a.py"),
        ({"a.py": "import b\nbot = lambda v: b.bot(v) and v.legal[-1]", "b.py": LOWEST}, "a.py"),
        ({"a.py": HIGHEST, "try.py": "from a import bot\ninput()"}, "a.py"),
        ({"mine.py": HIGHEST, **SHIPPED}, "mine.py"),
        (
            {"mine.py": HIGHEST, "a.ipynb": SHIPPED["first-bot.ipynb"].replace("seed=3", "seed=4")},
            "mine.py",
        ),
        ({"a.py": HIGHEST, "data.rar": "", "Untitled.ipynb": ""}, "a.py"),
        (
            {"a.ipynb": notebook("%run b.ipynb", PLACED), "b-1.ipynb": notebook("PLACE = [-1]")},
            "a.ipynb",
        ),
        (
            {
                "a.zip": zipped(
                    {"p/__init__.py": "PLACE = [-1]", "p/a.py": "from . import PLACE\n" + PLACED}
                )
            },
            "p/a.py",
        ),
        ({"a.py": "import not_installed, os\n" + HIGHEST, "b.py": ""}, "a.py"),
        ({"a.py": "import os\nos.chdir(r'Q:\\me')\n" + HIGHEST}, "a.py"),
        ({"a.py": "from u import PLACE\n" + PLACED, "u.py": FALLBACK + "PLACE = [-1]"}, "a.py"),
    ],
    ids=range(17),
)
def test_one_file_of_several_is_graded_where_their_names_or_code_show_which(hand_in, files, main):
    entrant = hand_in(files)
    assert (played(entrant), entrant.outcome.graded) == ("highest", main)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": HIGHEST, "b.py": LOWEST},
        {"a.py": HIGHEST.replace("bot", "mine"), "scratch.py": LOWEST},
        {"a.py": HIGHEST, "a.ipynb": notebook(LOWEST)},
        {"a.py": HIGHEST, "a_v1.py": LOWEST},
        {"final.py": LOWEST, "a.py": HIGHEST},
        {"a.py": HIGHEST, "b.ipynb": "{cut short"},
        {"a.py": HIGHEST, "b.py": "import a\n" + LOWEST},
        {"a.py": "PLACE = [0]\nPLACE.insert(0, -1)\n" + PLACED, "b.py": "PLACE = [0]\n" + PLACED},
        {"a.py": HIGHEST, "a-1.py": LOWEST},
        {"a-1.py": LOWEST, "a.py": HIGHEST},
    ],
    ids=range(10),
)
def test_two_files_of_different_work_are_held_until_one_is_chosen(hand_in, files):
    assert "each hold different work" in played(hand_in(files))
    assert played(hand_in(files, "a.py")) == "highest"


@pytest.mark.parametrize(
    ("choose", "complaint"),
    [
        ({"student01": "c.py"}, "not one of"),
        ({"student1": "a.py"}, "Did you mean 'student01'"),
        ({"student01": None}, "must give"),
        (["a.py"], "must map names"),
    ],
)
def test_a_choice_that_fits_nothing_is_refused(write, choose, complaint):
    download = write(courses.canvas([{"a.py": HIGHEST, "b.py": LOWEST}]))
    with pytest.raises(ValueError, match=complaint):
        make_entrants(download, SubmissionReader(Assignment(choose=choose)))


@pytest.mark.parametrize(
    ("path", "files"),
    [
        ("'w.txt'", {f"w-{UUID}.txt": "-1"}),
        ("'w.txt'", {"w (1)-1.txt": "-1"}),
        ("'w.txt'", {"w.txt": "-1", "w-20.txt": "0"}),
        ("f'w_v{3}.txt'", {"w_v3-1.txt": "-1"}),
        ("next(pathlib.Path().glob('*.txt'))", {"w-1.txt": "-1"}),
        ("'w-2.txt'", {"w-1.txt": "0", "w-2-1.txt": "-1"}),
        ("'w.txt'", {"w.txt": "-1", "w-1.txt": "-1"}),
        ("os.path.dirname(__file__) + '/w.txt'", {"w.txt": "-1"}),
        ("'Weights.json'", {"weights.json": "-1"}),
        ("'%s.txt' % 'w'", {"w-1.txt": "-1"}),
        (r"'data\\w.txt'", {"w.txt": "-1"}),
        (r"'data\\' + 'w' + '.txt'", {"a.zip": zipped({"data/w.txt": "-1"})}),
        ("os.path.join('Data', 'W.txt')", {"a.zip": zipped({"data/w.txt": "-1"})}),
        ("pathlib.Path(__file__).parent / 'data' / 'w.txt'", {"w.txt": "-1"}),
    ],
    ids=range(14),
)
def test_a_file_opens_as_it_did_on_the_students_computer(hand_in, path, files):
    assert played(hand_in({"a.py": reading(path), **files})) == "highest"


def test_a_name_that_this_computer_cannot_unpack_holds_the_work(hand_in):
    assert "cannot be unpacked" in played(hand_in({"a.py": HIGHEST, "x" * 300 + ".txt": ""}))


def test_a_file_that_is_missed_by_a_name_made_at_run_time_holds_the_work(hand_in):
    entrant = hand_in({"a.py": reading("'w.txt'.upper()"), "w.txt": "-1"})
    assert "did not find W.TXT, and may mean w.txt" in played(entrant)


@pytest.mark.parametrize("name", [f"utils-{UUID}.py", "utils (2).py", "utils.py-1.txt"])
def test_a_helper_imports_under_the_name_that_the_student_gave_it(hand_in, name):
    assert (
        played(hand_in({"a.py": "from utils import PLACE\n" + PLACED, name: "PLACE = [-1]"}))
        == "highest"
    )


@pytest.mark.parametrize(
    ("source", "files", "doubt"),
    [
        (reading("'w.txt'"), {"w.txt": "-1", "w (1).txt": "0"}, "may be a newer copy"),
        (reading("'w.txt'"), {"w-1.txt": "0", "w (2)-1.txt": "-1"}, "w (2)-1.txt and w-1.txt"),
        (reading("'/content/w.txt'"), {"w.txt": "-1"}, "outside what was handed in"),
        (reading(r"'C:\\me\\w.txt'"), {"w.txt": "-1"}, "outside what was handed in"),
        (reading("'w.npy'"), {"final.npy": ""}, "what was handed in is final.npy"),
        (reading("'w.json'"), {"weights.json": "-1"}, "what was handed in is weights.json"),
        ("from u import PLACE\n" + PLACED, {"u.py": "PLACE = [0]", "u-2.py": ""}, "newer copy"),
        ("", {"work.rar": ""}, "work.rar must be unpacked"),
        (reading("'w.txt'"), {"w.txt": "-1", "w-2.txt": "0"}, "may be a newer copy"),
        (reading("f'w_v{3}.txt'"), {"w_v3-1.txt": "-1", "w_v3-2.txt": "0"}, "which could be"),
    ],
    ids=range(10),
)
def test_a_doubt_about_a_file_that_the_bot_uses_holds_it(hand_in, source, files, doubt):
    assert doubt in hand_in({"a.py": source, **files}).doubt


@pytest.mark.parametrize("name", [f"policy-{UUID}.npy", "policy (1).npy", "Policy.npy"])
def test_the_third_weeks_notebook_finds_its_policy(hand_in, name):
    entrant = hand_in({"week.ipynb": SHIPPED["a-bot-that-learns.ipynb"], name: b"trained"})
    with entrant.program.files.open() as archive:
        assert (archive.read("policy.npy"), entrant.doubt, entrant.notes) == (b"trained", "", ())


def test_checks_pick_the_file_that_defines_what_they_need(hand_in):
    edited = {name: json.loads(SHIPPED[name]) for name in ("tree-search.ipynb", "first-bot.ipynb")}
    for each in edited.values():
        each["cells"].append({"cell_type": "code", "source": "x = 1"})
    files = {name: json.dumps(each) for name, each in edited.items()}
    assert hand_in(files, checks=read_checks("tree-search")).outcome.graded == "tree-search.ipynb"


def test_a_notebook_whose_work_is_its_training_is_not_taken_for_untouched(hand_in):
    solved = SHIPPED["a-bot-that-learns.ipynb"].replace("return rewards ", "return rewards - 1 ")
    entrant = hand_in(SHIPPED | {"a-bot-that-learns.ipynb": solved})
    assert (entrant.outcome.graded, entrant.doubt) == ("a-bot-that-learns.ipynb", "")


def test_the_starter_tells_this_weeks_notebook_from_the_others(hand_in):
    files = {
        name: notebook(source)
        for name, source in [("first-bot.ipynb", LOWEST), ("tree-search (1).ipynb", HIGHEST)]
    }
    (starter,) = (make_entrant(p).program for p in shipped_notebooks() if p.stem == "tree-search")
    assert "different work" in played(hand_in(files))
    assert played(hand_in(files, starter=starter)) == "highest"


def test_the_instructors_checks_need_not_be_handed_in_and_are_never_the_work(hand_in, write):
    source = "def check_low(low):\n    assert low() == 1\ndef low(): pass\n" + LOWEST
    checks = read_checks(write({"week1.py": source}) / "week1.py")
    work = "from week1 import *\nfrom hearts_widget import *\nassert check_step(check_low, 1)\n"
    for files in ({}, {"week1.py": source}):
        entrant = hand_in(
            {"a.py": work + "from b import *\n" + HIGHEST, "b.py": "def low(): return 1", **files},
            checks=checks,
        )
        assert played(entrant) == "highest"
        assert entrant.load_names(["low"])["low"]() == 1


def test_the_row_names_the_file_the_cell_and_the_function(hand_in):
    hand_in({"a.ipynb": notebook(OTHER, "bot = other", "print(bot)")}).load(log=(log := LoadLog()))
    assert log.graded == "a.ipynb, cell 2, bot = other"


@pytest.mark.parametrize("work", [{"week3.ipynb": notebook(HIGHEST)}, {"week3.py": HIGHEST}])
def test_work_with_the_name_of_the_checks_file_is_still_graded(hand_in, write, work):
    checks = read_checks(write({"week3.py": "def check_plays(bot): pass"}) / "week3.py")
    assert played(hand_in(work | {"utils.py": "x = 1"}, checks=checks)) == "highest"


MINE = HIGHEST.replace("bot", "mine")


@pytest.mark.parametrize(
    ("files", "has_starter", "choice"),
    [
        ({"a.py": LOWEST, "b.py": MINE}, False, "b.py:mine"),
        ({"a.py": LOWEST + MINE}, True, "a.py:mine"),
        ({"a.ipynb": notebook(LOWEST, CLASS)}, True, "a.ipynb:B"),
    ],
)
def test_a_bot_that_may_be_the_starters_is_held_beside_an_unused_function(
    hand_in, write, files, has_starter, choice
):
    starter = make_entrant(write({"a.py": LOWEST}) / "a.py").program if has_starter else None
    assert f"`{choice}`, choose that" in played(hand_in(files, starter=starter))
    assert played(hand_in(files, choice, starter=starter)) == "highest"


@pytest.mark.parametrize(
    ("files", "has_starter"),
    [
        ({"a.py": HIGHEST, "b.py": OTHER}, True),
        ({"a.py": HIGHEST + OTHER}, True),
        ({"a.py": HIGHEST + OTHER}, False),
        ({"a.py": HIGHEST, "old.py": OTHER}, False),
        ({"a.py": HIGHEST, "b.py": PASS}, False),
        ({"a.py": HIGHEST, "b.py": f"import a\n{OTHER}print(a.bot, other)"}, False),
        ({"a.py": "import b\n" + HIGHEST, "b.py": OTHER}, False),
    ],
)
def test_a_students_own_bot_is_marked_beside_other_functions(hand_in, write, files, has_starter):
    starter = make_entrant(write({"a.py": LOWEST}) / "a.py").program if has_starter else None
    assert played(hand_in(files, starter=starter)) == "highest"


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        (
            {"a.py": "import u\nbot = u.mine", "u.py": FALLBACK + "def mine(view): return no_nets"},
            "`no_nets` is not installed",
        ),
        (
            {"a.py": "with open('w', encoding='utf-8') as f: f.read()\n" + HIGHEST, "w": b"\xe9"},
            "encoding",
        ),
        ({"a.py": "raise ImportError('No engine')\n" + HIGHEST}, "packages may differ"),
        ({"a.py": "from os import newer\nbot = newer"}, "packages may differ"),
        ({"a.py": "open('/content/drive/w')\n" + HIGHEST}, "not on this computer"),
        ({"a.ipynb": notebook("!sh make.sh", "open('w.txt')\n" + HIGHEST)}, "`!sh make.sh`"),
        ({"a.ipynb": notebook("%store -r PLACE", "PLACE\n" + PLACED)}, "`%store -r PLACE`"),
    ],
    ids=range(7),
)
def test_what_may_have_worked_on_the_students_computer_is_held(hand_in, files, doubt):
    assert doubt in played(hand_in(files))


@pytest.mark.parametrize(
    "slip", ["open('w.txt')", "oops", "{}['K']", "from hearts_widget import Crad; Crad"]
)
def test_a_students_own_error_is_theirs_after_a_command_that_changes_nothing(hand_in, slip):
    entrant = hand_in({"a.ipynb": notebook("!pip install x\n%matplotlib", f"{slip}\n{HIGHEST}")})
    with pytest.raises(BotError, match="no bot") as raised:
        entrant.load()
    assert failure_cause(raised.value).kind is StopKind.FAULT


ANSWER, STUB = "def f(): return 1\n", "def f(): pass\n"


def check_f(f):
    assert f() == 1


@pytest.fixture
def hand_in_for_check(hand_in, write):
    starter = make_entrant(write({"starter.py": STUB + LOWEST}) / "starter.py").program
    return partial(hand_in, checks=read_checks([check_f]), starter=starter)


@pytest.mark.parametrize(
    "files",
    [
        {"s.py": ANSWER + LOWEST, "a.py": "from s import *\n" + HIGHEST},
        {"s.py": ANSWER + LOWEST, "a.ipynb": notebook("%run s.py", HIGHEST)},
        {"q.ipynb": notebook(ANSWER), "a.py": HIGHEST},
        {"q.py": ANSWER, "a.py": HIGHEST, "starter.py": STUB + LOWEST, "old.py": "f = 0"},
        {"a.ipynb": notebook(ANSWER, HIGHEST, "for f in [f, print]: f()")},
    ],
    ids=range(5),
)
def test_the_bot_and_each_answer_come_from_where_the_student_wrote_them(hand_in_for_check, files):
    entrant = hand_in_for_check(files)
    assert (played(entrant), entrant.load_names(["f"])["f"]()) == ("highest", 1)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": HIGHEST, "s.py": ANSWER + LOWEST},
        {"a.py": STUB + HIGHEST, "q.py": ANSWER},
        {"a.py": MINE, "q.py": ANSWER},
    ],
    ids=range(3),
)
def test_a_file_that_defines_more_does_not_replace_different_work(hand_in_for_check, files):
    assert "`a.py`" in hand_in_for_check(files).doubt
    entrant = hand_in_for_check(files, "a.py")
    assert (played(entrant), entrant.load_names(["f"])["f"]()) == ("highest", 1)


def test_no_choice_of_bot_guesses_between_two_answers(hand_in_for_check):
    files = {"a.py": HIGHEST, "p.py": ANSWER, "q.py": "f = 0"}
    assert "p.py and q.py each define `f`" in hand_in_for_check(files, "a.py").doubt


TUNE = "from hearts_widget import compare\ndef tune(): {}.insert(0, int(compare([bot]).seed))"
SET_K = "from hearts_widget import compare\ndef tune():\n    global K\n    K = int(compare([bot]))"
SWEPT = "K = -1\ndef bot(view): return view.legal[K]\n"


@pytest.mark.parametrize(
    ("file", "cells", "expected"),
    [
        ("a.ipynb", ["PLACE = [-1]", PLACED, TUNE.format("PLACE"), "tune()"], "changed `PLACE`"),
        ("a.ipynb", ["PLACE, s = [-1], []", PLACED, TUNE.format("s"), "tune()"], "highest"),
        ("a.ipynb", [SWEPT, SET_K, "tune()"], "changed `K`"),
        ("a.ipynb", [SWEPT, "for K in [-1, 0]: pass"], "A loop sets `K` again"),
        ("a.ipynb", [SWEPT, "for K in [-1, 0]: pass", "K = -1"], "highest"),
        ("a.ipynb", [SWEPT, "def f():\n    for K in [0]: pass", "f()"], "highest"),
        ("a.ipynb", ["view = 0", HIGHEST, "for view in [1]: pass"], "highest"),
        ("a.py", [HIGHEST, "raise SystemExit"], "It called exit(). Remove that"),
        (
            "a.py",
            [
                "import logging\nlog = logging.getLogger('a')",
                "def bot(view): return log.debug('') or view.legal[-1]",
                GUARD + "log.setLevel(10)",
            ],
            "highest",
        ),
    ],
    ids=range(9),
)
def test_trying_the_bot_out_holds_it_only_if_that_could_change_it(hand_in, file, cells, expected):
    source = notebook(*cells) if file == "a.ipynb" else "\n".join(cells)
    assert expected in played(hand_in({file: source}))
