"""Games whose cards are worth something other than the standard points."""

import json
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest

from hearts_widget import Match, Rules
from hearts_widget.core import DECK, from_document, possible_holders, to_document
from hearts_widget.core.match import with_rules
from hearts_widget.core.named_games import NAMED_GAMES

from .positions import lopsided_hands
from .random_values import random_rules, random_values

MARIA = Rules(card_points={"KS": 10, "AS": 7})


def counted_by_hand(first_leader, cards, worth, bonus, moon):
    """Score 52 cards in the order played, with none of the package's code."""
    piles, leader = [[], [], [], []], first_leader
    for at in range(0, 52, 4):
        trick = cards[at : at + 4]
        heights = ["23456789TJQKA".index(r) if suit == trick[0][1] else -1 for r, suit in trick]
        leader = (leader + heights.index(max(heights))) % 4
        piles[leader] += trick
    penalties = [sum(max(worth[card], 0) for card in pile) for pile in piles]
    bonuses = [sum(min(worth[card], 0) for card in pile) for pile in piles]
    if penalties.count(0) == 3:
        penalties = [-each if moon == "subtract" else sum(penalties) - each for each in penalties]
    else:
        bonuses = [each if pile else -bonus for each, pile in zip(bonuses, piles, strict=True)]
    return tuple(a + b for a, b in zip(penalties, bonuses, strict=True))


def test_random_deals_under_random_values_score_as_a_plain_count_does():
    rng, moons, bonuses = random.Random(1), 0, 0
    for number in range(600):
        (worth, bonus), moon = random_values(rng), rng.choice(["add", "subtract"])
        rules = Rules(card_points=worth, no_trick_bonus=bonus, moon=moon, target=10**6)
        hands = lopsided_hands(rng) if number % 2 else None
        deal = Match(seed=number, rules=rules, hands=hands).deal.play_out(rng)
        cards = list(map(str, deal.played))
        assert deal.points == counted_by_hand(deal.tricks[0].leader, cards, worth, bonus, moon)
        assert deal.view(0).scores_before == (0, 0, 0, 0)
        moons += deal.shooter is not None
        bonuses += bool(bonus and deal.trickless and deal.shooter is None)
    assert moons > 10 and bonuses > 10


def test_views_samples_positions_and_saves_agree_under_random_values():
    rng = random.Random(2)
    for seed in range(40):
        match = Match(seed=seed, rules=random_rules(rng, target=10**6), hands=lopsided_hands(rng))
        for _ in range(rng.choice([7, 8, 30, 50, 70])):
            view = match.view(match.turn)
            match = match.after(rng.sample(view.legal, 3 if view.is_passing else 1))
        view, deal = match.view(match.turn), match.deal
        assert view.sample(rng).view(view.seat) == view
        for card, seats in possible_holders(view).items():
            assert any(card in deal.held[seat] for seat in seats)
        facts = {"leader": deal.trick.leader, "trick": deal.trick.cards, "rules": match.rules}
        position = Match.from_position(deal.held, taken=view.taken, **facts)
        assert position.deal.taken == deal.taken
        assert position.deal.penalty_takers == deal.penalty_takers
        assert sum(Match.from_position(deal.held, **facts).deal.taken) == sum(deal.taken)
        for each in (match, position):
            assert from_document(json.loads(json.dumps(to_document(each))), "file") == each


@pytest.mark.parametrize(
    ("name", "total", "moon", "target", "big"),
    [
        ("black lady", 26, 26, 100, "QS"),
        ("omnibus", 16, 26, 100, "QS"),
        ("black maria", 43, 43, 100, "QS KS AS"),
        ("spot", 129, 129, 500, "QS"),
        ("plain", 13, 13, 50, ""),
    ],
)
def test_a_named_game(name, total, moon, target, big):
    rules = Rules.named(name)
    assert (rules.deal_points, rules.moon_points, rules.target) == (total, moon, target)
    assert sum(map(rules.points, DECK)) == total and str(rules.big_cards) == big
    assert rules.name == replace(rules, target=7, moon="best").name == name


def test_names_are_taken_as_people_type_them():
    for typed in ("Black Maria", " black-maria ", "BLACK_MARIA", "BlackMaria hearts"):
        assert Rules.named(typed) == replace(MARIA, pass_cycle="right")
    assert Match(rules="Spot Hearts").rules == Rules.named("spot")
    assert Rules.named("spot", target=200).target == 200 and Rules(no_trick_bonus=5).name is None
    with pytest.raises(ValueError, match=r'is not a named game\. They are "black lady", "omnibus"'):
        Rules.named("maria")
    assert len({Rules.named(name).values for name in NAMED_GAMES}) == len(NAMED_GAMES)


@pytest.mark.parametrize(
    "typed",
    [
        {"k♠": 10.0, "ace of spades": "7", "QS": 13, "hearts": 1},
        "KS=10, AS=7",
        "K♠ 10 A♠ +7",
        "king of spades: 10;\r\nace of spades: 7.",
        "♠K\N{NBSP}10,♠A 7,",
        '{"KS": 10, "AS": 7}',
        MARIA.card_points,
    ],
)
def test_values_are_taken_as_people_type_them(typed):
    rules = Rules(card_points=typed)
    assert rules == MARIA and hash(rules) == hash(MARIA)
    assert rules.card_points == {"KS": 10, "AS": 7} and rules.points("a♠") == 7
    assert eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules


