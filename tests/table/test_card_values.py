"""Choosing a game at the table, and what its browser is told of it."""

import json
import re
from itertools import product

import pytest

from hearts_widget import HeartsWidget, Match, Rules
from hearts_widget.core.named_games import NAMED_GAMES
from hearts_widget.drawing.picture import Scene
from hearts_widget.drawing.rule_words import rules_in_words
from hearts_widget.table.pacer import seconds_to_show

ONE_SUIT_EACH = ["...AKQJT98765432", "..AKQJT98765432.", ".AKQJT98765432..", "AKQJT98765432..."]


def test_rules_takes_a_name_or_rules_and_options_beside_it_change_it():
    game, heard = HeartsWidget(seed=1, rules="Black Maria", target=50), []
    assert game.rules == game.match.rules == Rules.named("black maria", target=50)
    game.observe(lambda change: heard.append(change.name), ["rules", "card_points", "moon"])
    game.rules = Rules.named("spot")
    assert (game.match.rules, game.card_points["AH"]) == (Rules.named("spot"), 14)
    assert heard == ["rules", "card_points"]
    with pytest.raises(ValueError, match="not a named game"):
        game.rules = "bridge"
    with pytest.raises(ValueError, match="might never end"):
        game.no_trick_bonus = 43
    assert game.rules == Rules.named("spot")


def test_a_named_game_leaves_house_rules_alone_and_nothing_of_the_last_game(table):
    for before, after in product(NAMED_GAMES, repeat=2):
        game = table(seed=1, rules=before, moon="best")
        game.send("options", options={"rules": after})
        assert game.match.rules == Rules.named(after, moon="best")
    game = table(seed=1, rules="black maria", no_trick_bonus=5)
    game.set_options(rules="spot")
    assert game.match.rules == Rules.named("spot")
    game.set_options(pass_cycle="right")
    game.set_options(rules="plain")
    assert game.match.rules == Rules.named("plain", pass_cycle="right")


def test_the_last_word_on_the_jack_wins(table):
    game = table(seed=1, rules="omnibus")
    game.set_options(card_points="J♦ -5, K♠ 3")
    assert game.match.rules == Rules(card_points="J♦ -5, K♠ 3")
    game.set_options(jack_of_diamonds=True)
    assert game.match.rules == Rules(card_points="J♦ -10, K♠ 3")
    with pytest.raises(ValueError, match="Leave out one"):
        game.set_options(card_points="J♦ -5", jack_of_diamonds=True)


def test_a_name_must_fit_the_match_only_in_its_values(table):
    match = Match(seed=1, rules=Rules.named("spot", target=200))
    assert table(match, rules="spot").options.rules == match.rules
    with pytest.raises(ValueError, match=r"card_points=.* contradicts the match"):
        table(match, rules="plain")


@pytest.mark.parametrize(
    ("points", "bonus", "cause"),
    [
        ({"KS": "ten"}, "", "K♠ must be a whole number from -100 to 100, not 'ten'"),
        ({"KS": "101"}, "", "K♠ must be"),
        ({}, "-1", "The bonus must be a whole number from 0 to 100"),
        ({"QS": ""}, "5", "The cards add up to 13"),
    ],
)
def test_the_editors_values_are_refused_with_the_cause(table, points, bonus, cause):
    game = table(seed=1)
    assert cause in game.handle({"type": "values", "points": points, "bonus": bonus})["error"]
    assert not game.said


def test_the_editors_values_are_read_as_typed(table):
    game, typed = table(seed=1), {"KS": " +7 ", "JD": "−10", "QS": "", "AH": "\uff12\uff10"}
    answer = game.handle({"type": "values", "points": typed, "bonus": "3"})["answer"]
    game.send("options", options=json.loads(json.dumps(answer)))
    assert game.match.rules == Rules(card_points="KS 7, JD -10, QS 0, AH 20", no_trick_bonus=3)
    assert (game["game_options"]["chosen"], game["game"]["title"]) == (None, "House values")


@pytest.mark.parametrize(
    ("rules", "title", "marked", "moon"),
    [
        ("black lady", None, "QS", 26),
        ("omnibus", "Omnibus", "QS JD", 26),
        ("black maria", "Black Maria", "QS KS AS", 43),
        ("spot", "Spot", "QS", 129),
        ("plain", "Plain", "", 13),
        (Rules(card_points="2D 9, 3D 9, 4D 9, 2C -1"), "House values", "QS 2C", 53),
    ],
)
def test_the_browser_is_told_of_the_game_and_of_no_other(table, rules, title, marked, moon):
    game = table(seed=1, rules=rules)
    assert (game["game"]["title"], list(game["game"]["marked"])) == (title, marked.split())
    assert sum(game["game"]["points"].values()) == game.match.rules.deal_points
    words = json.dumps([game["rules_in_words"], game["rule_fields"]], ensure_ascii=False)
    assert f"Others +{moon}" in words and f"gets {moon}." in words
    assert ("26" in words) == (moon == 26)
    assert [note.split(".")[0] for note in Scene(game.view).notes] == [title] * bool(title)


@pytest.mark.parametrize(
    ("values", "worths", "moon"),
    [
        ("QS 0", "1 for every heart", "every heart"),
        (
            "KS 10, AS 10, JD -10",
            "1 for every heart, 13 for Q♠, 10 each for K♠ A♠ and −10 for J♦",
            "every heart, Q♠, K♠ and A♠",
        ),
        (
            "hearts 0, clubs 2, 2C 0",
            "2 for every club but 2♣ and 13 for Q♠",
            "every card that costs points",
        ),
    ],
)
def test_help_words_any_values(values, worths, moon):
    words = rules_in_words(Rules(card_points=values))
    assert re.fullmatch(f".* you get {worths}\\.", words["Points"])
    assert words["The moon"].startswith(f"Collect {moon}:")


def test_the_sheet_marks_the_bonus_unless_there_is_a_moon(table, play_on):
    rules = Rules(no_trick_bonus=5, target=1, passing=False)
    moon = play_on(table(Match(hands=ONE_SUIT_EACH, rules=rules)))
    assert moon["sheet"][0]["trickless"] == []
    rows = [play_on(table(Match(seed=seed, rules=rules)))["sheet"][0] for seed in range(8)]
    assert any(row["trickless"] for row in rows)
    for row in rows:
        assert row["trickless"] == [seat for seat in range(4) if row["points"][seat] == -5]


def test_guests_wait_for_a_big_cards_beat_only_where_it_is_big(table):
    def seconds(name):
        rules = Rules.named(name)
        match = Match.from_position("KS 4D", leader="west", trick="2S 3S 4S", rules=rules, seed=1)
        return seconds_to_show(table(match.after("KS"), paused=True).state.line)

    assert seconds("black maria") > seconds("black lady") == seconds("plain")
