from hearts_widget import Match
from hearts_widget.storage.statistics import Statistics

CLUBS, DIAMONDS, HEARTS, SPADES = (
    "." * dots + "AKQJT98765432" + "." * (3 - dots) for dots in (3, 2, 1, 0)
)


def test_there_is_no_average_before_the_first_deal(table):
    assert table().statistics() == Statistics(0, 0, 0, None, 0, 0, ())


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
    assert game.statistics() == Statistics(2, 1, 3, 26 / 3, moons=2, queens=2, unreadable=())
    unfinished.resign()
    answer = game.send("statistics")["answer"]
    assert (answer["played"], answer["won"]) == (3, 1)
