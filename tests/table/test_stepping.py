from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_widget import Decision, Match, MonteCarlo, Rules, Seat
from hearts_widget.players.working_cache import WORKINGS_KEPT
from hearts_widget.table.errors import Refusal
from hearts_widget.table.history.table_history import MOST_LINES, MOST_LINES_TAKEN_BACK
from hearts_widget.table.protocol.commands import Invite

COMPUTERS = ["classic"] * 4


@pytest.fixture
def game(table, play_on):
    """South has passed and played five cards."""
    return play_on(table(seed=1), 6)


def a_choice_of_souths(match):
    """The place of one of South's plays, and a card that could have been played instead."""
    for index, (seat, move) in enumerate(zip(match.movers, match.moves, strict=True)):
        legal = match.at(index).view(seat).legal
        if index >= 4 and seat is Seat.SOUTH and len(legal) > 1:
            return index, next(str(card) for card in legal if card != move)
    raise AssertionError("South had no choice.")


def test_looking_shows_each_position_and_changes_nothing(table, game):
    match, decisions = game.match, game.decisions
    for cursor in range(match.move_count + 1):
        there = table(match.at(cursor), paused=True)
        game.look_at(cursor)
        for part in ("deal", "seats", "legal", "waiting", "passed", "sheet"):
            assert game[part] == there[part]
        assert game["timeline"]["cursor"] == cursor
        assert not game["computer_to_move"]
        game.send("advance")
    assert (game.match, game.decisions, game["timeline"]["branches"]) == (match, decisions, [])


@pytest.mark.parametrize(("asked", "shown"), [(-5, 0), (None, -1), (10**30, -1)])
def test_the_cursor_stops_at_either_end(game, asked, shown):
    cursor = game.look_at(3).look_at(asked)["timeline"]["cursor"]
    assert cursor == range(game.match.move_count + 1)[shown]


def test_a_click_from_another_cursor_is_stale(game):
    match = game.match
    click = {"type": "play", "revision": game["revision"], "card": game["legal"][0]}
    game.look_at(a_choice_of_souths(match)[0]).handle(click)
    assert (game.match, game.said) == (match, [])


def test_the_same_card_follows_the_line_and_another_branches_with_a_way_back(game):
    match, decisions = game.match, game.decisions
    index, other = a_choice_of_souths(match)
    game.look_at(index).send("play", card=str(match.moves[index]))
    assert (game.match, game["timeline"]["cursor"]) == (match, index + 1)

    line = game.look_at(index)["line"]
    game.send("play", card=other)
    assert game.match == match.at(index).after(other)
    assert game["line"] == line
    assert game.decisions == decisions[: len(game.decisions)] != decisions
    (branch,) = game["timeline"]["branches"]
    assert (branch["fork"], branch["length"]) == (index, match.move_count)
    assert (branch["kind"], game.record) == ("record", match)

    for _ in range(2):
        game.send("branch", branch=branch["id"])
    assert (game.match, game.decisions, game.said) == (match, decisions, [])
    (study,) = game["timeline"]["branches"]
    assert (study["kind"], study["mover"], study["card"], study["deal"]) == ("study", 0, other, 1)
    assert study["trick"] == match.at(index).deal.trick_number


def test_cells_act_on_the_end_of_the_line_and_bring_the_cursor_there(game, play_on):
    match = game.match
    assert game.look_at(5).view == match.view("south")
    assert game.hint().view == match.view("south")
    assert game["hint"] and game["focus"]["kind"] == "hint"
    play_on(game.look_at(5), 1)
    assert game.match.at(match.move_count) == match
    assert game["timeline"]["cursor"] == game.match.move_count


def test_a_hint_from_the_browser_is_for_the_position_shown(game):
    game.set_options(adviser="classic")
    index, _ = a_choice_of_souths(game.match)
    game.look_at(index).send("hint")
    assert game["hint"]["cards"][0] in game.match.at(index).view("south").legal
    assert game["focus"] == {"move": index, "seat": 0, "kind": "hint", "open": True}


def test_play_on_keeps_the_rest_as_a_branch_until_it_has_been_played_again(table):
    game = table(seed=1).click_until(lambda game: game.match.move_count == 20)
    match = game.match
    game.set_options(paused=True)
    game.look_at(6).send("play_on")
    assert (game.match, game["paused"]) == (match.at(6), False)
    assert len(game["timeline"]["branches"]) == 1
    game.click_until(lambda game: game.match.move_count == match.move_count)
    assert game.match == match
    assert game["timeline"]["branches"] == []


def test_undoing_twice_leaves_one_way_back_and_assigning_brings_the_decisions(game):
    match, decisions = game.match, game.decisions
    game.undo()
    game.undo()
    assert [left["length"] for left in game["timeline"]["branches"]] == [match.move_count]
    game.match = match
    assert (game.decisions, game["timeline"]["branches"]) == (decisions, [])


