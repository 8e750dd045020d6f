import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from hearts_widget import Classic, IllegalMoveError, Match, Rules
from hearts_widget.bridges.pettingzoo import HeartsEnv, env
from hearts_widget.core import DECK

SETTINGS = [
    {},
    {"deals": 2, "rules": Rules(passing=False, jack_of_diamonds=True)},
    {"deals": None, "rules": Rules(target=30, moon="subtract")},
]
MOON_FOR_SOUTH = ["...AKQJT98765432", "AKQJT98765432...", ".AKQJT98765432..", None]


def started(match=None, **settings):
    hearts = env(**settings)
    hearts.reset(seed=1, options={"match": match})
    return hearts


def play_out(hearts, player="classic"):
    totals = dict.fromkeys(hearts.agents, 0)
    for agent in hearts.agent_iter():
        totals[agent] += hearts.last(observe=False)[1]
        hearts.step(hearts.action_of(player))
    return list(totals.values())


def cards(plane):
    return {DECK[action] for action in np.flatnonzero(plane)}


def planes(hearts, agent):
    return hearts.observe(agent)["observation"][: 13 * 52].reshape(13, 52)


# Before 1.28, their test advises against the very dict that holds an action mask.
@pytest.mark.filterwarnings("ignore:Observation space for each", "ignore:Observation is not")
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_pettingzoos_own_tests_pass(settings):
    api_test(env(**settings), num_cycles=300)
    seed_test(lambda: env(**settings))


def test_rendering_passes_pettingzoos_test_and_shows_the_hands(capsys):
    render_test(env)
    assert "Trick:" in capsys.readouterr().out
    assert (
        "West  ♠AKQJ1098765432" in started(Match(hands=MOON_FOR_SOUTH), render_mode="ansi").render()
    )


def test_a_seed_fixes_the_episodes_after_it_and_they_differ():
    def episodes(seed):
        hearts = env()
        hearts.reset(seed=seed)
        return [hearts.reset() or hearts.match for _ in range(20)]

    assert episodes(1) == episodes(np.int64(1)) != episodes(-1)
    assert len(set(episodes(1))) == 20
    assert len({match.deal.pass_direction for match in episodes(1)}) == 4


def test_a_built_in_plays_as_it_does_at_the_table():
    match = Match(seed=3)
    hearts = started(match)
    rewards = play_out(hearts)
    while len(match.deals) == 1:
        match = match.after(Classic()(match.view(match.turn)).move)
    assert hearts.match == match
    assert rewards == pytest.approx([(26 - 4 * points) / 3 for points in match.scores])


@pytest.mark.parametrize("moon", ["add", "subtract"])
def test_a_moon_is_worth_26_to_the_shooter(moon):
    hearts = started(Match(hands=MOON_FOR_SOUTH, first_pass="hold", rules=Rules(moon=moon)))
    assert play_out(hearts) == pytest.approx([26, -26 / 3, -26 / 3, -26 / 3])


def test_a_whole_match_rewards_the_final_margin():
    hearts = started(deals=None, rules=Rules(target=40))
    rewards, scores = play_out(hearts), hearts.match.scores
    assert hearts.match.is_over
    assert rewards == pytest.approx([(sum(scores) - 4 * score) / 3 for score in scores])


def test_the_last_observation_is_of_the_deal_just_played():
    hearts = started()
    while not hearts.terminations["player_0"]:
        hearts.step(hearts.action_of("random"))
    seen = planes(hearts, "player_0")
    assert (cards(seen[0]), cards(seen[12])) == (set(), set(DECK))
    assert hearts.infos["player_2"]["points"] == hearts.match.deals[0].points[2]
    assert not hearts.observe(hearts.agent_selection)["action_mask"].any()


