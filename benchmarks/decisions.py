"""Expert's CPU time a decision, early and late in a match.

To compare two releases, give each one's `src` folder: they then take turns on the same deals.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

DEALS = (1, 12)


def time_match(rival: str, seed: int) -> dict[int, list[float]]:
    """Time Expert on South's choices. Classic makes the moves, so the other deals are quick."""
    from hearts_widget import Expert, Match, Rules
    from hearts_widget.players import make_bot

    match, expert = Match(seed=seed, rules=Rules(target=1000)), Expert()
    bots, times = [make_bot("classic"), *[make_bot(rival)] * 3], {deal: [] for deal in DEALS}
    while (deal := len(match.deals)) <= max(DEALS):
        view = match.view(match.turn)
        if deal in DEALS and view.seat == 0 and len(view.legal) > 1:
            start = time.process_time()
            expert(view)
            times[deal].append(1000 * (time.process_time() - start))
        match = match.after(bots[view.seat](view).move)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sources", nargs="*", type=Path, default=[Path(__file__).parents[1] / "src"]
    )
    parser.add_argument("--rival", default="classic")
    parser.add_argument("--matches", type=int, default=10)
    parser.add_argument("--child", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child is not None:
        print(json.dumps(time_match(args.rival, args.child)))
        return
    times = {source: {str(deal): [] for deal in DEALS} for source in args.sources}
    for seed in range(args.matches):
        for source in args.sources:
            command = [sys.executable, __file__, "--rival", args.rival, "--child", str(seed)]
            said = subprocess.check_output(command, env={**os.environ, "PYTHONPATH": str(source)})
            for deal, more in json.loads(said).items():
                times[source][deal] += more
    for source, by_deal in times.items():
        for deal, ms in by_deal.items():
            print(
                f"{source}, deal {deal}: {fmean(ms):.0f} ms mean, {max(ms):.0f} most, of {len(ms)}"
            )


if __name__ == "__main__":
    main()
