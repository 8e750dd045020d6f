"""OpenSpiel's `hearts` as an independent referee, move by move."""

import random
from itertools import product

import pytest

from hearts_widget.core import DECK, Match, Rules
from hearts_widget.core.passing import DIRECTIONS

from .positions import lopsided_hands

pyspiel = pytest.importorskip("pyspiel")

ACTIONS = {card: action for action, card in enumerate(DECK)}
PASS_ACTIONS = {"hold": 0, "left": 1, "across": 2, "right": 3}
SHARED_OPTIONS = (
    "passing",
    "jack_of_diamonds",
    "queen_breaks_hearts",
    "points_on_first_trick",
    "must_break_hearts",
)
DEALS_FOR_EACH_SETTING = 100


def referee(game, deal):
    state = game.new_initial_state()
    state.apply_action(PASS_ACTIONS[deal.pass_direction])
    for one_each in zip(*deal.hands, strict=True):
        for card in one_each:
            state.apply_action(ACTIONS[card])
    return state


@pytest.mark.parametrize("setting", list(product([False, True], repeat=5)), ids=str)
def test_turns_legal_cards_and_points_agree(setting):
    has_bonus = sum(setting) % 2 == 1
    rules = Rules(**dict(zip(SHARED_OPTIONS, setting, strict=True)), no_trick_bonus=5 * has_bonus)
    parameters = {
        "avoid_all_tricks_bonus": has_bonus,
        "pass_cards": rules.passing,
        "jd_bonus": rules.jack_of_diamonds,
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "no_pts_on_first_trick": not rules.points_on_first_trick,
        "must_break_hearts": rules.must_break_hearts,
    }
    game, rng = pyspiel.load_game("hearts", parameters), random.Random(str(setting))
    moons = without_a_trick = 0
    for number in range(DEALS_FOR_EACH_SETTING):
        match = Match(
            seed=rng.getrandbits(32),
            rules=rules,
            hands=lopsided_hands(rng) if number % 3 == 0 else None,
            first_pass=DIRECTIONS[number % 4],
        )
        state = referee(game, match.deal)
        while not state.is_terminal():
            view = match.view(match.turn)
            assert view.seat == state.current_player()
            assert [ACTIONS[card] for card in view.legal] == state.legal_actions()
            move = rng.sample(view.legal, 3 if view.is_passing else 1)
            match = match.after(move)
            for card in move:
                state.apply_action(ACTIONS[card])
        assert match.deals[0].points == tuple(26 - reward for reward in state.returns())
        moons += match.deals[0].shooter is not None
        without_a_trick += bool(match.deals[0].trickless) and not match.deals[0].shooter
    assert moons and without_a_trick
