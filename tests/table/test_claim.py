"""A claim takes the remaining tricks as ordinary moves, which nobody is held to have chosen."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_widget import IllegalMoveError, Match, Rules, Seat
from hearts_widget.coach.review.reviewer import turns_with_a_choice
from hearts_widget.core.claims import claimed_cards

HANDS = ["AS KS AD AC", "QS 2S 3H 4H", "JD 3D 5H 6H", "4S 4D 7H 8H"]


def ending(hands=HANDS, **rules):
    return Match.from_position(hands, leader="south", seed=1, rules=Rules(**rules))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from(["add", "subtract", "best"]))
def test_a_claim_scores_as_any_way_of_playing_it_out(random_match, seed, jack, moon):
    match = random_match(seed, Rules(target=1, jack_of_diamonds=jack, moon=moon), 56)
    for count in range(4, 56, 4):
        deal = match.at(count).deal
        if cards := claimed_cards(deal):
            claimed = match.at(count).after(cards).deals[0]
            assert {trick.winner for trick in claimed.tricks[len(deal.tricks) :]} == {deal.turn}
            assert (
                claimed.points == deal.play_out(random.Random(seed)).points == match.deals[0].points
            )


def test_a_claim_ends_the_deal_in_one_change_and_one_undo(table):
    game = table(ending(), coach=True)
    assert game["can_claim"]
    game.send("claim")
    assert len(game.match.deals) == 2 and game["previous_deal"]["claimed"] == 4
    assert (game.state.coaching, game.decisions, game["deal"]["claimed"]) == (None, (), 0)
    assert game.look_at(5)["focus"]["kind"] == "claimed" and game["deal"]["claimed"] == 0
    for is_paused in (False, True):
        game.set_options(paused=is_paused)
        game.undo()
        assert game.match == ending()
        game.claim()


def test_an_unsure_claim_is_not_offered_and_is_refused_with_the_card(table):
    game = table(ending(["AS KS AD 2H", *HANDS[1:]]))
    assert not game["can_claim"]
    with pytest.raises(IllegalMoveError, match="8♥ is still out, and beats 2♥"):
        game.claim()
    with pytest.raises(IllegalMoveError, match="only when it is your lead"):
        table(seed=1).claim()


def test_a_claim_is_made_only_at_the_end_of_the_line(table):
    game = table(ending())
    game.play("AS")
    match = game.match
    assert game["can_claim"] and not game.look_at(0)["can_claim"]
    game.send("claim")
    assert game.match == match and "end of the line" in game.said[0]


def test_nobody_is_reviewed_for_a_card_that_a_claim_played(table):
    game = table(ending(target=1))
    game.play("KS")
    game.claim()
    reviewed = [[turn.index for turn in turns_with_a_choice(game.match, seat)] for seat in Seat]
    assert reviewed == [[0], [1], [2], []]  # East's one spade was forced


def test_a_claim_at_a_shared_screen_is_the_claimers_move_alone(table):
    game = table(ending(), players=["human"] * 4)
    assert not game["can_claim"]
    game.send("lift", seat=0)
    assert "confirm" not in game.send("claim")
    assert game["curtain"] is Seat.SOUTH and not any(seat["hand"] for seat in game["seats"])
    assert "confirm" not in game.send("undo") and game.match == ending()


def test_a_guest_claims_and_everyone_sees_the_sweep(table, invited):
    game = table(ending(), players=["classic", "human", "classic", "classic"], paused=True)
    game.set_options(guest_undo=True)
    with invited(game, "south", "north", None) as (south, north, watcher):
        assert [each["can_claim"] for each in (south, north, watcher, game)] == [1, 0, 0, 0]
        assert "your lead" in north.send("claim")["error"]
        assert "error" not in south.send("claim")
        assert {each["previous_deal"]["claimed"] for each in (south, north, watcher, game)} == {4}
        assert not north["can_undo"]
        assert "confirm" not in south.send("undo") and game.match == ending()


def test_a_claimed_moon_counts_and_is_still_a_claim_after_a_restart(table, tmp_path):
    clubs_first = ["." * dots + "AKQJT98765432" + "." * (3 - dots) for dots in (3, 2, 1, 0)]
    match = Match(hands=clubs_first, first_pass="hold", rules=Rules(target=20))
    game = table(match, autosave=True)
    game.claim()
    counts = table().statistics()
    assert (counts.won, counts.deals, counts.moons) == (1, 1, 1)
    game.set_options(autosave=tmp_path / "moon.json")
    game = table(autosave=tmp_path / "moon.json")
    assert game["deal"]["claimed"] == 13
    game.undo()
    assert game.match == match
