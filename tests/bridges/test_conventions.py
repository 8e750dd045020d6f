"""What users of Gymnasium and PettingZoo expect of any environment."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.wrappers import vector as wrappers
from pettingzoo.utils.conversions import turn_based_aec_to_parallel
from pettingzoo.utils.wrappers import OrderEnforcingWrapper, TerminateIllegalWrapper

from hearts_widget import IllegalMoveError
from hearts_widget.bridges import pettingzoo
from hearts_widget.bridges.gymnasium import env, vector_env

COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda thing: pickle.loads(pickle.dumps(thing)),
}
each_copier = pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
each_kind = pytest.mark.parametrize("opponents", ["random", "strong", "beginner"])


def play(envs, steps):
    """Plays each table's lowest legal action. Gives what it saw and won, by step and table."""
    record = []
    for _ in range(steps):
        seen, rewards, *_ = envs.step(envs.unwrapped.action_masks().argmax(axis=1))
        record.append(np.column_stack([seen, rewards]))
    return np.array(record)


def test_the_action_space_samples_from_the_mask_in_info():
    hearts = env("random")
    (_, info), is_over = hearts.reset(seed=np.int64(1)), False
    while not is_over:
        assert (info["action_mask"].dtype, hearts.action_masks().dtype) == (np.int8, bool)
        _, _, is_over, _, info = hearts.step(hearts.action_space.sample(mask=info["action_mask"]))
    assert "points" in info and "rule" not in info


@each_kind
def test_a_vector_envs_action_space_does_too(opponents):
    envs = vector_env(2, opponents)
    assert envs.action_space == gymnasium.vector.utils.batch_space(envs.single_action_space, 2)
    _, info = envs.reset(seed=1)
    for step in range(18):
        mask = info["action_mask"]
        assert mask.dtype == np.int8 and np.array_equal(mask, envs.action_masks())
        *_, info = envs.step(envs.action_space.sample(mask=tuple(mask) if step % 2 else mask))
        assert "rule" not in info


@each_kind
def test_a_table_with_its_own_seed_depends_on_no_other(opponents):
    three, two = vector_env(3, opponents), vector_env(2, opponents)
    three.reset(seed=[7, None, 2**70])
    two.reset(seed=np.array([8, 7]))
    some, others = play(three, 20), play(two, 20)
    assert np.array_equal(some[:, 0], others[:, 1])
    assert not np.array_equal(some[:, 0], others[:, 0])


def test_random_opponents_are_still_random_at_a_table_with_its_own_seed():
    envs, rows = vector_env(2600, "random"), np.arange(2600)
    envs.reset(seed=[4 * row for row in range(2600)])
    picked = envs._choose(rows, envs._select(np.zeros_like(rows)))
    counts = np.unique(picked, return_counts=True)[1]
    assert len(counts) == 13 and counts.min() > 150


@each_kind
@pytest.mark.parametrize("steps", [5, 16], ids=["in a deal", "as deals end"])
def test_a_reset_mask_resets_only_the_tables_chosen(opponents, steps):
    envs = wrappers.RecordEpisodeStatistics(vector_env(3, opponents))
    envs.reset(seed=[0, 1, 2])
    before, twin = play(envs, steps)[-1, :, :-1], copy.deepcopy(envs)
    chosen = np.array([False, True, False])
    seen, info = envs.reset(seed=[9, 9, 9], options={"reset_mask": chosen})
    assert np.array_equal(seen[~chosen], before[~chosen])
    assert np.array_equal(seen[1], vector_env(1, opponents).reset(seed=[9])[0][0])
    assert np.array_equal(info["action_mask"], envs.unwrapped.action_masks())
    assert envs.episode_lengths.tolist() == [steps, 0, steps]
    assert np.array_equal(play(envs, 13)[:, ~chosen], play(twin, 13)[:, ~chosen])


@pytest.mark.parametrize("opponents", ["random", "beginner"])
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seed": [1]}, "one for each table, not 1"),
        ({"seed": [1, -1]}, "0 or more, not -1"),
        ({"seed": 1.5}, "whole number"),
        ({"seed": "12"}, "whole number"),
        ({"options": {"reset_mask": np.array([0, 1])}}, "2 booleans"),
        ({"options": {"reset_mask": np.array([True])}}, "2 booleans"),
        ({"options": {"reset_mask": np.zeros(2, bool)}}, "at least one True"),
    ],
)
def test_a_bad_reset_is_refused_and_changes_nothing(opponents, arguments, words):
    envs = vector_env(2, opponents)
    envs.reset(seed=1)
    twin = copy.deepcopy(envs)
    with pytest.raises(ValueError, match=words):
        envs.reset(**arguments)
    assert np.array_equal(play(envs, 4), play(twin, 4))


