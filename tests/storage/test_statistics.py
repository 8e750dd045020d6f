from dataclasses import replace

from hearts_widget import Match, Rules
from hearts_widget.storage.statistics import GameStatistics, Statistics

CLUBS, DIAMONDS, HEARTS, SPADES = (
    "." * dots + "AKQJT98765432" + "." * (3 - dots) for dots in (3, 2, 1, 0)
)


def test_there_is_no_average_before_the_first_deal(table):
    by_game = {"Black Lady": GameStatistics(0, 0, 0, None, 0, 0, "QS")}
    assert table().statistics() == Statistics(0, 0, 0, None, 0, 0, (), "Black Lady", by_game)


def test_statistics_count_the_persons_saved_matches(table, play_on):
    def play(hands, scores):
        match = Match(hands=hands, first_pass="hold", scores=scores)
        return play_on(table(match, autosave=True), 13)

    # Whoever holds the clubs wins every trick.
    play([CLUBS, DIAMONDS, HEARTS, SPADES], (0, 90, 0, 0))
    play([DIAMONDS, CLUBS, HEARTS, SPADES], (90, 0, 0, 0))
    unfinished = play([CLUBS, DIAMONDS, HEARTS, SPADES], (0, 0, 0, 0))
    table(players=["classic"] * 4).step()

    game = table()
    by_game = {"Black Lady": GameStatistics(2, 1, 3, 26 / 3, moons=2, queens=2, big_card="QS")}
    assert game.statistics() == Statistics(2, 1, 3, 26 / 3, 2, 2, (), "Black Lady", by_game)
    unfinished.resign()
    answer = game.send("statistics")["answer"]
    assert (answer["played"], answer["won"]) == (3, 1)


def test_points_from_different_games_are_not_mixed(table, play_on):
    games = {
        "Black Lady": (Rules(target=1), 26, "QS"),
        "Black Maria": (Rules.named("black maria"), 43, "QS"),
        "Plain, −3 for no tricks": (Rules.named("plain", no_trick_bonus=3), 13, None),
        "House values: hearts 2, K♦ 30": (Rules(card_points="hearts 2, KD 30"), 69, "KD"),
    }
    for rules, _, _ in games.values():
        rules = replace(rules, passing=False, target=1)
        match = Match(hands=[DIAMONDS, CLUBS, HEARTS, SPADES], rules=rules)
        play_on(table(match, autosave=True))  # West shoots the moon
    found = table(rules="black maria").statistics()
    assert {name: (each.points_a_deal, each.big_card) for name, each in found.by_game.items()} == {
        name: (points, big_card) for name, (_, points, big_card) in games.items()
    }
    assert (found.played, found.deals, found.game, found.points_a_deal) == (4, 4, "Black Maria", 43)
    assert table().send("progress", game="Black Maria")["answer"]["total"] == 1
