"""Fits the two constants of Expert's chance to win a match, and checks the shipped ones."""

import argparse
from itertools import product

import arena
import numpy as np

from hearts_widget.core import Rules
from hearts_widget.grader.seating import starting_match
from hearts_widget.players.expert import match_odds
from hearts_widget.players.expert.bits import Ints

MATCHES, LONGEST_MATCH = 20_000, 40


def late_scores_and_winners(
    deals: Ints, rules: Rules, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """Late scores in matches strung together from these deals' points, and who went on to win."""
    drawn = rng.permuted(deals[rng.integers(len(deals), size=(MATCHES, LONGEST_MATCH))], axis=2)
    scores = drawn.cumsum(axis=1)
    top = scores.max(axis=2)
    final = scores[np.arange(MATCHES), (top >= rules.target).argmax(axis=1)]
    won = final == final.min(axis=1, keepdims=True)
    match, deal = np.nonzero((top < rules.target) & (top + rules.moon_points >= rules.target))
    return scores[match, deal], won[match]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", nargs="?", default="strong")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--rules", type=Rules.named, default=Rules(), help="a named game")
    args = parser.parse_args()
    rules = args.rules
    table = [arena.timed_player(args.player)] * 4
    starts = (starting_match(seed, rules) for seed in range(args.deals))
    deals = np.array([arena.play(start, table, one_deal=True).deals[0].points for start in starts])
    scores, won = late_scores_and_winners(deals, rules, np.random.default_rng(0))

    chances = match_odds.win_chances(scores, rules)
    for low in np.arange(0, 1, 0.2):
        band = (chances > low) & (chances <= low + 0.2)
        print(f"estimated {chances[band].mean():.1%}, won {won[band].mean():.1%}")

    def log_loss(spreads: tuple[float, float]) -> float:
        return float(-np.log(match_odds.win_chances(scores, rules, *spreads)[won]).mean())

    base, slope = min(product(np.arange(3, 10, 0.5), np.arange(0.05, 0.4, 0.025)), key=log_loss)
    print(f"Best fit: BASE_SPREAD {base:.1f}, SPREAD_A_POINT {slope:.3f}")


if __name__ == "__main__":
    main()
