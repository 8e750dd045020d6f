"""Nothing that one person has done is changed by another without a warning and a word."""

import pytest

from hearts_widget import Match, Seat
from hearts_widget.table import pacer


def play_until(game, guest, moves):
    while game.record.move_count < moves:
        mover = next((each for each in (guest, game) if each["your_turn"]), None)
        mover.click() if mover else game.step()


@pytest.fixture(autouse=True)
def no_pacing(monkeypatch):
    monkeypatch.setattr(pacer, "seconds_to_show", lambda match: 10**6)
    monkeypatch.setattr(pacer, "SECONDS_BETWEEN_FILE_CHECKS", 0.02)


@pytest.fixture
def shared(table, invited):
    """The host and a named guest, who has made the latest move by a person."""
    game = table(names=["Host one", "West", "North", "East"])
    game.new_match(seed=1)
    with invited(game, "west") as (west,):
        west.send("name", name="Guest one")
        game.click()
        west.click()
        yield game, west


def test_the_hosts_undo_warns_the_host_and_tells_the_guest(shared):
    game, west = shared
    before = game.snapshot(), west.snapshot()
    assert "takes back play by Guest one" in game.send("undo")["confirm"]
    assert (game.snapshot(), west.snapshot()) == before
    game.agree("undo")
    assert west.said == [
        "The host went back to the pass of deal 1. Any later moves are to be played again."
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda game: game.undo(), "went back"),
        (lambda game: setattr(game, "match", game.match.at(1)), "went back"),
        (lambda game: setattr(game, "match", Match(seed=2)), "another match"),
        (lambda game: game.agree("new_match"), "another match"),
        (lambda game: game.set_options(players="classic"), "to a computer"),
        (lambda game: game.set_options(players="human"), "can see its hand"),
    ],
)
def test_a_guest_is_told_whatever_the_way(shared, change, words):
    game, west = shared
    west.disconnect()
    change(game)
    assert words in west.said[0]


def test_a_guests_undo_warns_them_and_tells_the_host(shared):
    game, west = shared
    game.set_options(guest_undo=True)
    west.send("undo")
    game.send("undo")
    west.click()
    game.click()
    assert "takes back play by Host one" in west.agree("undo")
    assert game.said[0].startswith("Guest one went back")


def test_a_study_leaves_the_guests_match_and_the_file_alone(shared):
    game, west = shared
    play_until(game, west, 57)
    record = game.match
    game.look_at(0).send("pass", cards=game["legal"][-3:])
    assert game["study"] and west["people"]["host_is_studying"]
    assert (west["deal"]["number"], west.said) == (2, [])
    assert game.send("step") and game.match.movers == (Seat.SOUTH, Seat.WEST)  # a stand-in
    if west["your_turn"]:
        west.click()
    assert game.record.at(record.move_count) == record
    assert Match.load(game.state.saves.casual.path) == game.record
    game.send("branch", branch=0)
    assert game.match == game.record


def test_a_study_never_reaches_a_deal_that_guests_are_still_to_play(shared):
    game, west = shared
    game.look_at(0).send("pass", cards=game["legal"][-3:])
    assert game["study"] is None and "yet to play" in game.said[0]
    play_until(game.look_at(None), west, 57)
    game.look_at(50).send("play_on")
    game.click_until(lambda game: game["study"]["is_at_limit"])
    assert not (game["your_turn"] or game["can_step"] or game["computer_to_move"])
    with pytest.raises(ValueError, match="yet to play"):
        game.pass_cards(game.view.hand[:3])


def test_taking_a_guests_seat_by_any_route_is_warned_of_and_told(shared):
    game, west = shared
    assert "a computer will play their cards" in game.agree("seat", seat=1, player="classic")
    warning = game.agree("options", options={"players": [None, "human", None, None]})
    assert "see its hand" in warning and "will be told" in warning
    game.send("seat", seat=1, player="guest", confirmed=True)
    assert "The host has taken Guest one’s seat, and can see its hand." in west.said


def test_a_resignation_that_is_undone_is_no_cover_for_a_look(shared):
    game, west = shared
    game.resign()
    game.agree("seat", seat=1, player="human")
    assert "can see its hand" in west.said[0]


def test_giving_your_own_seat_away_in_mid_match_is_warned_of(table, play_on):
    game = table(seed=1)
    for player in ("classic", "human"):
        assert "confirm" not in game.send("seat", seat=0, player=player)
    assert "A computer will play" in play_on(game, 1).agree("seat", seat=0, player="classic")


def test_leaving_frees_the_seat_and_disconnecting_does_not(shared, invited):
    game, west = shared
    match = game.match
    west.disconnect()
    assert (game["seats"][1]["link"], game.said) == ("away", [])
    west.send("leave")
    assert (west.link.end_reason, game.said) == ("left", ["Guest one has left the table."])
    seat = game["seats"][1]
    assert (seat["name"], seat["player"], seat["link"], game.match) == (
        "West",
        "guest",
        None,
        match,
    )
    assert west["seats"][1]["hand"] is None
    with invited(game, "west") as (successor,):
        assert successor["people"]["needs_name"] and successor["passed"]


@pytest.mark.parametrize(
    "name", ["Host one", " host  ONE", "Host\u200bone", "\uff28ost one", "You", "Host", "North"]
)
def test_a_guest_cannot_take_a_name_that_is_in_use(shared, name):
    game, west = shared
    assert "is taken" in west.send("name", name=name)["error"]
    assert game["seats"][1]["name"] == "Guest one"


def test_guests_are_told_when_the_match_is_continued_at_another_table(shared, table):
    game, west = shared
    table().continue_match()
    west.wait_until(lambda _: west.link.end_reason)
    assert west.link.end_reason == "continued" and "match has moved" in game.said[0]
