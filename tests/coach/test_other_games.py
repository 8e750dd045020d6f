"""Hints, lessons, grades and exercises belong to the game being played."""

import random
import runpy
from pathlib import Path

import pytest

from hearts_widget import Exercise, Expert, Idea, Match, Rules
from hearts_widget.coach.exercises.idea_positions import position_in_game
from hearts_widget.coach.practice import PracticeLog
from hearts_widget.coach.review.grading import Grade, grade
from hearts_widget.coach.show_me import demonstrate
from hearts_widget.core import Card, Seat
from hearts_widget.drawing.rule_words import rules_to_note
from hearts_widget.players.decision import parse_move
from hearts_widget.players.ideas import explanation, lessons
from hearts_widget.players.ideas.cause_sentences import describe_cause
from hearts_widget.players.ideas.findings import Cause, Findings, Rival
from hearts_widget.players.ideas.first_person import in_the_first_person
from hearts_widget.players.ideas.idea import ideas_of
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.table import Session

ROOT = Path(__file__).parents[2]
checker = runpy.run_path(str(ROOT / "benchmarks/hint_checker.py"))
false_statements, Game = checker["false_statements"], checker["Game"]
random_rules = runpy.run_path(str(ROOT / "tests/core/random_values.py"))["random_rules"]
HOUSE = Rules(card_points="QS 0, KH 20, TD -8, 9C 2", no_trick_bonus=5)
NAMED = [Rules.named(name) for name in ("black maria", "spot", "plain")]
QUICK = Expert(24, exploit=False)


def view_of(hand, rules, leader="west", **facts):
    return Match.from_position(hand, leader=leader, rules=rules, seed=1, **facts).view("south")


def test_what_is_said_of_any_idea_is_true_under_any_values(monkeypatch):
    rng, told = random.Random(1), set()
    for seed, rules in enumerate([*NAMED, HOUSE] * 2 + [random_rules(rng) for _ in range(6)]):
        match = Match(seed=seed, rules=rules, first_pass="right")
        while not match.deals[0].is_over:
            view = match.view(match.turn)
            other = parse_move(rng.sample(view.legal, 3 if view.is_passing else 1))
            now = Situation(view, view.legal)
            move = parse_move(rng.sample(view.legal, 3 if view.is_passing else 1))
            for idea in ideas_of(now, move):
                monkeypatch.setattr(explanation, "idea_that_fits", lambda *_, idea=idea: idea)
                said = explanation.explain(view, move, Findings((Rival(other, 2.0),)))
                assert false_statements(view, move, said.text, said.idea) == [], rules
                assert idea in Idea.all(rules)
                told.add(said.idea)
            match = match.after(other)
    assert told == {None, *Idea.all()}


@pytest.mark.parametrize(
    ("rules", "hand", "facts", "played", "words"),
    [
        (
            "black maria",
            "KS 3S 2D",
            {"trick": "4S 9S 5S", "taken": {"north": "QS AS 2H", "east": "3H"}},
            "KS",
            "The K♠ would win the trick itself, and cost you 10 points.",
        ),
        (
            "spot",
            "AH 3H 2D",
            {"trick": "4H 9H 5H", "taken": {"north": "QS ♥KQJ2", "east": "♥10876"}},
            "AH",
            "The A♥ would win the trick and the 32 points in it.",
        ),
        (
            HOUSE,
            "AD 3D 2S",
            {"trick": "4D TD 5D", "taken": {"north": "KH", "east": "3H"}},
            "3D",
            "Win the 10♦. The 10♦ is in this trick, and your A♦ wins it, to take 8 points off. "
            "After the 3♦, you would not win the 10♦.",
        ),
        (
            Rules(no_trick_bonus=8),
            "♠432 ♥432 ♦32 ♣A6543",
            {"trick": "2C 9C 8C"},
            "AC",
            "After the A♣, you would not earn the bonus for no tricks.",
        ),
    ],
)
def test_a_reason_speaks_of_what_matters_in_its_game(rules, hand, facts, played, words):
    view = view_of(hand, rules, **facts)
    found = grade(view, played, QUICK)
    assert found.is_mistake and words in found.why
    assert false_statements(view, found.better, found.why, found.idea) == []
    heading = f"{found.idea.heading_in(rules)}. "
    assert in_the_first_person(found.why, view.rules).startswith(heading)


