import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

PATIENCE = 60  # seconds, reached only if something is deadlocked


@contextmanager
def thinking(game, option, intent):
    """Hold a bot in mid-thought on another thread for the length of the block."""
    started, release = threading.Event(), threading.Event()

    def slow(view):
        started.set()
        assert release.wait(PATIENCE)
        return view.legal[0]

    game.set_options(**{option: slow})
    with ThreadPoolExecutor(1) as server_pool:
        answer = server_pool.submit(game.send, intent)
        assert started.wait(PATIENCE)
        try:
            yield
            assert not answer.done()
        finally:
            release.set()


@pytest.fixture
def computers_turn(table):
    return table(seed=1).click_until(lambda game: game.view.played and game["computer_to_move"])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("resign", {}),
        ("undo", {}),
        ("new_match", {}),
        ("options", {"options": {"paused": True}}),
        ("options", {"options": {"players": [None, "random", "random", "random"]}}),
    ],
)
def test_an_interruption_does_not_wait_for_a_thought_and_drops_it(computers_turn, kind, fields):
    game = computers_turn
    with thinking(game, "players", "advance"):
        before = game.snapshot()
        game.send(kind, **fields)
        interrupted = game.snapshot()
    assert game.snapshot() == interrupted != before


def test_a_change_of_speed_does_not_waste_a_thought(computers_turn):
    game = computers_turn
    moves = len(game.match.moves)
    with thinking(game, "players", "advance"):
        game.set_options(speed=4)
    assert len(game.match.moves) == moves + 1


def test_a_hint_that_comes_after_the_move_is_dropped(table):
    game = table(seed=1, passing=False)
    with thinking(game, "adviser", "hint"):
        game.click()
    assert game["hint"] is None


def test_another_threads_prints_are_not_taken_for_the_bots(computers_turn, capsys):
    with thinking(computers_turn, "players", "advance"):
        print("from a cell")
    assert computers_turn.said == []
    assert capsys.readouterr().out == "from a cell\n"


def test_four_views_clicking_at_once_neither_lose_nor_repeat_a_move(table):
    alone = table(seed=1, target=1).click_until(lambda game: game.match.is_over)
    game = table(seed=1, target=1)
    heard = []
    game.listen(lambda: heard.append(game.match.move_count))

    def view():
        while (seen := game.snapshot())["phase"] != "over":
            move = {"type": "advance"}
            if seen["your_turn"]:
                kind = "pass" if seen["phase"] == "passing" else "play"
                move = {"type": kind, "card": seen["legal"][0], "cards": seen["legal"][:3]}
            game.handle({**move, "revision": seen["revision"]})

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as server_pool:
            for running in [server_pool.submit(view) for _ in range(4)]:
                running.result(PATIENCE)
    finally:
        sys.setswitchinterval(interval)
    assert (game.match, game.decisions, game.said) == (alone.match, alone.decisions, [])
    assert heard == sorted(heard)
    assert game["revision"] == len(game.match.moves)
