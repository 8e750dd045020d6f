import json
import shutil
from pathlib import Path

import pytest

from hearts_widget import Rules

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
