"""Each mark on a roster is that student's own, or there is none."""

import csv
import io
import random

import pytest

from hearts_widget.grader.entrant_list import make_entrants
from hearts_widget.grader.marks.gradebook import RosterFiller, StudentMark
from hearts_widget.grader.submissions.collecting import SubmissionReader

from .courses import zipped

CANVAS = "Student,ID,Section,Essay (11),Hearts (55),Total\nPoints Possible,,,20,10,(read only)\n"
MOODLE = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
GERMAN = "Kennung;Name;Status;Gruppe;Bewerter;Bewertung;Bestwertung;Geändert\n"


def work(mark):
    """A bot whose first line says what it has earned."""
    return f"# {mark}\ndef bot(view): return {mark}\n"


@pytest.fixture
def fill(tmp_path):
    """Goes from a download to a filled roster, with the marks that the graded files state."""

    def fill(files, roster, column=None, missing=0, rubric=None):
        (tmp_path / "all.zip").write_bytes(zipped(files))
        (tmp_path / "roster.csv").write_text(roster, "utf-8")
        reader, marks = SubmissionReader(), []
        for each in make_entrants(tmp_path / "all.zip", reader):
            value = (
                None
                if each.doubt
                else 0.0
                if each.problem
                else float(each.program.cells[0].code.split()[1])
            )
            marks.append(StudentMark(each.name, each.student, rubric or value, each.outcome))
        filler = RosterFiller(tmp_path / "roster.csv", column, marks, is_per_cent=not rubric)
        done = filler.write(tmp_path / "up.csv", missing, reader.left_out + reader.helpers)
        text = (tmp_path / "up.csv").read_text("utf-8")
        rows = csv.DictReader(io.StringIO(text), delimiter=";" if ";" in text[:20] else ",")
        return done, [row[done.column] for row in rows]

    return fill


TEAMS = {
    "Team A_2_assignsubmission_file/bot.py": work(40),
    "Team B_1_assignsubmission_file/bot.py": work(85),
}


def test_moodle_groups_go_by_their_names_and_never_their_numbers(fill):
    files = TEAMS | {
        "Default group_assignsubmission_file/bot.py": work(50),
        ".Ramp;D 12_3_assignsubmission_file/bot.py": work(60),
    }
    groups = ["Team_A", "Team_B", "Default group", ".R&D: 1/2", "Team_A", "Team C"]
    rows = "".join(f"Participant {n},s{n},,{group},,10\n" for n, group in enumerate(groups, 1))
    assert fill(files, MOODLE + rows)[1] == ["4", "8.5", "5", "6", "4", "0"]


@pytest.mark.parametrize(
    "roster",
    [
        "Identifier,Full name,Grade\nParticipant 1,s1,\nParticipant 2,s2,\nParticipant 3,s3,\n",
        MOODLE + "Participant 1,s1,,Red,,10\nParticipant 2,s2,,Blue,,10\n",
        MOODLE + "Participant 1,s1,,Team_A,,10\nParticipant 2,s2,,Team A,,10\n",
    ],
)
def test_moodle_work_that_fits_no_one_group_or_person_is_held_with_the_absentees(fill, roster):
    done, cells = fill(TEAMS, roster)
    assert set(cells) == {""}
    assert {"Team A", "Team B", "s1 (Participant 1)"} <= done.held.keys()


def test_a_worksheet_in_another_language_is_read_by_the_order_of_its_columns(fill):
    rows = "Teilnehmer/in1;s1;x;Team_A;;;10,00;-\nTeilnehmer/in2;s2;x;Team_B;;3,00;10,00;-\n"
    done, cells = fill(TEAMS, GERMAN + rows)
    assert (done.column, cells) == ("Bewertung", ["4", "8,5"])
    assert done.replaced == {"s2 (Teilnehmer/in2)": "3,00"}
    with pytest.raises(ValueError, match="only from the column 'Bewertung'"):
        fill(TEAMS, GERMAN + rows, column="Bestwertung")


def test_a_scale_takes_only_its_own_words(fill):
    roster = (
        GERMAN + 'Teilnehmer/in1;s1;x;Team A;;;"Nein\nJa";-\nTeilnehmer/in2;s2;x;C;;;"Nein\nJa";-\n'
    )
    files = dict(list(TEAMS.items())[:1])
    assert fill(files, roster, rubric="ja", missing="Nein")[1] == ["Ja", "Nein"]
    for options in ({}, {"rubric": 1.0}, {"rubric": "Ja"}):
        with pytest.raises(ValueError, match="returns 'Nein' or 'Ja'"):
            fill(files, roster, **options)


