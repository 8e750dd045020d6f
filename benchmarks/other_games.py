"""A player's margin over Classic and its time a decision, in the named and the held-out games.

The games take turns, a pair of deals at a time, so that load falls on all alike.
"""

import argparse
from pathlib import Path
from statistics import fmean

import arena
from games import held_out_games

from hearts_widget.core import Rules
from hearts_widget.core.named_games import NAMED_GAMES

GAMES = {name: Rules.named(name) for name in NAMED_GAMES} | held_out_games()


def measure(args: argparse.Namespace) -> str:
    player, rival = arena.timed_player(args.player), arena.timed_player("classic")
    args.logs.mkdir(parents=True, exist_ok=True)
    logs = {name: args.logs / f"{name}.jsonl" for name in args.games or GAMES}
    for count in range(1, args.deals + 1):
        for name, log in logs.items():
            turn = argparse.Namespace(mode="deals", seed=args.seed, count=count, log=log)
            arena.run(player, rival, turn, GAMES[name])
    lines, shares = [], []
    for name, log in logs.items():
        results, points = arena.read_log(log)[1][: args.deals], GAMES[name].moon_points
        margin = arena.mean_interval([result.score for result in results])
        ms = fmean(each for result in results for each in result.ms[0])
        lines.append(f"{name}: {margin} for a target of {points / 10}, at {ms:.1f} ms a decision")
        shares.append([100 * result.score / points for result in results])
    # The games share their deals, so each deal counts once.
    overall = arena.mean_interval([fmean(deal) for deal in zip(*shares, strict=True)])
    return "\n".join([*lines, f"Over these games: {overall}% of the penalty points"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", help="a built-in player, such as expert or expert:64")
    parser.add_argument("logs", type=Path, help="a folder of logs to append to and resume from")
    parser.add_argument("--deals", type=int, default=50, help="in each game; each is played twice")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", nargs="+", choices=GAMES)
    arena.main(parser, measure)
