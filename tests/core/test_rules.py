"""One test for each rule, and for each fault that other Hearts programs have had."""

import pytest

from hearts_widget.core import DECK, IllegalMoveError, Match, Rules, Seat, parse_cards

from .positions import A_SUIT_EACH, MIXED, finish_deal, held

SOUTH, WEST, NORTH, EAST = Seat
WEST_HAS_NO_CLUBS = ("A32.A32.A32.5432", "KQ4.KQJT4.KQJT4.", "765.765.765.A876", "JT98.98.98.KQJT9")
SOUTH_HAS_HEARTS = (".KQJT98765432..A", "AKQJT98765432...", ".A.AKQJT9876543.", "..2.KQJT98765432")


def legal(match):
    return str(match.view(match.turn).legal)


def test_play_goes_clockwise_from_south():
    match = held(MIXED)
    assert [match.after(["2C", "6C", "9C"][:n]).turn for n in range(4)] == [
        SOUTH,
        WEST,
        NORTH,
        EAST,
    ]


def test_the_52_cards_are_dealt_13_each():
    hands = Match(seed=3).deal.hands
    assert [len(hand) for hand in hands] == [13] * 4
    assert sorted(card for hand in hands for card in hand) == list(DECK)


def test_the_ace_is_high_and_there_are_no_trumps():
    match = held(WEST_HAS_NO_CLUBS).after("2C KS AC KC")
    assert match.deal.tricks[0].winner is NORTH
    assert held(A_SUIT_EACH).after("2C AD AH AS").deal.tricks[0].winner is SOUTH


@pytest.mark.parametrize(("direction", "to"), [("left", WEST), ("right", EAST), ("across", NORTH)])
def test_souths_pass_arrives_at_the_right_seat(direction, to):
    match = Match(hands=MIXED, first_pass=direction).after("AS AH AD KS KH KD 7S 7H 7D JS JH TD")
    assert match.view(to).received == ("AD", "AH", "AS")
    assert "AS" in match.view(to).hand and "AS" not in match.view(SOUTH).hand


def test_nobody_sees_what_arrives_before_all_have_passed():
    match = Match(hands=MIXED).after("JS JH TD", "east").after("AS AH AD").after("KS KH KD")
    assert match.waiting == (NORTH,)
    assert match.view(SOUTH).received == () and "JS" not in match.view(SOUTH).hand
    with pytest.raises(IllegalMoveError, match="North does not hold K♠"):
        match.after("KS 7H 7D")


def test_the_pass_goes_left_right_across_hold_and_round_again():
    match = Match(seed=1, rules=Rules(target=1000))
    for _ in range(4):
        match = finish_deal(match)
    directions = [deal.pass_direction for deal in match.deals]
    assert directions == ["left", "right", "across", "hold", "left"]
    assert [deal.move_count for deal in match.deals] == [56, 56, 56, 52, 0]


def test_without_passing_every_deal_is_held():
    match = finish_deal(Match(seed=1, rules=Rules(passing=False)))
    assert [deal.pass_direction for deal in match.deals] == ["hold", "hold"]
    assert not match.view(SOUTH).is_passing


def test_whoever_holds_the_two_of_clubs_after_the_pass_must_lead_it():
    match = Match(hands=MIXED).after("2C AH AD KS KH KD 7S 7H 7D JS JH TD")
    assert (match.turn, legal(match)) == (WEST, "2C")
    with pytest.raises(IllegalMoveError, match="two of clubs must lead"):
        match.after("6C")


@pytest.mark.parametrize("seat", Seat)
def test_the_two_of_clubs_leads_a_held_deal_too(seat):
    match = held(MIXED[-seat:] + MIXED[:-seat])
    assert (match.turn, legal(match)) == (seat, "2C")


def test_a_failure_to_follow_suit_is_refused():
    with pytest.raises(IllegalMoveError, match=r"West cannot play 4♦\. Clubs were led"):
        held(MIXED).after("2C 4D")