def test_there_is_a_way_back_from_another_match_but_not_from_a_new_one(game):
    match = game.match
    game.match = Match(seed=2, rules=Rules(target=30))
    (branch,) = game["timeline"]["branches"]
    assert branch["fork"] is None
    game.send("branch", branch=branch["id"])
    assert (game.match, game["next_rules"]) == (match, None)
    game.undo()
    game.new_match()
    assert game["timeline"]["branches"] == []


def test_every_study_is_kept_up_to_a_limit_that_is_announced(table):
    game = table(seed=1, paused=True)
    passes = list(map(list, combinations(game["legal"], 3)))
    for cards in passes[: MOST_LINES + 2]:
        game.look_at(0).send("pass", cards=cards)
    assert (len(game["timeline"]["branches"]), game.said) == (1 + MOST_LINES, [])
    game.look_at(0).send("pass", cards=passes[-1])
    assert [left["id"] for left in game["timeline"]["branches"]] == [0, *range(101, 1, -1)]
    assert "dropped the oldest" in game.said[0]


def test_only_the_latest_lines_taken_back_are_kept(table):
    game = table(seed=1, paused=True)
    hand = game["legal"]
    for first in range(10):
        game.pass_cards(hand[first : first + 3])
        game.undo()
    kept = [left["id"] for left in game["timeline"]["branches"]]
    assert kept == list(range(10, 10 - MOST_LINES_TAKEN_BACK, -1))
    assert {left["card"] for left in game["timeline"]["branches"]} == {None}


def test_retry_only_looks_and_is_for_a_persons_move(game):
    match = game.match
    index, _ = a_choice_of_souths(match)
    game.send("retry", move=index)
    assert (game.match, game["timeline"]["cursor"], game["your_turn"]) == (match, index, True)
    game.send("retry", move=1)
    assert "not yours to try" in game.said[0]


def test_a_step_from_the_past_asks_whoever_has_the_seat_now(table):
    game = table(seed=1, players=COMPUTERS)
    first = [game.step() for _ in range(8)]
    match = game.match
    game.look_at(1).send("step")
    assert (game.match, game["timeline"]["cursor"]) == (match, 2)
    game.send("seat", seat=2, player="random")
    assert game["timeline"]["cursor"] == 2
    game.send("step")
    assert game.match.moves[:2] == match.moves[:2]
    assert game.decisions[:2] == tuple(first[:2])
    assert "at random" in game.decisions[2].reason and len(game.decisions) == 3


def test_redeciding_the_same_move_changes_only_its_decision_and_only_in_a_study(table):
    game = table(seed=1, players=COMPUTERS)
    first = [game.step() for _ in range(6)]
    match = game.match
    game.send("redecide", move=1, player="montecarlo", effort=7)
    assert (game.match, game["focus"]["move"]) == (match, 1)
    assert game.decisions[1].reason.startswith("Passed by Classic")
    assert game.decisions[2:] == tuple(first[2:])
    assert game.line.computer_move_at(1).bot == MonteCarlo(samples=7)
    game.send("branch", branch=0)
    assert (game.decisions, game.options.players) == (tuple(first), tuple(COMPUTERS))


def test_a_persons_move_is_not_redecided(game):
    match = game.match
    game.send("redecide", move=0)
    assert game.match == match and "played by a person" in game.said[0]


def test_effort_shows_in_players_and_keeps_the_seed(table):
    game = table(seed=1, players=["human", MonteCarlo(seed=3), "montecarlo", "classic"])
    for seat in (1, 2):
        game.send("seat", seat=seat, effort=20)
    assert game.options.players[1:3] == (MonteCarlo(20, seed=3), MonteCarlo(20))
    assert [(seat["player"], seat["effort"]) for seat in game["seats"][2:]] == [
        ("montecarlo", 20),
        ("classic", None),
    ]
    game.send("seat", seat=2, effort=None)
    assert game.options.players[2] == "montecarlo"


def test_a_searchs_working_is_let_go_and_comes_back_the_same(table):
    search = MonteCarlo(samples=2)
    game = table(seed=1, passing=False, players=[search] * 4)
    searched = [game.step() for _ in range(6 * WORKINGS_KEPT)]
    first = next(decision for decision in searched if decision.candidates)
    assert "working" not in vars(first)
    assert first.working == search(first.view).working != ()
    assert game.decisions == tuple(searched)


def test_a_custom_bots_decision_is_kept_and_it_is_asked_once(table):
    made = []

    def bot(view):
        made.append(Decision(view.legal[0], view=view, working=[len(made)]))
        return made[-1]

    game = table(seed=1, passing=False, players=[bot] * 4)
    for _ in range(40):
        game.step()
    game.look_at(3)
    assert [decision.working for decision in game.decisions] == [[n] for n in range(40)]
    assert all(kept is given for kept, given in zip(game.decisions, made, strict=True))


