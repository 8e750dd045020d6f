import random
import statistics

import pytest

from hearts_widget.core import Match
from hearts_widget.players import Classic, MonteCarlo, TreeSearch

from ..core.positions import MIXED, held, play_randomly

# West is last to a spade trick: Q♠ would win herself, and 4♠ ducks.
DUCK = held(["A32.A32.A32.5432", "Q4.KQ4.KQJ4.J876", "K765.765.765.AT9", "JT98.JT98.T98.KQ"])
DUCK = DUCK.after("2C 6C AC QC 5S 8S 2S").view("west")
OPEN = held(MIXED).after("2C 6C AC QC").view("north")


@pytest.mark.parametrize("search", [MonteCarlo(samples=60), TreeSearch(iterations=120)], ids=repr)
def test_a_search_ducks_rather_than_win_the_queen(search):
    decision = search(DUCK)
    assert [candidate.move for candidate in decision.candidates] == ["4S", "QS"]
    assert decision.move == "4S" and "4♠" in decision.reason


@pytest.mark.parametrize(
    ("search", "effort"), [(MonteCarlo, "samples"), (TreeSearch, "iterations")]
)
class TestBothSearches:
    def test_a_seed_repeats_and_another_differs(self, search, effort):
        first, again, other = (search(**{effort: 12}, seed=seed)(OPEN) for seed in (1, 1, 2))
        assert first == again and first.candidates != other.candidates

    def test_the_least_effort_still_gives_a_legal_card(self, search, effort):
        assert search(**{effort: 1})(OPEN).move in OPEN.legal

    @pytest.mark.parametrize("value", [0, -1, 2.5, "9", True, None, 100_001])
    def test_bad_effort_is_refused_with_the_limit(self, search, effort, value):
        with pytest.raises(ValueError, match=f"{effort} must be a whole number from 1 to 100,000"):
            search(**{effort: value})

    def test_classic_passes_and_the_reason_says_so(self, search, effort):
        view = Match(seed=0).view("south")
        decision = search().pass_cards(view)
        assert decision.move == Classic()(view).move and "Classic" in decision.reason

    def test_points_are_against_the_table_when_the_ending_is_known(self, search, effort):
        # Last to the twelfth trick with every point taken: nothing can change the result.
        endings = (play_randomly(Match(seed=s), 51, random.Random(s)) for s in range(999))
        match = next(
            m for m in endings if sum(m.deal.taken) == 26 and len(m.view(m.turn).legal) == 2
        )
        own = match.deal.taken[match.turn]
        for candidate in search(**{effort: 10})(match.view(match.turn)).candidates:
            assert (candidate.points, candidate.stderr) == pytest.approx((own - (26 - own) / 3, 0))


def test_monte_carlos_candidates_are_the_means_of_its_samples():
    decision = MonteCarlo(samples=16)(OPEN)
    assert sorted(candidate.move for candidate in decision.candidates) == list(OPEN.legal)
    assert [sample.hands[OPEN.seat] for sample in decision.working] == [OPEN.hand] * 16
    for candidate in decision.candidates:
        outcomes = [sample.outcomes[candidate.move] for sample in decision.working]
        assert candidate.points == pytest.approx(statistics.mean(outcomes))
        assert candidate.stderr == pytest.approx(statistics.stdev(outcomes) / 4)


def test_the_searches_believe_in_every_deal_that_fits():
    for search in (MonteCarlo(samples=1), TreeSearch(iterations=1)):
        beliefs = search(OPEN).beliefs
        assert set(beliefs) == set(OPEN.unseen)
        assert beliefs["QS"] == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])


def test_a_sample_unpacks_as_two_and_keeps_its_lines():
    sample = MonteCarlo(samples=1)(OPEN).working[0]
    hands, outcomes = sample
    for card in outcomes:
        line = sample.line(card)
        assert line[0] == card and sorted(line) == sorted(each for hand in hands for each in hand)


def test_the_tree_accounts_for_every_iteration():
    decision = TreeSearch(iterations=80)(OPEN)
    root = decision.working
    assert sum(child.visits for child in root.children.values()) == 80
    assert root.children[decision.move].visits == max(c.visits for c in root.children.values())
    for candidate in decision.candidates:
        node = root.children[candidate.move]
        assert candidate.points == pytest.approx(node.total / node.visits)
        assert sum(child.visits for child in node.children.values()) == node.visits - 1
        assert all(child.visits <= child.available for child in node.children.values())


def test_a_search_of_the_least_effort_speaks_in_the_singular():
    assert "in 1 imagined deal," in MonteCarlo(samples=1)(OPEN).reason
    assert "most, 1 time in 1," in TreeSearch(iterations=1)(OPEN).reason