def test_a_seat_that_cannot_follow_may_play_anything():
    view = held(WEST_HAS_NO_CLUBS).after("2C 4D AC 9C 6C TC 3C").view(WEST)
    assert view.legal == view.hand and "QS" in view.legal


def test_the_highest_card_of_the_led_suit_wins_and_leads_next():
    assert held(MIXED).after("2C 8C 9C QC").turn is EAST


def test_no_heart_and_no_queen_on_the_first_trick_but_the_jack_is_allowed():
    match = held(WEST_HAS_NO_CLUBS, jack_of_diamonds=True).after("2C")
    assert legal(match) == "4D 4S TD JD QD KD KS"
    for card in ("QS", "4H"):
        with pytest.raises(IllegalMoveError, match="first trick"):
            match.after(card)


def test_the_house_rule_allows_points_on_the_first_trick():
    match = held(WEST_HAS_NO_CLUBS, points_on_first_trick=True).after("2C QS AC 9C")
    assert match.deal.points == (0, 0, 13, 0)


@pytest.mark.parametrize("hand", [".AKQJT98765432..", "Q.KQJT98765432.."])
def test_a_hand_of_nothing_but_points_may_play_any_to_the_first_trick(hand):
    view = held([A_SUIT_EACH[0], hand, None, None]).after("2C").view(WEST)
    assert view.legal == view.hand


def test_hearts_cannot_be_led_until_broken():
    match = held(MIXED).after("2C 8C 9C QC")
    with pytest.raises(IllegalMoveError, match="until they are broken"):
        match.after("8H")


def test_a_hand_of_only_hearts_may_lead_one_and_that_breaks_them():
    match = held(SOUTH_HAS_HEARTS).after("2C AC 2S 3D")
    assert len(match.view(SOUTH).legal) == 12 and not match.view(SOUTH).hearts_broken
    assert match.after("2H").view(WEST).hearts_broken


def test_holding_only_the_queen_and_unbroken_hearts_lead_the_queen():
    hands = ["Q.KQJT9876543..A", None, ".A2.AKQJT987654.", "..2.KQJT98765432"]
    assert legal(held(hands).after("2C AC 2S 4D")) == "QS"


def test_a_discarded_heart_breaks_hearts():
    match = held(WEST_HAS_NO_CLUBS).after("2C 4D AC 9C 6C TC 3C 4H")
    assert "8H" in match.view(EAST).legal


def test_a_heart_forced_onto_the_first_trick_breaks_hearts():
    assert held(A_SUIT_EACH).after("2C 2D 2H").view(EAST).hearts_broken


@pytest.mark.parametrize("option", [False, True])
def test_the_queen_breaks_hearts_only_under_the_house_rule(option):
    match = held(WEST_HAS_NO_CLUBS, queen_breaks_hearts=option).after("2C 4D AC 9C 6C TC 3C QS")
    assert ("8H" in match.view(EAST).legal) is option


def test_the_queen_may_be_led_before_hearts_are_broken():
    assert "QS" in held(MIXED).after("2C 8C 9C QC 8D 2D KD 5D").view(WEST).legal


def test_every_deal_starts_with_hearts_unbroken():
    match = finish_deal(held(MIXED))
    assert match.deals[0].hearts_broken and not match.view(SOUTH).hearts_broken


def test_a_heart_is_one_point_the_queen_13_and_the_optional_jack_minus_10():
    cards = parse_cards("2H AH QS JD KS")
    assert Rules().points_of(cards) == 15
    assert Rules(jack_of_diamonds=True).points_of(cards) == 5


def test_a_moon_adds_26_to_the_others():
    match = finish_deal(held(A_SUIT_EACH))
    assert match.deals[0].shooter is SOUTH
    assert match.deals[0].points == match.scores == (0, 26, 26, 26)


def test_an_adding_moon_applies_even_when_it_loses_the_shooter_the_match():
    match = finish_deal(held(A_SUIT_EACH, scores=(60, 90, 10, 50)))
    assert (match.scores, match.winners) == ((60, 116, 36, 76), (NORTH,))


