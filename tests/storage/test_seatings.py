"""Saving and remembering tables with several people, guests, efforts or a coach."""

import json
import shutil
from pathlib import Path

import pytest

from hearts_widget import Expert, Match, MonteCarlo, Seat, TreeSearch

GOLDEN = Path(__file__).parent / "golden"


def test_the_golden_version_2_autosave_resumes_whole(table, tmp_path):
    path = Path(shutil.copy(GOLDEN / "autosave-v2.json", tmp_path))
    game = table(autosave=path)
    assert game.options.players == ("human", "guest", "human", TreeSearch(iterations=40))
    assert game.options.names == ("Host", "West", "Second", "East")
    assert (game.match.seed, game.match.movers) == (11, (Seat.SOUTH, Seat.NORTH))
    assert (game["paused"], game["reveal"], game.said) == (False, False, [])


def test_the_golden_version_2_options_are_remembered(table, home):
    home.mkdir()
    shutil.copy(GOLDEN / "options-v2.json", home / "options.json")
    game = table()
    assert (game["coach"], game["rules"]["target"]) == (True, 50)
    game.send("options", options={"coach": False})
    assert json.loads((home / "options.json").read_text())["version"] == 4
    assert not table()["coach"]


@pytest.mark.parametrize("players", [MonteCarlo(9), "human", "guest", ["guest", *["classic"] * 3]])
def test_any_seating_is_saved_in_the_current_version(table, tmp_path, players):
    path = tmp_path / "match.json"
    game = table(seed=1, players=players, autosave=path)
    assert json.loads(path.read_text())["version"] == 4
    assert table(autosave=path)["seats"] == game["seats"]
    assert Match.load(path) == game.match


def test_a_search_with_a_seed_is_saved_by_name_like_any_bot(table, tmp_path):
    path, seeded = tmp_path / "match.json", Expert(samples=8, seed=5)
    table(seed=1, players=seeded, autosave=path)
    assert json.loads(path.read_text())["table"]["players"][1] == "custom:Expert"
    assert "does not have" in table(autosave=path).said[0]


@pytest.mark.parametrize("efforts", [[None, 0, None, None], "many", [None, "9", None, None]])
def test_a_damaged_effort_is_named_and_the_file_left_alone(table, tmp_path, efforts):
    document = json.loads((GOLDEN / "autosave-v2.json").read_text())
    document["table"]["efforts"] = efforts
    path = tmp_path / "match.json"
    path.write_text(text := json.dumps(document))
    with pytest.raises(ValueError, match=r"match\.json.*effort"):
        table(autosave=path)
    assert path.read_text() == text


def test_after_a_restart_no_computer_plays_a_guests_card(table, invited, tmp_path):
    def run_the_cell():
        return table(seed=1, players="classic", passing=False, autosave=tmp_path / "match.json")

    old = run_the_cell()
    with invited(old, "west") as (west,):
        old.play(old.view.legal[0])
        west.send("name", name="Guest one")
    game = run_the_cell()
    assert game.match == old.match and game.match.turn is Seat.WEST
    with invited(game, "west") as (west,):
        assert west["people"]["needs_name"] and "error" not in west.click()


def test_a_casual_hot_seat_match_is_offered_but_not_counted_or_remembered(table, play_on):
    old = table()
    old.send("options", options={"players": [None, "human", None, None], "target": 1})
    play_on(old, 3)
    game = table()
    assert game.options.players == "classic"
    game.continue_match()
    assert (game.match, game["curtain"]) == (old.match, old.seat)
    assert play_on(game).statistics().played == 0
