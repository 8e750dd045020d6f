"""The habits that Expert infers for the other seats, and the beliefs that follow."""

import random
from dataclasses import replace
from functools import cache
from math import log
from statistics import fmean

import pytest
from hypothesis import given, settings

from hearts_training import styles
from hearts_widget import Classic, Expert, Match, Rules
from hearts_widget.players import ask, make_bot
from hearts_widget.players.expert import expert_beliefs, observation
from hearts_widget.players.expert.belief_clues import describe_seats, strongest_clues

from ...core.positions import matches
from .positions import KING_OVER_THE_QUEEN


def play(match, bots, deals):
    """Each position until so many deals are over."""
    positions = [match]
    while len(match.deals) <= deals:
        match = match.after(ask(make_bot(bots[match.turn]), match.view(match.turn)).move)
        positions.append(match)
    return positions


@cache
def table(*rivals, deals=3):
    return play(Match(seed=4, rules=Rules(target=1000)), ("classic", *rivals), deals)


def souths_turns(positions, deal):
    return [m for m in positions if len(m.deals) == deal and m.turn == 0 and not m.deal.is_passing]


def mixed_bot(view):
    return (styles.ducker if view.trick.cards else styles.highest)(view)


@pytest.mark.parametrize(
    ("rivals", "words"),
    [
        (("classic", "beginner", "strong"), ("like Classic", "like a beginner", "a strong player")),
        ((styles.ducker, "random", mixed_bot), ("cautious ducker", "hard to read", "leads high")),
    ],
)
def test_each_seat_is_named_for_how_it_has_played(rivals, words):
    told = describe_seats(table(*rivals)[-1].view("south"))
    assert [str(seat) for seat in told] == ["West", "North", "East"]
    for expected, sentence in zip(words, told.values(), strict=True):
        assert expected in sentence
        assert sentence.startswith(("seems to ", "may be ", "so far ", "is hard to read"))


def test_nothing_is_claimed_before_anything_is_seen():
    told = describe_seats(Match(seed=1).view("south"))
    assert set(told.values()) == {"has shown too little to read yet"}


def test_a_seat_that_changes_hands_is_read_anew():
    match = table("classic", "beginner", "strong")[-1]
    later = play(match, ("classic", styles.highest, "beginner", "strong"), 8)[-1]
    assert "highest card" in describe_seats(later.view("south"))[1]


@pytest.mark.parametrize(
    ("rival", "least"), [("classic", 0.08), ("beginner", 0.08), ("random", -0.03)]
)
def test_beliefs_save_log_loss_on_counting(rival, least):
    saved = []
    for deal in (3, 4, 5):
        for match in souths_turns(table(rival, rival, rival, deals=5), deal)[1:11:2]:
            view = match.view("south")
            believed, counted = view.chances(expert_beliefs), view.chances()
            for seat in (1, 2, 3):
                saved += [log(believed[c][seat] / counted[c][seat]) for c in match.deal.held[seat]]
    assert fmean(saved) > least


def test_imagined_opponents_play_as_they_were_read():
    match = souths_turns(table("beginner", "beginner", "beginner", deals=5), 4)[3]
    view, agreed = match.view("south"), []
    for sample in Expert(samples=12).evaluate(view).working:
        hands = [[*sample.hands[s], *(c for seat, c in view.plays if seat == s)] for s in range(4)]
        imagined = Match(seed=0, hands=hands, first_pass="hold").after(view.played)
        for card in next(iter(sample.lines.values())).cards[:12]:
            seen = imagined.view(imagined.turn)
            if seen.seat != 0 and len(seen.legal) > 1:
                agreed.append(make_bot("beginner")(seen).move == card)
            imagined = imagined.after(card)
    assert len(agreed) > 30 and fmean(agreed) > 0.9


@pytest.mark.parametrize(
    ("rivals", "uses_adapted"),
    [
        (("classic", "classic", "classic"), True),
        ((styles.ducker, "random", mixed_bot), True),
        (("classic", "strong", "strong"), False),
        (("strong", "strong", "strong"), False),
    ],
)
def test_two_seats_of_habit_make_it_play_its_imagined_deals_to_the_end(rivals, uses_adapted):
    view = souths_turns(table(*rivals), 3)[0].view("south")
    lines = Expert(samples=2).evaluate(view).working[0].lines.values()
    assert {line.estimated_after is None for line in lines} == {uses_adapted}


