"""From results to a gradebook that can be uploaded, and a page for each student."""

import csv
import gzip
import io
import re
from base64 import b64decode
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from hearts_widget.cli import main

from . import courses
from .courses import DUCKER, LOWEST, canvas_roster, moodle_roster, zipped

REVOKER = "def bot(view):\n    print('<b>')\n    return view.hand[0]"
WORKS = [{"bot.py": DUCKER}, {"bot.py": LOWEST}, {"bot.py": REVOKER}]


def read(path, separator=","):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=separator))


@pytest.fixture(scope="module")
def results():
    return {}


@pytest.fixture
def graded(results, write, in_pyodide):
    """Grades a site's download. Tests that ask for the same class share its result."""

    def graded(site, deals=1, works=WORKS, **options):
        if (key := repr((site, deals, works, options))) not in results:
            download = write(site(works), site.__name__)
            results[key] = in_pyodide([download, "random"], deals=deals, seed=0, **options)
        return results[key]

    return graded


@pytest.fixture
def fill(tmp_path):
    def fill(result, roster, **options):
        (tmp_path / "roster.csv").write_bytes(
            roster if isinstance(roster, bytes) else roster.encode()
        )
        done = result.to_gradebook(tmp_path / "up.csv", roster=tmp_path / "roster.csv", **options)
        return done, read(tmp_path / "up.csv")

    return fill


def four(row):
    return 0 if row.errors else 4


def test_the_plain_gradebook_has_each_students_mark(graded, tmp_path):
    result = graded(courses.canvas)
    marks = result.marks()
    result.to_gradebook(tmp_path / "marks.csv")
    assert read(tmp_path / "marks.csv") == [
        ["student", "student_id", "late", "Hearts"],
        ["student01", "1001", "False", str(marks["student01"])],
        ["student02", "1002", "True", str(marks["student02"])],
        ["student03", "1003", "False", "0.0"],
    ]


def test_canvass_column_is_filled_to_its_scale_and_nothing_else_changes(graded, fill):
    roster = canvas_roster(5).replace("1003", "2003").replace("s5,A,17.50,", "s5,A,17.50,EX")
    done, rows = fill(result := graded(courses.canvas), roster, missing=0)
    tenths = [f"{round(result.marks()[name] / 10, 2):g}" for name in ("student01", "student02")]
    assert [row.pop(6) for row in rows] == ["Hearts (1234)", "10.00", *tenths, "0", "0", "EX"]
    assert rows == [row[:6] + row[7:] for row in csv.reader(io.StringIO(roster))]
    assert done.not_on_roster == ["student03 (1003)"]
    assert done.not_handed_in == [
        f"0{n}, Student ({n + 1000 + 1000 * (n == 3)})" for n in (3, 4, 5)
    ]
    assert "mark, which was kept: 05, Student (1005), EX." in repr(done)


def test_a_rubric_of_your_own_is_used_as_it_is(graded, fill):
    def mark(row):
        return None if row.errors else 7.125 - row.late

    done, rows = fill(graded(courses.canvas), canvas_roster(4), mark=mark)
    assert [row[6] for row in rows[2:]] == ["7.12", "6.12", "", ""]
    assert "gave no number: student03." in repr(done)


def test_moodles_grade_is_filled_by_participant(graded, fill):
    result = graded(courses.moodle)
    assert [row[3] for row in fill(result, moodle_roster(4), mark=four)[1]] == [
        "Grade",
        "4",
        "4",
        "0",
        "",
    ]
    german = "ID,Name,Bewertung\nTeilnehmer/in1002,student-02,\n"
    assert fill(result, german, column="Bewertung", mark=four)[1][1][2] == "4"


def test_other_downloads_match_whichever_id_the_roster_has_and_may_add_a_column(graded, fill):
    roster = "Student,ID,SIS User ID,Section\na,1,01002,A\nb,2,1003,A\n"
    done, rows = fill(graded(courses.nbgrader), roster, mark=four)
    assert [row[4] for row in rows] == ["Hearts", "4", "0"]
    assert "That column is new." in repr(done)


