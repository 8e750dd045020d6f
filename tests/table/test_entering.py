"""Enter a game, and an entered game at the table."""

import json
import random

import pytest

from hearts_widget import Match, MonteCarlo, Rules, review
from hearts_widget.core import DECK, SEATS, Seat
from hearts_widget.storage.folder import data_folder, match_files
from hearts_widget.storage.past_matches import PastMatches

from ..core.test_entered import any_match, as_seen, entered_from, played_on

REAL = played_on(Match(seed=3), random.Random(3), 112)
SOUTH = Seat.SOUTH


def press(game, act, value=""):
    return game.send("enter", act=act, value=str(value))["answer"]


def tap_in(game, deal, cards=52, seat=SOUTH):
    """Taps what the editor asks for, up to this many cards played. Returns its view and taps."""
    view, taps = press(game, "open"), 0
    while True:
        gone = sum(card["look"] == "gone" for card in view["deck"].values())
        chosen = sum(card["look"] == "chosen" for card in view["deck"].values())
        asked = view["prompt"]
        if "dealt" in asked:
            act = "card", deal.hands[seat][chosen]
        elif "Which way" in asked:
            act = "choose", deal.pass_direction
        elif "three" in asked:
            act = "card", (deal.passed_by if "passed" in asked else deal.received_by)(seat)[chosen]
        elif "Who led" in asked:
            act = "choose", int(deal.all_tricks[0].leader)
        elif gone >= min(cards, len(deal.played)):
            return view, taps
        else:
            act = "card", deal.played[gone]
        view, taps = press(game, *act), taps + 1
        assert not view["is_refusal"], view["remark"]


@pytest.mark.parametrize("seed", range(3))
def test_tapping_gives_the_match_that_the_text_gives(table, seed):
    rng = random.Random(seed)
    real, seat = played_on(any_match(rng).at(0), rng, 56), rng.choice(SEATS)
    real = Match(
        seed=1, rules=real.rules, hands=real.deals[0].hands, first_pass=real.setup.first_pass
    ).after(real.deals[0].moves)
    players = ["human" if each is seat else "classic" for each in SEATS]
    game = table(seed=1, rules=real.rules, players=players)
    view, taps = tap_in(game, real.deals[0], seat=seat)
    assert taps <= 71 and view["prompt"] == "The deal is complete."
    assert press(game, "finish")["shown"] == "review"
    assert game.record.at(-1).view(seat) == real.at(-1).view(seat)
    assert game.record.scores == real.scores and game["timeline"]["cursor"] in (0, real.move_count)


def test_the_cards_left_lit_are_just_those_that_some_deal_allows(table):
    game, deal = table(seed=1), REAL.deals[0]
    for cards in (41, 43, 45, 46):
        view, _ = tap_in(game, deal, cards)
        played = sum(card["look"] == "gone" for card in view["deck"].values())
        deals = REAL.at(4 + played).view(SOUTH).all_deals()
        lit = {card for card in DECK if view["deck"][card]["look"] == "possible"}
        assert lit == {card for each in deals if not each.is_over for card in each.legal()}


def test_undo_retraces_every_press_and_a_wrong_tap_says_why(table):
    game = table(seed=1)
    view, taps = tap_in(game, REAL.deals[0], 20)
    refused = press(game, "card", REAL.deals[0].played[2])
    assert "already played in trick 1" in refused["remark"] and refused["text"] == view["text"]
    assert press(game, "clear")["text"] == "" and press(game, "undo")["text"] == view["text"]
    assert [press(game, "undo")["can_undo"] for _ in range(taps)] == [True] * (taps - 1) + [False]


@pytest.mark.parametrize("act", ["card", "choose", "mode", "read", "finish", "nonsense"])
def test_a_bad_press_changes_nothing(table, act):
    game = table(seed=1)
    for mode in ("deal", "position"):
        before = press(game, "mode", mode)
        after = press(game, act, "<b>9</b>")
        assert after["deck"] == before["deck"] and not game.match.is_entered
    assert game.said == []


def test_a_game_entered_in_stages_across_restarts_is_one_save_with_its_notes(table):
    first = table(adviser="classic")
    first.pass_cards(first.view.hand[:3])
    in_progress = first.match
    tap_in(first, REAL.deals[0], 22)
    press(first, "finish")
    assert first.said == ["The match that you were playing is kept under Lines."]
    first.send("note", text="Why this?", move=9)
    text = press(first, "open")["text"]

    game = table(adviser="classic")
    assert press(game, "open")["text"] == text
    tap_in(game, REAL.deals[0])
    press(game, "finish")
    assert "complete" in press(game, "open")["stage"]  # it opens on the table's own game
    press(game, "choose", "next")
    tap_in(game, REAL.deals[1])
    press(game, "finish")
    assert game.record.scores == REAL.scores and game.notes == {9: "Why this?"}
    assert [past.is_entered for past in PastMatches()].count(True) == 1
    assert game.statistics().played == 0 and len(match_files()) == 2
    again = table()
    again.continue_match()
    assert again.match == in_progress


def test_a_damaged_draft_is_reported_and_the_editor_still_works(table):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "entering.json").write_text("{")
    game = table()
    assert "entering.json" in press(game, "open")["remark"]
    assert press(game, "card", "QS")["hand"] == ["QS"]


