"""How many points a deal a player saves over Strong in the same seat, from the third deal on.

The player sits alone against three rivals. `ruler` explains the gain; the raw gain, from Strong
playing each deal again, has the same mean and far more noise.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import arena
import numpy as np
from ruler import Ruler
from strangers import STYLES

from hearts_widget.core import SEATS, Match, Rules
from hearts_widget.players.estimates import interval
from hearts_widget.players.match_end import may_end_the_match

FIRST_DEAL, LAST_DEAL = 3, 10


def next_deal(match: Match, table: list[arena.Side]) -> Match:
    number = len(match.deals)
    while (seat := match.turn) is not None and len(match.deals) == number:
        match = match.after(table[seat].move(match.view(seat)))
    return match


def play(args: argparse.Namespace, seed: int) -> dict[str, Any]:
    """One match: each deal's gain and raw gain, and the player's share of the win."""
    own, names = SEATS[seed % 4], args.rivals.split(",")
    if strange := set(names) - set(STYLES):
        raise ValueError(f"{strange.pop()} is not one of {', '.join(STYLES)}.")
    names = [names[(seed + step) % len(names)] for step in range(3)]
    ours, theirs = (
        [arena.built_in([player, *names][(seat - own) % 4]) for seat in SEATS]
        for player in (args.player, "strong")
    )
    match = Match(seed=seed, rules=Rules() if args.whole else Rules(target=1000))
    deals, raw = [], []
    while not match.is_over and (args.whole or len(match.deals) <= LAST_DEAL):
        start, number = match, len(match.deals)
        match = next_deal(start, ours if args.whole or number >= FIRST_DEAL else theirs)
        if number >= FIRST_DEAL and not may_end_the_match(start.view(own)):
            strongs, deal = (each.deals[number - 1] for each in (next_deal(start, theirs), match))
            deals.append(deal)
            raw.append(strongs.against_the_table(own) - deal.against_the_table(own))
    ruler = Ruler([STYLES[name] for name in names], np.random.default_rng(seed))
    gains = ruler.gains(deals, own).tolist() if deals else []
    return {"gains": gains, "raw": raw, "won": (own in match.winners) / max(1, len(match.winners))}


def matches(args: argparse.Namespace) -> Iterator[dict[str, Any]]:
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
        result = {"settings": settings, **play(args, args.seed * arena.DEALS_PER_SEED + number)}
        if args.log:
            arena.append_line(args.log, result)
        yield result


def measure(args: argparse.Namespace) -> str:
    results = list(matches(args))
    gains, raw = (np.concatenate([result[key] for result in results]) for key in ("gains", "raw"))
    lines = [
        f"{args.player} over Strong against {args.rivals}, in {len(gains):,} deals",
        f"Gain: {interval(gains)}",
        f"Raw gain: {interval(raw)}; less the gain: {interval(raw - gains)}",
    ]
    if args.whole:
        wins = [result["won"] for result in results]
        lines.append(f"Won: {arena.share_interval(wins)} of {len(wins)} matches")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", help="such as expert or expert:1000")
    parser.add_argument("rivals", help=f"any of {', '.join(STYLES)}, with commas between")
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