def test_an_opponents_reason_is_told_only_once_its_deal_is_over(table, play_on):
    game = play_on(table(seed=1), 16)
    assert game.look_at(2)["thought"]["seat"] == 1 and game["focus"]["open"]
    assert [seat["hand"] is None for seat in game["seats"]] == [False, True, True, True]
    game.resign()
    assert game.look_at(58)["thought"] is None and not game["focus"]["open"]
    game.send("options", options={"reveal": True})
    assert game["thought"]["seat"] == 1 and game["focus"]["open"]


POSITION = {
    "leader": "north",
    "trick": "KS 2S",
    "taken": {"west": "2H 5H"},
    "voids": {"east": "C"},
}


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.booleans(), st.booleans(), st.integers(0, 150))
def test_the_timeline_marks_what_happened(table, random_match, seed, passing, midway, moves):
    rules = Rules(passing=passing)
    start = Match.from_position("QS 4S 9H 3D 8D", rules=rules, seed=seed, **POSITION)
    match = random_match(seed, rules, moves, start=start if midway else None)
    timeline = table(match, paused=True)["timeline"]
    assert timeline["length"] == len(match.moves)
    for marked, deal in zip(timeline["deals"], match.deals, strict=True):
        opening = match.at(marked["start"])
        assert (len(opening.deals), opening.deal.move_count) == (marked["number"], 0)
        for number, trick in enumerate(deal.tricks, opening.deal.trick_number):
            assert match.moves[marked["tricks_from"] + 4 * number - 1] == trick.cards[-1]
        queens = [(match.moves[each["at"] - 1], each["taker"]) for each in marked["big_cards"]]
        is_played = "QS" in dict(map(reversed, deal.plays))
        assert queens == [("QS", deal.taker("QS"))] * is_played


def test_a_table_set_mid_deal_counts_what_came_before(table, play_on):
    match = Match.from_position("QS 4S 9H 3D 8D", seed=1, **POSITION)
    game = table(match)
    assert (game["deal"]["first_trick"], game["deal"]["broken_at"]) == (9, 0)
    assert game["deal"]["tricks"][0]["cards"] == ["KS", "2S"]
    assert game["deal"]["before"]["points"] == list(match.view("south").points)
    assert not game["can_undo"]
    play_on(game, 1).undo()
    assert game.match == match
    (row,) = play_on(game, 5)["sheet"]
    deal = game.match.deals[0]
    assert (row["points"], row["marks"].index(["QS"])) == (list(deal.points), deal.taker("QS"))
    assert game["previous_deal"]["first_trick"] == 9


def test_the_timeline_of_a_very_long_match_keeps_to_the_cursor(table, random_match):
    match = random_match(1, Rules(target=10**6), 55 * 50)
    game = table(match, paused=True, reveal=True)
    for cursor in (0, 1400, None):
        snapshot = game.look_at(cursor).snapshot()
        numbers = [deal["number"] for deal in snapshot["timeline"]["deals"]]
        assert snapshot["deal"]["number"] in numbers and len(numbers) >= 12


def test_a_question_is_answered_in_its_receipt(game):
    def answer(question):
        if question.seat is None:
            raise Refusal("Which seat?")
        return {"share": 3 / question.seat, "number": int("x" if question.seat == 3 else 1)}

    game.question_handlers[Invite] = answer
    before = game.snapshot()
    assert game.send("invite", seat=2)["answer"] == {"share": 1.5, "number": 1}
    assert game.send("invite", seat=None)["error"] == "Which seat?"
    assert game.snapshot() == before
    for seat, bug in [(0, "ZeroDivisionError"), (3, "ValueError")]:
        assert "answer" not in game.send("invite", seat=seat)
        assert f"inside hearts-widget, through no fault of yours. {bug}" in game.said[-1]


def test_a_replay_has_every_position_and_hides_only_the_unfinished_deal(table, play_on):
    game = play_on(table(seed=1), 16).look_at(7)
    game.handle(None)
    before, replay = game.snapshot(), list(game.replay())
    assert [each["timeline"]["cursor"] for each in replay] == list(range(game.line.length + 1))
    for cursor, each in enumerate(replay):
        assert (each["role"], each["notices"], each["your_turn"]) == ("replay", [], False)
        assert set(each) == set(before)
        assert (each["seats"][1]["hand"] is None) == (cursor >= 56)
    assert replay[0]["seats"][0]["name"] == "South"
    assert replay[2]["thought"] and not replay[58]["thought"]
    assert list(game.replay(reveal=True))[58]["thought"]
    assert game.snapshot() == before
