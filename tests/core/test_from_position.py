import json
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget.core import (
    DECK,
    Match,
    Rules,
    Seat,
    from_document,
    possible_holders,
    to_document,
)
from hearts_widget.core.match import start, with_rules
from hearts_widget.core.saves.files import SaveError

from .positions import MIXED, cut, finish_deal, mid_deal_matches, play_randomly

SOUTH, WEST, NORTH, EAST = Seat
GOLDEN = Path(__file__).parent / "golden" / "version-2.json"
ENDING = ["4S 9H", "KS 3D", "QS 7H", "5S 8D"]
ALL_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"
SHARED = "hand legal trick trick_number hearts_broken points taken voids unseen hand_sizes"


def position(hands=ENDING, leader="south", **facts):
    return Match.from_position(hands, leader=leader, **{"seed": 1} | facts)


def reloaded(match):
    return from_document(json.loads(json.dumps(to_document(match))), "a save")


@given(mid_deal_matches())
def test_a_real_deal_cut_anywhere_plays_on_with_the_same_moves_and_points(real):
    copy, rng = cut(real), random.Random(0)
    assert copy.moves == () and copy.at(0) == copy
    while not real.deals[0].is_over:
        ours, theirs = copy.view(real.turn), real.view(real.turn)
        for name in SHARED.split():
            assert getattr(ours, name) == getattr(theirs, name), name
        card = rng.choice(theirs.legal)
        real, copy = real.after(card), copy.after(card)
    assert copy.deals[0].shooter == real.deals[0].shooter
    assert (copy.scores, copy.winners) == (real.scores, real.winners)
    assert copy.deals[1:] == real.deals[1:]


@given(mid_deal_matches(), st.integers(0, 70))
def test_a_position_goes_back_saves_and_samples_at_any_later_point(real, moves):
    match = play_randomly(cut(real), moves, random.Random(moves))
    assert len(match.moves) == len(match.movers) == match.move_count
    half = match.move_count // 2
    assert match.at(half).after(match.moves[half:]) == match
    assert reloaded(match) == match and reloaded(match).deals == match.deals
    for view in map(match.view, Seat):
        sample = view.sample(view.rng())
        assert sample.view(view.seat) == view
        assert start(sample.setup).after(sample.moves).deals == sample.deals
        assert reloaded(sample) == sample


@given(mid_deal_matches(), st.sets(st.sampled_from(["played", "taken", "voids"])), st.data())
def test_whatever_is_left_out_of_a_real_position_is_filled_in_legally(real, left_out, data):
    hands = {seat: real.deal.held[seat] for seat in data.draw(st.sets(st.sampled_from(Seat)))}
    hands[real.turn] = real.deal.held[real.turn]
    try:
        match = cut(real, hands, **dict.fromkeys(left_out))
    except ValueError as error:  # only the void in clubs can excuse such a card
        assert "voids" in left_out and "first trick" in str(error)
        return
    assert all(match.deal.held[seat] == hand for seat, hand in hands.items())
    assert match.view(0).hand_sizes == real.view(0).hand_sizes
    assert reloaded(match) == match
    assert sum(finish_deal(match).deals[0].taken) == (16 if real.rules.jack_of_diamonds else 26)


@given(st.randoms(use_true_random=False))
def test_any_facts_give_a_playable_position_or_a_value_error(rng):
    deck, size = iter(rng.sample(DECK[1:], 51)), rng.randrange(1, 11)
    leader, begun = rng.randrange(4), rng.randrange(4)
    hands = [[next(deck) for _ in range(size - ((seat - leader) % 4 < begun))] for seat in Seat]
    facts = {
        "trick": [next(deck) for _ in range(begun)],
        "taken": {rng.randrange(4): [next(deck) for _ in range(rng.randrange(4))]},
        "voids": [rng.sample("CDHS", rng.choice([0, 0, 1, 3])) for _ in Seat],
    }
    try:
        match = position([hand if rng.random() < 0.2 else None for hand in hands], leader, **facts)
    except ValueError as error:
        assert any(word in str(error) for word in (*map(str, Seat), *"♣♦♥♠"))
    else:
        assert reloaded(match) == match
        assert sum(finish_deal(match).deals[0].taken) == 26


