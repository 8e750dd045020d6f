"""What a student's page of feedback says."""

import re
from ast import literal_eval

import pytest
from bs4 import BeautifulSoup

from hearts_widget import Rules, compare
from hearts_widget.coach.review.grading import find_mistake
from hearts_widget.grader import replay
from hearts_widget.grader.marks.feedback import writing
from hearts_widget.grader.seating import starting_match

from .courses import DUCKER, LOWEST

SLIPS = """
from hearts_widget import Classic
def bot(view):
    return Classic()(view) if len(view.hand) > 1 else 1 / 0
"""


def check_shouts(shout):
    assert shout("a") == "A", "<b>Louder</b>"


def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    works = {"low.py": LOWEST.replace("bot", "my_bot") + "\nshout = str.upper"}
    works |= {"slips.py": SLIPS + "shout = str.lower", "held.py": "import no_such_package_"}
    for name, text in works.items():
        (folder / name).write_text(text + "\nbot = no_such_package_.bot" * (name == "held.py"))
    result = compare(folder, deals=20, seed=1, checks=[check_shouts], on_fault="substitute")
    paths = result.write_feedback(out := tmp_path_factory.mktemp("pages"))
    return result, out, {path.stem.partition("-")[0]: read(path) for path in paths}


def test_each_habit_has_a_position_that_the_coach_faults_and_the_line_rebuilds(graded):
    page = graded[2]["low"]
    assert "low.py" in page.select_one(".graded").text and "my_bot" in page.text
    habits = page.select(".habits > li")
    costs = [
        float(re.search(r"cost([\d.]+)", each.select_one(".figures").text)[1]) for each in habits
    ]
    assert len(habits) == 3 and costs == sorted(costs, reverse=True)
    for habit in habits:
        exec(LOWEST.replace("bot", "my_bot") + "\n" + habit.pre.text, names := {})
        view, rows = names["view"], habit.select(".example dd")
        hand, played, better = (
            [c["data-card"] for c in rows[n].select(".chip")] for n in (0, -2, -1)
        )
        grade = find_mistake(view, view.legal[0])
        assert (set(hand), played, better) == (set(view.hand), [grade.played], [grade.better])
        assert grade.why in habit.text


def times_the_queen_was_kept(totals):
    times = 0
    for (seed, seat, _, cards), *_ in totals.sittings:
        start, cards = starting_match(seed, Rules()), cards.split()
        deal = start.after(cards[:-52]).deal
        for card in cards[-52:]:
            if deal.turn == seat and "QS" in deal.legal() and card != "QS" and deal.trick.cards:
                times += deal.trick.suit != "S" or deal.trick.winning[1] in ("KS", "AS")
            deal = deal.after(card)
    return times


def test_a_count_is_over_every_sitting_beside_classics(graded):
    result, _, pages = graded
    (habit,) = (each for each in pages["low"].select(".habits > li") if "kept Q♠" in each.h4.text)
    own, classic = (int(each.text.split()[0]) for each in habit.select(".figures dd")[:2])
    assert own == times_the_queen_was_kept(result._contest.totals["low.py"]) > 10
    assert classic == times_the_queen_was_kept(result._ladder.totals["classic"])


def test_the_arithmetic_on_a_page_gives_its_mark(graded):
    result, _, pages = graded
    page, mark = pages["slips"], result.marks()["slips.py"]
    assert page.select_one(".mark").text == f"Mark {mark:g}%"
    strength, clean, choices, bot = map(
        literal_eval,
        re.search(
            r"mark ([\d.]+)\s×\s(\d+)\s/\s(\S+) = ([\d.]+\d)", page.text.replace(",", "")
        ).groups(),
    )
    assert choices - clean == 80
    assert bot == pytest.approx(strength * clean / choices, abs=0.011)
    assert mark == pytest.approx(bot / 2, abs=0.011)
    assert "<b>Louder</b>" in page.select_one(".checks").text
    assert "ZeroDivisionError" in page.select_one(".fault").text
    assert "Checks: 1 of 1 passed" in pages["low"].text


def test_a_held_student_is_shown_no_mark_and_no_failure(graded):
    page = graded[2]["held"]
    assert [each.text for each in page.select("h3")] == ["Waiting for your instructor"]
    assert not page.select(".mark")