def test_a_subtracting_moon_is_applied_once_however_often_it_is_read():
    match = finish_deal(held(A_SUIT_EACH, moon="subtract"))
    readings = [match.scores, match.view(WEST).scores, match.at(52).scores, match.scores]
    assert readings == [(-26, 0, 0, 0)] * 4


@pytest.mark.parametrize(
    ("moon", "points"), [("add", (-10, 26, 26, 26)), ("subtract", (-36, 0, 0, 0))]
)
def test_the_jack_goes_on_top_of_a_moon(moon, points):
    assert finish_deal(held(A_SUIT_EACH, moon=moon, jack_of_diamonds=True)).scores == points


def test_the_jack_is_not_needed_for_a_moon():
    # East wins the jack on the first trick, then loses the lead to North for good.
    hands = ("..T9876543.65432", "32.T98765432.J2.", "AKQJT.AKQJ.AKQ.7", "987654...AKQJT98")
    match = held(hands, jack_of_diamonds=True).after("2C JD 7C AC 4S 3D 2S AS")
    match = match.after("AD 8C 4D 2D KD 9C 5D 2H")
    assert finish_deal(match).scores == (26, 26, 0, 16)


def test_16_points_with_the_jack_is_not_a_moon():
    # A shooter who also wins the jack has taken 16 points, and so has a seat with Q♠ and 3 hearts.
    deals = (
        finish_deal(Match(seed=seed, rules=Rules(jack_of_diamonds=True))).deals[0]
        for seed in range(100)
    )
    deal = next(deal for deal in deals if 16 in deal.taken and sorted(deal.taken)[-2] > 0)
    assert deal.shooter is None and deal.points == deal.taken


def test_the_match_ends_only_after_a_whole_deal():
    match = held(A_SUIT_EACH, scores=(99, 0, 0, 0), moon="subtract").after("2C 2D 2H 2S")
    assert match.view(SOUTH).points[SOUTH] == 1 and not match.is_over
    assert not finish_deal(match).is_over


@pytest.mark.parametrize(("target", "over"), [(1, True), (26, True), (27, False)])
def test_a_score_at_or_above_the_target_ends_the_match(target, over):
    match = finish_deal(held(A_SUIT_EACH, target=target))
    assert (match.is_over, len(match.deals)) == (over, 1 if over else 2)


def test_106_45_45_20_is_a_win_and_not_a_draw():
    match = finish_deal(held(A_SUIT_EACH, scores=(106, 19, 19, -6)))
    assert (match.scores, match.winners) == ((106, 45, 45, 20), (EAST,))


def test_a_tie_for_the_lowest_score_is_shared():
    match = finish_deal(held(A_SUIT_EACH, scores=(30, 80, 4, 10)))
    assert match.winners == (SOUTH, NORTH)


def test_resigning_ends_the_match_and_loses_it_even_when_leading():
    match = held(A_SUIT_EACH, scores=(30, 40, 30, 0)).after("2C 2D 2H 2S").resign("east")
    assert (match.is_over, match.resigned, match.turn) == (True, EAST, None)
    assert (match.scores, match.winners) == ((30, 40, 30, 0), (SOUTH, NORTH))


def test_nothing_can_be_done_once_the_match_is_over():
    match = held(MIXED).resign(SOUTH)
    for act in (lambda: match.after("2C"), lambda: match.resign(WEST)):
        with pytest.raises(IllegalMoveError, match="match is over"):
            act()


def test_a_card_not_in_the_hand_gets_a_clear_error():
    with pytest.raises(IllegalMoveError, match=r"^South does not hold Q♠\.$"):
        held(MIXED).after("QS")


@pytest.mark.parametrize(
    "option",
    [
        *({"target": value} for value in (0, -5, 1.5, "100", True, None, 10**5000)),
        *({"moon": value} for value in ("minus", None, ["add"])),
        *({"passing": "no"}, {"jack_of_diamonds": 1}, {"queen_breaks_hearts": None}),
    ],
    ids=lambda option: next(iter(option)),
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=f"^{next(iter(option))} must be"):
        Rules(**option)