def test_whoever_moodle_says_has_handed_in_is_not_marked_as_missing(fill):
    files = {"One Student_1_assignsubmission_file/bot.py": work(40)}
    roster = 'Identifier,Full name,Status,Grade\nParticipant 1,"Student, One",Submitted,\n'
    done, cells = fill(
        files, roster + "Participant 2,b,Submitted for grading,\nParticipant 3,c,No submission,\n"
    )
    assert (cells, list(done.held)) == (["40", "", "0"], ["b (Participant 2)"])


@pytest.mark.parametrize("more", [{}, {"team_1_101_9002_notes.txt": ""}])
def test_a_canvas_team_is_marked_under_its_members_id_and_holds_the_absentees(fill, more):
    roster = CANVAS + "a,1,,,,\nb,101,,,,\nc,102,,,,\nd,103,,,5,\n"
    done, cells = fill({"team_1_101_9001_bot.py": work(40), **more}, roster)
    assert cells == ["10", "", "4", "", "5"]
    assert (list(done.held), done.not_handed_in) == (["a (1)", "c (102)"], [])
    assert repr(done).splitlines()[1] == "Held, so given no mark: 2"


def test_a_canvas_file_that_starts_with_a_number_is_its_students(fill):
    files = {"zoëone_101_9001_20301234_bot.py": work(40), "two_7_9002_2_bot.py": work(50)}
    files |= {"three_8_9003_bot.py": work(60), "four_9_9003_bot.py": work(60)}
    roster = CANVAS + '"One, Zoë",101,,,,\ntwo,7,,,,\nthree,8,,,,\nfour,9,,,,\nfive,9001,,,,\n'
    assert fill(files, roster)[1] == ["10", "4", "5", "6", "6", "0"]


def test_excused_stays_and_any_other_mark_that_is_replaced_is_reported(fill):
    files = {f"{name}_{n}_900{n}_bot.py": work(40) for n, name in enumerate("abc", 1)}
    done, cells = fill(files, CANVAS + "a,1,,,ex,\nb,2,,,7.50,\nc,3,,,4.00,\n")
    assert (cells, done.replaced) == (["10", "ex", "4", "4"], {"b (2)": "7.50"})
    assert "in the column 'Hearts (55)'.\nReplaced: b (2), who had 7.50." in repr(done)


@pytest.mark.parametrize("column", [None, "Haerts", "ID", "Student", "Total"])
def test_a_column_that_is_not_the_assignments_is_refused_with_those_that_are(
    fill, tmp_path, column
):
    roster = CANVAS.replace("Hearts", "Hearts bot") + "a,1,,,,\n"
    with pytest.raises(ValueError, match=r"fill: 'Essay \(11\)' or 'Hearts bot \(55\)'\.$"):
        fill({"a_1_9_bot.py": work(40)}, roster, column)
    assert not (tmp_path / "up.csv").exists()


def test_a_maximum_is_read_in_any_language_and_size(fill):
    roster = 'Student,ID,Hearts (5)\nMögliche Punkte,,"1.000,00"\na,1,\n'
    assert fill({"a_1_9_bot.py": work(40.25)}, roster)[1] == ["1.000,00", "402,5"]


def test_blackboard_takes_each_users_last_attempt(fill):
    first, last = "Week_1_s_1_attempt_2030-01-01-10-00-00", "Week_1_s_1_attempt_2030-01-02-10-00-00"
    files = {
        f"{first}_bot.py": work(40),
        f"{last}_mine.py": work(85),
        f"{last}.txt": "Name: A B (s_1)\n",
    }
    files["Week_1_s2_attempt_2030-01-01-10-00-00_bot.py"] = work(60)
    roster = (
        "Last Name,Username,Hearts [Total Pts: 20 Score] |77\nB,s_1,Needs Grading\nC,s2,\nD,s3,\n"
    )
    done, cells = fill(files, roster)
    assert (cells, done.replaced) == (["17", "12", "0"], {})


def test_plain_work_goes_by_its_folder_and_a_doubt_gives_no_mark(fill):
    files = {"a/bot.py": work(40), "a/old.py": work(1), "b.py": work(50) + "import c", "c.py": ""}
    files |= {"d/bot.py": work(60), "d.py": work(70), "007.py": work(80)}
    done, cells = fill(files, "Name,ID\nA,a\nB,b\nC,c\nD,d\nE,7\nF,007\n")
    assert cells == ["40", "50", "", "", "", ""]
    assert done.held.keys() == {"C (c)", "d/bot.py", "d.py", "007.py"}
    assert fill({"a.py": work(40), "bob.py": work(50)}, "Name,ID\nA,a\nBob,b\n")[1] == ["40", ""]


