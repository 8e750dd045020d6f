"""Compares `src` folders in the standard game: their speed, and whether they decide alike.

Each runs in a process of its own. They take turns at each kind of work, so that load falls on all
alike, and a ratio is the median over the rounds, in CPU time.
"""

import argparse
import hashlib
import os
import random
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from statistics import median

import numpy as np
from environment_speed import play_vector_env
from search_speed import deal_move_by_move, deal_playout, first_lead

from hearts_widget import Classic, Match, Rules, Seat
from hearts_widget.players import make_bot

FIRST_LEAD = first_lead(1)


def playouts(work, seed):
    rng = random.Random(seed)
    deal = FIRST_LEAD.imagine(rng)
    return [tuple(work(deal, rng)) for _ in range(500)]


def vector_env(opponents, envs, seed):
    return int(play_vector_env(opponents, envs, np.random.default_rng(seed)))


@cache
def souths_views(seed):
    """South's turns in a deal among Classics. Some deals have the jack, and some end a match."""
    rules = Rules(jack_of_diamonds=seed % 2 == 1, target=26 if seed % 3 == 2 else 100)
    match, views = Match(seed=seed, rules=rules), []
    while not match.deals[0].is_over:
        views.append(match.view(match.turn))
        match = match.after(Classic()(views[-1]).move)
    return [view for view in views if view.seat is Seat.SOUTH]


def decisions(player, seed):
    made = map(make_bot(player), souths_views(seed))
    return [(each.move, each.reason, each.candidates, each.beliefs) for each in made]


WORK = {
    "play_out": partial(playouts, deal_playout),
    "legal and after": partial(playouts, deal_move_by_move),
    "vector_env, random": partial(vector_env, "random", 1024),
    "vector_env, strong": partial(vector_env, "strong", 256),
    **{name: partial(decisions, name) for name in ("strong", "sound", "expert")},
}


def serve():
    for line in sys.stdin:
        seed, name = line.strip().split(" ", 1)
        souths_views(int(seed))  # before the clock starts
        began = time.process_time()
        result = WORK[name](int(seed))
        seconds = time.process_time() - began
        print(seconds, hashlib.sha256(repr(result).encode()).hexdigest(), flush=True)


def ask(child, name, seed):
    print(seed, name, file=child.stdin, flush=True)
    seconds, digest = child.stdout.readline().split()
    return float(seconds), digest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs=2, type=Path, help="the earlier one first")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--work", nargs="+", choices=WORK, default=WORK)
    args = parser.parse_args()
    children = [
        subprocess.Popen(
            [sys.executable, __file__, "--serve"],
            env={**os.environ, "PYTHONPATH": str(source), "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for source in args.sources
    ]
    for name in args.work:
        rounds = [[ask(child, name, seed) for child in children] for seed in range(args.rounds)]
        ratio = median(old[0] / new[0] for old, new in rounds)
        alike = sum(old[1] == new[1] for old, new in rounds)
        print(
            f"{name}: {ratio:.2f} times the speed, with equal results in {alike} of {len(rounds)}"
        )
    for child in children:
        child.communicate()


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