@pytest.mark.parametrize(
    ("share", "share_after_better", "words"),
    [
        (0.7, 0.95, "earn the bonus for no tricks less often"),
        (0.5, 0.95, "earn the bonus for no tricks only about half the time"),
        (0.2, 0.5, "earn the bonus for no tricks about one time in five, instead of half the time"),
        (0, 0.5, "hardly ever earn the bonus for no tricks"),
    ],
)
def test_a_smaller_chance_is_put_plainly_and_never_as_certain(share, share_after_better, words):
    view = view_of("♠432 ♥432 ♦32 ♣96543", Rules(no_trick_bonus=8), "east", trick="2C")
    cause = Cause("own no tricks", share, share_after_better)
    said = describe_cause(Situation(view, view.legal), Card("9C"), cause)
    assert said == f"After the 9♣, you would {words}."
    assert false_statements(view, "3C", said, None) == []
    certain = "After the 9♣, you would not earn the bonus for no tricks."
    assert false_statements(view, "3C", certain, None) == [certain]


def test_an_exercise_and_show_me_count_the_bonus_for_no_tricks_after_the_first_trick():
    hands = ["♠432 ♥432 ♦A5432 ♣43", "♠765 ♥765 ♦76 ♣87652", "♠T98 ♥T98 ♦T98 ♣AT9 JS", None]
    match = Match(seed=1, hands=hands, rules=Rules(no_trick_bonus=8), first_pass="hold")
    match = match.after(["2C", "AC", "KC", "3C", "8D", "JD"])
    assert rules_to_note(match.view(0))["No tricks"].endswith("West and East can still earn it.")
    shown = demonstrate(match.view("south"), Card("3D"), Card("AD"), QUICK)
    assert shown.lines[0].caption.endswith("You take no trick, and end the deal with −8 points.")


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        ("plain", "The queen is still out, and your 3♠ is too low to win her."),
        ("spot", "Play the 3♠ and keep your A♠, to win a point with later."),
        ("black maria", "The A♠ could win the trick itself, and cost you 13 points."),
        ("black lady", "After the A♠, you would hardly ever earn the bonus for no tricks."),
    ],
)
def test_the_checker_catches_words_from_another_game(rules, sentence):
    view = view_of("AS 3S 2D", rules, "north", trick="4S 5S", played="QD")
    assert false_statements(view, "3S", sentence, None) == [sentence]


def test_no_lesson_speaks_of_another_game():
    rng = random.Random(2)
    for rules in [*NAMED, HOUSE, *(random_rules(rng) for _ in range(50))]:
        game = Game(rules)
        for idea in Idea.all(rules):
            assert not game.is_foreign(idea.lesson_in(rules)), (rules, idea)
            assert game.is_heading(f"{idea.heading_in(rules)}.", idea)
        assert f" {game.moon} on everybody" in Idea("shoot the moon").lesson_in(rules)
    assert all(idea.lesson_in("omnibus") == idea.lesson for idea in Idea.all())


def test_each_phrase_that_a_game_replaces_is_in_a_lesson():
    assert all(phrase in " ".join(lessons.LESSONS.values()) for phrase in lessons._phrases(HOUSE))


@pytest.mark.parametrize(
    ("rules", "severity"), [("black lady", "mistake"), ("spot", "slip"), ("plain", "blunder")]
)
def test_a_grade_weighs_a_cost_by_the_points_in_a_deal(rules, severity):
    view = view_of("AS 3S 2D", rules, "south")
    assert Grade(view, Card("AS"), Card("3S"), 0.0, cost=3.0).severity == severity


def test_an_idea_that_the_game_lacks_is_refused_with_those_that_it_has():
    with pytest.raises(
        ValueError, match=r'no use for "drop the queen".*ideas are: duck, win clean'
    ):
        Exercise.generate("drop the queen", rules="plain")


def test_help_has_the_lessons_and_positions_of_the_tables_game():
    ideas = Session(seed=1, rules="black maria").snapshot()["ideas"]
    assert ideas["drop the queen"]["heading"] == "Drop a big spade"
    assert ideas["win the jack"] is None and "exit" not in ideas
    puzzle = position_in_game(Idea("win high"), Rules.named("plain"))
    assert puzzle.match.rules.name == "plain" and puzzle.marker().idea == "win high"


def test_practice_keeps_the_same_mistake_apart_in_two_games():
    log = PracticeLog()
    for name in ("black lady", "spot"):
        position = Match(seed=1, rules=Rules.named(name))
        log = log.with_taken_back(position, Seat.SOUTH, position.view(0).hand[:3])
    assert len(log.taken_back) == 2