def test_only_a_page_that_would_change_is_drawn_again(graded, monkeypatch):
    result, folder, _ = graded
    drawn = []
    monkeypatch.setattr(writing, "feedback_page", lambda page, _: drawn.append(page) or "")
    result.write_feedback(folder)
    assert drawn == []
    result.write_feedback(folder, mark=lambda row: 7)
    assert [page.mark.value for page in drawn if not page.mark.outcome.is_held] == [7, 7]


def test_a_move_made_for_the_bot_is_not_its_habit(write, in_pyodide, tmp_path):
    folder = write({"a.py": "def bot(view): pass"})
    result = in_pyodide(folder, deals=8, seed=1, on_fault="substitute")
    page = read(*result.write_feedback(tmp_path / "out"))
    assert page.select_one(".mark").text == "Mark 0%" and not page.select(".habits")


def test_the_lines_on_a_page_call_the_bot_however_it_was_written(write, in_pyodide, tmp_path):
    mine = "class Mine:\n    def __call__(self, view):\n        return view.hand[0]\n"
    works = {"a.py": mine, "b.py": mine + "bot = Mine", "c.py": mine + "bot = Mine()"}
    works["d.py"] = "def Choose(view):\n    return view.hand[0]\n"
    paths = in_pyodide(write(works), deals=1, seed=1).write_feedback(tmp_path / "out")
    for path, code in zip(paths, works.values(), strict=True):
        said = []
        exec(
            f"{code}\n{read(path).select_one('.code').text}",
            {"print": lambda *a, s=said: s.extend(a)},
        )
        card, legal = said
        assert isinstance(card, str) and card not in legal


def test_pages_drawn_in_other_processes_are_the_same(write, in_pyodide, tmp_path, monkeypatch):
    folder = write({"a.py": DUCKER, "b.py": LOWEST, "c.py": "def bot(view): 1 / 0"})
    result = in_pyodide(folder, deals=1, seed=1)
    here = [path.read_bytes() for path in result.write_feedback(tmp_path / "here")]
    monkeypatch.setattr(writing, "LEAST_PAGES_A_PROCESS", 1)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    assert [path.read_bytes() for path in result.write_feedback(tmp_path / "there")] == here


def test_faults_in_a_tournament_count_with_those_against_classic(write, in_pyodide, tmp_path):
    folder = write({"student-01.py": SLIPS, "student-02.py": SLIPS})
    result = in_pyodide(folder, deals=1, seed=1, against=None, on_fault="substitute")
    first, _ = result.write_feedback(tmp_path / "out")
    assert "Faults: 8" in read(first).text and "student-02" not in first.read_text("utf-8")


def test_a_bot_is_neither_credited_nor_blamed_for_moves_made_for_it(write, in_pyodide, tmp_path):
    folder = write({"a.py": "def bot(view): return view.nope"})
    result = in_pyodide(folder, deals=3, seed=1, on_fault="substitute")
    ladder = result._ladder
    ladder.totals["random"].points = [n + 8 for n in ladder.contest.totals["a.py"].points]
    assert ladder.rungs("a.py")[0].is_beaten and ladder.beaten_by("a.py") == ()
    text = read(*result.write_feedback(tmp_path / "out")).text
    assert "too few of its own moves" in text and "had 13 moves made for it" in text
    (deal,) = result.worst_deals("a.py", 1)
    played = [view for view in deal.views_given([deal.seat]) if not view.is_passing]
    assert deal.substituted == set(played)
    bot = replay._recorded_bots(deal.seat, deal)[deal.seat]
    assert {bot(view).reason for view in played} == {replay.AFTER_A_FAULT}


def test_marks_and_pages_are_of_the_game_that_was_played(tmp_path):
    def graded_in(rules):
        bots = {"low": lambda view: view.legal[0]}
        return compare(bots, deals=12, seed=1, jobs=1, rules=rules, cache=tmp_path / "cache")

    standard, plain = graded_in(Rules()), graded_in("Plain Hearts")
    assert plain.rules == Rules.named("plain") and "Rules.named('plain')" in plain.terms
    assert plain.standings[0].points.mean < standard.standings[0].points.mean
    assert "Queens" in standard._repr_html_() and "Queens" not in plain._repr_html_()
    (path,) = plain.write_feedback(tmp_path / "pages")
    text = read(path).text
    assert "0.5 points better than Classic" in text and "1 for every heart" in text
    assert not re.search("queen|Q♠ (?:was|in|when)", text)
