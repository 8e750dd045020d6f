import copy
import pickle
import random
from fractions import Fraction
from math import comb

import pytest

from hearts_widget import Clairvoyant, Classic, IllegalMoveError, Match, MonteCarlo, Rules, solve
from hearts_widget.core import DECK
from hearts_widget.players.solver import open_hands, open_tree, progress

from ...core.random_values import random_rules as random_game
from . import brute_force as brute


def random_rules(rng):
    switches = ("jack_of_diamonds", "queen_breaks_hearts", "must_break_hearts", "passing")
    moon = rng.choice(["add", "subtract", "best"])
    return Rules(moon=moon, **{name: rng.random() < 0.5 for name in switches})


def played_ending(rng, cards_left):
    match = Match(seed=rng.randrange(10**9), rules=random_rules(rng), scores=(90, 10, 80, 70))
    while match.deal.is_passing:
        match = match.after(rng.sample(match.deal.legal(), 3))
    while len(match.deal.played) < 52 - cards_left:
        match = match.after(rng.choice(match.deal.legal()))
    return match


def set_up_ending(rng, cards_left):
    """An ending in which one seat has every point so far, so that a moon is in play."""
    rules, tricks = random_rules(rng), -(-cards_left // 4)
    hearts = [rank + "H" for rank in brute.RANKS]
    others = [rank + suit for rank in brute.RANKS[5:] for suit in "CDS"]
    left = rng.sample(hearts, rng.randint(0, 2 * tricks))
    left += rng.sample(["QS", "JD"], rng.randint(0, 2)) + rng.sample(others, len(others))
    left = list(dict.fromkeys(left))[: 4 * tricks]
    rng.shuffle(left)
    taken, shooter = [[], [], [], []], rng.randrange(4)
    taken[shooter] = [card for card in [*hearts, "QS", "JD"] if card not in left]
    hands = [left[seat::4] for seat in range(4)]
    match = Match.from_position(hands, leader=rng.randrange(4), taken=taken, rules=rules)
    for _ in range(4 * tricks - cards_left):
        match = match.after(rng.choice(match.deal.legal()))
    return match


def ending(seed, cards_left):
    return (set_up_ending if seed % 2 else played_ending)(random.Random(seed), cards_left)


def values(decision):
    return {
        str(each.move): Fraction(each.points).limit_denominator(10**6)
        for each in decision.candidates
    }


def ganged_up(deal, seat=None):
    return brute.ganged_up(brute.state_of(deal), deal.turn if seat is None else seat, deal.rules)


def fussy(legal, played):
    """A policy that depends on ranks and on the order of play, so that merging would show."""
    cards = sorted(map(str, legal))
    return cards[sum(at * ord(card[0]) for at, card in enumerate(played)) % len(cards)]


def fussy_bot(start):
    return lambda view: fussy(view.legal, view.played[len(start.played) :])


def test_open_hands_agree_with_brute_force():
    moons = 0
    for seed in range(150):
        deal = ending(seed, random.Random(-seed).randint(5, 13)).deal
        expected = {card: ganged_up(deal.after(card), deal.turn) for card in deal.legal()}
        decision = solve(deal)
        assert values(decision) == expected, seed
        assert decision.move == min(
            card for card in expected if expected[card] == min(expected.values())
        )
        moons += min(expected.values()) <= -26
    assert moons


def test_open_hands_agree_with_brute_force_under_any_card_values():
    moons = bonuses = 0
    for seed in range(120):
        rng = random.Random(seed)
        rules = random_game(rng, moon=rng.choice(["add", "subtract"]))
        hands = [rng.sample(DECK[-20:], 13) if seed % 2 else None, None, None, None]
        deal = Match(seed=seed, rules=rules, hands=hands, first_pass="hold").deal
        cards_left = rng.randint(6, 11)
        # One seat plays high and the rest low, so that moons and bonuses are still to be had.
        while len(deal.played) < 52 - cards_left:
            deal = deal.after(deal.legal()[-(deal.turn == 0)])
        expected = {card: ganged_up(deal.after(card), deal.turn) for card in deal.legal()}
        assert values(solve(deal)) == expected, seed
        moons += len(deal.penalty_takers) < 2
        bonuses += bool(rules.no_trick_bonus and deal.trickless)
    assert moons > 10 and bonuses > 10


def test_an_ending_with_every_heart_still_out_agrees_with_brute_force():
    for seed in range(3):
        rng = random.Random(seed)
        cards = [rank + "H" for rank in brute.RANKS] + rng.sample(["QS", "JD", "3C", "AS"], 3)
        rng.shuffle(cards)
        hands, rules = [cards[seat::4] for seat in range(4)], random_rules(rng)
        deal = Match.from_position(hands, leader=0, rules=rules).deal
        deal = deal.after(deal.legal()[0])
        deal = deal.after(deal.legal()[0])
        assert solve(deal).tree.value == float(ganged_up(deal)), seed


def test_a_full_table_is_cleared_with_no_change_to_the_answer(monkeypatch):
    deal = ending(2, 20).deal
    expected = solve(deal)
    monkeypatch.setattr(open_hands, "POSITIONS_A_TICK", 8)
    monkeypatch.setattr(open_hands, "MOST_POSITIONS_KEPT", 4)
    assert solve(deal) == expected


def test_the_best_reply_to_a_bot_agrees_with_brute_force():
    for seed in range(60):
        deal = ending(seed, 9 + seed % 10).deal
        state, seat, rules = brute.state_of(deal), deal.turn, deal.rules
        expected = {
            card: brute.total_against([brute.after(state, card, rules)], seat, rules, fussy)
            for card in deal.legal()
        }
        assert values(solve(deal, opponents=fussy_bot(deal))) == expected, seed


def test_the_best_blind_play_agrees_with_brute_force():
    fused = 0
    for seed in range(24):
        match = ending(seed, 9 + seed % 2)
        view, bot = match.view(match.turn), fussy_bot(match.deal)
        deals, rules = view.all_deals(), view.rules
        states = list(map(brute.state_of, deals))
        expected = {
            card: brute.total_against(
                [brute.after(state, card, rules) for state in states], view.seat, rules, fussy
            )
            / len(states)
            for card in view.legal
        }
        assert values(solve(view, opponents=bot)) == expected, seed
        if len(deals) < 60:
            seeing = sum(solve(deal, opponents=bot).tree.value for deal in deals) / len(deals)
            assert seeing <= min(expected.values()) + 1e-9
            fused += seeing < min(expected.values()) - 1e-9
    assert fused


def fits(match, view, hands):
    """Whether the deal so far could have been played by these hands."""
    dealt = [
        [*hand, *(card for by, card in view.plays if by == seat)] for seat, hand in enumerate(hands)
    ]
    step = {"left": 1, "across": 2, "right": 3, "hold": 0}[view.pass_direction]
    if any(card not in dealt[(view.seat + step) % 4] for card in view.passed):
        return False
    try:
        replay = Match(hands=dealt, rules=match.rules, first_pass="hold").after(view.played)
    except IllegalMoveError:
        return False
    return replay.deal.plays == view.plays


def test_all_deals_are_those_that_fit_the_play():
    for seed in range(0, 24, 2):
        match = ending(seed, 7 + seed % 3)
        view = match.view(seed % 3)
        expected = [hands for hands in brute.arrangements(view) if fits(match, view, hands)]
        deals = view.all_deals()
        assert view.count_deals() == len(deals) == len(set(deals)) == len(expected)
        assert all(list(map(set, deal.held)) in expected for deal in deals)
        for seen in map(deals[0].view, range(4)):
            assert (seen.pass_direction, seen.passed, seen.received) == ("hold", (), ())
            assert (seen.plays, seen.points, seen.scores) == (view.plays, view.points, view.scores)


def test_the_deals_are_counted_at_the_start_and_refused_as_too_many():
    match = Match(seed=1)
    everything = comb(39, 13) * comb(26, 13)
    assert match.view(0).count_deals() == everything
    assert match.after(match.view(0).hand[:3]).view(0).count_deals() == everything
    held = Match(seed=1, first_pass="hold")
    assert held.view(held.turn).count_deals() == everything
    assert held.view((held.turn + 1) % 4).count_deals() == everything // 3  # the leader has 2♣
    with pytest.raises(ValueError, match=f"{everything:,} ways, and the limit is 100,000"):
        match.view(0).all_deals()


def outcomes(deal):
    if deal.is_over:
        return tuple(deal.points)
    return deal.turn, {card: outcomes(deal.after(card)) for card in deal.legal()}


def test_deals_with_one_key_have_one_future():
    shared = 0
    for seed in range(10):
        level = [ending(seed, 16).deal]
        for _ in range(10):
            level = [deal.after(card) for deal in level for card in deal.legal()][:300]
        futures = {}
        for deal in level:
            shared += deal.key in futures
            assert futures.setdefault(deal.key, outcomes(deal)) == outcomes(deal)
    assert shared > 100


def test_the_key_ignores_the_order_of_play_and_nothing_else():
    hands = ["AC KC 2H", "3C 4C 3H", "5C 6C 4H", "7C 8C 5H"]
    start = Match.from_position(hands, leader="south")
    one, other = start.after("AC 3C 5C 7C KC 4C 6C"), start.after("KC 4C 6C 7C AC 3C 5C")
    assert one.deal != other.deal and one.deal.key == other.deal.key
    with_jack = Match.from_position(hands, leader="south", rules=Rules(jack_of_diamonds=True))
    assert len({start.deal.key, with_jack.deal.key, one.deal.key, Match(seed=1).deal.key}) == 4


@pytest.mark.parametrize("searched", [0, 12])
def test_every_node_of_the_tree_is_true_to_its_bound(monkeypatch, searched):
    monkeypatch.setattr(open_tree, "MOST_CARDS_SEARCHED", searched)
    seen = set()
    for seed in range(12):
        deal = ending(seed, 11).deal
        nodes = [solve(deal).tree]
        for node in nodes:
            seen.add(node and node.bound)
            if node:
                gap = node.value - float(ganged_up(node.deal, deal.turn))
                assert {"exact": gap == 0, "at most": gap >= 0, "at least": gap <= 0}[node.bound]
                nodes += node.children.values()
    assert seen == {"exact", "at most", "at least", None}


def test_a_solution_can_be_copied_and_pickled():
    for decision in solve(ending(0, 16).deal), solve(ending(0, 16).deal, opponents="Classic "):
        for twin in copy.deepcopy(decision), pickle.loads(pickle.dumps(decision)):
            assert twin == decision and twin.tree.value == decision.candidates[0].points


def test_what_cannot_be_solved_is_refused_with_the_cause(monkeypatch):
    early, late = ending(0, 44), ending(0, 24)
    for position, opponents, words in [
        (early.deal, None, "11 tricks to play, and solve's limit is 10"),
        (Match(seed=1).deal, "classic", "13 tricks"),
        (late.view(late.turn), None, "needs to know how they are played"),
        (late.view((late.turn + 1) % 4), "classic", "has no move to choose"),
        (late.deal.play_out(random.Random(0)), None, "The deal is over"),
        (late.deal, "nobody", "is not a player"),
        (late.deal, lambda view: random.choice(view.legal), "two different cards"),
        (late.deal, lambda view: None, "gave no legal move"),
        (late, None, "match.deal or match.view"),
    ]:
        random.seed(0)
        with pytest.raises((ValueError, TypeError), match=words):
            solve(position, opponents=opponents)
    blind = Match.from_position("2D 3D 4D 5D 6D", leader="south", seed=1).view(0)
    with pytest.raises(ValueError, match="756,756 ways, and the limit is 100,000"):
        solve(blind, opponents="classic")
    blind = Match.from_position("2D 3D 4D 5D 6D 7D 8D", leader=0, voids={1: "HC", 2: "H"}).view(0)
    monkeypatch.setattr("hearts_widget.players.solver.solve.MOST_LINES", 1000)
    with pytest.raises(ValueError, match=r"5,040 orders of 7 cards\), and the limit is 1,000"):
        solve(blind, opponents="classic")


def test_only_a_long_solve_shows_progress(monkeypatch, capsys):
    deal = ending(0, 12).deal
    solve(deal, opponents="classic")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "SECONDS_BEFORE_SHOWN", 0)
    solve(deal, opponents="classic")
    assert "Solving" in capsys.readouterr().err


def test_clairvoyant_averages_the_solved_deals():
    endings = (ending(seed, 12) for seed in range(99))
    match = next(each for each in endings if len(each.deal.legal()) > 2)
    decision = Clairvoyant(samples=5)(match.view(match.turn))
    assert len(decision.samples) == 5
    for card, mean in values(decision).items():
        assert mean == sum(ganged_up(deal.after(card), match.turn) for deal in decision.samples) / 5


def test_clairvoyant_plays_as_monte_carlo_while_too_many_tricks_are_left():
    match = ending(0, 28)
    view, settings = match.view(match.turn), {"samples": 2, "seed": 3, "playout": Classic()}
    decision = Clairvoyant(**settings)(view)
    assert decision.candidates == MonteCarlo(**settings)(view).candidates
    assert decision.reason.startswith("Too many tricks")
