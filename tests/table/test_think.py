"""Think shows a computer's decision before its move, and Step then makes that very move."""

import random

import pytest

from hearts_widget import Decision, IllegalMoveError, Seat


@pytest.fixture
def fickle():
    """A bot that seldom gives one answer twice. `asked` counts its calls."""
    rng = random.Random(1)

    def fickle(view):
        fickle.asked += 1
        return Decision(rng.choice(view.legal), "A whim.", view=view)

    fickle.asked = 0
    return fickle


@pytest.fixture
def watched(table, fickle):
    return table(seed=1, passing=False, players=[fickle] * 4)


def test_step_plays_the_very_move_that_think_showed(watched, fickle):
    for _ in range(20):
        match, thought = watched.match, watched.think()
        assert watched.think() is thought and watched.match == match
        assert watched["next_move"]["cards"] == [thought.move]
        assert watched["focus"]["kind"] == "thinking" and not watched["can_think"]
        assert watched.step() is thought is watched.decisions[-1]
        assert watched.match == match.after(thought.move) and watched["next_move"] is None
    assert fickle.asked <= 20


def test_think_pauses_and_playing_on_makes_that_move_too(table):
    game = table(seed=1, players="random")
    game.send("pass", cards=game["legal"][:3])
    game.send("think")
    game.send("advance")
    assert (game["paused"], game.match.move_count) == (True, 1)
    thought = game.think()
    game.send("play_on")
    game.send("advance")
    assert game.decisions[0] is thought


def test_a_hidden_hands_thought_stays_out_of_the_browser(table):
    game = table(seed=1)
    thought = game.think()
    assert game["focus"] == {"move": 0, "seat": Seat.WEST, "kind": "thinking", "open": False}
    assert game["next_move"] is None and game.unseen_by_browser(thought.move)
    assert "cards hidden" in game.send("inspect")["answer"]["html"]
    game.set_options(reveal=True)
    assert set(game["next_move"]["cards"]) == set(thought.move)
    assert game.send("inspect")["answer"]["move"] == 0


def test_guests_are_sent_no_thought(table, invited):
    game = table(seed=1, reveal=True, paused=True)
    with invited(game, "north", None) as guests:
        before = [guest.snapshot() for guest in guests]
        game.think()
        assert [guest.snapshot() for guest in guests] == before
        assert "Only the host" in guests[0].send("think")["error"]


CHANGES = {
    "undo": lambda game: game.undo(),
    "looking back": lambda game: game.look_at(1).look_at(None),
    "another player": lambda game: game.set_options(players=["classic"] * 4),
    "another line": lambda game: game.send("redecide", move=2),
    "a new match": lambda game: game.new_match(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_thought_is_dropped_when_what_it_was_about_changes(watched, change):
    for _ in range(5):
        watched.step()
    thought = watched.think()
    CHANGES[change](watched)
    assert watched["next_move"] is None
    assert watched.step() is not thought


def test_a_thought_about_a_pass_is_dropped_when_someone_else_passes(table):
    game = table(seed=1, reveal=True)
    game.think()
    game.pass_cards(game.view.hand[:3])
    assert game["next_move"] is None and game["can_think"]


def test_looking_back_it_shows_the_decision_that_the_line_has_next(watched, fickle):
    made = [watched.step() for _ in range(8)]
    asked = fickle.asked
    watched.look_at(5).send("think")
    assert watched["next_move"]["cards"] == [made[5].move] and fickle.asked == asked


def test_think_says_why_no_computer_is_to_move(table, play_on):
    game = play_on(table(seed=1), 2)
    with pytest.raises(IllegalMoveError, match="It is your turn"):
        game.think()
    assert not game["can_think"] and not game["paused"]
    assert not game.look_at(0)["can_think"]
    game.send("think")
    assert "No computer decided" in game.said[0]