def test_against_habits_the_hidden_cards_still_change_nothing():
    positions = table("classic", "classic", "classic", deals=5)
    passing = next(match for match in positions if len(match.deals) == 3)
    for match in [passing, *souths_turns(positions, 3)[:9:4]]:
        view = match.view("south")
        other = view.sample(random.Random(0))
        decision = Expert(samples=8).evaluate(view)
        observation.observe.cache_clear()
        assert other.deal.held != match.deal.held
        assert Expert(samples=8).evaluate(other.view("south")) == decision


def test_at_a_table_of_random_players_it_believes_little_more_than_counting():
    for match in souths_turns(table("random", "random", "random", deals=5), 5)[2:10]:
        view = match.view("south")
        believed, counted = view.chances(expert_beliefs), view.chances()
        assert all(believed[c] == pytest.approx(counted[c], abs=0.05) for c in view.unseen)


def test_what_it_has_cached_changes_no_answer():
    view = souths_turns(table("classic", "beginner", "strong"), 3)[2].view("south")
    warm = Expert(samples=8).evaluate(view)
    observation.observe.cache_clear()
    observation._past_evidence.cache_clear()
    assert Expert(samples=8).evaluate(view) == warm
    assert Expert(samples=8).evaluate(replace(view, past_deals=())).beliefs != warm.beliefs


@settings(max_examples=12)
@given(matches())
def test_its_belief_model_gives_its_beliefs_in_turn_and_possible_ones_out_of_it(match):
    for seat in range(4):
        view = match.view(seat)
        chances = view.chances(expert_beliefs)
        if view.legal and not view.is_passing and seat == match.turn:
            for card, row in Expert(samples=1).evaluate(view).beliefs.items():
                assert row == pytest.approx(chances[card])


def test_every_clue_is_something_that_the_seat_did():
    told = 0
    for match in souths_turns(table("classic", "beginner", "strong"), 3)[::3]:
        view = match.view("south")
        for card, clues in strongest_clues(view).items():
            assert card in view.unseen and 1 <= len(clues) <= 2
            for seat, direction, action in clues:
                told += 1
                if direction in ("Not", "Certainly"):
                    assert view.chances()[card][seat] == pytest.approx(int(direction != "Not"))
                elif action.startswith("passed"):
                    assert all(each.label in action for each in match.deal.passed_by(seat))
                else:
                    trick = view.all_tricks[int(action.split()[-1]) - 1]
                    assert action.split()[1] == dict(trick.plays)[seat].label
    assert told > 20


def test_a_low_duck_by_a_high_ducker_is_blamed_for_the_cards_that_it_skipped():
    for match in souths_turns(table("classic", "classic", "classic", deals=5), 5):
        view = match.view("south")
        for card, clues in strongest_clues(view).items():
            for seat, direction, action in clues:
                if " under " in action:
                    trick = view.all_tricks[int(action.split()[-1]) - 1]
                    top = next(each for each in trick.cards if each.label == action.split()[3])
                    if card.suit == top.suit and dict(trick.plays)[seat] < card < top:
                        assert direction == "Less likely"
                        return
    pytest.fail("No duck was given as a clue.")


def test_a_belief_model_takes_the_place_of_its_own():
    view = KING_OVER_THE_QUEEN.view("south")
    decision = Expert(samples=8, beliefs=lambda view: {"AS": (0, 0, 1, 0)})(view)
    assert decision.beliefs["AS"]["north"] == pytest.approx(1)
    assert all("AS" in sample.hands[2] for sample in decision.working)
    counted = Expert(samples=8, beliefs=" Counting")(view).beliefs
    assert all(counted[card] == pytest.approx(row) for card, row in view.chances().items())
    assert Expert(samples=8, beliefs="expert")(view) == Expert(samples=8)(view)


@pytest.mark.parametrize("beliefs", ["psychic", 3, Classic])
def test_what_is_no_belief_model_is_refused_at_once(beliefs):
    with pytest.raises(ValueError, match="is not a belief model"):
        Expert(beliefs=beliefs)


def test_weights_of_any_size_give_full_hands():
    view = KING_OVER_THE_QUEEN.view("south")
    expert = Expert(samples=4, beliefs=lambda view: dict.fromkeys(view.unseen, (0, 1e300, 1, 1)))
    for sample in expert(view).working:
        assert tuple(map(len, sample.hands)) == view.hand_sizes


def test_a_past_deal_with_no_choice_in_it_says_nothing():
    match = play(Match.from_position("5D", leader="south", seed=1), ["classic"] * 4, 1)[-1]
    assert set(describe_seats(match.view("south")).values()) == {"has shown too little to read yet"}


def test_weights_that_leave_no_deal_are_refused():
    with pytest.raises(ValueError, match="A♠"):
        Expert(beliefs=lambda view: {"AS": (1, 0, 0, 0)})(KING_OVER_THE_QUEEN.view("south"))
