import random

import pytest
from bs4 import BeautifulSoup

from hearts_widget import Match, MonteCarlo, Rules, review
from hearts_widget.coach.review import hindsight
from hearts_widget.coach.review.reviewer import turns_with_a_choice
from hearts_widget.core import SEATS
from hearts_widget.core.claims import claimed_cards

from ..core.positions import play_randomly

QUICK = MonteCarlo(samples=1)


def minimax(deal, seat):
    if deal.is_over:
        return deal.against_the_table(seat)
    values = [minimax(deal.after(card), seat) for card in deal.legal()]
    return min(values) if deal.turn is seat else max(values)


@pytest.mark.parametrize("seat", SEATS)
def test_each_card_carries_its_exact_value_beside_the_real_hands(seat):
    match = play_randomly(
        Match(seed=seat, rules=Rules(jack_of_diamonds=True)), 70, random.Random(1)
    )
    found = review(match, seat, judge=QUICK).hindsight()
    assert (found.deal, [turn.trick for turn in found.turns]) == (1, [8, 9, 10, 11, 12])
    page = BeautifulSoup(found._repr_html_(), "html.parser")
    assert "not a verdict" in page.text and "gang up" in page.text
    for turn, felt in list(zip(found.turns, page.select(".felt"), strict=True))[-2:]:
        drawn = {card["data-card"]: card["data-exact"] for card in felt.select("[data-exact]")}
        truth = {card: minimax(turn.deal.after(card), seat) for card in turn.deal.legal()}
        assert {card: float(value) for card, value in drawn.items()} == pytest.approx(truth)
        assert felt.small.parent["data-card"] == match.deals[0].played[len(turn.deal.played)]
        for hand in felt.select(".hand"):
            cards = {card["data-card"] for card in hand.select("[data-card]")}
            assert cards == set(turn.deal.held[int(hand["data-seat"])])


def test_an_unfinished_or_resigned_deal_is_refused():
    match = play_randomly(Match(seed=1), 56 + 50, random.Random(1))
    for each in (match, match.resign("south")):
        reviewed = review(each, judge=QUICK)
        assert reviewed.hindsight().deal == 1
        with pytest.raises(ValueError, match="Deal 2 is not over"):
            reviewed.hindsight(2)
    with pytest.raises(ValueError, match="Deal 1 is not over"):
        review(match.at(55), judge=QUICK).hindsight()


def test_a_deal_from_a_position_shows_the_tricks_that_it_has():
    match = Match.from_position("KS 4S AC", leader="west", trick="9S QS 2S", seed=1).after("KS")
    found = review(play_randomly(match, 8, random.Random(1)), judge=QUICK).hindsight()
    assert [turn.trick for turn in found.turns] == [11, 12]
    assert "Trick 11: K♠ was played. With open hands, 4♠ does better" in str(found)


def test_a_review_solves_nothing_until_asked(monkeypatch):
    monkeypatch.setattr(hindsight, "_solved_values", None)
    reviewed = review(play_randomly(Match(seed=1), 56, random.Random(1)), judge=QUICK)
    assert ".hindsight()" in reviewed._repr_html_() and reviewed.hindsight().turns


def test_the_cards_that_a_claim_played_are_nobodys_choices():
    hands = ["♠AKQ", "♠32 ♥K", "♥32 ♦8", "♥54 ♦K"]
    match = Match.from_position(hands, leader="south")
    claimed = match.after(claimed_cards(match.deal))
    assert [list(turns_with_a_choice(claimed, seat)) for seat in SEATS] == [[]] * 4
    assert list(turns_with_a_choice(match.after("QS 2S"), SEATS[1]))
