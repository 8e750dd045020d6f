"""Show me, hints in two steps, Help's positions, grading for Statistics, and Practice."""

import json
import shutil
from pathlib import Path

import pytest

from hearts_widget import Idea, Match, Rules, review
from hearts_widget.coach.exercises.idea_positions import position_for_idea
from hearts_widget.coach.progress.costs import CostlyChoice, Progress
from hearts_widget.storage import grades
from hearts_widget.storage.practice_log import PracticeLog, read_log

GOLDEN = Path(__file__).parents[1] / "storage" / "golden"
HAND, TRICK = "KS 4S AC", {"leader": "west", "trick": "9S QS 2S"}
ENDING = Match.from_position(HAND, **TRICK, seed=1, rules=Rules(target=1))


def ask(game, kind, **fields):
    return game.send(kind, **fields)["answer"]


def until(game, kind, is_done, **fields):
    while not is_done(answer := ask(game, kind, **fields)):
        pass
    return answer


def graded(game):
    return until(game, "progress", lambda answer: not answer["is_grading"], grade=True)


def next_practice(game):
    return until(game, "practice", lambda answer: answer["exercise"])


@pytest.fixture
def blundered(table):
    """A casual table whose one saved match has one mistake: K♠ over the queen."""
    game = table(target=1)
    game.match = ENDING
    game.play("KS")
    while not game.match.is_over:
        game.play(game.view.legal[0])
    return game


def test_the_idea_comes_first_and_the_card_on_a_second_press(table):
    game = table(ENDING, idea_first=True)
    game.send("hint")
    assert game["hint"]["cards"] == [] and game["hint"]["reason"].endswith(Idea("duck").lesson)
    assert game["focus"] is None and "error" in game.send("show")
    game.send("hint")
    assert (game["hint"]["cards"], game["hint"]["idea"]) == (["4S"], "duck")


def test_a_hint_is_one_press_without_the_option_and_always_from_a_cell(table):
    plain, stepped = table(ENDING), table(ENDING, idea_first=True)
    plain.send("hint")
    stepped.hint()
    assert plain["hint"] == stepped["hint"] and plain["hint"]["cards"] == ["4S"]


def test_the_option_is_remembered(table):
    table().send("options", options={"idea_first": True})
    assert table().options.idea_first


def test_an_expert_gives_its_own_reason_in_the_first_person(table):
    game = table(ENDING, players=["expert"] * 4)
    game.step()
    assert game["thought"]["reason"].startswith("Duck. My 4♠ loses to North’s Q♠")


def test_show_me_changes_nothing_and_knows_no_hidden_card(table):
    answers = []
    for seed in (1, 2):
        game = table(Match.from_position(HAND, **TRICK, seed=seed))
        game.send("hint")
        before = game.snapshot()
        answers.append((game.match.deal.held, ask(game, "show")))
        assert game.snapshot() == before
    (hands, shown), (other_hands, other) = answers
    assert hands != other_hands and shown == other
    assert [line["move"] for line in shown["lines"]] == ["4♠", "K♠"]


def test_show_me_follows_the_coach_and_the_review(table):
    game = table(ENDING, coach=True)
    game.send("play", card="KS")
    from_the_coach = ask(game, "show")
    game.send("carry_on")
    assert "error" in game.send("show") and "error" in game.send("show", move=0)
    ask(game, "review", grade=True)
    assert ask(game, "show", move=0) == from_the_coach


@pytest.mark.parametrize("idea", Idea.all())
def test_each_idea_has_a_position_that_it_answers(table, idea):
    puzzle = position_for_idea(idea)
    assert puzzle.answer in idea.moves(puzzle.view)
    position = ask(table(seed=1), "idea", name=str(idea))["exercise"]["position"]
    hand = position["seats"][position["seat"]]["hand"]
    assert sorted(hand) == sorted(map(str, puzzle.view.hand))


def test_a_position_in_help_is_marked_and_not_logged(table, home):
    game = table()
    number = ask(game, "idea", name="dodge the queen")["number"]
    assert ask(game, "mark", number=number, cards=["5S"])["mark"]["is_right"]
    assert "not a legal answer" in game.send("mark", number=number, cards=["8C"])["error"]
    assert "put away" in game.send("mark", number=99, cards=["5S"])["error"]
    assert not (home / "practice.json").exists()


def test_grading_is_done_on_request_and_once(blundered, table, home, monkeypatch):
    before = ask(blundered, "progress")
    assert (before["done"], before["total"], before["html"]) == (0, 1, "")
    assert not (home / "grades").exists()
    after = graded(blundered)
    stored = round(review(blundered.match).deals[0].cost, 3)
    assert after["done"] == 1 and f"{stored:.2f}" in after["html"]

    monkeypatch.setattr(grades, "grade_turn", None)
    for path in (home / "matches").iterdir():
        path.write_bytes(path.read_bytes() + b"\n")  # as after a copy, or an edit
    assert graded(table()) == after


