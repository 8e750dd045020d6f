"""How much stronger one built-in player is than another, with 95% intervals.

A margin is the points a deal that the player takes fewer than the rival. Each has two seats,
every deal is played again with the seats swapped, and the pass direction cycles.
"""

import argparse
from pathlib import Path

import arena

from hearts_widget.cli.grading import add_rule_options


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, mode, about in (
        ("margin", "deals", "two seats each, over pairs of deals"),
        ("matches", "matches", "whole matches against three rivals, from each seat in turn"),
    ):
        contest = commands.add_parser(name, help=about)
        arena.add_run_options(contest, mode, 200)
        contest.add_argument("rival", help="named like the player")
        add_rule_options(contest)
    report = commands.add_parser("report", help="summarise a log, finished or not")
    report.add_argument("log", type=Path)
    compare = commands.add_parser("compare", help="the paired difference between two logs")
    compare.add_argument("logs", type=Path, nargs=2)
    return parser


def measure(args: argparse.Namespace) -> str:
    if args.command == "report":
        return arena.summarise(*arena.read_log(args.log))
    if args.command == "compare":
        return arena.compare(*args.logs)
    return arena.run(arena.timed_player(args.player), arena.timed_player(args.rival), args)


if __name__ == "__main__":
    arena.main(make_parser(), measure)
