import pytest

from hearts_widget.core import (
    Deal,
    Match,
    PerSeat,
    Rules,
    Seat,
    Trick,
    parse_cards,
    sort_cards,
)
from hearts_widget.core.match import assemble_match
from hearts_widget.players import Beginner, Classic
from hearts_widget.players.classic import classic_move

# Earlier tricks, each as its leader and cards. South's card in them is gone from the hand.
CLEAN = [("south", "2C 3C 4C 5C")]
QUEEN_GONE = [*CLEAN, ("west", "2S QS KS 3S"), ("east", "2H 3H 5H 4H")]
EAST_THREATENS = [*CLEAN, ("east", "AH 2H 3H 4H")]


def facing(hand, trick="", earlier=CLEAN, **options):
    """South's View, with South to play to `trick`."""
    rules, cards = Rules(**options), parse_cards(trick)
    tricks = tuple(Trick(Seat(leader), parse_cards(played)) for leader, played in earlier)
    taken = PerSeat(
        sum(rules.points_of(done.cards) for done in tricks if done.winner is seat) for seat in Seat
    )
    hands = PerSeat([sort_cards(parse_cards(hand))] * 4)
    now = Trick(Seat(-len(cards) % 4), cards)
    deal = Deal(rules, "hold", hands, hands, (), tricks, now, taken, hearts_broken=any(taken))
    return assemble_match(Match(seed=0, rules=rules).setup, (), deal).view("south")


def check(view, card, rule):
    decision = Classic()(view)
    assert (decision.move, decision.working[-1].name) == (card, rule)
    assert decision.reason.startswith(rule) and decision.move.label in decision.reason
    assert [trial.name for trial in decision.working if trial.fired] == [rule]


def passes(hand, **options):
    view = Match(seed=0, hands=[hand, None, None, None], rules=Rules(**options)).view("south")
    return str(Classic().pass_cards(view).move)


def test_the_queen_is_passed_without_three_lower_spades():
    assert "QS" in passes("Q32.A432.A32.A32")


def test_the_queen_is_kept_behind_three_lower_spades():
    assert passes("AQ432.A32.A32.A3") == "3C AC AH"


def test_without_the_queen_the_ace_and_king_of_spades_are_passed():
    assert passes("AK32.432.A32.432") == "KS AD AS"


def test_emptying_a_short_suit_beats_three_unrelated_high_cards():
    assert passes("543.AK32.AK32.96") == "6C 9C AH"


def test_the_jack_is_not_passed_when_it_scores():
    assert "JD" in passes("5432.5432.J.5432")
    assert "JD" not in passes("5432.5432.J.5432", jack_of_diamonds=True)


def test_a_pass_reason_names_each_rule_and_its_cards():
    view = Match(hands=["KQ3.A432.9.A5432", None, None, None]).view("south")
    assert Classic()(view).reason == (
        "Unguarded queen: Q♠ has only one lower spade to hide behind. "
        "High spades: K♠ could catch the queen. Short suit: passing 9♦ leaves no diamonds."
    )


def test_the_queen_is_dropped_under_the_king():
    check(facing("QS AS 4S", "KS"), "QS", "Drop the queen")


def test_it_ducks_with_the_highest_card_that_loses():
    check(facing("2D 9D AD", "TD"), "9D", "Duck")


def test_it_never_takes_the_queen_when_a_card_would_duck_her():
    check(facing("AS 4S", "5S QS 6S"), "4S", "Duck")
    check(facing("KH 5H", "9H QS 6H", EAST_THREATENS), "5H", "Duck")
    check(facing("JD AD", "QD QS 2D", jack_of_diamonds=True), "JD", "Duck")


def test_the_queen_is_not_safe_once_the_ace_and_king_are_gone():
    earlier = [*CLEAN, ("west", "AS KS 2S 3S")]
    check(facing("QS 9S", "5S 6S 7S", earlier), "9S", "Win high")
    assert Classic()(facing("QS AD", "", earlier)).move == "AD"


def test_it_stays_under_the_queen_while_she_may_still_fall():
    check(facing("AS JS 9S", "5S"), "JS", "Stay low")


