import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget.table.options import PANEL_OPTIONS


def test_a_whole_match_is_played_by_messages_alone(table):
    game = table(seed=1, target=30).click_until(lambda game: game["phase"] == "over")
    assert game["winners"] == list(game.match.winners) != []
    assert game.said == []


def test_a_click_leaves_the_computers_for_the_browser_to_ask(table):
    game = table(seed=1)
    game.click()
    assert len(game.match.moves) == 1
    assert game["computer_to_move"]


def test_every_message_gets_a_receipt(table):
    game = table(seed=1)
    assert game.handle({"type": "ping", "id": "a"}) == {"type": "receipt", "id": "a", "revision": 0}
    assert game.handle(None) == {"type": "receipt", "id": None, "revision": 0}


@pytest.mark.parametrize("kind", ["advance", "step", "undo", "new_match"])
def test_a_repeated_message_acts_once_and_silently(table, kind):
    game = table(seed=1)
    game.click()
    message = {"type": kind, "revision": game["revision"]}
    game.handle(message)
    once = game.snapshot()
    game.handle(message)
    assert game.snapshot() == once
    assert once["revision"] > message["revision"] and once["notices"] == []


def test_a_click_from_before_an_undo_is_stale_in_the_same_position(table, play_on):
    game = play_on(table(seed=1), 1)
    click = {"type": "play", "revision": game["revision"], "card": game["legal"][0]}
    match = game.match
    play_on(game, 1).undo()
    game.handle(click)
    assert game.match == match


def test_another_seats_pass_does_not_make_yours_stale(table):
    game = table(seed=1, paused=True)
    click = {"type": "pass", "revision": game["revision"], "cards": game["legal"][:3]}
    game.step()
    game.handle(click)
    game.handle(click)
    assert [move.seat for move in game.match.moves] == [1, 0]
    assert game.said == []


def test_resign_and_pause_are_never_stale(table, play_on):
    game = play_on(table(seed=1), 2)
    game.handle({"type": "options", "options": {"paused": True}, "revision": 0})
    game.handle({"type": "resign", "revision": 0})
    assert game["paused"] and game.match.is_over


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("play", "must be an object"),
        ({}, "None is not a type of intent"),
        ({"type": ["play"]}, "not a type of intent"),
        ({"type": "play", "card": "2C"}, '"play" has no "revision"'),
        ({"type": "undo", "revision": True}, '"revision" must be a whole number'),
        ({"type": "play", "revision": 0, "card": 7}, '"card" must be text'),
        ({"type": "pass", "revision": 0, "cards": ["2C", 3, None]}, "3 is not a card"),
        ({"type": "pass", "revision": 0, "cards": []}, "three cards, not 0"),
        ({"type": "options", "options": {"autosave": "x.json"}}, "'autosave' is not an option"),
        ({"type": "options", "options": {"adviser": "random"}}, "adviser must be"),
        ({"type": "options", "options": {"autosave": "a"}}, "'autosave' is not an option"),
        ({"type": "options", "options": {"sounds": True, "target": -1}}, "target must be"),
        ({"type": "options", "options": {"players": "random"}}, "a list of four"),
        ({"type": "look", "cursor": "3"}, '"cursor" must be a whole number'),
        ({"type": "retry", "move": 0}, "no such move"),
        ({"type": "redecide", "move": -1}, "no such move"),
        ({"type": "lift", "seat": 4}, "4 is not a seat"),
        ({"type": "seat", "seat": 1, "player": "clever"}, "'clever' is not a player"),
        ({"type": "seat", "seat": 1, "effort": 50}, "Classic does not search"),
        ({"type": "seat", "seat": 1, "player": "expert", "effort": 0}, "samples must be"),
        ({"type": "continue", "revision": 0}, "no unfinished match"),
    ],
)
def test_a_malformed_message_gets_a_notice_and_changes_nothing(table, home, message, cause):
    game = table()
    before = game.snapshot()
    game.handle(message)
    (notice,) = game["notices"]
    assert cause in notice["text"]
    assert notice["kind"] == "error"
    game.send("dismiss", notice=notice["id"])
    assert game.snapshot() == before
    assert not home.exists()


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)
near_misses = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["play", "pass", "options", "dismiss", "undo"]),
        "revision": st.just(0) | json_values,
        "card": json_values,
        "cards": json_values,
        "notice": json_values,
        "options": st.dictionaries(st.sampled_from(PANEL_OPTIONS), json_values, max_size=2),
    }
)


@given(json_values | near_misses)
def test_no_junk_makes_a_move_or_a_traceback(table, message):
    game = table(seed=1)
    game.handle(message)
    assert game.match.moves == ()
    assert all(notice["detail"] is None for notice in game["notices"])
    json.dumps(game.snapshot(), allow_nan=False, ensure_ascii=False).encode()