@pytest.mark.parametrize("opponents", ["random", "beginner"])
def test_a_bad_step_moves_no_table_but_a_finished_deals_action_is_ignored(opponents):
    envs = vector_env(2, opponents)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    envs.reset(seed=[0, 0])
    with pytest.raises(IllegalMoveError, match="2 whole numbers"):
        envs.step([envs.action_masks()[0].argmax(), 52])
    record = play(envs, 16)
    assert np.array_equal(record[:, 0], record[:, 1])
    assert envs.step([-1, 99])[0][:, :52].sum() == 26


@each_kind
@each_copier
@pytest.mark.parametrize("seed", [None, [1, None]])
def test_a_copy_of_a_vector_env_plays_on_alone(opponents, copier, seed):
    envs = vector_env(2, opponents)
    assert np.array_equal(copier(envs).reset(seed=seed)[0], envs.reset(seed=seed)[0])
    play(envs, 1)
    assert np.array_equal(play(copier(envs), 18), play(envs, 18))


@each_copier
def test_a_copy_of_one_seat_plays_on_alone(copier):
    def play_on(hearts):
        record = [hearts.step(hearts.action_masks().argmax())[0] for _ in range(5)]
        return np.array([*record, hearts.reset()[0]])

    hearts = env("random")
    assert np.array_equal(copier(hearts).reset()[0], hearts.reset()[0])
    hearts.step(hearts.action_masks().argmax())
    assert np.array_equal(play_on(copier(hearts)), play_on(hearts))


@each_copier
@pytest.mark.parametrize("make", [pettingzoo.env, pettingzoo.HeartsEnv])
def test_a_copy_of_the_pettingzoo_env_plays_on_alone(copier, make):
    def play_on(hearts):
        for _ in hearts.agent_iter():
            hearts.step(hearts.action_of("random"))
        ended = hearts.match
        hearts.reset()
        return ended, hearts.match

    hearts = make()
    hearts.reset(seed=1)
    hearts.step(hearts.action_of(lambda view: view.legal[: 3 if view.is_passing else 1]))
    assert play_on(copier(hearts)) == play_on(hearts)


def test_gymnasium_makes_it_from_its_spec_and_renders_it(capsys):
    hearts = gymnasium.make(env("random").spec, render_mode="ansi")
    hearts.reset(seed=1)
    env("random", render_mode="human").reset(seed=1)
    assert "South" in hearts.render() and capsys.readouterr().out == hearts.render() + "\n"
    made = gymnasium.make_vec(env("beginner").spec, 2)
    assert np.array_equal(made.reset(seed=1)[0], vector_env(2, "beginner").reset(seed=1)[0])


@pytest.mark.parametrize("opponents", ["random", "beginner"])
def test_gymnasiums_vector_wrappers_fit(opponents):
    envs = vector_env(2, opponents)
    for wrap in (wrappers.NormalizeObservation, wrappers.NormalizeReward, wrappers.DictInfoToList):
        envs = wrap(envs)
    envs.reset(seed=[0, 3])
    play(envs, 12)
    *_, (passed, held) = envs.step(envs.unwrapped.action_masks().argmax(axis=1))
    assert set(passed) == {"action_mask"} and set(held) == {"action_mask", "points"}
    envs.close()
    assert envs.closed


def test_an_episode_that_a_wrapper_ends_is_over():
    hearts = TerminateIllegalWrapper(pettingzoo.env(), illegal_reward=-1)
    hearts.reset(seed=1)
    hearts.step(hearts.last()[0]["action_mask"].argmin())
    assert hearts.action_of("classic") is None

    hearts = pettingzoo.env()
    assert isinstance(hearts, OrderEnforcingWrapper) and str(hearts) == "hearts_v0"
    hearts.reset(seed=1)
    hearts.unwrapped.truncations = dict.fromkeys(hearts.agents, True)  # as a time limit does
    for _ in hearts.agent_iter(5):
        hearts.step(None)
    assert hearts.agents == []


def test_pettingzoo_turns_it_into_a_parallel_env():
    hearts = pettingzoo.env()
    parallel = turn_based_aec_to_parallel(hearts)
    parallel.reset(seed=1)
    is_over = {}
    while not any(is_over.values()):
        action = {hearts.agent_selection: hearts.action_of("beginner")}
        _, rewards, is_over, _, _ = parallel.step(action)
    deal = hearts.match.deals[0]
    assert list(rewards.values()) == [-deal.against_the_table(seat) for seat in range(4)]
