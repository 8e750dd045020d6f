import json
from pathlib import Path

import pytest

from hearts_widget.core import Match, Rules, Seat, from_document, possible_holders, to_document
from hearts_widget.core.match import with_rules
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.core.saves.record import rules_to_json

from .positions import A_SUIT_EACH, MIXED, finish_deal, held

GOLDEN = Path(__file__).parent / "golden"
HOUSE_RULES = [{"moon": "best"}, {"pass_cycle": ("left",)}, {"must_break_hearts": False}]


def directions(match, deals):
    while len(match.deals) < deals:
        match = finish_deal(match)
    return " ".join(deal.pass_direction for deal in match.deals)


@pytest.mark.parametrize(
    ("scores", "points"),
    [
        pytest.param((70, 0, 0, 73), (0, 26, 26, 26), id="the match goes on"),
        pytest.param((10, 0, 0, 74), (0, 26, 26, 26), id="the shooter wins"),
        pytest.param((26, 0, 0, 74), (0, 26, 26, 26), id="the shooter shares the win"),
        pytest.param((27, 0, 0, 74), (-26, 0, 0, 0), id="adding would lose"),
        pytest.param((90, 0, 0, 150), (-26, 0, 0, 0), id="the match ends either way"),
    ],
)
def test_the_best_moon_adds_unless_that_loses_the_match(scores, points):
    match = finish_deal(held(A_SUIT_EACH, moon="best", scores=scores))
    assert match.deals[0].points == points
    view = match.view("west")
    sample = view.sample(view.rng())
    assert sample.view("west") == view and sample.deals[0].points == points
    assert match.at(51).after(match.moves[51]) == match


def test_the_best_moon_counts_the_jack():
    match = held(A_SUIT_EACH, moon="best", jack_of_diamonds=True, scores=(36, 0, 0, 74))
    assert finish_deal(match).deals[0].points == (-10, 26, 26, 26)


@pytest.mark.parametrize(
    ("cycle", "first", "expected"),
    [
        ("right left across hold", None, "right left across hold right"),
        ("left", None, "left left left left left"),
        ("left left right", None, "left left right left left"),
        ("left right across", "across", "across left right across left"),
    ],
)
def test_passes_follow_the_cycle(cycle, first, expected):
    rules = Rules(pass_cycle=cycle, target=1000)
    assert directions(Match(seed=1, rules=rules, first_pass=first), 5) == expected


@pytest.mark.parametrize(
    ("cycle", "expected"),
    [("right left", "hold right left"), ("left hold right", "hold right left")],
)
def test_a_position_is_held_under_any_cycle(cycle, expected):
    match = Match.from_position("AS KS", leader="south", rules=Rules(pass_cycle=cycle), seed=1)
    assert directions(match, 3) == expected
    assert from_document(to_document(match), "match.json") == match


@pytest.mark.parametrize("given", [["left", "Right "], "left, right", "LEFT/right", " left→right"])
def test_a_cycle_is_read_from_a_list_or_text(given):
    assert Rules(pass_cycle=given).pass_cycle == ("left", "right")


@pytest.mark.parametrize("given", ["", (), ["left"] * 9, {"left"}, None, "left up", [["left"]]])
def test_a_bad_cycle_is_refused_by_name(given):
    with pytest.raises(ValueError, match="pass_cycle must be"):
        Rules(pass_cycle=given)


def test_a_first_pass_must_be_in_the_cycle():
    with pytest.raises(ValueError, match="first_pass must be \"left\", not 'hold'"):
        Match(rules=Rules(pass_cycle="left"), first_pass="hold")


@pytest.mark.parametrize(
    ("first", "expected"), [(None, "right"), ("hold", "right"), ("across",) * 2]
)
def test_a_new_cycle_starts_at_its_head_unless_told_otherwise(first, expected):
    changed = with_rules(Match(first_pass=first), Rules(pass_cycle="right left across"))
    assert changed.deal.pass_direction == expected


def test_hearts_that_need_no_breaking_may_be_led_and_prove_nothing():
    match = held(MIXED, must_break_hearts=False)
    assert match.view("south").legal == ("2C",)
    view = match.after("2C 6C AC QC 5H").view("south")
    assert Seat.NORTH in possible_holders(view)["KS"]


def test_a_position_needs_no_heart_gone_before_a_free_heart_lead():
    rules = Rules(must_break_hearts=False)
    hand = "AKQ.JT9.876.54"
    view = Match.from_position(hand, leader="east", trick="2H", rules=rules, taken={}).view(0)
    assert Seat.EAST in possible_holders(view)["2S"]


def test_every_choice_on_offer_is_a_legal_value():
    for name, option in RULE_OPTIONS.items():
        for value in option.choices:
            rules = Rules(**{name: value})
            document = json.loads(json.dumps(to_document(Match(seed=1, rules=rules))))
            assert from_document(document, "match.json").rules == rules


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_file_is_written_again_whole_in_the_current_format(version):
    golden = GOLDEN / f"version-{version}.json"
    expected = json.loads(golden.read_text("utf-8")) | {"version": 4}
    expected["setup"]["rules"] = rules_to_json(Rules()) | expected["setup"]["rules"]
    assert to_document(Match.load(golden)) == expected


def test_the_version_3_file_opens_whole():
    match = Match.load(GOLDEN / "version-3.json")
    assert match.rules == Rules(moon="best", pass_cycle="hold right", must_break_hearts=False)
    assert [deal.pass_direction for deal in match.deals] == ["hold", "right"]
    assert match.scores == (24, 0, 0, 80) and match.move_count == 72


def test_a_rule_that_a_file_lacks_takes_its_default():
    document = to_document(Match(seed=1))
    document["setup"]["rules"] = {"target": 50}
    assert from_document(document, "match.json").rules == Rules(target=50)
