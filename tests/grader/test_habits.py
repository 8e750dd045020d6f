"""The habits that feedback counts, and the estimates of their cost."""

import random

import pytest

from hearts_widget import Match, Rules
from hearts_widget.core import parse_cards
from hearts_widget.grader.marks.habits.catalogue import all_habits, habits_in
from hearts_widget.grader.marks.habits.forecasts import forecast_points
from hearts_widget.players.ideas.stakes import stakes_of

SEEDS = range(50)
LEADERS = ("south", "east", "north", "west")
LONG = "2D 3D 4D 5D 6D 7D 8D 2H 3H"
# The habit, South's hand, the trick so far, the card that shows it, the card advised.
PLAYS = [
    ("kept_the_queen", "QS 4S 5C", "AS", "4S", "QS"),
    ("kept_the_queen", "QS AD 5D", "9C", "AD", "QS"),
    ("played_over_the_queen", "KC 4C 5D", "9C QS 3C", "KC", "4C"),
    ("played_own_queen", "QS 4S 5C", "9S", "QS", "4S"),
    ("risked_a_high_spade", "AS JS 5C", "9S", "AS", "JS"),
    ("played_over_hearts", "KH 4H 5C", "9H", "KH", "4H"),
    ("overtook_late", "KC 4C 5D", "9C", "KC", "4C"),
    ("ducked_low", f"QC 3C {LONG}", "AC", "3C", "QC"),
    ("won_low", f"AC 7C {LONG}", "3C 4C 5C", "7C", "AC"),
    ("ducked_a_free_trick", f"AC 3C {LONG}", "9C 4C 5C", "3C", "AC"),
    ("kept_a_high_spade", f"KS AH {LONG}", "9C", "AH", "KS"),
    ("threw_low", "KD 3D 9H", "9C", "3D", "KD"),
    ("led_the_queen", "QS 2D AD", "", "QS", "2D"),
    ("led_a_high_spade", f"AS 9C {LONG}", "", "AS", "2D"),
    ("led_high_late", "AC 2D 3D 4D KD QD JD AD KC QC", "", "AC", "2D"),
    ("led_away_a_guard", f"QS 2S {LONG}", "", "2S", "2D"),
    ("did_not_flush_the_queen", f"9S 2S {LONG}", "", "2D", "9S"),
]


def advice(view, move):
    return {habit.mend.__name__[1:]: better for habit, better in habits_in(view, move)}


@pytest.mark.parametrize(("name", "hand", "trick", "made", "advised"), PLAYS)
def test_a_habit_is_found_where_its_words_say(name, hand, trick, made, advised):
    hands = {"south": hand}
    leader = LEADERS[len(trick.split())]
    views = (Match.from_position(hands, leader=leader, trick=trick, seed=n).view(0) for n in SEEDS)
    view = next(view for view in views if "QS" not in view.played or "QS" in trick)
    assert advice(view, *parse_cards(made))[name] == advised
    assert name not in advice(view, *parse_cards(advised))


def test_a_moon_is_a_threat_only_while_one_player_has_all_the_points():
    def advised(taken):
        match = Match.from_position(
            "AH 2H 5C", leader="west", trick="KH 3H 4H", taken=taken, seed=0
        )
        return advice(match.view(0), *parse_cards("2H"))

    assert advised({"west": "QS 5H 6H 7H 8H 9H TH JH QH"}) == {"let_a_moon_pass": "AH"}
    assert advised({"west": "QS 5H 6H 7H 8H 9H TH JH", "east": "QH"}) == {}


def test_a_pass_can_show_two_habits():
    view = Match(seed=0, hands=["K2.A543.9876.543", None, None, None]).view(0)
    assert advice(view, parse_cards("3C 4C 5C")) == {
        "kept_unguarded_spades": parse_cards("4C 5C KS"),
        "passed_low": parse_cards("4C 5C AH"),
    }
    assert advice(view, parse_cards("9D KS AH")) == {}


def test_ducking_with_the_lower_of_two_equal_cards_is_no_habit():
    view = Match.from_position(f"4C 3C {LONG}", leader="east", trick="AC", seed=0).view(0)
    assert advice(view, *parse_cards("3C")) == {}


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (Rules(), 19),
        (Rules(jack_of_diamonds=True, moon="subtract"), 19),
        (Rules.named("black maria"), 16),
        (Rules.named("plain"), 9),
        (Rules(card_points="QS 0, JC 9, KD 13, 9D -5", no_trick_bonus=3), 19),
    ],
)
def test_in_random_play_all_advice_is_legal_and_every_habit_is_met(rules, count):
    rng, met, endings = random.Random(0), set(), []
    for seed in range(60):
        deal = Match(
            seed=seed, rules=rules, first_pass=rules.pass_cycle[seed % len(rules.pass_cycle)]
        ).deal
        while deal.turn is not None:
            cards = sorted(rng.sample(deal.legal(), 3 if deal.is_passing else 1))
            move = parse_cards(cards) if deal.is_passing else cards[0]
            if len(deal.legal()) > 1:
                for habit, better in habits_in(deal.view(deal.turn), move):
                    assert deal.after(better) != deal.after(move)
                    met.add(habit)
            deal = deal.after(move)
        endings.append(deal)
    habits = all_habits(stakes_of(rules))
    assert met <= habits and len(habits) == count
    assert all(rules.card_points and "moon" in habit.advice for habit in habits - met)  # it is rare
    words = " ".join(f"{habit.did} {habit.advice}" for habit in met)
    assert ("Q♠" in words or "queen" in words) == ("QS" in rules.big_cards)
    seats = [seed % 4 for seed in range(60)]
    results = [deal.against_the_table(seat) for deal, seat in zip(endings, seats, strict=True)]
    assert forecast_points(endings, seats) == pytest.approx(results, abs=1e-4)


def test_in_another_game_a_move_is_valued_in_that_games_points():
    """South wins K♣ for certain, which the standard game's value network takes for harmless."""
    hands = ["32.432.5432.AK43", "AKQJ.AKQ.AKQ.QJT", "T987.JT9.JT9.987", "654.8765.876.652"]
    rules = Rules(card_points="KC 100", passing=False)
    deal = Match(hands=hands, rules=rules).after("2C").deal
    assert forecast_points([deal.after("KC")], [0]) > 90