def test_one_hand_is_enough_and_the_seed_changes_only_the_hidden_hands():
    facts = {"trick": "KS 2S", "taken": {"west": "2H 5H"}, "voids": {"east": "clubs"}}
    matches = [position("QS 4S 9H 3D 8D", "north", seed=seed, **facts) for seed in range(20)]
    view = matches[0].view("south")
    assert (view.trick_number, view.legal, view.points) == (9, ("4S", "QS"), (0, 2, 0, 0))
    assert view.plays == ((NORTH, "KS"), (EAST, "2S")) and view.tricks == ()
    assert view.taken == ((), ("2H", "5H"), (), ()) and view.hearts_broken
    assert {match.view("south") for match in matches} == {view}
    assert len({match.deal.held for match in matches}) == 20
    assert not any(card.suit == "C" for match in matches for card in match.deal.held[EAST])
    assert str(matches[0]).startswith("deal 1, South to play to trick 9")
    assert "Taken:    West ♥52" in str(view)


def test_the_hands_that_a_seed_deals_to_a_position_never_change():
    match = position("QS 4S 9H 3D 8D", "north", trick="KS 2S", taken={"west": "2H 5H"})
    assert list(map(str, match.deal.held[1:])) == ["3H 4H JD QH AH", "6H 8H TH JH", "7H 8S KH AC"]


@pytest.mark.parametrize(
    "spelling",
    [
        {"hands": "4s, 9♥"},
        {"hands": ["4S", "9H"]},
        {"hands": {"S": {"4S", "9H"}}},
        {"hands": ("4.9..", None, None, None)},
        {"leader": 0},
        {"voids": [None, "♣ ♦", "", ()]},
        {"voids": {WEST: {"C", "D"}}},
        {"voids": {"West": "Clubs and diamonds"}},
        {"taken": [None, None, "q♠ 5c", None]},
        {"played": "QS"},
    ],
)
def test_facts_are_read_as_people_write_them(spelling):
    plain = {"hands": "4S 9H", "voids": {"west": "CD"}, "taken": {"north": "QS 5C"}}
    assert position(**plain | spelling) == position(**plain)


def test_points_that_nobody_is_said_to_have_taken_go_to_the_seats_not_named():
    points = position(taken={"west": "2H", "south": ""}).view(0).points
    assert points == (0, 1, 5, 5)


def test_no_points_are_added_to_those_given_unless_there_is_no_room_for_them():
    view = position("AS KS 2H 3D 4D 5C", taken={"west": "QS"}).view(0)
    assert view.points == (0, 13, 0, 0) and not view.hearts_broken
    assert "QS" in position("AS KS", taken={"west": "2H"}).view(0).unseen


def test_a_jack_that_does_not_count_goes_before_a_heart_that_nobody_took():
    view = position("AS KS QS JS", taken=["", "2H", "", ""]).view(0)
    assert "JD" in view.played and view.points == (0, 1, 0, 0)


def test_with_no_word_of_points_a_late_position_is_not_all_hearts():
    assert not position(DECK[-11:]).view(0).hearts_broken
    late = position("AS KS 3D 4D").view(0)
    assert sum(card.suit == "H" for card in late.unseen) in (6, 7)
    assert all(late.points) and "QS" in late.unseen


def test_a_heart_lead_implies_that_hearts_were_broken():
    match = position("3H 4H 5C 6C 7C 8C", "east", trick="9H", taken={"east": ""})
    assert any(card.suit != "H" for card in match.deal.held[EAST])
    assert sum(match.view(0).points) == 1


def test_a_moon_begun_before_the_position_is_scored_and_the_match_goes_on():
    match = position(["AS", "2S", "QS", "3S"], taken={"south": ALL_HEARTS}, scores=(1, 2, 3, 4))
    later = match.after("AS 2S QS 3S")
    assert later.scores == (1, 28, 29, 30)
    assert later.view("west").past_deals[0].shooter is SOUTH
    assert later.deal.pass_direction == "left" and later.deal.start.gone == ()


def test_other_rules_rescore_a_position_unless_they_forbid_its_trick():
    match = position(taken={"east": "JD"})
    jack = with_rules(match, Rules(jack_of_diamonds=True))
    assert jack.view(0).points[EAST] == match.view(0).points[EAST] - 10
    hands = {"south": "3H 4H 5C 6C 7C 8C", "east": "AC KC QC JC TC"}
    rules = Rules(queen_breaks_hearts=True)
    led = position(hands, "east", trick="9H", taken={"west": "QS"}, rules=rules)
    with pytest.raises(ValueError, match="East cannot have played 9♥"):
        with_rules(led, Rules())