def test_pasting_another_seats_game_seats_the_person_there_and_back(table):
    game = table(seed=1, names=["Sam", "West", "North", "East"])
    game.pass_cards(game.view.hand[:3])
    own, text = game.match, "Seat: West\n" + as_seen(REAL.at(30), Seat.WEST)
    slip = press(game, "read", text + " 2C")
    assert slip["remark"] == "Trick 7: 2♣ was already played in trick 1." and game.match == own
    press(game, "read", text)
    assert game.view == REAL.at(30).view("west") and game["seats"][1]["name"] == "Sam"
    game.send("branch", branch=game["timeline"]["branches"][0]["id"])
    assert game.match == own and game["seat"] == SOUTH and game["seats"][0]["name"] == "Sam"


def test_an_entered_games_seat_and_rules_spread_to_no_other_game(table):
    game = table(names=["Sam", "West", "North", "East"])
    press(game, "read", "Rules: Omnibus\nSeat: West\n" + as_seen(REAL.at(30), Seat.WEST))
    assert game.match.rules == Rules.named("omnibus")
    assert press(game, "clear")["seat"] == SOUTH
    press(game, "read", "Seat: East\n" + as_seen(REAL.at(30), Seat.EAST))
    assert game.match.rules == Rules() and game["seat"] == Seat.EAST
    game.send("new_match")
    assert game.match.rules == Rules() and game["seat"] == SOUTH
    assert game.state.names == ("Sam", "West", "North", "East")
    omnibus = next(each for each in PastMatches() if each.match.rules != Rules())
    game.send("open_past", name=omnibus.path.name)
    assert game.match.is_entered
    press(game, "read", as_seen(REAL.at(30), SOUTH))
    assert game.match.rules == Rules()


def test_playing_on_is_a_study_and_never_the_record(table):
    entered = entered_from(REAL.at(21), SOUTH)
    game = table(adviser="classic")
    game.match = entered
    assert game.match == entered and not game["computer_to_move"] and game["entered"]["is_at_end"]
    while not game["your_turn"]:
        game.step()
    game.play(game.view.legal[0])
    assert game["study"] and not game["entered"]["is_real"]
    game.send("keep_study", confirmed=True)
    game.resign()
    game.undo()
    assert game.record == entered == Match.load(match_files()[0].match_path)
    for other in (game.match, entered.at(7)):
        opened = table(other, paused=True)
        assert (opened.record, opened.match) == (entered, other)


def test_nothing_shown_as_known_depends_on_the_guesses(table):
    def known(seed):
        game = table(entered_from(REAL.at(26), SOUTH, seed=seed), adviser="classic", reveal=True)
        for cursor in range(27):
            seen = game.look_at(cursor).snapshot()
            guessed = seen["entered"].pop("guessed")
            for seat in seen["seats"]:
                seat["hand"] = [card for card in seat["hand"] if card not in guessed]
            yield json.dumps(seen), game.send("inspect", panel="knows", has_style=True)["answer"]

    assert list(known(1)) == list(known(2))


def test_believes_rings_only_the_holders_that_are_known(table):
    cursor = next(n for n in range(8, 20) if REAL.at(n).turn is SOUTH)
    entered = entered_from(REAL.at(26), SOUTH)
    game = table(entered, adviser="montecarlo", reveal=True).look_at(cursor)
    game.send("hint")
    html = game.send("inspect", panel="believes")["answer"]["html"]
    ringed = {
        card
        for card in DECK
        if any(
            f"{card.label}, {seat}" in cell and "and true" in cell
            for cell in html.split("<td")
            for seat in SEATS
        )
    }
    assert ringed == set(entered.at(cursor).view(SOUTH).unseen) - set(entered.guessed) != set()


def test_review_refuses_guessed_seats_and_hindsight_guessed_hands(table):
    partial = entered_from(REAL.at(12), Seat.EAST)
    with pytest.raises(ValueError, match=r"West’s hand in deal 1 was not entered.*as East saw it"):
        review(partial, "west")
    with pytest.raises(ValueError, match="North’s part in the pass"):
        review(entered_from(REAL.at(56), SOUTH), "north")
    played_out = played_on(partial, random.Random(1), 44)
    graded = review(played_out, judge=MonteCarlo(samples=2))
    assert graded.seat is Seat.EAST
    with pytest.raises(ValueError, match="its hands are a guess"):
        graded.hindsight()
    answer = table(partial).send("review", seat=0, grade=True)["answer"]
    assert answer["total"] == 0 and "South’s hand in deal 1 was not entered" in answer["note"]


def test_a_picture_marks_the_guesses():
    assert "only a guess" in entered_from(REAL.at(12), SOUTH)._repr_html_()
    assert "made up" in entered_from(REAL.at(56).at(55), SOUTH).after(REAL.moves[55])._repr_html_()
    assert "guess" not in REAL.at(12)._repr_html_()


def test_a_position_is_set_up_by_taps_and_its_line_of_python_makes_it(table):
    game = table(rules="omnibus")
    press(game, "open")
    press(game, "mode", "position")
    for card in ("QS", "3H", "9D"):
        press(game, "card", card)
    for choice, card in (("place trick", "KS"), ("place taken", "AH")):
        press(game, "choose", choice)
        press(game, "card", card)
    line = press(game, "choose", "leader East")["text"]
    assert press(table(), "open")["text"] == line
    assert press(game, "finish")["shown"] == "table"
    assert eval(line, {"Match": Match, "Rules": Rules}) == game.match
    assert game.view.legal == ("QS",) and "AH" in game.view.taken[SOUTH]
