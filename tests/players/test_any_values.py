"""The rule-based players and the textbook searches in games with other card values."""

import random
import re

import pytest

from hearts_widget import Classic, Match, Rules
from hearts_widget.core import DECK, Card, parse_cards
from hearts_widget.players import Beginner, Clairvoyant, MonteCarlo, TreeSearch
from hearts_widget.players.classic import classic_move, rule_list
from hearts_widget.players.classic.ideas import IDEAS_OF_RULES
from hearts_widget.players.ideas.equals import all_points_taken, are_equals
from hearts_widget.players.match_end import may_end_the_match

LEADERS = ("south", "east", "north", "west")
CARD = r"(?:10|[2-9JQKA])[♣♦♥♠]"
CARDS = rf"({CARD}(?:(?:, | and | or | nor ){CARD})*)"


def facing(rules, hand, trick="", **more):
    """South's View, with every penalty card that is not named still in another hand."""
    rules = Rules.named(rules) if isinstance(rules, str) else rules
    leader = LEADERS[len(trick.split())]
    views = (
        Match.from_position(hand, leader=leader, trick=trick, rules=rules, seed=n, **more).view(0)
        for n in range(500)
    )
    named = parse_cards(f"{hand} {trick}")
    return next(v for v in views if all(c in (*v.unseen, *named) for c in rules.big_cards))


LONG = "2D 3D 4D 5D 6D 7D 8D"
BONUS_KING = Rules(card_points="KC -8")


@pytest.mark.parametrize(
    ("rules", "hand", "trick", "card", "rule"),
    [
        ("black maria", f"KS 4S {LONG}", "AS", "KS", "Drop a big card"),
        ("black maria", f"KS 9S {LONG}", "3S 4S 5S", "9S", "Win high"),
        ("black maria", f"KS AS AH {LONG}", "9C", "KS", "Throw a big card"),
        ("plain", f"QS 3H {LONG}", "9C", "3H", "Throw a heart"),
        ("plain", f"JS 9S {LONG}", "", "2D", "Safest lead"),
        ("spot", f"KS AH {LONG}", "9C", "AH", "Throw a heart"),
        (Rules(card_points="QS 0, KC 13"), f"9C {LONG}", "", "9C", "Flush a big card"),
        (Rules(card_points="4H 2"), f"4H 8H {LONG}", "9H", "4H", "Duck"),
        (BONUS_KING, f"AC 3C {LONG}", "4C KC 5C", "AC", "Win a bonus card"),
        (BONUS_KING, f"KC 3C {LONG}", "AC", "3C", "Hold a bonus card"),
    ],
)
def test_classic_plays_for_the_cards_that_count(rules, hand, trick, card, rule):
    decision = Classic()(facing(rules, hand, trick))
    assert (decision.move, decision.working[-1].name) == (card, rule)


def test_classic_stays_low_on_the_first_trick_only_for_a_bonus():
    hands = ["432.432.5432.K76", "AKQ.AKQ.AKQ.AQJT", "JT98.JT98.JT.985", "765.765.9876.432"]
    for bonus, card in ((0, "KC"), (5, "6C")):
        match = Match(hands=hands, rules=Rules(passing=False, no_trick_bonus=bonus))
        assert Classic()(match.after("2C").view(0)).move == card


def test_classic_keeps_a_guarded_queen_only_where_she_is_half_the_points():
    for name, is_passed in (("black lady", False), ("black maria", True)):
        match = Match(hands=["Q432.A32.A32.A32", None, None, None], rules=name)
        assert ("QS" in Classic()(match.view(0)).move) is is_passed


def test_beginner_throws_the_costliest_big_card():
    assert Beginner()(facing("black maria", f"KS AS {LONG}", "9C")).move == "KS"
    assert Beginner()(facing("plain", f"QS AH {LONG}", "9C")).move == "AH"


@pytest.mark.parametrize("player", [MonteCarlo(40), TreeSearch(200), Clairvoyant(8)], ids=repr)
def test_a_search_does_not_win_with_a_card_that_costs_in_this_game(player):
    view = facing(Rules(card_points="QS 0, KC 30"), "KC 3C 2D 3D", "9C 4C 5C")
    assert player(view).move == "3C"


def test_neighbours_of_different_worth_are_not_equals():
    for name, is_equal in (("black lady", True), ("spot", False)):
        assert are_equals(facing(name, f"7H 8H {LONG}", "9H"), Card("7H"), Card("8H")) is is_equal


