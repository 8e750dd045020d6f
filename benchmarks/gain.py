"""How many points a deal a player saves over Strong in the same seat, from the third deal on.

The player sits alone against three rivals, and Strong then plays each deal again in its place.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import arena

from hearts_widget.core import SEATS, Match, Rules
from hearts_widget.players.estimates import interval
from hearts_widget.players.match_end import may_end_the_match

FIRST_DEAL, LAST_DEAL = 3, 10


def finish_deal(match: Match, table: list[arena.TimedPlayer]) -> Match:
    number = len(match.deals)
    while (seat := match.turn) is not None and len(match.deals) == number:
        match = match.after(table[seat].move(match.view(seat)))
    return match


def play_match(args: argparse.Namespace, seed: int) -> dict[str, Any]:
    """One match: each deal's gain, and the player's share of the win."""
    own, names = SEATS[seed % 4], args.rivals.split(",")
    names = [names[(seed + step) % len(names)] for step in range(3)]
    ours, theirs = (
        [arena.timed_player([player, *names][(seat - own) % 4]) for seat in SEATS]
        for player in (args.player, "strong")
    )
    match = Match(seed=seed, rules=Rules() if args.whole else Rules(target=1000))
    gains = []
    while not match.is_over and (args.whole or len(match.deals) <= LAST_DEAL):
        start, number = match, len(match.deals)
        match = finish_deal(start, ours if args.whole or number >= FIRST_DEAL else theirs)
        if number >= FIRST_DEAL and not may_end_the_match(start.view(own)):
            deal = match.deals[number - 1]
            strong_deal = finish_deal(start, theirs).deals[number - 1]
            gains.append(strong_deal.against_the_table(own) - deal.against_the_table(own))
    return {"gains": gains, "won": (own in match.winners) / max(1, len(match.winners))}


def match_results(args: argparse.Namespace) -> Iterator[dict[str, Any]]:
    settings = {key: vars(args)[key] for key in ("player", "rivals", "seed", "whole")}
    logged = []
    if args.log and args.log.exists():
        logged = [json.loads(line) for line in args.log.read_text("utf-8").splitlines()]
    for number in range(args.matches):
        if number < len(logged):
            arena.require_same(
                logged[number]["settings"], settings, f"{args.log} is of other games"
            )
            yield logged[number]
            continue
        seed = args.seed * arena.DEALS_PER_SEED + number
        result = {"settings": settings, **play_match(args, seed)}
        if args.log:
            arena.append_line(args.log, result)
        yield result


def measure(args: argparse.Namespace) -> str:
    results = list(match_results(args))
    gains = [gain for result in results for gain in result["gains"]]
    lines = [
        f"{args.player} over Strong against {args.rivals}, in {len(gains):,} deals",
        f"Gain: {interval(gains)}",
    ]
    if args.whole:
        wins = [result["won"] for result in results]
        lines.append(f"Won: {arena.share_interval(wins)} of {len(wins)} matches")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", help="such as expert or expert:1000")
    parser.add_argument("rivals", help="built-in or held-out players, with commas between")
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0, help="different seeds share no deals")
    parser.add_argument("--log", type=Path, help="a JSONL file to append to and resume from")
    parser.add_argument(
        "--whole",
        action="store_true",
        help=f"play matches to 100, not deals {FIRST_DEAL} to {LAST_DEAL} of endless ones; "
        "a deal that may end its match is left out of the gain",
    )
    arena.main(parser, measure)
