"""The time to load Expert's weights, and the peak memory of playing with it (Linux)."""

import resource
import time

import arena

from hearts_widget import Expert, Match


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def main() -> None:
    imported, start = peak_megabytes(), time.perf_counter()
    expert = arena.TimedPlayer("expert", Expert())
    print(f"Loading the weights: {1000 * (time.perf_counter() - start):.0f} ms")
    # High scores bring in the longest playouts, those that play for the match.
    for seed, scores in enumerate([(0, 0, 0, 0), (80, 70, 60, 90)] * 2):
        arena.play(Match(seed=seed, scores=scores), [expert] * 4, one_deal=True)
    print(f"Peak memory: {peak_megabytes():.0f} MB, of which {imported:.0f} MB before Expert loads")


if __name__ == "__main__":
    main()
