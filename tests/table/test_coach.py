import pytest

from hearts_widget import Match
from hearts_widget.coach.review import grading


@pytest.fixture
def strict(monkeypatch):
    """A coach who wants the highest legal card, and the moves that it has judged."""
    judged = []

    def grade_for_adviser(view, move, adviser):
        judged.append(move)
        if not view.is_passing and move != view.legal[-1]:
            return grading.Grade(view, move, view.legal[-1], 0, 2, why="Why")
        return None

    monkeypatch.setattr(grading, "grade_for_adviser", grade_for_adviser)
    return judged


def until_a_choice(game):
    """Until a person has a choice of cards, with others to play to the trick after them."""

    def is_reached(game):
        is_last = len(game.view.trick.cards) == 3
        return game["phase"] == "playing" and len(game["legal"]) > 1 and not is_last

    game.click_until(is_reached).set_options(coach=True)
    return game


def test_the_real_coach_objects_to_playing_the_queen_into_ones_own_trick(table):
    match = Match.from_position("QS 4S 2H 3D 2D", leader="west", trick="5S 6S 7S", seed=1)
    game = table(match, coach=True)
    game.play("QS")
    assert (game["mistake"]["played"], game["mistake"]["better"]) == (["QS"], ["4S"])
    game.send("take_back")
    assert (game.match, game["mistake"]) == (match, None)
    game.play("4S")
    assert game["mistake"] is None


def test_the_move_is_shown_first_and_the_computers_wait(table, strict):
    game = until_a_choice(table(seed=1))
    seen = []
    game.listen(lambda: seen.append((game["mistake"], game["computer_to_move"])))
    game.click()
    match = game.match
    assert seen == [(None, False), (game["mistake"], False)]
    assert set(game["mistake"]) == {"move", "seat", "played", "better", "headline", "why", "idea"}
    game.send("advance")
    assert game.match == match
    game.send("carry_on")
    assert (game["mistake"], game["computer_to_move"]) == (None, True)


def test_a_good_or_forced_move_gets_no_remark(table, strict):
    game = until_a_choice(table(seed=1))
    game.send("play", card=str(game.view.legal[-1]))
    assert (game["mistake"], game["computer_to_move"]) == (None, True)
    game = table(Match(hands=["...AKQJT98765432", None, None, None], first_pass="hold"), coach=True)
    judged = len(strict)
    game.play("2C")
    assert len(strict) == judged


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        *((kind, {}) for kind in ("undo", "new_match", "resign", "step", "play_on")),
        ("options", {"options": {"coach": False}}),
    ],
)
def test_going_on_in_any_way_dismisses_the_coach(table, strict, kind, fields):
    game = until_a_choice(table(seed=1))
    game.click()
    assert game.look_at(1).look_at(None)["mistake"]
    game.send(kind, **fields)
    match = game.match
    game.send("take_back")
    assert (game["mistake"], game.match, game.said) == (None, match, [])


def test_a_coach_that_fails_does_not_hold_up_the_table(table, monkeypatch):
    monkeypatch.setattr(grading, "grade_for_adviser", lambda *_: 1 / 0)
    game = table(seed=1, coach=True)
    game.click()
    assert game["computer_to_move"] and game.said[0].startswith("The adviser")


def test_in_hot_seat_the_curtain_waits_for_the_coach(table, strict):
    game = until_a_choice(table(seed=1, players="human"))
    seat = game["seat"]
    game.click()
    assert (game["mistake"]["seat"], game["curtain"]) == (seat, None)
    game.send("carry_on")
    assert game["curtain"] == game.match.turn


def test_a_remark_for_somebody_away_from_the_screen_is_not_shown_or_waited_for(table, strict):
    game = table(seed=1, players=["human", "classic", "human", "classic"], passing=False)
    game.set_options(coach=True)
    while len(game.view.legal) == 1:
        game.play(game.view.legal[0])
    game.set_options(paused=True)
    game.play(game.view.legal[0])
    assert strict and game["mistake"] is None and game["computer_to_move"]