def test_last_to_play_and_unable_to_duck_it_sheds_its_highest():
    check(facing("AS 9S", "5S 6S 7S"), "AS", "Win high")


@pytest.mark.parametrize(
    ("hand", "earlier", "card", "rule"),
    [
        ("QS AS AH AD", CLEAN, "QS", "Throw the queen"),
        ("KS AH AD", CLEAN, "KS", "Throw a high spade"),
        ("AS 9H KH AD", QUEEN_GONE, "KH", "Throw a heart"),
        ("JS 2D KD", CLEAN, "KD", "Throw a winner"),
    ],
)
def test_discards_go_queen_then_high_spades_then_hearts(hand, earlier, card, rule):
    check(facing(hand, "9C", earlier), card, rule)


def test_it_leads_low_spades_until_the_queen_has_fallen():
    check(facing("8S JS 2D"), "8S", "Flush the queen")
    check(facing("8S JS 2D", "", QUEEN_GONE), "2D", "Safest lead")


def test_a_low_heart_is_led_once_eight_have_gone():
    earlier = [*QUEEN_GONE, ("west", "QH KH AH JH")]
    check(facing("6H 2D", "", earlier), "6H", "Cheap heart")


def test_it_does_not_lead_a_suit_that_everyone_else_has_shown_out_of():
    earlier = [*CLEAN, ("south", "6C 7C 8C 9C"), ("south", "TC AC KC QC")]
    check(facing("JC AD", "", earlier), "AD", "Safest lead")


def test_it_wins_a_heart_from_a_seat_with_every_point():
    check(facing("KH 5H", "9H", EAST_THREATENS), "KH", "Stop the moon")


def test_one_heart_is_not_yet_a_moon_threat():
    check(facing("KH 5H", "9H", [*CLEAN, ("east", "AC 6C 2H 7C")]), "5H", "Duck")


def test_there_is_no_threat_once_two_seats_have_points():
    check(facing("KH 6H", "9H", QUEEN_GONE), "6H", "Duck")


def test_it_keeps_its_stopper_from_the_shooter():
    check(facing("KH 5H 2D", "JC", EAST_THREATENS), "5H", "Keep a stopper")


def test_it_gives_a_heart_to_a_trick_that_the_shooter_has_lost():
    check(facing("AS 5H", "6C AC 7C", EAST_THREATENS), "5H", "Split the points")


def test_the_jack_is_held_rather_than_ducked_with_or_thrown():
    check(facing("JD 2D", "AD", jack_of_diamonds=True), "2D", "Hold the jack")
    check(facing("JD 2S", "AC", jack_of_diamonds=True), "2S", "Hold the jack")


def test_a_trick_with_the_jack_is_worth_a_heart():
    check(facing("AD 2D", "5D JD 2H", jack_of_diamonds=True), "AD", "Win the jack")
    check(facing("JD 2D", "5D 6D 2H", jack_of_diamonds=True), "JD", "Win the jack")


def test_it_does_not_duck_every_heart_and_hand_over_a_moon():
    view = facing("KH 5H", "6H 7H QH", EAST_THREATENS)
    assert Beginner()(view).move == "5H"
    check(view, "KH", "Stop the moon")


EAST_LEADS_HIGH = [("south", "2C 3C 4C AC"), ("east", "KC 5C 6C 7C"), ("east", "AS 2S 3S 4S")]


def test_it_saves_its_high_cards_from_a_seat_that_keeps_leading_high():
    check(facing("KD 3D", "AD", EAST_LEADS_HIGH), "3D", "Save high cards")
    check(facing("AH 2H KD 3D", "QC", EAST_LEADS_HIGH), "3D", "Save high cards")


def test_one_high_lead_is_not_yet_a_moon_threat():
    check(facing("KD 3D", "AD", EAST_LEADS_HIGH[:1]), "KD", "Duck")


@pytest.mark.parametrize("jack", [False, True])
def test_the_move_alone_is_that_of_the_decision(jack):
    match = Match(seed=5, rules=Rules(target=60, jack_of_diamonds=jack))
    while not match.is_over:
        view = match.view(match.turn)
        assert classic_move(view) == Classic()(view).move
        match = match.after(Beginner()(view).move if view.seat % 2 else classic_move(view))