def test_a_cards_own_value_comes_before_its_suits():
    for typed in ({"10h": 5, "♥": 2}, "hearts 2, 10♥ 5", "10H 5 H 2", "H=2 TH=5"):
        rules = Rules(card_points=typed)
        assert (rules.points("TH"), rules.points("9H"), rules.deal_points) == (5, 2, 42)


def test_the_same_game_has_equal_rules_however_it_is_written():
    assert Rules(card_points="J♦ −10") == Rules(jack_of_diamonds=True) == Rules.named("omnibus")
    assert Rules(card_points={"JD": -10}, jack_of_diamonds=True) == Rules.named("omnibus")
    assert (
        Rules(card_points={"QS": 13}) == Rules(card_points="") == Rules(card_points={}) == Rules()
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"card_points": {"KX": 1}}, "In card_points: .*KX"),
        ({"card_points": {"": 1}}, "not a card or a suit"),
        ({"card_points": {5: 1}}, "In card_points"),
        ({"card_points": {"KS": 101}}, "value of 'KS' must be a whole number from -100 to 100"),
        ({"card_points": {"KS": 1.5}}, "whole number"),
        ({"card_points": {"KS": True}}, "whole number"),
        ({"card_points": "KS 1.5"}, "not a card and then a whole number"),
        ({"card_points": "KS 10, AS"}, "'AS' is not a card and then"),
        ({"card_points": "KS 10, king of spades 9"}, "K♠ two values, 10 and 9"),
        ({"card_points": ["KS", 10]}, "must give cards their points"),
        ({"card_points": "KS 1, " * 1000}, "limit of 2,000"),
        ({"card_points": {"hearts": 0, "KS": 1}}, "At least 5 cards .* 2 would"),
        ({"card_points": {"2C": -26}}, "add up to 0"),
        ({"no_trick_bonus": 9}, "more than 27, which is three no-trick bonuses of 9"),
        ({"no_trick_bonus": -5}, "no_trick_bonus must be a whole number from 0"),
        ({"card_points": {"JD": 0}, "jack_of_diamonds": True}, "J♦ worth 0, but"),
    ],
)
def test_bad_values_are_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**options)


def first_trick(west, **rules):
    hands = ["..A.KQJT98765432", west, None, None]
    return Match(seed=1, hands=hands, first_pass="hold", rules=Rules(**rules)).after("2C")


def test_no_penalty_card_is_thrown_on_the_first_trick_but_a_worthless_queen_may_be():
    view = first_trick("AKQ.23456789TJ..", card_points="KS 10, QS 0").view("west")
    assert view.legal == ("QS", "AS") and "cost points" in view.why_not("KS")


def test_a_club_that_costs_points_may_follow_suit_and_proves_nothing():
    match = first_trick("AK.23456789TJ..A", card_points="clubs 1").after("AC")
    assert match.turn == 2 and 1 in possible_holders(match.view("south"))["KS"]


def test_hearts_break_hearts_whatever_they_are_worth():
    match = first_trick("AKQ.23456789TJ..", card_points="hearts 0, diamonds 1").after("2H")
    assert match.deal.hearts_broken


def test_in_a_position_every_seat_has_won_a_trick_unless_it_is_the_first():
    rules = Rules(no_trick_bonus=5)
    deal = Match.from_position(["AH", "2H", "3H", "4H"], leader=0, rules=rules).deal
    assert deal.trickless == () and sum(deal.play_out(random.Random(0)).points) == 26
    assert len(Match.from_position("AKQJT98765...432", leader=0).deal.trickless) == 4


def test_deals_that_differ_in_who_may_earn_the_bonus_have_different_keys():
    def key(moves, bonus):
        hands = ["..A2.65432KQJT98", "AKQJT98765..K3.7", "432.AKQJT987.Q4.", ".65432.JT98765.A"]
        rules = Rules(no_trick_bonus=bonus, points_on_first_trick=True)
        return Match(seed=0, hands=hands, first_pass="hold", rules=rules).after(moves).deal.key

    one = "2C 7C 2S AC 5D 2D KD 4D 3D QD 6D AD"
    other = "2C 7C 2S AC 5D 2D 3D QD 4D 6D AD KD"
    assert key(one, 0) == key(other, 0) and key(one, 5) != key(other, 5)


def test_a_position_gets_takers_for_the_cards_that_new_rules_count():
    match = Match.from_position(["AH", "2H", "3H", "4H"], leader=0)
    assert sum(with_rules(match, MARIA).deal.taken) == 43 - 4


def test_the_version_4_file_opens_whole_and_is_written_byte_for_byte(tmp_path):
    golden = Path(__file__).parent / "golden" / "version-4.json"
    match = Match.load(golden)
    assert match.rules == Rules(card_points="KS 10, QS 0, TD -5", no_trick_bonus=3)
    assert match.move_count == 70 and match.scores == (3, -3, 15, 0)
    match.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == golden.read_bytes()
