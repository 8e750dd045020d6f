import copy
import random
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from hearts_widget import Classic, HeartsWidget, IllegalMoveError, Match, Rules
from hearts_widget.core import DECK
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.players import ask

from .test_conventions import COPIERS

pyspiel = pytest.importorskip("pyspiel")
bridge = import_module("hearts_widget.bridges.openspiel")
states = import_module("hearts_widget.bridges.spiel_states")

RULES = [
    Rules(),
    Rules(no_trick_bonus=5),
    Rules(passing=False, must_break_hearts=False),
    Rules(jack_of_diamonds=True, queen_breaks_hearts=True, points_on_first_trick=True),
]


def uniform(game, player, seed):
    return pyspiel.make_uniform_random_bot(player, seed)


def ismcts(game, player, seed):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.ISMCTSBot(seed, evaluator, 13, 20, allow_inconsistent_action_sets=True)


def python_ismcts(game, player, seed):
    from open_spiel.python.algorithms import ismcts, mcts

    return ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), 13, 20)


class Peeker(pyspiel.Bot):
    """Notes the whole of every state that it is shown."""

    def __init__(self, answer=None):
        super().__init__()
        self.answer, self.histories, self.restarts = answer, [], 0

    def restart_at(self, state):
        self.restarts += 1

    def step(self, state):
        self.histories.append(state.history())
        return state.legal_actions()[0] if self.answer is None else self.answer


def views_of_a_deal(match, bot):
    while len(match.deals) == 1:
        yield match.view(match.turn)
        match = match.after(ask(bot, match.view(match.turn)).move)


def dealt(game=None, direction=1):
    state = (game or bridge.load_game()).new_initial_state()
    for action in [direction, *random.Random(1).sample(range(52), 52)]:
        state.apply_action(action)
    return state


@pytest.mark.parametrize("rules", RULES, ids=repr)
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_view_survives_the_trip_there_and_back(rules, direction):
    match = Match(seed=1, rules=rules, first_pass=direction)
    for view in views_of_a_deal(match, bridge.from_openspiel(uniform)):
        state = states.imagined_state(view, view.rng())
        assert [DECK[action] for action in state.legal_actions()] == list(view.legal)
        assert states.view_of(state) == (view, [])


@pytest.mark.parametrize("make", [uniform, ismcts])
def test_their_bots_play_a_match_at_our_table(make, play_on):
    game = play_on(HeartsWidget(seed=1, players=bridge.from_openspiel(make), target=30))
    assert game.match.is_over


def test_a_cpp_bot_is_told_the_state_before_it_steps():
    # Without `restart_at`, this one crashes the process. With it, it finds what hearts lacks.
    with pytest.raises(pyspiel.SpielError, match="ObservationTensor"):
        ask(
            bridge.from_openspiel(lambda *given: pyspiel.make_stateful_random_bot(*given)),
            Match(seed=1).view("south"),
        )


def test_a_seeded_bot_repeats_itself(play_on):
    player = bridge.from_openspiel(uniform)
    game = play_on(HeartsWidget(seed=1, players=player), 10)
    assert all(ask(copy.deepcopy(player), made.view) == made for made in game.decisions[:20])


@pytest.mark.parametrize(
    ("make", "passes"), [(ismcts, True), (python_ismcts, True), (uniform, False)]
)
def test_classic_passes_for_ismcts_or_when_asked(make, passes):
    view = Match(seed=1).view("east")
    decision = ask(bridge.from_openspiel(make, passes=passes), view)
    assert decision.move == Classic()(view).move
    assert decision.reason.startswith("Classic passes for this bot.")


def test_their_bot_passes_for_itself_whoever_has_passed_already():
    match, peeker = Match(seed=1), Peeker()
    player = bridge.from_openspiel(lambda *_: peeker)
    later = match.after(match.view("east").hand[:3], "east")
    assert ask(player, match.view("north")).move == match.view("north").hand[:3]
    assert ask(player, later.view("north")).move == match.view("north").hand[:3]
    assert peeker.restarts == 2


def test_a_bot_that_peeks_sees_only_what_follows_from_the_view():
    def peeked(match):
        peeker = Peeker()
        HeartsWidget(match, players=[bridge.from_openspiel(lambda *_: peeker)] * 4).step()
        return peeker.histories

    match = Match(seed=2, first_pass="hold").after("2C")
    twin = match.view(match.turn).sample(random.Random(1))
    assert twin.deal.held != match.deal.held
    assert peeked(twin) == peeked(match) != []


def test_their_bots_illegal_action_is_an_error():
    with pytest.raises(IllegalMoveError, match="Peeker chose action 99, not one of"):
        ask(bridge.from_openspiel(lambda *_: Peeker(99)), Match(seed=1).view("south"))


@pytest.mark.parametrize("given", [uniform(None, 0, 0), pyspiel.ISMCTSBot, "ismcts"], ids=type)
def test_only_a_function_that_makes_a_bot_will_do(given):
    with pytest.raises(ValueError, match=r"function of \(game, player, seed\)"):
        bridge.from_openspiel(given)


