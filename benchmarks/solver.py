"""How long `solve` takes to value every card of a real ending, beside random playouts.

    python benchmarks/solver.py [--endings 100] [--tricks 5 6 7 8]

An ending is a first deal that four Classics have played until so many tricks are left. Each solve
starts with nothing cached, and takes turns with the playouts, in CPU time. Memory is the peak of
Python's heap while the slowest ending is solved again.
"""

import argparse
import random
import statistics
import time
import tracemalloc

from hearts_widget import Clairvoyant, Classic, Match, solve
from hearts_widget.players.solver import progress
from hearts_widget.players.solver.suits import suit_layout

YARDSTICK_PLAYOUTS = 3000
PLAYOUTS_A_TURN = 100


def ending(seed, tricks):
    deal, bot = Match(seed=seed).deal, Classic()
    while deal.is_passing or len(deal.played) < 52 - 4 * tricks:
        deal = deal.after(bot(deal.view(deal.turn)).move)
    return deal


def cpu_seconds(work, *arguments):
    suit_layout.cache_clear()
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def play_out_whole_deals(deal, rng):
    for _ in range(PLAYOUTS_A_TURN):
        deal.play_out(rng)


def peak_megabytes(deal):
    tracemalloc.start()
    cpu_seconds(solve, deal)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def report(tricks, count):
    deals, rng = [ending(1000 + seed, tricks) for seed in range(count)], random.Random(0)
    whole, solves, playouts = Match(seed=0, first_pass="hold").deal, [], []
    for deal in deals:
        solves.append(cpu_seconds(solve, deal))
        playouts.append(cpu_seconds(play_out_whole_deals, whole, rng))
    yardstick = statistics.median(playouts) * YARDSTICK_PLAYOUTS / PLAYOUTS_A_TURN
    median, worst = statistics.median(solves), max(solves)
    print(
        f"{tricks} tricks: median {median * 1000:.1f} ms, worst {worst * 1000:.0f} ms and "
        f"{peak_megabytes(deals[solves.index(worst)]):.1f} MB; the median is "
        f"{median / yardstick:.2f} of {YARDSTICK_PLAYOUTS:,} playouts ({yardstick * 1000:.0f} ms)",
        flush=True,
    )


def report_clairvoyant():
    match, bot, times = Match(seed=1), Clairvoyant(), []
    while not match.is_over:
        view, start = match.view(match.turn), time.process_time()
        match = match.after(bot(view).move)
        if not view.is_passing and len(view.legal) > 1:
            times.append(time.process_time() - start)
    print(
        f"Clairvoyant, {len(times)} choices in a match of four: mean "
        f"{statistics.mean(times) * 1000:.0f} ms, worst {max(times) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endings", type=int, default=100)
    parser.add_argument("--tricks", type=int, nargs="+", default=[5, 6, 7, 8])
    args = parser.parse_args()
    progress.SECONDS_BEFORE_SHOWN = float("inf")
    for tricks in args.tricks:
        report(tricks, args.endings)
    report_clairvoyant()
