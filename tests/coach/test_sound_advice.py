"""The default judge: it counts on no habit, and names real causes."""

import importlib
import random
from pathlib import Path

import pytest

from hearts_widget import (
    Classic,
    Expert,
    HeartsWidget,
    Match,
    Rules,
)
from hearts_widget.coach.exercises.idea_positions import IDEA_POSITIONS
from hearts_widget.coach.review.grading import grade, hint
from hearts_widget.coach.show_me import demonstrate
from hearts_widget.players import make_bot

SOUND = Expert(exploit=False)


def by_classics(match, until):
    while not until(match):
        match = match.after(Classic()(match.view(match.turn)).move)
    return match


@pytest.fixture(scope="module")
def third_deal():
    """South holds ♠A87 ♥87 ♦QJ86 ♣J983, having seen two deals of Classics."""
    return by_classics(Match(seed=77007, rules=Rules(target=1000)), lambda m: len(m.deals) == 3)


@pytest.fixture
def benchmarks(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module


def test_sound_is_expert_without_exploiting():
    assert make_bot(" Sound ") == SOUND != make_bot("expert") == Expert(exploit=True)
    assert HeartsWidget(seed=1).adviser == "sound"
    with pytest.raises(ValueError, match="exploit must be True or False"):
        Expert(exploit="no")


def test_earlier_deals_change_no_sound_verdict(third_deal):
    deal = third_deal.deal
    as_a_first_deal = Match(hands=deal.hands, first_pass=deal.pass_direction)
    late, early = (grade(each.view(0), "AS QD JD") for each in (third_deal, as_a_first_deal))
    assert (late.better, late.cost, late.why) == (early.better, early.cost, early.why)
    assert not late.is_mistake and "moon" not in SOUND.advise(third_deal.view(0)).reason


def test_advice_that_exploits_says_which_habit_it_relies_on(benchmarks, third_deal):
    view = third_deal.view(0)
    habit = "relies on a guess: the others play like Classic"
    found = grade(view, "AS QD JD", "expert")
    assert found.is_mistake and found.idea == "shoot the moon" and habit in found.why
    assert found.better == Expert()(view).move and habit in hint(view, Expert()).reason
    assert "relies on" not in hint(Match(seed=1).view(0), Expert()).reason
    check = benchmarks("hint_checker").false_statements
    assert check(view, found.better, found.why, found.idea) == []
    assert check(view, found.better, found.why.replace("a guess", "a habit"), found.idea)


@pytest.mark.parametrize(
    ("position", "played", "idea", "cause"),
    [
        (IDEA_POSITIONS["win clean"].match, "4S", "win clean", "leaves you the A♠, which would"),
        (IDEA_POSITIONS["exit"].match, "JH", "exit", "The J♥ beats two of the three hearts"),
    ],
)
def test_the_reason_names_the_cause_and_a_checker_confirms_it(
    benchmarks, position, played, idea, cause
):
    view = position.view(0)
    found = grade(view, played)
    assert found.is_mistake and found.idea == idea and cause in found.why
    verdicts = benchmarks("verdicts")
    pairs = verdicts.fresh_endings(found, 400)
    assert verdicts.check_cause(found.why, played, pairs) == "confirmed"
    assert verdicts.check_cause(found.why, played, [pair[::-1] for pair in pairs]) != "confirmed"
    assert verdicts.false_statements(view, found.better, found.why, idea) == []
    shown = demonstrate(view, found.better, found.played, "sound")
    trick = shown.lines[1].match.deals[0].tricks[-1]
    assert shown.ringed.label in found.why and trick.winning == (0, shown.ringed)


def test_every_fact_in_a_reason_is_true_of_its_position_under_any_rules(benchmarks):
    false_statements = benchmarks("hint_checker").false_statements
    judge, said = Expert(24, exploit=False), []
    for seed, rules, scores in [
        (1, Rules(jack_of_diamonds=True, must_break_hearts=False), (0, 0, 0, 0)),
        (2, Rules(moon="subtract", points_on_first_trick=True), (82, 88, 79, 91)),
    ]:
        match, rng = Match(seed=seed, rules=rules, scores=scores), random.Random(seed)
        while not match.deals[0].is_over:
            view = match.view(match.turn)
            move = rng.sample(view.legal, 3 if view.is_passing else 1)
            if view.seat % 2 == 0 and (found := grade(view, move, judge)) and found.why:
                assert false_statements(view, found.better, found.why, found.idea) == []
                assert found.idea is None or found.better in found.idea.moves(view)
                said.append(found.why)
            match = match.after(move)
    assert sum(" would " in why for why in said) > 5
