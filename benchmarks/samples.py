"""What more samples are worth to Expert against three Classics, from the third deal on.

Both efforts are asked at every choice of the default's own deals. Where they differ, `ruler` values
both moves, so the figure is a sum of single changes with its reference player playing on.
"""

import argparse
from collections.abc import Iterator

import arena
import numpy as np
from gain import FIRST_DEAL, LAST_DEAL, next_deal
from rivals import choices
from ruler import Ruler
from strangers import STYLES

from hearts_widget import Expert
from hearts_widget.core import Match, Rules, Seat
from hearts_widget.players.estimates import interval
from hearts_widget.players.expert.encoding import move_mask


def gains(samples: int, seed: int) -> Iterator[float]:
    """One for each deal of a match."""
    ruler = Ruler([STYLES["classic"]] * 3, np.random.default_rng(seed))
    match = Match(seed=seed, rules=Rules(target=1000))
    while (number := len(match.deals)) <= LAST_DEAL:
        south = "expert" if number >= FIRST_DEAL else "strong"
        table = [arena.built_in(name) for name in (south, "classic", "classic", "classic")]
        first, match = match.move_count, next_deal(match, table)
        if number < FIRST_DEAL:
            continue
        turns = [n for n in range(first, match.move_count) if match.movers[n] is Seat.SOUTH]
        views = [match.at(turn).view(Seat.SOUTH) for turn in turns]
        moments = list(choices(match.deals[number - 1], Seat.SOUTH))
        others = [
            move_mask(Expert(samples)(view).move if len(view.legal) > 1 else view.legal[0])
            for view in views
        ]
        yield float(-ruler.saved(moments, instead_of=others).sum())


def measure(args: argparse.Namespace) -> str:
    first = args.seed * arena.DEALS_PER_SEED
    seeds = range(first, first + args.matches)
    found = [gain for seed in seeds for gain in gains(args.samples, seed)]
    return f"{args.samples:,} samples gain {interval(found)} points a deal, in {len(found)} deals"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--matches", type=int, default=25)
    parser.add_argument("--seed", type=int, default=0, help="different seeds share no deals")
    arena.main(parser, measure)
