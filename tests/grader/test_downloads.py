"""Whatever the course site hands over, each student comes out once."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget import Match
from hearts_widget.grader.entrant_list import make_entrant, make_entrants
from hearts_widget.grader.submissions import collecting, folders
from hearts_widget.grader.submissions.assignment import Assignment
from hearts_widget.grader.submissions.collecting import SubmissionReader
from hearts_widget.grader.submissions.folders import SizeLimit

from . import courses
from .courses import HIGHEST, LOWEST, UTILS, WEIGHED, WORK, notebook, zipped

MATCH = Match(seed=2, first_pass="hold")
VIEWS = []
for _ in range(30):
    VIEWS.append(MATCH.view(MATCH.turn))
    MATCH = MATCH.after(VIEWS[-1].legal[0])
SITES = [courses.canvas, courses.moodle, courses.gradescope, courses.nbgrader]


def plays_like(entrant, source):
    exec(source, names := {})
    return list(map(entrant.load()(), VIEWS)) == list(map(names["bot"], VIEWS))


def entered(path, starter=None):
    return {each.name: each for each in make_entrants(path, SubmissionReader(Assignment(starter)))}


def from_zip(tmp_path, files):
    (path := tmp_path / "submissions.zip").write_bytes(zipped(files))
    return entered(path)


@pytest.mark.parametrize("site", [*SITES, courses.plain])
def test_each_student_has_one_row_with_their_latest_bot(site, tmp_path):
    entrants = list(from_zip(tmp_path, site([work for work, _ in WORK])).values())
    assert len(entrants) == len(WORK)
    for number, (entrant, (_, expected)) in enumerate(zip(entrants, WORK, strict=True), 1):
        assert entrant.student.id == ("" if site is courses.plain else str(1000 + number))
        assert entrant.student.late == (number == 2 if site is courses.canvas else None)
        if expected.startswith("def"):
            assert plays_like(entrant, expected)
        elif "legal move" not in expected:
            assert entrant.problem == expected
    assert entrants[2].notes == ()
    assert entrants[4].notes == ("final.ipynb was graded, and not v9.ipynb.",)


@pytest.mark.parametrize("site", SITES)
def test_an_unzipped_download_gives_the_same_students(site, tmp_path, write):
    files = site([work for work, _ in WORK])
    unzipped, packed = entered(write(files)), from_zip(tmp_path, files)
    assert [each.student for each in unzipped.values()] == [e.student for e in packed.values()]


def test_canvas_names_of_every_kind(write):
    files = {
        "studentone_12_901_bot.py": WEIGHED,
        "studentone_12_902_utils (1)-2.py": UTILS,
        "studentone_12_903_utils-2.py": UTILS,
        "studentone_12_904_weights-1.json": '{"place": -1}',
        "studentone_LATE_13_905_my_2_3_bot.py": LOWEST,
        "studentthree_late_14_text.html": "<p>Sorry</p>",
        "LATE_anon_aB3x9_906_bot.py": LOWEST,
    }
    found = entered(write(files))
    assert {name: (each.student.id, each.student.late) for name, each in found.items()} == {
        "anon_aB3x9": ("anon_aB3x9", True),
        "studentone (12)": ("12", False),
        "studentone (13)": ("13", True),
        "studentthree": ("14", True),
    }
    assert plays_like(found["studentone (12)"], HIGHEST)
    assert found["studentone (13)"].program.path == "my_2_3_bot.py"
    assert "text.html, a link or typed text" in found["studentthree"].doubt


def test_moodle_without_folders_and_with_typed_text(write):
    files = {
        "student one_7_assignsubmission_file_bot.py": WEIGHED,
        "student one_7_assignsubmission_file_utils.py": UTILS,
        "student one_7_assignsubmission_file_weights.json": '{"place": 0}',
        "student one_7_assignsubmission_onlinetext_/onlinetext.html": "",
        "student two_8_assignsubmission_onlinetext/onlinetext.html": "",
    }
    one, two = entered(write(files)).values()
    assert plays_like(one, LOWEST)
    assert "onlinetext.html" in two.doubt
    assert (one.student.folder, two.student.id) == ("student one_7_assignsubmission_file_", "8")


def test_each_member_of_a_gradescope_group_has_a_row(write):
    index = (
        "submission_1:\n  :submitters:\n  - {':name': a, ':sid': 007, ':email': a@example.edu}\n"
        "  - :name: b\n    :sid:\n    :email: b@example.edu\n"
        "submission_2:\n  :submitters:\n  - :name: c\n    :sid: '9'\n"
    )
    found = entered(write({"submission_metadata.yml": index, "submission_1/bot.py": LOWEST}))
    assert [(each.student.id, each.doubt) for each in found.values()] == [
        ("007", ""),
        ("b@example.edu", ""),
        ("9", "Its folder submission_2 is not in the download. Download it again."),
    ]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_plain_folder_loses_nobody(write, tmp_path, is_zipped):
    files = {
        "starter.py": LOWEST,
        "hw_1_2_a.py": WEIGHED,
        "hw_1_2_b.py": "import lib.moves\nbot = lib.moves.first",
        "lib/moves.py": "def first(view): return view.legal[0]",
        "utils.py": UTILS,
        "weights.json": '{"place": -1}',
        "student-01/bot.py": LOWEST,
        "student-01/other.py": HIGHEST,
        "student-01/plots.py": "x = 1",
        "student-02/notes.txt": "",
        "student-03.zip": zipped({"bot.py": LOWEST}),
        "section/student-04/a.ipynb": notebook(LOWEST),
        "section/student-05/a.ipynb": notebook(LOWEST),
        "student-06/env/pyvenv.cfg": "",
        "student-06/env/lib/bot.py": LOWEST,
        "student-07/pyvenv.cfg": "",
        "student-07/Lib/site-packages/a.py": LOWEST,
        "student-07/bot.py": HIGHEST,
        "student-08.py": "import student09\nx = 'student-10'\n" + LOWEST,
        "student09.py": "def mine(view): pass",
        "student-10/hw/bot.py": LOWEST,
        "venv/pyvenv.cfg": "",
        "venv/bin/a.py": LOWEST,
        "notes.txt": "",
    }
    (path := tmp_path / "all.zip").write_bytes(zipped(files))
    reader = SubmissionReader()
    found = {each.name: each for each in make_entrants(path if is_zipped else write(files), reader)}
    assert list(found) == [
        *("hw_1_2_a.py", "hw_1_2_b.py", "section/student-04/a.ipynb", "section/student-05/a.ipynb"),
        *("starter.py", "student-01", "student-02", "student-03.zip", "student-06"),
        *("student-07/bot.py", "student-08.py", "student-10/hw/bot.py", "student09.py"),
    ]
    assert [name for name in found if found[name].doubt] == ["student-01", "student09.py"]
    assert sorted(reader.left_out) == ["notes.txt", "venv"]
    assert sorted(reader.helpers) == ["lib", "utils.py", "weights.json"]
    assert plays_like(found["hw_1_2_a.py"], HIGHEST)
    assert plays_like(found["hw_1_2_b.py"], LOWEST)
    assert plays_like(found["student-07/bot.py"], HIGHEST)
    assert found["student-06"].outcome.is_failed


@pytest.mark.parametrize(
    "others", [{"late/di_final.py": HIGHEST}, {"late/di.py": LOWEST, "a.py": LOWEST}]
)
def test_a_subfolder_that_may_hold_two_students_is_held(write, others):
    found = entered(
        write({"late/cy.py": LOWEST, "b/bot.py": LOWEST, "b/final.py": HIGHEST} | others)
    )
    assert "are different students'" in found["late"].doubt
    assert plays_like(found["b/final.py"], HIGHEST)


def test_names_that_only_look_like_canvass_and_the_instructors_notebook_hide_nobody(write):
    files = {"a_2030_1_9.py": "def mine(view): pass", "b_2030_2_9.py": "oops("}
    marks = notebook("result.failures['a_2030_1_9.py'], result.failures['b_2030_2_9.py']")
    assert list(entered(write(files | {"marks.ipynb": marks}))) == [*files, "marks.ipynb"]
    tried = {"mine.py": "def mine(view): pass", "try.py": "import mine"}
    assert list(entered(write(tried, "tried"))) == list(tried)


def test_an_untouched_starter_is_not_the_latest_bot(tmp_path, write):
    starter = make_entrant(write({"starter.py": LOWEST}, "given") / "starter.py").program
    files = courses.moodle([{"mine.py": HIGHEST, "starter.py": LOWEST}])
    (path := tmp_path / "all.zip").write_bytes(zipped(files))
    assert entered(path, starter)["student-01"].program.path == "mine.py"


def test_an_untouched_starter_is_the_bot_when_the_work_is_in_its_helper(write):
    starter = make_entrant(write({"starter.py": WEIGHED}, "given") / "starter.py").program
    files = courses.moodle([{"starter.py": WEIGHED, "utils.py": UTILS}])
    assert entered(write(files), starter)["student-01"].program.path == "starter.py"


@given(st.lists(st.sampled_from(["..", "", ".", "C:", "a", "b\\..\\..", "é"]), max_size=4))
def test_any_path_in_a_zip_stays_inside_the_students_own_files(tmp_path_factory, parts):
    path = tmp_path_factory.mktemp("zip") / "work.zip"
    path.write_bytes(zipped({"bot.py": LOWEST, "/".join([*parts, "data.txt"]): "x"}))
    with make_entrant(path).program.files.open() as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("data.txt"))
    assert not {"..", ""} & set(name.split("/"))
    assert list(path.parent.iterdir()) == [path]


def test_one_students_oversized_zip_costs_only_their_row(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "STUDENT_LIMIT", SizeLimit(20, 1_000_000))
    with ZipFile(large := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("bot.py", " " * 2_000_000)
    deep = zipped({"bot.py": LOWEST})
    for _ in range(3):
        deep = zipped({"again.zip": deep})
    many = zipped({f"{number}.py": "" for number in range(21)})
    works = [{"a.zip": large.getvalue()}, {"a.zip": deep}, {"a.zip": many}, {"a.py": LOWEST}]
    assert [each.problem for each in from_zip(tmp_path, courses.moodle(works)).values()] == [
        "a.zip is over the limit of 1 MB, unpacked.",
        "again.zip is in zips more than 3 deep.",
        "a.zip has more than the limit of 20 files.",
        "",
    ]


def test_a_download_that_cannot_be_read_is_refused(tmp_path, monkeypatch, write):
    with pytest.raises(ValueError, match=r"Cannot read cut\.zip: File is not a zip file"):
        entered(write({"cut.zip": zipped({"a.py": LOWEST})[:-30]}) / "cut.zip")
    with pytest.raises(ValueError, match=r"submission_metadata\.yml is damaged"):
        from_zip(tmp_path, {"submission_metadata.yml": "- ["})
    monkeypatch.setattr(collecting, "CLASS_LIMIT", SizeLimit(2, 1000))
    with pytest.raises(ValueError, match="more than the limit of 2 files"):
        from_zip(tmp_path, {"a.py": "", "b.py": "", "c.py": ""})