def test_samples_of_a_position_are_uniform_and_honour_its_voids():
    view = position(voids={"north": "D", "west": "H"}).view("south")
    rng = random.Random(0)
    counts = Counter(view.imagine(rng).held for _ in range(3000))
    # North has 7♥ and a spade (3 × 6 ways), or two spades while East has 7♥ (3 × 3).
    assert len(counts) == 27 and 75 < min(counts.values()) <= max(counts.values()) < 150
    assert possible_holders(view)["3D"] == (WEST, EAST)
    assert view.chances()["7H"] == pytest.approx([0, 0, 18 / 27, 9 / 27])


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"hands": ["4S 9H", "4S 3D", None, None]}, "4♠ is in South's hand and also in West's"),
        ({"hands": "4S 4S"}, "4♠ is in South's hand twice"),
        ({"played": "KS"}, "K♠ is in West's hand and also in `played`"),
        ({"taken": {"west": "9H"}}, "9♥ is in South's hand and also taken by West"),
        ({"taken": {"west": "2H", "east": "2H"}}, "2♥ is taken by West and also taken by East"),
        ({"hands": ["4S", *ENDING[1:]]}, "South holds 1 card, but needs 2"),
        ({"leader": "east", "trick": "6S"}, "East holds 2 cards after playing to this trick"),
        ({"hands": DECK[:14]}, "South holds 14 cards"),
        ({"hands": ["", "", "", ""]}, "South has no card to play"),
        ({"hands": DECK[1:13], "played": "AS KS QS JS TS"}, "5 cards cannot have gone: by South"),
        ({"hands": DECK[1:13], "played": "AS KS JS TS"}, "2♣ leads the first trick, so it must"),
        ({"hands": "2C 4S"}, "cannot be in South's hand at trick 12"),
        ({"hands": MIXED, "leader": "west"}, "West cannot lead the first trick without 2♣"),
        ({"hands": DECK[:13], "leader": "east", "trick": "AC"}, "East cannot lead A♣"),
        ({"hands": DECK[1:13], "taken": {"south": "QS"}}, "Q♠ cannot have gone"),
        ({"trick": "2D 4D 5D 6D"}, "at most three cards, not 4"),
        ({"voids": {"west": "S"}}, "West is void in spades, but holds K♠"),
        ({"hands": "4S", "leader": "east", "trick": "5S", "voids": {"east": "S"}}, "plays 5♠"),
        (
            {"hands": ["4S 9H", "KS 3D", "QS", "5S"], "leader": "north", "trick": "6S 8D"},
            "East cannot have played 8♦ while holding 5♠",
        ),
        ({"hands": "4S 9H", "voids": {"west": "CDHS"}}, "Too few cards are left for West"),
        ({"hands": DECK[:13], "voids": ["", "S", "S", "S"]}, "Nobody can hold A♠"),
        ({"taken": ["2H", "", "", ""]}, "3♥ has gone, so `taken` must say who won it"),
        ({"hands": DECK[1:12], "taken": {"west": "AH", "east": "KH"}}, "West and East cannot"),
        ({"hands": ["4S 9X", None, None, None]}, "In hands for South: '9X' is not a card"),
        ({"hands": ENDING[:3]}, "hands must be a list of four"),
        ({"taken": "QS"}, "taken must be a list of four"),
        ({"voids": {"west": "clovers"}}, "'clovers' is not a suit"),
        ({"voids": {"west": "QS"}}, "'QS' is not a suit"),
        ({"voids": {"west": "C", "W": "H"}}, "voids names West twice"),
        ({"leader": "me"}, "'me' is not a seat"),
    ],
)
def test_an_impossible_position_is_refused_by_card_or_seat(facts, message):
    with pytest.raises(ValueError, match=message):
        position(**facts)


def test_the_version_2_file_opens_whole():
    match = Match.load(GOLDEN)
    assert (match.move_count, match.scores, match.turn) == (24, (5, 9, 4, 12), NORTH)
    assert match.at(0).view("south").voids[EAST] == {"C"}


def test_a_version_2_save_needs_no_position():
    assert from_document(to_document(Match(seed=1)) | {"version": 2}, "a save") == Match(seed=1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 1', "unknown field, 'position'"),
        ('"leader"', '"lead"', "unknown field, 'lead'"),
        ('"north"', "null", "None is not a seat"),
        ('"KS 2S"', '"KS QS"', "Q♠ is in South's hand and also in the trick"),
        ('"hold"', '"left"', "a position has no pass"),
    ],
)
def test_a_damaged_position_in_a_save_is_named(old, new, message):
    document = json.loads(GOLDEN.read_text("utf-8").replace(old, new, 1))
    with pytest.raises(SaveError, match=message):
        from_document(document, "a save")
