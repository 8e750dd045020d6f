import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget import Seat
from hearts_widget.table import pacer
from hearts_widget.table.history.line import Line

PATIENCE = 60  # seconds, reached only if something is stuck


@pytest.fixture
def game(table):
    return table(seed=1, paused=True, adviser="classic")


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(pacer, "seconds_to_show", lambda match: 0)


def test_passes_are_simultaneous(game, invited):
    with invited(game, "west", "north") as (west, north):
        clicks = [
            (each, {"type": "pass", "revision": each["revision"], "cards": each["legal"][:3]})
            for each in (north, game, west)
        ]
        for each, click in clicks * 2:
            assert "error" not in each.handle(click)
        assert game.match.movers == (Seat.NORTH, Seat.SOUTH, Seat.WEST)
        assert west.heard[-1]["waiting"] == [3]


def test_the_hosts_cursor_reveal_and_notices_do_not_reach_a_guest(game, invited):
    with invited(game, "west") as (west,):
        game.click()
        before = west.snapshot()
        game.look_at(0).handle(None)
        assert west.snapshot() == before
        game.set_options(reveal=True)
        assert west.snapshot() == before | {"people": before["people"] | {"host_sees_all": True}}
        west.click()
        assert game["timeline"] == game["timeline"] | {"cursor": 0, "length": 2}


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "options", "options": {"reveal": True}}, "Only the host"),
        ({"type": "look", "cursor": 0}, "Only the host"),
        ({"type": "seat", "seat": 1, "player": "human"}, "Only the host"),
        ({"type": "step"}, "Only the host"),
        ({"type": "inspect"}, "Only the host"),
        ({"type": "resign", "seat": 0}, "only for your own seat"),
        ({"type": "play", "card": "2C"}, "until every seat has passed"),
        ({"type": "hint"}, "not allowed hints"),
        ({"type": "undo"}, "not allowed undo"),
        ({"type": "name", "name": "x" * 1001}, "1,000 characters at most"),
    ],
)
def test_a_refusal_goes_to_that_guest_alone(game, invited, message, cause):
    with invited(game, "west", "north") as (west, north):
        before = game.snapshot(), north.snapshot()
        assert cause in west.handle({"revision": west["revision"], **message})["error"]
        (notice,) = west.heard[-1]["notices"]
        assert cause in notice["text"]
        assert (game.snapshot(), north.snapshot()) == before
        west.send("dismiss", notice=notice["id"])
        assert west.heard[-1]["notices"] == []


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@given(
    st.sampled_from(["play", "pass", "name", "dismiss", "hint", "undo"]) | junk,
    st.dictionaries(st.sampled_from(["card", "cards", "name", "notice", "seat"]), junk),
)
def test_no_junk_from_a_guest_troubles_the_host(table, invited, kind, fields):
    game = table(seed=1, paused=True)
    with invited(game, "west") as (west,):
        json.dumps(west.send(kind, **fields))
        assert (game.match.moves, game.said) == ((), [])
        json.dumps(west.snapshot(), allow_nan=False, ensure_ascii=False).encode()


def test_a_watcher_sees_no_hand_and_cannot_act(game, invited):
    with invited(game, None) as (watcher,):
        assert "no seat" in watcher.send("pass", cards=game["legal"][:3])["error"]
        game.click()
        assert [seat["hand"] for seat in watcher["seats"]] == [None] * 4
        assert (watcher["role"], watcher["passed"]) == ("watcher", [])
        assert game["people"]["watchers"] == 1


def test_a_host_who_gives_away_their_seat_sees_no_hand(game, invited):
    with invited(game, "south"):
        game.agree("seat", seat=0, player="classic")
        assert game.unseen_by_browser(game.match.view("south").hand)
        assert not game.state.shows_hand


def test_the_host_allows_hints_and_undo(game, invited):
    game.set_options(guest_hints=True, guest_undo=True)
    with invited(game, "west", "north") as (west, north):
        west.send("hint")
        north.click()
        assert len(west["hint"]["cards"]) == 3
        assert (north["hint"], game["hint"]) == (None, None)
        assert (west["can_undo"], north["can_undo"]) == (False, True)
        game.resign()
        assert "no move to undo" in north.send("undo")["error"]
        game.undo()
        north.send("undo")
        assert game.match.moves == ()


