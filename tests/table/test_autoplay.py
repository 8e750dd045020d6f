"""Autoplay plays a person's only legal card, and nothing that they could choose."""

from itertools import count

import pytest

from hearts_widget import Match, Rules, Seat

HELD = Rules(passing=False)


@pytest.fixture(scope="module")
def seed():
    """South holds the two of clubs."""
    return next(n for n in count() if Match(seed=n, rules=HELD).turn is Seat.SOUTH)


def test_a_cell_is_left_only_with_choices_and_undo_goes_back_to_one(table, seed):
    game = table(seed=seed, passing=False, target=1, autoplay=True)
    assert game.match.moves[0] == "2C" and not game["can_undo"]
    while not game.match.is_over:
        before = game.match
        assert len(game.view.legal) > 1
        game.play(game.view.legal[0])
        after = game.match
        game.undo()
        assert game.match == before
        game.match = after


def test_the_browser_is_told_the_card_only_when_it_may_play_it(table, seed):
    game = table(seed=seed, passing=False)
    assert game["forced_card"] is None
    game.send("options", options={"autoplay": True})
    assert (game["autoplay"], game["forced_card"], game.match.move_count) == (True, "2C", 0)
    game.send("options", options={"paused": True})
    assert game["forced_card"] is None
    game.send("options", options={"paused": False})
    game.send("play", card="2C")
    assert game.look_at(0)["forced_card"] is None and game["played_here"] == ["2C"]


def test_a_curtain_hides_that_a_card_is_forced(table, seed):
    game = table(seed=seed, passing=False, autoplay=True, players="human")
    assert (game["forced_card"], game.match.move_count) == (None, 0)
    game.send("lift", seat=0)
    assert game["forced_card"] == "2C"


def test_autoplay_does_not_withdraw_the_offer_to_continue(table, play_on, seed, monkeypatch):
    play_on(table(), 2)
    monkeypatch.setattr(
        "hearts_widget.table.initial_state.Match", lambda **_: Match(seed=seed, rules=HELD)
    )
    game = table(autoplay=True, passing=False)
    assert game["legal"] == ["2C"] and game["resumable"] and game["forced_card"] is None


def test_the_host_cannot_make_a_guest_autoplay(table, invited, seed):
    players = ["guest", "human", "classic", "classic"]
    game = table(seed=seed, passing=False, autoplay=True, players=players)
    with invited(game, "south") as (guest,):
        assert (guest["autoplay"], guest["forced_card"], game.match.move_count) == (False, "2C", 0)
