import json
import re

from hearts_widget import Match, Rules, Seat

ONE_SUIT_EACH = ["...AKQJT98765432", "..AKQJT98765432.", ".AKQJT98765432..", "AKQJT98765432..."]


def test_no_unseen_card_and_no_seed_appears_in_a_snapshot(table):
    game = table(seed=918273645, target=1)
    before = table(seed=1).snapshot()  # these two list the scoring cards, whatever the deal
    while not game.match.is_over:
        text = json.dumps(game.snapshot() | {"game": None, "game_options": None})
        assert game["game"] == before["game"] and game["game_options"] == before["game_options"]
        hidden = set(game.view.unseen) - set(game.view.passed)
        assert not hidden & set(re.findall(r'"(\w\w)"', text))
        assert "918273645" not in text
        assert game["thought"] is None
        game.click()


def test_reveal_adds_every_hand_in_display_order(table):
    game = table(seed=1, reveal=True)
    for seat, shown in zip(Seat, game["seats"], strict=True):
        assert sorted(shown["hand"]) == sorted(map(str, game.match.view(seat).hand))
    game = table(Match(hands=["A2.KT.93.QJT9876", None, None, None]))
    assert " ".join(game["seats"][0]["hand"]) == "6C 7C 8C 9C TC JC QC 3D 9D 2S AS TH KH"


def test_each_forbidden_card_carries_its_rule(table):
    game = table(Match(hands=ONE_SUIT_EACH, first_pass="hold"))
    assert game["legal"] == ["2C"]
    assert len(game["forbidden"]) == 12
    assert "two of clubs" in game["forbidden"]["AC"]


def test_received_cards_are_marked_until_your_first_play(table, play_on):
    game = play_on(table(seed=1), 1)
    assert sorted(game["received"]) == sorted(map(str, game.view.received)) != []
    assert play_on(game, 1)["received"] == []


def test_the_previous_deal_stays_until_your_first_move(table, play_on):
    game = play_on(table(seed=1), 14)
    assert (game["deal"]["number"], len(game["previous_deal"]["tricks"])) == (2, 13)
    assert play_on(game, 1)["previous_deal"] is None


def test_the_sheet_scores_a_moon_that_ends_the_match(table, play_on):
    rules = Rules(jack_of_diamonds=True)
    match = Match(hands=ONE_SUIT_EACH, first_pass="hold", rules=rules, scores=(5, 80, 0, 1))
    game = play_on(table(match))
    assert game["sheet"] == [
        {
            "number": 1,
            "points": [-10, 26, 26, 26],
            "scores": [-5, 106, 26, 27],
            "moon": 0,
            "marks": [["JD"], [], [], []],
            "trickless": [],
        }
    ]
    assert game["deal"]["broken_at"] == 3


def test_a_long_match_with_long_names_and_notices_keeps_its_texts_readable(table, random_match):
    match = random_match(1, Rules(target=10**6), 55 * 35)
    game = table(match, names=["🂭" * 500] * 4, reveal=True, paused=True)
    assert [row["number"] for row in game["sheet"]][-1] == len(match.deals) - 1
    assert game["sheet"][-1]["scores"] == list(match.scores)

    def noisy(view):
        print("🂭" * 10_000)
        raise RuntimeError("🂭" * 10_000)

    game.set_options(players=[noisy] * 4, adviser=noisy, target=5)
    for kind in ("step", "hint", "🂭" * 1000, "step"):
        game.send(kind)
        assert max(len(notice["detail"] or "") for notice in game["notices"]) <= 4000
        assert max(map(len, game.said)) <= 400
    assert "RuntimeError" in " ".join(game.said)
