"""The account's name is sent to the live screen when it asks, and is kept nowhere."""

import json
import shutil
from pathlib import Path

import pytest

ACCOUNT = "s1234567"
GOLDEN = Path(__file__).parents[1] / "storage" / "golden" / "autosave-v3.json"


@pytest.fixture(autouse=True)
def account(monkeypatch):
    monkeypatch.setenv("LOGNAME", ACCOUNT)


def test_only_an_unnamed_person_at_a_casual_table_gets_the_name(table):
    game = table(players=["classic", "human", "classic", "classic"])
    assert (game["account_seat"], game.send("account_name")["answer"]) == (1, ACCOUNT)
    for other in ({"seed": 1}, {"names": list("ABCD")}, {"players": "human"}):
        assert table(**other)["account_seat"] is None


def test_the_name_reaches_no_state_pane_guest_or_file(table, play_on, invited, home):
    game = play_on(table(adviser="classic"), 2)
    game.send("options", options={"names": [ACCOUNT, "Left", "North", "East"]})  # as shown
    assert game.options.names == ("You", "Left", "North", "East")
    with invited(game, "east") as (guest,):
        assert "answer" not in guest.send("account_name")
        sent = [game.snapshot(), guest.snapshot(), *game.replay()]
    sent += [game.send("review"), game.send("inspect"), table().snapshot()]
    assert ACCOUNT not in json.dumps(sent)
    assert not any(ACCOUNT in path.read_text() for path in home.rglob("*.json"))


def test_an_older_save_loses_the_name_and_a_name_that_was_given_stays(table, tmp_path):
    path = Path(shutil.copy(GOLDEN, tmp_path))
    path.write_text(path.read_text().replace("Dealer \\u2665", ACCOUNT))
    assert table(autosave=path, paused=True).options.names == ("You", "West", "Rook", "East")
    table(autosave=path, paused=True, names=[ACCOUNT, "", "", ""])
    assert table(autosave=path, paused=True).options.names[0] == ACCOUNT


def test_a_notice_does_not_name_the_home_folder(table, tmp_path, monkeypatch, caplog):
    (folder := tmp_path / ACCOUNT).mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    (folder / "file").touch()
    game = table(autosave="~/file/match.json")
    assert f"Cannot save to {Path('~/file/match.json')}" in game.said[0]
    assert ACCOUNT not in json.dumps(game.snapshot()) + caplog.text


def test_a_notice_does_not_name_the_account_in_any_other_folder(table, tmp_path):
    (tmp_path / ACCOUNT).touch()
    game = table(autosave=tmp_path / ACCOUNT / "match.json")
    assert str(Path("…/match.json")) in game.said[0] and ACCOUNT not in game.said[0]


def test_names_typed_while_a_change_of_seats_is_on_its_way_do_not_give_the_name(table):
    game = table()
    game.send("options", options={"players": [None, "human", None, None]}, confirmed=True)
    game.send("options", options={"names": [ACCOUNT, "Friend", "North", "East"]})
    assert game.options.names == ("South", "Friend", "North", "East")


def test_a_person_may_type_the_name_of_their_account(table):
    game = table()
    for typed in ("", ACCOUNT[:-1], ACCOUNT):
        game.send("options", options={"names": [typed, "West", "North", "East"]})
    assert table().options.names[0] == ACCOUNT
