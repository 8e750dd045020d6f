import gc
import random

from hypothesis import given

from hearts_widget.core import DECK, Deal, Match, Seat
from hearts_widget.core.setup import Setup

from .positions import A_SUIT_EACH, MIXED, finish_deal, held, matches


def test_a_view_shows_the_play_so_far():
    view = held(A_SUIT_EACH).after("2C 2D 2H 2S 3C 3D").view("north")
    assert (view.played, view.trick.cards) == (("2C", "2D", "2H", "2S", "3C", "3D"), ("3C", "3D"))
    assert view.voids == (set(), {"C"}, {"C"}, {"C"})
    assert (view.hand_sizes, view.points) == ((11, 11, 12, 12), (1, 0, 0, 0))
    assert len(view.unseen) == 34 and view.legal == view.hand


def test_while_passing_the_whole_hand_is_legal():
    view = Match(hands=MIXED).view("east")
    assert view.is_passing and view.legal == view.hand and view.trick.cards == ()


@given(matches())
def test_hand_played_and_unseen_make_up_the_deck(match):
    for view in map(match.view, Seat):
        assert sorted(view.hand + view.played + view.unseen) == list(DECK)
        assert list(view.hand) == sorted(view.hand) and list(view.legal) == sorted(view.legal)


@given(matches())
def test_exactly_the_cards_that_are_not_legal_have_a_rule_against_them(match):
    for view in map(match.view, Seat):
        assert tuple(card for card in DECK if view.why_not(card) is None) == view.legal
        assert all(view.why_not(card) for card in DECK if card not in view.legal)


def test_why_not_gives_the_rule_that_applies():
    match = held(MIXED).after("2C")
    assert match.view("west").why_not("q♠").startswith("Clubs were led")
    assert match.view("west").why_not("AS") == "You do not hold A♠."
    assert match.view("south").why_not("AS") == "It is not your turn."


def test_a_view_has_no_path_to_the_seed_or_another_hand():
    match = finish_deal(Match(seed=123456789))
    reached, frontier = {}, [match.view("south")]
    while frontier:
        item = frontier.pop()
        if id(item) not in reached and not isinstance(item, type | Seat):
            reached[id(item)] = item
            frontier += gc.get_referents(item)
    assert not any(isinstance(item, Match | Deal | Setup) for item in reached.values())
    secrets = [match.seed, *match.deal.hands[1:], *match.deals[0].hands[1:]]
    assert not any(item == secret for item in reached.values() for secret in secrets)


def test_past_deals_do_not_show_the_passes_of_others():
    # Either way North ends up with the same cards, and South cannot tell which three West sent.
    swapped = (MIXED[0], "Q74.KQ4.KQJ4.876", "K65.765.765.AJT9", MIXED[3])
    one = Match(seed=0, hands=MIXED).after("AS AH AD KS KH KD 6S 7H 7D JS JH TD")
    other = Match(seed=0, hands=swapped).after("AS AH AD 7S KH KD 6S 7H 7D JS JH TD")
    assert one.deal.held == other.deal.held and one.deal.passes != other.deal.passes
    view = finish_deal(one).view("south")
    assert view == finish_deal(other).view("south")
    assert view.past_deals[0].passed == ("AD", "AH", "AS")


def test_rng_depends_on_the_view_alone():
    view = Match(seed=1).view("south")
    twin = view.sample(random.Random(0)).view("south")
    assert view.rng().random() == view.rng().random() == twin.rng().random()
    assert view.rng().random() != Match(seed=2).view("south").rng().random()


def test_rng_ignores_who_has_passed_already():
    match = Match(hands=MIXED)
    assert match.view(1).rng().random() == match.after("AS AH AD").view(1).rng().random()


def test_a_seat_can_claim_only_on_lead_with_every_card_a_winner():
    hands = ["AH KH 3D", "QH 2S 2D", "3S 4S 5S", "6S 7S 8S"]
    match = Match.from_position(hands, leader="south")
    assert [match.view(seat).can_claim for seat in range(4)] == [True, False, False, False]
    assert not match.after("AH").view("south").can_claim
    assert not Match.from_position(["AH JH 3D", *hands[1:]], leader="south").view(0).can_claim
    assert not Match.from_position(hands, leader="west").view(0).can_claim