def test_a_deal_played_again_is_graded_again(blundered, table, home):
    graded(blundered)
    (path,) = (home / "matches").iterdir()
    mended = table(ENDING, autosave=home / "other.json")
    mended.play("4S")
    while not mended.match.is_over:
        mended.play(mended.view.legal[0])
    shutil.copy(home / "other.json", path)
    assert ask(table(), "progress")["done"] == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer hearts-widget"),
        ({"deals": []}, '"deals" must be an object'),
        ({"deals": {"a": [{"cost": "much"}]}}, '"cost" must be a number'),
    ],
)
def test_a_record_that_cannot_be_read_is_named_and_left_alone(blundered, home, change, cause):
    graded(blundered)
    (path,) = (home / "grades").iterdir()
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    note = graded(blundered)["note"]
    assert cause in note and path.name in note and path.read_text() == text


def test_grades_that_cannot_be_saved_are_reported(blundered, home):
    (home / "grades").write_text("")
    assert "Grades cannot be saved" in blundered.send("progress", grade=True)["error"]


def test_the_first_formats_open_whole_and_are_graded_again_before_they_are_shown(table, home):
    shutil.copytree(GOLDEN / "learning-v1", home, dirs_exist_ok=True)
    (path,) = (home / "grades").iterdir()
    document = json.loads(path.read_text())
    for choices in document["deals"].values():
        choices[0]["cost"] = 777
    path.write_text(json.dumps(document))
    game, log = table(), read_log()
    before = ask(game, "progress")
    assert (before["done"], before["html"], before["note"], log.answers) == (0, "", None, 3)
    assert next_practice(game)["note"] == "One that you missed before."
    assert "Duck" in (html := graded(game)["html"]) and "777" not in html and read_log() == log


def test_the_second_format_of_each_record_is_read(table, home, monkeypatch):
    monkeypatch.setattr(grades, "grade_turn", None)
    shutil.copytree(GOLDEN / "learning-v2", home, dirs_exist_ok=True)
    game = table()
    ((position, seat, played),) = read_log().taken_back.values()
    assert (position, seat, played) == (ENDING, 0, "KS") and "Duck" in graded(game)["html"]
    assert next_practice(game)["note"] == "You went wrong here, and took it back."


def test_a_mistake_that_is_undone_is_practised(table):
    game = table(target=1, coach=True)
    game.match = ENDING
    game.send("play", card="KS")
    mistake = game["mistake"]
    game.send("undo")
    position = next_practice(again := table())
    assert position["note"] == "You went wrong here, and took it back."
    mark = ask(again, "mark", number=position["number"], cards=mistake["played"])["mark"]
    assert mark["best"] == mistake["better"] and mark["explanation"].startswith(mistake["why"])


def test_advice_for_these_opponents_is_a_remembered_choice(table, home):
    assert table()["adviser"] == "sound"
    table().send("options", options={"adviser": "expert"})
    assert (table()["adviser"], table(adviser="classic")["adviser"]) == ("expert", "classic")
    assert table(seed=1)["adviser"] == "sound"
    golden = json.loads((GOLDEN / "options-v4.json").read_text())
    table().send("options", options=golden["options"])
    assert json.loads((home / "options.json").read_text()) == golden
    assert {name: table()[name] for name in golden["options"]} == golden["options"]


def test_practice_serves_a_mistake_then_fresh_positions_then_the_miss_again(blundered, table):
    first = next_practice(blundered)
    assert first["exercise"]["position"]["seats"][0]["hand"] == ["AC", "4S", "KS"]
    assert "come back" in ask(blundered, "mark", number=first["number"], cards=["KS"])["note"]
    assert ask(blundered, "mark", number=first["number"], cards=["4S"])["mark"]["is_right"]
    game = table()
    for _ in range(2):
        fresh = next_practice(game)
        assert "“duck”" in fresh["note"]
        card = fresh["exercise"]["position"]["legal"][0]
        ask(game, "mark", number=fresh["number"], cards=[card])
    assert next_practice(game)["exercise"] == first["exercise"]


def test_a_position_that_is_left_unanswered_makes_way_for_another(blundered):
    assert next_practice(blundered)["exercise"] != next_practice(blundered)["exercise"]


def test_a_missed_position_must_be_got_right_twice():
    log, served = PracticeLog(), []
    for turn in range(14):
        served.append(key := log.next_of(["a", "b"]))
        log = log.after(key, is_right=turn > 0)
    assert "".join(key or "." for key in served) == "ab.a......a..."


def test_a_damaged_practice_file_is_named_and_left_alone(table, home):
    home.mkdir(exist_ok=True)
    (home / "practice.json").write_text("{")
    assert "practice.json: it cannot be read as JSON" in table().send("practice")["error"]
    assert (home / "practice.json").read_text() == "{"


def test_a_lesson_table_keeps_no_record(table):
    for kind in ("practice", "progress"):
        assert "casual tables" in table(seed=1).send(kind)["error"]


def test_progress_is_told_from_chance_and_the_costliest_idea_comes_first():
    def match(*costs, idea="duck"):
        return [[CostlyChoice(0, "2C", cost, Idea(idea), True)] for cost in costs]

    better = Progress([match(6, 7, 8, idea="exit"), match(1, 2, 3)])
    assert better.cost_a_deal == [7, 2] and better.trend == (1, 7, 2, True)
    assert better.by_idea == [("exit", 3.5), ("duck", 1)] and better.weakest_idea == "exit"
    assert not Progress([match(0, 9), match(0, 5)]).trend.is_clear