def test_a_function_that_forgets_to_return_is_named():
    with pytest.raises(TypeError, match="None, which is not an OpenSpiel bot"):
        ask(bridge.from_openspiel(lambda *_: None), Match(seed=1).view("south"))


def test_a_position_with_no_history_is_refused():
    match = Match.from_position("QS 4S 9H 3D 8D", leader="north", trick="KS 2S", seed=1)
    with pytest.raises(ValueError, match="cannot start from this position"):
        ask(bridge.from_openspiel(uniform), match.view("south"))


def test_a_position_in_the_first_trick_maps():
    match = Match.from_position("AKQ.JT9.8765.543", leader="east", trick="2C", seed=1)
    assert ask(bridge.from_openspiel(uniform), match.view("south")).move.suit == "C"


@pytest.mark.parametrize("moon", ["subtract", "best"])
def test_our_other_moons_are_refused_by_name(moon):
    with pytest.raises(ValueError, match=f'moon="{moon}"'):
        ask(bridge.from_openspiel(uniform), Match(rules=Rules(moon=moon)).view("south"))


def test_their_bots_play_under_any_cycle_of_passes():
    match = Match(seed=1, rules=Rules(pass_cycle="across"))
    assert len(list(views_of_a_deal(match, bridge.from_openspiel(uniform)))) == 56


@pytest.mark.parametrize("rules", RULES, ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_our_bots_play_there_as_they_do_here(rules, seed):
    state = bridge.load_game(rules).new_initial_state()
    returns = pyspiel.evaluate_bots(state, [bridge.to_openspiel("classic")] * 4, seed)
    first, *cards = state.history()[:53]
    match = Match(
        rules=replace(rules, passing=True),
        hands=[[DECK[action] for action in cards[seat::4]] for seat in range(4)],
        first_pass=["hold", "left", "across", "right"][first],
    )
    while len(match.deals) == 1:
        match = match.after(Classic()(match.view(match.turn)).move)
    assert returns == [26 - points for points in match.scores]


def test_ours_also_run_under_their_python_driver():
    from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

    bots = [bridge.to_openspiel(name) for name in ("strong", "random", lambda view: view.legal[0])]
    state = bridge.load_game().new_initial_state()
    returns = evaluate_bots(state, [*bots, uniform(None, 3, 1)], np.random.RandomState(1))
    assert sum(returns) in (26, 78)


def test_a_bot_that_provides_a_policy_gives_one():
    state, bot = dealt(direction=0), bridge.to_openspiel("classic")
    assert bot.provides_policy() and bot.get_policy(state) == [(0, 1.0)]


def test_our_bot_is_asked_once_for_a_pass():
    class Fickle(Classic):
        asked = 0

        def choose_pass(self, view):
            self.asked += 1
            return view.hand[self.asked : self.asked + 3]

    state, fickle = dealt(), Fickle()
    bot, hand = bridge.to_openspiel(fickle), state.legal_actions()
    for _ in range(3):
        policy, action = bot.step_with_policy(state)
        assert policy == [(action, 1.0)]
        state.apply_action(action)
    assert (state.history()[-3:], fickle.asked) == (hand[1:4], 1)


@pytest.mark.parametrize(
    "rule",
    [
        "can_lead_any_club=True",
        "can_lead_hearts_instead_of_qs=True",
    ],
)
def test_their_other_rules_are_refused_by_name(rule):
    with pytest.raises(ValueError, match=rule):
        bridge.to_openspiel("classic").step(dealt(pyspiel.load_game(f"hearts({rule})")))


@pytest.mark.parametrize(
    ("game", "cause"), [("hearts", "being dealt"), ("oh_hell", "not its oh_hell")]
)
def test_a_state_with_no_hearts_move_is_refused(game, cause):
    with pytest.raises(ValueError, match=cause):
        bridge.to_openspiel("classic").step(pyspiel.load_game(game).new_initial_state())


class Restless:
    """Plays at random, from a generator of its own."""

    def __init__(self):
        self.rng = random.Random(0)

    def __call__(self, view):
        return self.rng.sample(view.legal, 3 if view.is_passing else 1)


@pytest.mark.parametrize("how", [*COPIERS, "clone"])
def test_a_copy_of_a_state_and_a_bot_plays_on_alone(how):
    copier = COPIERS.get(how, lambda thing: thing.clone())
    state, bot = bridge.load_game(RULES[2]).new_initial_state(), bridge.to_openspiel(Restless())
    state.apply_action(1)  # a pass to the left
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    state.apply_action(bot.step(state))

    def play_on(state, bot):
        while not state.is_terminal():
            state.apply_action(bot.step(state))
        return state.history(), state.returns()

    assert play_on(copier(state), copier(bot)) == play_on(state, bot)


@pytest.mark.parametrize("rule", [{"card_points": "KS 10"}, {"no_trick_bonus": 3}])
def test_values_that_they_cannot_express_are_refused_by_name(rule):
    with pytest.raises(ValueError, match=f"OpenSpiel has no rule like {next(iter(rule))}"):
        bridge.load_game(Rules(**rule))
