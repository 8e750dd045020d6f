import sys

import pytest

from hearts_widget import IllegalMoveError, Seat
from hearts_widget.core.text import describe_hand


def divides(view):
    return 1 / 0


def revokes(view):
    return next((card for card in view.hand if card not in view.legal), view.legal[0])


def forgets(view):
    view.legal[0]


def exits(view):
    sys.exit(3)


def until_failure(game):
    while not game["paused"]:
        match = game.match
        game.click()
    return match


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (divides, "ZeroDivisionError"),
        (revokes, "gave no legal move"),
        (forgets, "returned None"),
        (exits, "SystemExit: 3"),
    ],
)
def test_a_failure_is_shown_and_no_move_is_played_for_it(table, bot, cause):
    game = table(seed=1, players=bot)
    assert until_failure(game) == game.match
    (notice,) = game["notices"]
    assert f"{game.match.turn} ({bot.__name__}) failed" in notice["text"]
    assert cause in notice["text"]
    assert "deal 1, trick 1" in notice["detail"]


def test_the_traceback_starts_in_the_bot(table):
    game = table(seed=1, players=divides)
    until_failure(game)
    detail = game["notices"][0]["detail"]
    assert "return 1 / 0" in detail
    assert detail.count("File ") == 1


@pytest.mark.parametrize("reveal", [False, True])
def test_a_failure_shows_the_bots_hand_only_with_reveal(table, reveal):
    game = table(seed=1, players=divides, reveal=reveal)
    until_failure(game)
    hand = describe_hand(game.match.view(game.match.turn).hand)
    assert (hand in game["notices"][0]["detail"]) == reveal


def test_a_failed_bot_is_asked_again_only_when_the_person_says_so(table):
    calls = []
    game = table(seed=1, players=lambda view: calls.append(view))
    until_failure(game)
    for _ in range(5):
        game.send("advance")
    assert len(calls) == 1
    game.send("step")
    assert len(calls) == 2
    assert len(game["notices"]) == 1


def test_a_cell_gets_the_bots_own_exception_and_a_mended_bot_plays_on(table, play_on):
    game = table(seed=1, players=divides)
    with pytest.raises(ZeroDivisionError):
        play_on(game)
    game.set_options(players="classic")
    assert not game["paused"]
    assert game.match.turn is Seat.SOUTH


def test_a_cell_is_told_of_an_illegal_card(table, play_on):
    with pytest.raises(IllegalMoveError, match="revokes gave no legal move"):
        play_on(table(seed=1, players=revokes))


def test_a_bot_that_fails_on_the_opening_lead_still_leaves_a_table(table):
    game = table(seed=2, players=divides, passing=False)
    assert "ZeroDivisionError" in game.said[0]


def test_a_failing_adviser_does_not_pause_the_table(table):
    game = table(seed=1, passing=False, adviser=divides)
    game.send("hint")
    assert game.said[0].startswith("The adviser (divides) failed")
    assert (game["hint"], game["paused"]) == (None, False)


def test_a_bots_prints_gather_in_one_notice(table):
    def chatty(view):
        print("seat", int(view.seat))
        print("careful", file=sys.stderr)
        return view.legal[0]

    streams = sys.stdout, sys.stderr
    game = table(seed=1, players=chatty).click_until(lambda game: game.view.tricks)
    (notice,) = game["notices"]
    assert notice["text"] == "chatty printed:"
    assert sorted(notice["detail"].splitlines()) == ["careful"] * 3 + ["seat 1", "seat 2", "seat 3"]
    assert (sys.stdout, sys.stderr) == streams


def test_prints_during_a_call_from_a_cell_go_to_that_cell(table, play_on, capsys):
    game = play_on(table(seed=1, players=lambda view: print("hello") or view.legal[0]), 2)
    assert "hello" in capsys.readouterr().out
    assert game.said == []
