import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import VectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from hearts_widget import IllegalMoveError, Match, Rules
from hearts_widget.bridges.gymnasium import env, from_policy, observe, vector_env
from hearts_widget.core import DECK, SEATS
from hearts_widget.players import ask, make_bot
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.encoding import to_cards
from hearts_widget.players.ideas.equals import all_points_taken
from hearts_widget.players.match_end import may_end_the_match

from ..core.positions import MIXED, held

RULES = [
    Rules(),
    Rules(target=20, moon="subtract", jack_of_diamonds=True, queen_breaks_hearts=True),
    Rules(pass_cycle="across right", must_break_hearts=False, points_on_first_trick=True),
    Rules(card_points="KS 10, 5H 0, 9C 4, 10D -6", no_trick_bonus=5),
]
OPEN = held(MIXED).after("2C 6C AC QC").view("north")


def any_legal(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_gymnasiums_own_check_passes(rules):
    check_env(env(rules=rules))


def test_episodes_take_the_directions_in_turn_and_reward_points_against_the_table():
    hearts, rng = env(["random", "classic", lambda view: view.legal[0]]), np.random.default_rng(0)
    for number, direction in enumerate(["left", "right", "across", "hold"]):
        seen, info = hearts.reset(seed=None if number else 0)
        assert np.array_equal(seen, observe(hearts.match.view("south")))
        rewards, is_over = [], False
        while not is_over:
            assert np.array_equal(info["action_mask"], hearts.action_masks())
            seen, reward, is_over, _, info = hearts.step(any_legal(hearts.action_masks(), rng))
            rewards.append(reward)
        deal = hearts.match.deals[0]
        assert (deal.pass_direction, info["points"]) == (direction, deal.points[0])
        assert rewards == [0] * (12 if direction == "hold" else 15) + [-deal.against_the_table(0)]


def test_a_masked_action_ends_the_episode_with_the_worst_reward_and_the_rule():
    hearts = env()
    hearts.reset(seed=0)
    hearts.step(action := hearts.action_masks().argmax())
    _, reward, is_over, _, info = hearts.step(action)
    assert (reward, is_over, info["rule"]) == (-26, True, "It is in the pass already.")
    with pytest.raises(ResetNeeded):
        hearts.step(0)


@pytest.mark.parametrize("opponents", ["random", "strong"])
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_each_batched_deal_is_a_real_deal_seen_as_observe_sees_it(opponents, rules, monkeypatch):
    """A Match follows every card, and for Strong checks that it is the one Strong would choose."""
    envs, rng, strong = (
        vector_env(6, opponents, rules),
        np.random.default_rng(0),
        make_bot("strong"),
    )
    matches, picked, ended = {}, {}, []

    def deal(rows, real=envs._deal):
        real(rows)
        for row in rows:
            one = engine.Deals(*envs._fields[:, row].tolist())
            hands = [to_cards(engine.owned(one, int(seat))) for seat in SEATS]
            way = ["hold", "left", "across", "right"][one.offset]
            matches[row], picked[row] = Match(hands=hands, rules=rules, first_pass=way), []
            for seat in SEATS[1:] * one.passing:
                follow(row, to_cards(one.passed & engine.owned(one, int(seat))), seat)

    def play(rows, deals, cards, real=envs._play):
        real(rows, deals, cards)
        for row, card in zip(rows, cards, strict=True):
            follow(row, to_cards(card)[0], matches[row].turn)

    def follow(row, move, seat):
        view = matches[row].view(seat)
        matters = not all_points_taken(view) and not may_end_the_match(view)
        if opponents == "strong" and seat is not SEATS[0] and matters:
            assert ask(strong, view).move == move
        matches[row] = matches[row].after(move, seat)

    monkeypatch.setattr(envs, "_deal", deal)
    monkeypatch.setattr(envs, "_play", play)
    envs.reset(seed=1)
    for _ in range(34):
        actions = any_legal(envs.action_masks(), rng)
        for row, action in enumerate(actions):
            if matches[row].deals[0].is_passing:
                picked[row].append(DECK[action])
                if len(picked[row]) == 3:
                    matches[row], picked[row] = matches[row].after(picked[row]), []
        seen, rewards, is_over, _, info = envs.step(actions)
        for row in range(6):
            real = matches[row].deals[0]
            view = real.view("south")
            assert np.array_equal(seen[row], observe(view, picked[row]))
            assert is_over[row] == real.is_over
            assert rewards[row] == pytest.approx(-real.against_the_table(0) * real.is_over)
            if real.is_over:
                ended.append(real.pass_direction)
                assert info["points"][row] == real.points[0]
            else:
                legal = [card in view.legal and card not in picked[row] for card in DECK]
                assert info["action_mask"][row].tolist() == legal
    assert len(ended) == 12 and set(ended) == set(rules.pass_cycle)


def test_random_opponents_give_each_legal_card_the_same_chance():
    envs = vector_env(1, "random")
    envs.reset(seed=0)
    rows = np.zeros(13_000, int)
    cards = envs._choose(rows, envs._select(rows))
    counts = np.unique(cards, return_counts=True)[1]
    assert len(counts) == 13 and counts.min() > 880


@pytest.mark.parametrize("opponents", ["random", "beginner"])
def test_a_vector_env_forfeits_a_masked_action_and_then_deals_again(opponents):
    envs = RecordEpisodeStatistics(vector_env(2, opponents, Rules(passing=False)))
    assert isinstance(envs.unwrapped, VectorEnv)
    seen, info = envs.reset(seed=3)
    masks = envs.unwrapped.action_masks()
    barred = (seen[0, :52] * ~masks[0]).argmax()
    _, rewards, is_over, _, info = envs.step(np.array([barred, masks[1].argmax()]))
    assert rewards.tolist() == [-26, 0] and is_over.tolist() == [True, False]
    assert "lubs" in info["rule"][0] and info["episode"]["r"][0] == -26
    assert envs.unwrapped.action_masks()[0].all()
    seen, rewards, is_over, _, _ = envs.step(envs.unwrapped.action_masks().argmax(axis=1))
    assert seen[0, :52].sum() == 13 and not is_over.any() and not rewards.any()
    assert seen in envs.observation_space


def test_a_seed_repeats_a_vector_env():
    envs = vector_env(3, "random")
    first, other, again = (envs.reset(seed=seed)[0] for seed in (1, 2, 1))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


@pytest.mark.parametrize("actions", [[0], [0, 52], [-1, 0], [0.5, 1], np.zeros((2, 52), int)])
def test_a_vector_env_refuses_what_is_no_action_a_deal(actions):
    envs = vector_env(2)
    envs.reset()
    with pytest.raises(IllegalMoveError, match="2 whole numbers from 0 to 51"):
        envs.step(actions)


def test_a_policy_passes_plays_and_shows_its_instinct():
    def highest(observation, mask):
        assert np.array_equal(observation[:52].astype(bool) & mask, mask)
        return np.arange(52) * np.log(2)

    bot, view = from_policy(highest), Match(hands=MIXED).view("south")
    assert ask(bot, view).move == ("AD", "AH", "AS")
    decision = ask(bot, OPEN)
    assert decision.move == "JC" and set(decision.policy) == set(OPEN.legal)
    assert decision.policy["JC"] / decision.policy["TC"] == pytest.approx(16)
    assert 'data-panel="instinct"' in decision._repr_html_()


def test_a_policys_probabilities_are_shown_as_they_are():
    chances = np.zeros(52)
    chances[[DECK.index("JC"), DECK.index("5S")]] = 0.25, 0.75
    assert ask(from_policy(lambda *_: chances), OPEN).policy["5S"] == 0.75


@pytest.mark.parametrize(
    ("answer", "message"), [(7, "52 scores"), (None, "not None"), ([np.nan] * 52, "5♦ is nan")]
)
def test_a_policys_bad_answer_is_named(answer, message):
    with pytest.raises(ValueError, match=message):
        ask(from_policy(lambda *_: answer), OPEN)