def generated_class(rng):
    """A download, a roster, each row's right mark, and whether the class has anything unusual."""
    site, is_in_groups = rng.choice(["canvas", "moodle", "plain"]), rng.random() < 0.4
    is_in_groups &= site != "plain"
    ids = rng.sample(range(1, rng.choice([12, 9000])), 8)
    names = [
        rng.choice(["one", "Zoë Two", "o'three", "four"]) + rng.choice(["", f" {n}x"]) for n in ids
    ]
    style = rng.choice(["Team_{}", "Team {}", "{}", "R&D {}", "t_{}_b"])
    teams = [style.format(rng.randrange(1, 5)) for _ in ids]
    files, right, upload, in_doubt = {}, {}, 50_000, set()
    for place, owner in enumerate(teams if is_in_groups else ids):
        if owner in right:
            continue
        right[owner] = mark = rng.choice([0, 1, 1, 1]) and 10 + 10 * place
        main = rng.choice(["bot.py", "2_bot.py", "hw_1_2_a.py", "bot-1.py", "20301234_a.py"])
        extra = rng.choice(["old.py", "scratch.py", "notes_3_4.txt", "report.pdf", "other.py"])
        in_doubt |= {owner} if mark and extra == "other.py" else set()
        for name, text in rng.sample([(main, work(mark)), (extra, work(99))], 2) if mark else ():
            label, upload = teams[place] if is_in_groups else names[place], upload + 1
            if site == "canvas":
                label = "".join(
                    c for c in label.lower().replace("t_", "t") if c.isalnum() or c == "_"
                )
                files[f"{label}_{rng.choice(['', '', 'LATE_'])}{ids[place]}_{upload}_{name}"] = text
            elif site == "moodle":
                label = label.replace("_", " ").replace("&", "").replace("'", "")
                number = ids[place - 1] if is_in_groups else ids[place]
                files[f"{label}_{number}_assignsubmission_file/{name}"] = text
            else:
                files[f"{ids[place]}/{name}"] = text
    owners = teams if is_in_groups else ids
    if site == "moodle":
        has_groups = is_in_groups and rng.random() < 0.8
        roster = rng.choice([MOODLE, "ID,Nom,Statut,Groupe,Note,Note maximale\n"])
        roster = roster if has_groups else roster.replace("Groupe,", "").replace("Group,", "")
        for number, name, team in zip(ids, names, teams, strict=True):
            roster += f"Participant {number},{name},-,{f'{team},' * has_groups},100.00\n"
    else:
        roster = "Student,ID,Hearts (5)\n" + "".join(
            f"{a},{b},\n" for a, b in zip(names, ids, strict=True)
        )
    is_clear = not is_in_groups or (site == "moodle" and has_groups)
    return files, roster, [(right[each], is_clear and each not in in_doubt) for each in owners]


def test_in_generated_classes_each_mark_is_the_students_own_or_there_is_none(fill):
    marked = 0
    for seed in range(80):
        files, roster, expected = generated_class(random.Random(seed))
        if len({name.split("/")[0] for name in files}) < 2:
            continue
        done, cells = fill(files, roster)
        for cell, (mark, must_be_marked) in zip(cells, expected, strict=True):
            assert cell == str(mark) or (cell == "" and done.held and not must_be_marked), seed
        marked += done.marked
    assert marked > 350


def test_a_marker_who_also_handed_in_is_not_taken_for_a_group(fill):
    files = {f"s{n}_{n}_assignsubmission_file/bot.py": work(10 * n) for n in (1, 2)}
    rows = "".join(f"Teilnehmer/in{n};s{n};x;;s1;;100;-\n" for n in (1, 2, 3))
    assert fill(files, GERMAN + rows)[1] == ["10", "20", "0"]


@pytest.mark.parametrize(("name", "absentee"), [("one", "0"), ("team", "")])
def test_canvas_group_work_is_seen_under_translated_headings(fill, name, absentee):
    roster = "Teilnehmer,ID,Hearts (5)\none,1,\ntwo,2,\n"
    assert fill({f"{name}_1_9_bot.py": work(40)}, roster)[1] == ["40", absentee]
