"""Expert and Strong under card values that are not the standard ones."""

import random
from dataclasses import replace

import numpy as np
import pytest

from hearts_widget import Classic, Expert, Match, Rules, Seat
from hearts_widget.core import SEATS
from hearts_widget.players import ask
from hearts_widget.players.expert import Strong, engine, general
from hearts_widget.players.expert.belief_clues import describe_seats, strongest_clues
from hearts_widget.players.expert.encoding import card_values, known_deal, to_mask
from hearts_widget.players.expert.match_odds import win_chances
from hearts_widget.players.expert.play_history import as_batch

from ...core.positions import play_randomly
from ...core.random_values import random_rules
from .positions import position, sure_moon

PLAYERS = pytest.mark.parametrize("player", [Strong(), Expert(samples=32)], ids=repr)


def random_match(seed, moves):
    rng = random.Random(seed)
    rules = random_rules(rng, target=10**6, moon=rng.choice(["add", "subtract"]))
    return play_randomly(Match(seed=seed, rules=rules, first_pass="hold"), moves, rng)


@pytest.mark.parametrize("seed", range(10))
def test_every_imagined_deal_is_played_out_and_scored_as_the_core_would(seed):
    match = random_match(seed, 1 + 4 * seed)
    view = match.view(match.turn)
    for sample in Expert(samples=2, exploit=False).evaluate(view).working:
        played = [[card for seat, card in view.plays if seat is each] for each in SEATS]
        hands = [[*sample.hands[seat], *played[seat]] for seat in SEATS]
        imagined = Match(seed=0, rules=view.rules, hands=hands, first_pass="hold")
        for line in sample.lines.values():
            deal = imagined.after(view.played).after(line.cards).deals[0]
            own = deal.points[view.seat]
            assert line.estimated_after is None
            assert line.points == pytest.approx(own - (sum(deal.points) - own) / 3)


def test_a_position_past_its_first_trick_earns_no_bonus():
    facts = {"leader": "west", "trick": "AH 3H 4H", "taken": {"north": "QS"}, "seed": 0}
    match = Match.from_position("2H", rules=Rules(no_trick_bonus=5), **facts)
    deal = match.after("2H").deals[0]
    expected = deal.points[0] - sum(deal.points[1:]) / 3
    assert Expert(samples=2).evaluate(match.view("south")).candidates[0].points == pytest.approx(
        expected
    )


@pytest.mark.parametrize("seed", range(10))
def test_the_general_network_sees_nothing_of_the_other_hands(seed):
    match = random_match(seed, 5 * seed)
    view = match.view(match.turn)
    known, (_, west, north, east) = known_deal(view), map(to_mask, match.deal.hands)
    true = known._replace(
        owner_low=known.owner_low & ~known.held | west | east,
        owner_high=known.owner_high & ~known.held | north | east,
    )
    assert engine.owned(true, view.seat) == engine.owned(known, view.seat) and true != known
    seen, real = (general.inputs(as_batch(each), card_values(view.rules)) for each in (known, true))
    assert all(map(np.array_equal, seen, real)) and all(np.isfinite(each).all() for each in seen)


@PLAYERS
def test_it_throws_the_card_that_costs_most_in_this_game(player):
    def thrown(card_points):
        hand = "QS 4S 3S KD 4D 3D 2D 2H 5H 8H TH 2S"
        match = position("2C AC 3C 4C", "KC 5C 6C", south=hand, card_points=card_points)
        return ask(player, match.view("south")).move

    assert thrown("QS 20") == "QS"
    assert thrown("QS 0, KD 20") == "KD"


@PLAYERS
def test_it_ducks_a_costly_card_and_wins_a_bonus_card(player):
    def played(worth):
        hand = "KD 4D 5C 8C 3S 6S 9S JS 2H 5H 8H TH"
        match = position("2C AC 3C 4C", "9D TD 2D", south=hand, card_points={"TD": worth})
        return ask(player, match.view("south")).move

    assert (played(12), played(-12)) == ("4D", "KD")


@pytest.mark.parametrize(
    ("scores", "shooter"), [((50, 0, 0, 0), Seat.WEST), ((80, 31, 10, 50), None)]
)
def test_it_takes_a_sure_moon_unless_that_would_lose_the_match(scores, shooter):
    match = sure_moon(scores=scores, card_points="QS 7")
    while not match.deals[0].is_over:
        player = Expert(samples=32) if match.turn is Seat.WEST else Classic()
        match = match.after(player(match.view(match.turn)).move)
    assert match.deals[0].shooter is shooter


def test_it_reads_nothing_into_plays_that_its_readers_never_saw():
    match = Match(seed=2, rules="black maria")
    while len(match.deals) < 2 or len(match.deal.played) < 21:
        match = match.after(Classic()(match.view(match.turn)).move)
    view = match.view(match.turn)
    decision = Expert(samples=4).evaluate(view)
    for card, chances in view.chances().items():
        assert decision.beliefs[card] == pytest.approx(chances)
    assert not decision.working.habits and not strongest_clues(view)
    assert set(describe_seats(view).values()) == {"is expected to play well"}


def test_doubling_every_value_changes_no_choice_and_no_chance_to_win():
    single, double = Rules(card_points="KS 5"), Rules(card_points="KS 10, QS 26, hearts 2")
    view = Match(seed=4, rules=single, first_pass="hold").after("2C")
    view = view.view(view.turn)
    assert Strong()(view).policy == Strong()(replace(view, rules=double)).policy
    scores = np.array([[80, 40, 50, 60]])
    assert win_chances(scores, single) == pytest.approx(
        win_chances(2 * scores, replace(double, target=200))
    )