def test_a_roster_reads_the_same_however_a_spreadsheet_saved_it(graded, fill, tmp_path):
    result, text = graded(courses.canvas), canvas_roster(3).replace('Student"', 'Zoë"')
    expected = fill(result, text)[1]
    for saved in [
        text.encode("cp1252"),
        text.replace("\r\n", "\r").encode("utf-8-sig"),
        ("sep=,\nMarks, term 1\n\n" + text).encode(),
        re.sub(",(?! )", "\t", text).encode("utf-16"),
    ]:
        assert fill(result, saved)[1] == expected
    assert fill(result, text + "Total,Total\n", missing=0)[1][-1] == ["Total", "Total"]
    fill(result, re.sub(",(?! )", ";", text))
    assert read(tmp_path / "up.csv", ";") == expected
    for number in ("1001.0", '"1,001"', " 1001 ", "'1001"):
        assert fill(result, text.replace("1001", number))[1][2][6] == expected[2][6] != ""


@pytest.mark.parametrize(
    ("site", "roster", "options", "complaint"),
    [
        (courses.moodle, canvas_roster(3), {}, "not Moodle's offline grading worksheet"),
        (courses.canvas, moodle_roster(3), {}, "no ID column for a download of this kind"),
        (courses.canvas, "Student,ID\na,7", {}, "Nobody who handed in is on roster.csv"),
        (courses.canvas, "a,b\n1,2", {}, "no column of IDs"),
        (courses.canvas, 'Student,ID\n"a,1001', {}, "damaged"),
        (courses.canvas, zipped({"xl": ""}), {}, "Save it as CSV"),
        (courses.canvas, "ID,Hearts (1),Hearts (2)", {}, "Say which"),
        (courses.canvas, canvas_roster(3), {"missing": [0]}, "missing must be a number"),
        (courses.canvas, canvas_roster(4), {"missing": "none"}, "takes numbers"),
        (courses.canvas, canvas_roster(3), {"mark": lambda row: int(row.points)}, "student03"),
    ],
    ids=range(10),
)
def test_a_gradebook_that_would_be_wrong_is_not_written(
    graded, fill, tmp_path, site, roster, options, complaint
):
    with pytest.raises(ValueError, match=complaint):
        fill(graded(site), roster, **options)
    assert not (tmp_path / "up.csv").exists()


def everything_on(page):
    """With the replays unpacked."""
    frames = [BeautifulSoup(f["srcdoc"], "html.parser") for f in page.find_all("iframe")]
    packed = [frame.find(id="match").text for frame in frames]
    return str(page) + "".join(gzip.decompress(b64decode(each)).decode() for each in packed)


def test_one_command_goes_from_a_moodle_download_to_the_uploads(write, monkeypatch, capsys):
    files = {"all.zip": zipped(courses.moodle(WORKS[1:])), "sheet.csv": moodle_roster(3)}
    monkeypatch.chdir(folder := write(files | {"mark.py": "mark = lambda row: 9 - 9 * row.errors"}))
    command = "compare all.zip --deals 2 --jobs 1 --roster sheet.csv --feedback out --mark mark.py"
    main([*command.split(), "--missing", "1"])
    assert [row[3] for row in read(folder / "gradebook.csv")] == ["Grade", "9", "0", "1"]
    assert "handed in nothing: student-03 (Participant 1003)." in capsys.readouterr().out

    with ZipFile(folder / "out" / "moodle-feedback.zip") as archive:
        uploads = {name: archive.read(name) for name in archive.namelist()}
    assert uploads == {
        f"student-0{n}_100{n}_assignsubmission_file/feedback.html": (
            folder / "out" / f"student-0{n}_100{n}.html"
        ).read_bytes()
        for n in (1, 2)
    }
    sound, broken = (BeautifulSoup(page, "html.parser") for page in uploads.values())
    assert sound.select_one(".mark").text == "Mark 9"
    assert "<b>" in broken.text
    exec(REVOKER + "\n" + broken.select("pre")[-1].text, names := {})
    assert names["bot"](names["view"]) not in names["view"].legal

    monkeypatch.delattr("subprocess.Popen")
    main(command.split())


def test_no_page_of_a_tournament_names_another_student(graded, tmp_path):
    result = graded(courses.moodle, works=WORKS[1:2] * 2, against=None)
    first, second, _ = result.write_feedback(tmp_path / "out")
    assert "student-02" in result.flags["student-01"]
    for path, own, other in [(first, "-01", "-02"), (second, "-02", "-01")]:
        text = everything_on(BeautifulSoup(path.read_text("utf-8"), "html.parser"))
        assert f"student{own}" in text
        assert f"student{other}" not in text
