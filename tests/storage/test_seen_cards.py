"""A win does not count once the person has seen cards that should have been hidden."""

from itertools import count

import pytest

from hearts_widget import Seat

COST = "a win in this match will not count"


@pytest.fixture(scope="module")
def winning_seed(table, play_on):
    """South wins this one-deal match by playing as `play_on` does."""
    return next(n for n in count() if Seat.SOUTH in play_on(table(seed=n, target=1)).match.winners)


@pytest.fixture
def game(table, play_on, winning_seed):
    game = table(target=1)
    game.new_match(seed=winning_seed)
    return play_on(game, 3)


@pytest.fixture
def wins_after_restart(table, play_on, home):
    def wins_after_restart():
        game = table()
        if game["resumable"]:
            game.continue_match()
        assert Seat.SOUTH in play_on(game).match.winners
        cached = game.statistics()
        (home / "summary.txt").unlink()
        assert game.statistics() == cached and cached.played == 1
        return cached.won

    return wins_after_restart


def test_all_hands_asks_first_and_no_costs_nothing(game, wins_after_restart):
    assert COST in game.send("options", options={"reveal": True})["confirm"]
    assert not game["reveal"] and wins_after_restart() == 1


def test_all_hands_asks_once_and_the_win_is_not_counted(game, wins_after_restart):
    game.agree("options", options={"reveal": True})
    for is_on in (False, True, False):
        assert "confirm" not in game.send("options", options={"reveal": is_on})
    assert game.said == [] and wins_after_restart() == 0


def test_a_cell_is_told_instead(game, table, wins_after_restart):
    game.set_options(reveal=True)
    assert COST in game.said[0] and wins_after_restart() == 0
    assert COST in table(reveal=True).said[0]


def test_continuing_with_all_hands_up_asks_too(game, table, wins_after_restart):
    assert COST in table(reveal=True).send("continue")["confirm"]
    assert wins_after_restart() == 1


def test_all_hands_is_free_once_the_match_is_over_and_ends_with_it(game, play_on):
    assert "confirm" not in play_on(game).send("options", options={"reveal": True})
    assert "confirm" not in game.send("new_match")
    assert (game["reveal"], game.said, game.statistics().won) == (False, [], 1)


@pytest.mark.parametrize("arguments", [{"seed": 1}, {"autosave": False}, {"players": "human"}])
def test_a_table_that_counts_no_wins_does_not_ask(table, arguments):
    game = table(**arguments)
    assert "confirm" not in game.send("options", options={"reveal": True})
    assert game["reveal"] and game.said == []


def look_while_resigned(game, play_on):
    game.resign()
    for is_on in (True, False):
        game.set_options(reveal=is_on)
    game.undo()


def sit_in_another_seat(game, play_on):
    game.set_options(players=["classic", "human", "classic", "classic"], paused=True)
    game.set_options(players="classic", paused=False)


def study_to_the_end_of_the_deal(game, play_on):
    game.look_at(0).send("pass", cards=game["legal"][:3])
    play_on(game.click_until(lambda game: game["your_turn"]))
    assert COST in game.agree("branch", branch=0)


def replay_a_finished_deal(game, play_on):
    play_on(game).look_at(5).send("play_on")
    assert COST in game.agree("keep_study")


def look_with_saving_off(game, play_on):
    game.set_options(autosave=False, reveal=True)
    game.set_options(autosave=True, reveal=False)


@pytest.mark.parametrize(
    "peek",
    [
        look_while_resigned,
        sit_in_another_seat,
        study_to_the_end_of_the_deal,
        replay_a_finished_deal,
        look_with_saving_off,
    ],
)
def test_other_ways_to_see_the_cards_cost_the_win_too(game, play_on, wins_after_restart, peek):
    peek(game, play_on)
    assert wins_after_restart() == 0


def test_undo_within_a_deal_and_a_study_of_a_past_deal_cost_nothing(table, play_on):
    game = table()
    game.new_match(seed=1)
    play_on(game, 14)
    assert "confirm" not in game.send("undo")  # the deal's last card, which was forced
    assert COST in game.send("undo")["confirm"]
    play_on(game, 5)
    assert "confirm" not in game.send("undo")
    game.look_at(0).send("pass", cards=game["legal"][:3])
    play_on(game.click_until(lambda game: game["your_turn"]), 13)
    assert "confirm" not in game.send("branch", branch=0) and game.said == []


def test_a_friend_who_sits_in_and_a_watcher_who_sits_down_are_told(game, table):
    game.set_options(players=["human", "human", "classic", "classic"])
    assert game.said == []
    game.click_until(lambda game: game["seat"] is Seat.WEST)
    assert COST in game.said[0]
    watched = table(players=["classic"] * 4)
    assert watched.said == []
    assert COST in watched.send("seat", seat=0, player="human")["confirm"]


def test_a_win_by_a_guests_resignation_survives_all_hands(table, invited):
    game = table(players=["human", "guest", "classic", "classic"])
    game.pass_cards(game.view.hand[:3])
    with invited(game, "west") as (guest,):
        guest.send("resign")
    game.set_options(reveal=True)
    assert game.statistics().won == 1


def study_the_deal(game, play_on, first):
    """Pass three other cards, and play the deal out."""
    game.look_at(0).send("pass", cards=game["legal"][first : first + 3])
    return play_on(game.click_until(lambda game: game["your_turn"]))


def test_a_second_try_at_a_deal_costs_the_win_if_it_is_made_the_match(game, play_on):
    study_the_deal(game, play_on, 0)
    assert COST not in game.send("keep_study")["confirm"]  # no more than an undo gives
    study_the_deal(game, play_on, 1)
    assert COST in game.send("keep_study")["confirm"]


def test_the_cost_outlasts_the_line_that_showed_the_cards(game, play_on, wins_after_restart):
    study_the_deal(game, play_on, 0)
    for first in range(1, 9):  # more undone lines than a table keeps
        while game.match.move_count:
            game.undo()
        game.pass_cards(game.view.hand[first : first + 3])
    game.send("branch", branch=0, confirmed=True)
    assert wins_after_restart() == 0