def test_the_hosts_failing_code_is_shown_to_the_host_alone(game, invited):
    def fail(view=None):
        raise ValueError("private")

    fail.pass_cards = fail
    game.set_options(guest_hints=True, adviser=fail)
    with invited(game, "west") as (west,):
        assert "The host has been told" in west.send("hint")["error"]
        game.listen(fail)
        assert "error" not in west.click()
        assert "private" not in json.dumps(west.heard) and west.heard[-1]["passed"]
        assert sum("private" in text for text in game.said) == 2


def test_presence_and_names_are_seen_by_everyone(game, invited):
    with invited(game, "west", "north") as (west, north):
        assert west["people"]["needs_name"]
        west.send("name", name=" Guest\n\u202eone ")
        north.disconnect()
        for seats in (game["seats"], west.heard[-1]["seats"]):
            assert [seat["link"] for seat in seats] == [None, "connected", "away", None]
            assert seats[1]["name"] == "Guest one"
        assert (west["seats"][0]["name"], west["people"]["needs_name"]) == ("Host", False)
        assert game.options.names[1] == "West"


def test_a_seat_is_handed_to_a_computer_and_back(game, invited):
    with invited(game, "west") as (west,):
        game.agree("seat", seat=1, player="classic")
        assert "A computer is playing" in west.send("pass", cards=["2C"] * 3)["error"]
        assert west["seats"][1]["hand"] and not west["your_turn"]
        game.agree("seat", seat=1, player="human")
        assert west["seats"][1]["hand"] is None
        game.send("seat", seat=1, player="guest")
        west.click()
        assert game.match.movers == (Seat.WEST,)


def test_a_revoked_link_shows_and_does_nothing_and_its_seat_waits(game, invited):
    with invited(game, "west") as (west,):
        legal = west["legal"]
    assert west.link.end_reason == "revoked" and west.heard[-1]["seats"][1]["hand"] is None
    assert "no seat" in west.send("pass", cards=legal[:3])["error"]
    assert (game["seats"][1]["player"], game["seats"][1]["link"]) == ("guest", None)


def test_the_session_paces_the_computers_until_the_last_link_ends(table, invited, no_waiting):
    game = table(seed=1, players=["classic"] * 4, target=1)
    others = set(threading.enumerate())
    with invited(game, None) as (watcher,):
        (thread,) = set(threading.enumerate()) - others
        assert not game["computer_to_move"]
        game.set_options(paused=False)
        watcher.wait_until(lambda seen: seen["phase"] == "over")
        assert {seen["revision"] for seen in watcher.heard} == set(range(57))
    thread.join(PATIENCE)
    assert not thread.is_alive()


def test_a_bot_that_fails_while_paced_pauses_the_table(table, invited, no_waiting):
    game = table(seed=1, players=[lambda view: 1 / 0] * 4)
    with invited(game, None) as (watcher,):
        game.set_options(paused=False)
        watcher.wait_until(lambda seen: seen["paused"] and seen["phase"] == "playing")
        assert "ZeroDivisionError" in game.said[0] and watcher.said == []


def test_a_trick_and_the_score_sheet_are_given_longer_than_a_card(random_match):
    card, trick, sheet = (
        pacer.seconds_to_show(Line(random_match(1, moves=n), ())) for n in (6, 8, 56)
    )
    assert 0 < card < trick < sheet


def test_guests_on_threads_a_scrubbing_host_and_the_pacer_lose_no_move(table, invited, no_waiting):
    alone = table(seed=1, players=["human", "human", "human", "classic"], target=30)
    alone.click_until(lambda game: game.match.is_over)
    game = table(seed=1, target=30)

    def play(guest):
        while guest.wait_until(lambda seen: seen["your_turn"] or seen["winners"])["your_turn"]:
            assert "error" not in guest.click()
            game.look_at(guest["revision"] // 2)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with (
            invited(game, "south", "west", "north") as guests,
            ThreadPoolExecutor(3) as server_pool,
        ):
            for running in [server_pool.submit(play, guest) for guest in guests]:
                running.result(PATIENCE)
    finally:
        sys.setswitchinterval(interval)
    assert [deal.tricks for deal in game.match.deals] == [deal.tricks for deal in alone.match.deals]
    assert game.said == []