def test_the_mask_is_the_legal_cards_and_no_observation_depends_on_hidden_ones():
    hearts, rng = started(Match(seed=5)), random.Random(5)
    for _ in range(4 + 51):
        for agent in hearts.agents:
            twin = started(hearts.view(agent).sample(rng))
            assert (
                twin.observe(agent)["observation"] == hearts.observe(agent)["observation"]
            ).all()
        view = hearts.view(hearts.agent_selection)
        assert cards(hearts.last()[0]["action_mask"]) == set(view.legal)
        for _ in range(3 if view.is_passing else 1):
            hearts.step(hearts.action_of("random"))


def test_half_a_pass_is_seen_by_its_own_agent_alone():
    hearts = started(Match(seed=1))
    before, card = hearts.observe("player_1"), hearts.view("player_0").hand[0]
    hearts.step(DECK.index(card))
    assert cards(planes(hearts, "player_0")[1]) == {card}
    assert card not in cards(hearts.observe("player_0")["action_mask"])
    assert (hearts.observe("player_1")["observation"] == before["observation"]).all()
    assert not before["action_mask"].any()


def test_the_observation_is_laid_out_as_the_manual_says():
    match = Match(hands=MOON_FOR_SOUTH, first_pass="hold", scores=(10, 20, 30, 90))
    hearts = started(match.after("2C 2S 2H 2D 3C AS"))
    assert hearts.observe("player_3")["observation"].shape == (710,)
    seen = planes(hearts, "player_2")
    assert cards(seen[0]) == set(hearts.view("player_2").hand)
    assert cards(seen[3]) == set(hearts.view("player_2").unseen)
    assert [cards(plane) for plane in seen[4:8]] == [set(), set(), {"3C"}, {"AS"}]
    assert [cards(plane) for plane in seen[8:12]] == [{"2H"}, {"2D"}, {"2C"}, {"2S"}]
    assert seen[12][DECK.index("2H")] == pytest.approx(1 / 13)
    voids, rest = np.split(hearts.observe("player_2")["observation"][676:], [16])
    assert list(np.flatnonzero(voids)) == [0, 4, 12]
    leader, direction, flags = [0, 0, 1, 0], [0, 0, 0, 1], [0, 1]
    points, scores = [0, 0, 1 / 26, 0], [0.3, 0.9, 0.1, 0.2]
    assert list(rest) == pytest.approx([*leader, *direction, *flags, *points, *scores])


def test_an_episode_can_start_from_a_position():
    hearts = started(Match.from_position("QS 4S 9H 3D 8D", leader="north", trick="KS 2S", seed=1))
    assert cards(hearts.last()[0]["action_mask"]) == {"QS", "4S"}
    assert sum(play_out(hearts)) == pytest.approx(0)
    assert hearts.match.deals[0].is_over


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (DECK.index("3C"), r"player_0 cannot take action 4 \(3♣\). The two of clubs must lead"),
        (DECK.index("AS"), "You do not hold A♠"),
        *((bad, "from 0 to 51") for bad in (52, -1, None, 1.5, "2C", True, np.array([0, 1]))),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, cause):
    hearts = started(Match(hands=MOON_FOR_SOUTH, first_pass="hold"))
    with pytest.raises(IllegalMoveError, match=cause):
        hearts.step(action)
    hearts.step(np.array(0))
    assert hearts.match.moves == ("2C",)


def test_a_card_cannot_be_passed_twice():
    hearts = started(Match(hands=MOON_FOR_SOUTH))
    hearts.step(0)
    with pytest.raises(IllegalMoveError, match="in the pass already"):
        hearts.step(0)


@pytest.mark.parametrize("bad", [{"deals": 0}, {"rules": 50}, {"render_mode": "rgb_array"}])
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        HeartsEnv(**bad)


@pytest.mark.parametrize("match", [Match().resign("south"), "saved.json"], ids=["over", "path"])
def test_only_an_unfinished_match_can_be_played_on(match):
    with pytest.raises(ValueError, match="unfinished Match"):
        started(match)
