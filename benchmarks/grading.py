"""How long `compare` takes for a class, and how its time and memory grow with the deals."""

import argparse
import threading
import time
from contextlib import suppress

import psutil

from hearts_widget import compare


def simple_bot(number: int):
    """Ducks when it can; otherwise each plays a different one of its legal cards."""

    def bot(view):
        best = view.trick.winning
        losers = [c for c in view.legal if best and c.suit == best[1].suit and c < best[1]]
        return losers[-1] if losers else view.legal[number % len(view.legal)]

    return bot


def measure(bots: int, deals: int, jobs: int) -> None:
    caller, finished = psutil.Process(), threading.Event()
    peaks = {"caller": 0, "child": 0}

    def sample() -> None:
        while not finished.wait(0.25):
            peaks["caller"] = max(peaks["caller"], caller.memory_info().rss)
            for child in caller.children():
                with suppress(psutil.Error):
                    peaks["child"] = max(peaks["child"], child.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    entrants = {f"bot {number}": simple_bot(number) for number in range(bots)}
    start, cpu = time.perf_counter(), sum(caller.cpu_times()[:4])
    result = compare(entrants, deals=deals, jobs=jobs, progress=False)
    seconds, cpu = time.perf_counter() - start, sum(caller.cpu_times()[:4]) - cpu
    finished.set()
    if result.failures:
        raise SystemExit(result)
    print(
        f"{bots:2} bots × {deals:5,} deals × 4 seats: {seconds:5.1f} s ({cpu:5.1f} s of CPU); "
        f"peak {peaks['caller'] / 1e6:.0f} MB in the caller, "
        f"{peaks['child'] / 1e6:.0f} MB in a bot's process"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--growth-bots", type=int, default=2, help="at 1 and 10 times the deals")
    args = parser.parse_args()
    measure(args.bots, args.deals, args.jobs)
    for times in (1, 10) if args.growth_bots else ():
        measure(args.growth_bots, times * args.deals, args.jobs)


if __name__ == "__main__":
    main()
