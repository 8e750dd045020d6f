import json
import shutil
from pathlib import Path

import pytest

from hearts_widget import Rules
from hearts_widget.core.named_games import NAMED_GAMES

GOLDEN = Path(__file__).parent / "golden" / "options-v1.json"


def test_a_casual_table_starts_from_the_panels_options_and_arguments_win(table):
    first = table()
    first.send("options", options={"target": 50, "speed": 2, "paused": True})
    first.send("options", options={"players": [None, "random", "random", "random"]})
    options = table().options
    assert (options["target"], options.speed, options.players) == (50, 2, "random")
    assert not options.paused
    options = table(target=100, speed=1, players="classic").options
    assert (options["target"], options.speed, options.players) == (100, 1, "classic")


def test_options_set_from_a_cell_are_not_remembered(table):
    game = table(moon="subtract")
    game.set_options(target=20)
    game.send("options", options={"sounds": True})
    assert table().options.rules == Rules()


def test_remembered_names_follow_the_person_round_the_table(table):
    table().send("options", options={"names": ["Me", "Left", "North", "East"]})
    assert table().options.names == ("Me", "Left", "North", "East")
    moved = table(players=["classic", "classic", "classic", "human"])
    assert moved.options.names == ("Left", "West", "North", "Me")
    assert table(players=["classic"] * 4).options.names[0] == "South"


def test_a_rule_left_for_the_next_match_is_still_waiting_after_continue(table, play_on):
    play_on(table(), 2).send("options", options={"target": 50})
    game = table()
    game.continue_match()
    assert (game["rules"]["target"], game["next_rules"]["target"]) == (100, 50)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("}", "", "cannot be read as JSON"),
        ('"version": 1', '"version": 5', "newer"),
        ("50", '"fifty"', "target must be"),
        ('"speed"', '"autosave"', "not a remembered option"),
        ('"human"', '"classic"', 'start with "human"'),
    ],
)
def test_damaged_options_are_named_and_left_untouched(table, home, old, new, cause):
    home.mkdir()
    damaged = GOLDEN.read_text().replace(old, new)
    (home / "options.json").write_text(damaged)
    game = table()
    assert "options.json" in game.said[0] and cause in game.said[0]
    assert game.match.rules == Rules()
    game.send("options", options={"speed": 3})
    assert (game["speed"], len(game.said)) == (3, 1)
    assert (home / "options.json").read_text() == damaged


def test_version_1_options_open_whole(table, home):
    home.mkdir()
    shutil.copy(GOLDEN, home / "options.json")
    options = table().options
    assert options.rules == Rules(
        target=50,
        passing=False,
        moon="subtract",
        jack_of_diamonds=True,
        queen_breaks_hearts=True,
        points_on_first_trick=True,
    )
    assert options.names == ("Dealer ♥", "West", "Rook", "East")
    assert options.players == ("human", "random", "classic", "classic")
    assert (options.speed, options.sounds) == (2, True)


def test_version_3_options_open_whole_and_can_be_set_back_to_the_usual_rules(table, home):
    home.mkdir()
    shutil.copy(GOLDEN.with_name("options-v3.json"), home / "options.json")
    game = table()
    assert game.match.rules == Rules(moon="best", pass_cycle="right, left", must_break_hearts=False)
    usual = {"moon": "add", "pass_cycle": "left right across hold", "must_break_hearts": True}
    game.send("options", options=usual)
    written = json.loads((home / "options.json").read_text())
    assert (written["version"], table().match.rules) == (4, Rules())


def test_version_4_card_values_open_whole(table, home):
    home.mkdir()
    shutil.copy(GOLDEN.with_name("options-v4-values.json"), home / "options.json")
    values = "K♠ 10, A♠ 7, 10♣ -3, J♦ -10"
    assert table().match.rules == Rules(target=150, card_points=values, no_trick_bonus=5)


PANEL_CHOICES = [
    *({"rules": name} for name in NAMED_GAMES),
    {"card_points": {"JD": -5, "QS": 60}, "no_trick_bonus": 20},
    {"card_points": {"JD": -10, "hearts": 3}},
]
ARGUMENTS = [
    {"rules": "plain"},
    {"rules": "omnibus", "target": 30},
    {"card_points": "JD -3, QS 0"},
    {"jack_of_diamonds": True},
    {"jack_of_diamonds": False},
    {"no_trick_bonus": 8},
]


@pytest.mark.parametrize("chosen", PANEL_CHOICES)
def test_values_asked_for_are_played_whole_whatever_game_is_remembered(table, chosen):
    first = table()
    first.send("options", options={"moon": "best"})
    first.send("options", options=chosen)
    assert table().match.rules == first.match.rules
    assert table(target=70).match.rules.values == first.match.rules.values
    for arguments in ARGUMENTS:
        game = table(**arguments)
        assert game.match.rules == table(seed=1, moon="best", **arguments).match.rules
        assert not game.said
    assert table(rules=Rules(target=9)).match.rules == Rules(target=9)


def test_a_game_chosen_in_the_panel_replaces_all_of_the_remembered_one(table):
    table().send("options", options={"rules": "black maria"})
    table(rules="spot").send("options", options={"rules": "omnibus"})
    assert table().match.rules == Rules.named("omnibus")


def test_a_continued_match_keeps_its_game_and_the_one_asked_for_waits_whole(table, play_on):
    play_on(table(rules="black maria", no_trick_bonus=12), 2)
    game = table(card_points="QS 0")
    game.continue_match()
    assert game.match.rules == Rules.named("black maria", no_trick_bonus=12)
    assert game.options.rules == Rules(card_points="QS 0")
