import pytest

from hearts_widget import Expert, IllegalMoveError, Match, Rules, Seat

COMPUTERS = ["classic"] * 4


def test_computers_reply_until_it_is_your_turn(table):
    game = table(seed=1)
    game.pass_cards(game.view.hand[:3])
    assert game.match.turn is Seat.SOUTH
    assert len(game.decisions) == len(game.match.moves) - 1


def test_a_held_deal_opens_on_your_turn(table):
    game = table(seed=2, passing=False)
    assert game.match.moves[0] == "2C"
    assert game.view.legal


@pytest.mark.parametrize("seat", Seat)
def test_the_person_may_sit_anywhere(table, play_on, seat):
    players = ["human" if other is seat else "random" for other in Seat]
    game = table(seed=2, players=players, target=1)
    assert game["seat"] == seat
    assert game.match.moves == ()
    assert [s["name"] for s in game["seats"]] == ["You" if s is seat else str(s) for s in Seat]
    play_on(game)
    assert game.match.is_over
    assert {decision.view.seat for decision in game.decisions} == set(Seat) - {seat}


def test_computers_alone_start_paused_and_revealed(table):
    game = table(seed=1, players=COMPUTERS)
    assert game["paused"] and game["reveal"]
    decision = game.step()
    assert game.match.moves == (decision.move,)
    assert game["thought"]["reason"] == decision.reason
    with pytest.raises(ValueError, match="Nobody at this table"):
        game.resign()


def test_computers_alone_are_left_to_the_browser_to_pace(table):
    game = table(seed=1, players=COMPUTERS, paused=False)
    assert game.match.moves == ()
    game.click()
    assert len(game.match.moves) == 1


def test_paused_computers_move_one_step_at_a_time(table):
    game = table(seed=1, paused=True)
    game.pass_cards(game.view.hand[:3])
    game.send("advance")
    assert len(game.match.moves) == 1
    game.send("step")
    assert len(game.match.moves) == 2
    game.set_options(paused=False)
    assert game.view.legal


def test_step_on_your_turn_is_refused(table, play_on):
    with pytest.raises(IllegalMoveError, match="It is your turn"):
        play_on(table(seed=1), 1).step()


def test_a_hint_lights_the_advisers_cards_and_changes_nothing(table):
    game = table(seed=1)
    match, revision = game.match, game["revision"]
    hint = game.hint()
    assert hint == Expert(exploit=False).advise(game.view)
    assert set(game["hint"]["cards"]) == set(hint.move)
    assert game["hint"]["reason"] == hint.reason
    assert (game.match, game["revision"], game.decisions) == (match, revision, ())
    game.pass_cards(hint.move)
    assert game["hint"] is None


def test_hints_and_undo_never_change_later_play(table, play_on):
    plain, fussy = (table(seed=3, players="random", adviser="random") for _ in range(2))
    for _ in range(8):
        fussy.hint()
        play_on(fussy, 1).undo()
        play_on(fussy, 1)
    assert fussy.match == play_on(plain, 8).match


def test_undo_goes_to_before_your_last_move_and_trims_decisions(table, play_on):
    game = table(seed=1)
    history = []
    for _ in range(16):  # into the second deal
        history.append((game.match, game.decisions))
        play_on(game, 1)
    for earlier in reversed(history):
        game.undo()
        assert (game.match, game.decisions) == earlier
    assert not game["can_undo"]
    with pytest.raises(ValueError, match="no move to undo"):
        game.undo()


def test_undo_goes_back_one_move_when_paused(table, play_on):
    game = play_on(table(seed=1), 3)
    match = game.match
    game.set_options(paused=True)
    game.undo()
    assert game.match == match.at(-1)


def test_resigning_ends_the_match_and_undo_takes_it_back(table, play_on):
    game = play_on(table(seed=1), 3)
    match = game.match
    game.send("resign")
    game.send("resign")
    assert (game["phase"], game["resigned"], game["winners"]) == ("over", 0, [1, 2, 3])
    assert game.said == []
    game.undo()
    assert game.match == match


def test_assigning_an_earlier_match_branches(table, play_on):
    game = play_on(table(seed=1), 2)
    match, decisions, line = game.match, game.decisions, game["line"]
    play_on(game, 3).match = match
    assert (game.match, game.decisions, game["line"]) == (match, decisions, line + 1)


def test_an_assigned_match_brings_its_rules(table):
    game = table(seed=1, target=30)
    game.match = Match(seed=5, rules=Rules(jack_of_diamonds=True))
    assert game.options.rules == game.match.rules
    assert game["next_rules"] is None


def test_new_match_on_a_lesson_table_is_repeatable(table):
    first, second = table(seed=1), table(seed=1)
    first.new_match()
    second.send("new_match")
    assert first.match == second.match != Match(seed=1)
    first.new_match(seed=9)
    assert first.match == Match(seed=9)


@pytest.mark.parametrize("jack", [False, True])
def test_fast_forward_is_offered_exactly_when_no_points_are_left(table, jack):
    scoring = {rank + "H" for rank in "23456789TJQKA"} | {"QS"} | ({"JD"} if jack else set())
    game = table(seed=4, jack_of_diamonds=jack, target=1000)
    while not game["can_fast_forward"]:
        assert not scoring <= {card for trick in game.view.tricks for card in trick.cards}
        game.click()
    assert scoring <= {card for trick in game.view.tricks for card in trick.cards}
    deals, points = len(game.match.deals), game.view.points
    game.send("fast_forward")
    assert len(game.match.deals) == deals + 1
    assert game.match.deals[-2].taken == points
    assert game.match.deal.moves == ()


def test_fast_forward_is_refused_while_points_are_at_stake(table):
    with pytest.raises(ValueError, match="points are at stake"):
        table(seed=1).fast_forward()


@pytest.mark.parametrize(
    ("moves_first", "action", "cards", "cause"),
    [
        (0, "play", "2D", "until every seat has passed"),
        (0, "pass_cards", "2D 3D", "three cards, not 2"),
        (0, "pass_cards", "2D 3D 4D 5D 6D 7D", "three cards, not 6"),
        (0, "pass_cards", "2D 2D 3D", "repeated"),
        (0, "pass_cards", "2D 3D AS", "does not hold A♠"),
        (1, "pass_cards", "5D 6D 7D", "already passed"),
        (1, "play", "1X", "1X"),
        (1, "play", "5D 6D", "one card"),
        (1, "play", "2D", "does not hold 2♦"),
    ],
)
def test_a_bad_move_names_its_cause_and_changes_nothing(table, moves_first, action, cards, cause):
    game = table(Match(seed=1, hands=["..AKQJT98765432.", None, None, None]))
    if moves_first:
        game.pass_cards("2d, 3♦ ♦4")
    before = game.snapshot()
    with pytest.raises(ValueError, match=cause):
        getattr(game, action)(cards)
    assert game.snapshot() == before