def test_a_card_matters_while_a_seat_can_earn_the_bonus():
    rules = Rules(card_points="hearts 0, QS 0, 2C 3C 4C 5C 6C 9", no_trick_bonus=5, passing=False)
    hands = ["AKQJ.AKQJ.AK.AK2", "T98.T98.QJT98.Q3", "765.765.765.JT94", "432.432.432.8765"]
    view = Match(hands=hands, rules=rules).after(["2C", "3C", "4C", "5C"])
    view = view.after(["6C", "AC", "QC", "JC"]).view(0)
    assert not any(map(rules.points, view.hand + view.unseen)) and not all_points_taken(view)


def test_a_match_may_end_within_the_games_own_moon():
    def may_end(name):
        return may_end_the_match(Match(rules=Rules.named(name), scores=(60, 0, 0, 0)).view(0))

    assert may_end("black maria") and not may_end("black lady")


def random_game(rng):
    points = dict.fromkeys([card for card in DECK if card.suit == "H"], rng.choice([0, 1, 2]))
    for card in ["QS", *rng.sample(DECK, rng.choice([1, 3, 8, 30]))]:
        points[Card(card)] = rng.choice([-10, -2, 0, 0, 1, 3, 7, 13, 25])
    try:
        return Rules(card_points=points, no_trick_bonus=rng.choice([0, 5]))
    except ValueError:
        return random_game(rng)


def claims(view):
    """Each kind of statement, and whether it is true of one card that it names."""
    rules, hand, trick = view.rules, view.hand, view.trick.cards
    top = view.trick.winning and view.trick.winning[1]
    small = [c for c in view.legal if rules.points(c) > 0 and c not in rules.big_cards]
    return {
        rf"(?:^|, and ){CARDS} is (?:in another hand|still out)": lambda c: c in view.unseen,
        rf"(?:None of|Neither) {CARDS} is in another hand": lambda c: c not in view.unseen,
        rf"(?:None of|Neither) {CARDS} is in the hand": lambda c: c not in hand,
        rf"{CARDS} is not in the hand": lambda c: c not in hand,
        rf"{CARDS} has been played": lambda c: c in view.played,
        rf"^{CARDS} is in th(?:is|e) trick": lambda c: c in trick,
        rf"{CARDS} may not be played": lambda c: c in hand and c not in view.legal,
        rf"{CARDS} (?:is the \w+ card that )?loses to": lambda c: c.suit == top.suit and c < top,
        rf"{CARDS} would be winning": lambda c: c.suit == top.suit and c > top,
        rf"could (?:win|catch) {CARDS}": lambda c: c in rules.big_cards,
        rf"{CARDS} (?:can go|can be thrown|could still fall)": lambda c: c in rules.big_cards,
        rf"{CARDS} has .* to hide behind": lambda c: c in hand and c in rules.big_cards,
        rf"{CARDS} may win its own trick": lambda c: rules.points(c) < 0,
        rf"{CARDS} is sure to win this": lambda c: (
            len(trick) == 3
            or all(
                o < c or c.suit in view.voids[(view.seat + 1) % 4]
                for o in view.unseen
                if o.suit == c.suit
            )
        ),
        rf"{CARDS} wins a (?:heart|penalty)": lambda c: any(map(rules.is_penalty, (*trick, c))),
        rf"{CARDS} is the (?:costliest|highest) (?:heart|penalty)": lambda c: (
            rules.points(c) == max(map(rules.points, small))
        ),
        rf"{CARDS} cannot win (?:her|it)": lambda c: (
            not any(big.suit == c.suit and big < c for big in rules.big_cards if big in view.unseen)
        ),
    }


def test_classics_rules_and_reasons_are_true_of_the_game():
    rng, met = random.Random(0), set()
    named = [Rules.named(name) for name in ("black maria", "spot", "plain")]
    for seed, rules in enumerate([*named * 3, *(random_game(rng) for _ in range(45))]):
        match = Match(seed=seed, rules=rules)
        while len(match.deals) == 1 and match.turn is not None:
            decision = Classic()(view := match.view(match.turn))
            assert classic_move(view) == decision.move
            listed, trials = rule_list(view), decision.working or ()
            assert [trial[:2] for trial in trials] == list(listed[: len(trials)])
            assert {name for name, _ in listed} <= set(IDEAS_OF_RULES)
            text = " ".join([decision.reason, *map(" ".join, listed), *(t.why for t in trials)])
            assert "QS" in rules.big_cards or not re.search(r"queen|\bher\b", text)
            assert rules.points("JD") < 0 or "jack" not in text
            for pattern, is_true in claims(view).items():
                for cards in (each for trial in trials for each in re.findall(pattern, trial.why)):
                    assert all(is_true(Card(c)) for c in re.findall(CARD, cards)), (pattern, text)
                    met.add(pattern)
            match = match.after(decision.move)
    assert met == set(claims(view))
