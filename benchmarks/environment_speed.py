"""Deals a second in `vector_env`, beside the PettingZoo environment with the same opponents.

    python benchmarks/environment_speed.py [--envs 1024] [--rounds 5]

The agent takes a random legal action. The two take turns, so that load falls on both alike, and
each rate is the median over the rounds, in CPU time.
"""

import argparse
import statistics
import time

import numpy as np

from hearts_widget.bridges import pettingzoo
from hearts_widget.bridges.gymnasium import env, vector_env

DEALS_A_ROUND = 24
STEPS_A_ROUND = 65  # four deals in each environment, with their resets


def random_legal_action(masks, rng):
    return (rng.random(masks.shape, np.float32) * masks).argmax(axis=-1)


def play_pettingzoo(opponents, _, rng):
    hearts = pettingzoo.env()
    for seed in range(DEALS_A_ROUND):
        hearts.reset(seed=seed)
        for agent in hearts.agent_iter():
            seen, _, terminated, _, _ = hearts.last(observe=agent == "player_0")
            if terminated:
                hearts.step(None)
            elif agent == "player_0":
                hearts.step(random_legal_action(seen["action_mask"], rng))
            else:
                hearts.step(hearts.action_of(opponents))
    return DEALS_A_ROUND


def play_env(opponents, _, rng):
    hearts = env(opponents)
    for seed in range(DEALS_A_ROUND):
        (_, info), terminated = hearts.reset(seed=seed), False
        while not terminated:
            _, _, terminated, _, info = hearts.step(random_legal_action(info["action_mask"], rng))
    return DEALS_A_ROUND


def play_vector_env(opponents, envs, rng):
    hearts, deals = vector_env(envs, opponents), 0
    _, info = hearts.reset(seed=0)
    for _ in range(STEPS_A_ROUND):
        _, _, terminated, _, info = hearts.step(random_legal_action(info["action_mask"], rng))
        deals += terminated.sum()
    return deals


def deals_a_second(work, *arguments):
    began = time.process_time()
    return work(*arguments, np.random.default_rng(0)) / (time.process_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--envs", type=int, default=1024)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    for opponents in ("random", "strong"):
        rounds = [
            [
                deals_a_second(work, opponents, args.envs)
                for work in (play_pettingzoo, play_env, play_vector_env)
            ]
            for _ in range(args.rounds)
        ]
        zoo, single, batch = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"Against {opponents}: PettingZoo {zoo:,.0f} deals a second, env {single:,.0f}, "
            f"vector_env({args.envs}) {batch:,.0f}: {batch / zoo:.0f} times PettingZoo"
        )


if __name__ == "__main__":
    main()
