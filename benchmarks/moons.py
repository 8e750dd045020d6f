"""How often a bot that always goes for the moon gets it, and what Classic's guard costs it.

Each figure is given with Classic's moon rules off, and then at each threshold, on the same deals.
"""

import argparse
from collections.abc import Sequence
from unittest.mock import patch

import arena
import numpy as np

from hearts_training.styles import shooter
from hearts_widget.core import Deal, Match, Seat, View
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.players import Bot, Classic, Decision, make_bot
from hearts_widget.players.classic import moon
from hearts_widget.players.estimates import interval

NEVER = 99


class UnguardedClassic(Classic):
    """Classic with its moon rules off."""

    def choose_card(self, view: View) -> Decision:
        with patch.object(moon, "HEARTS_FOR_A_THREAT", NEVER):
            return super().choose_card(view)


class Shooter(Classic):
    """Passes its lowest cards, hearts first, and then goes for the moon."""

    def choose_pass(self, view: View) -> Decision:
        return Decision(sorted(view.hand, key=lambda card: card.rank - 3 * (card.suit == "H"))[:3])

    def choose_card(self, view: View) -> Decision:
        return Decision(shooter(view))


def play(south: Bot, rival: Bot, starts: Sequence[Match]) -> list[Deal]:
    table = [arena.TimedPlayer("", bot) for bot in (south, rival, rival, rival)]
    return [arena.play(start, table, one_deal=True).deals[0] for start in starts]


def moon_rates(defender: Bot, starts: Sequence[Match]) -> str:
    deals = play(Shooter(), defender, starts)
    shot = np.array([deal.shooter is Seat.SOUTH for deal in deals])
    honours = np.array([sum(max(0, card.rank - 10) for card in deal.hands[0]) for deal in deals])
    return f"{shot.mean():.1%} of deals, {shot[honours >= 14].mean():.1%} with strong hands"


def south_points(south: Bot, rival: Bot, starts: Sequence[Match]) -> np.ndarray:
    return np.array([deal.against_the_table(Seat.SOUTH) for deal in play(south, rival, starts)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--thresholds", type=int, nargs="+", default=[moon.HEARTS_FOR_A_THREAT])
    args = parser.parse_args()
    starts = [Match(seed=args.seed + n, first_pass=DIRECTIONS[n % 4]) for n in range(args.deals)]
    rivals = {
        "unguarded": UnguardedClassic(),
        "beginner": make_bot("beginner"),
        "random": make_bot("random"),
    }
    unguarded = {
        name: south_points(UnguardedClassic(), rival, starts) for name, rival in rivals.items()
    }
    print(f"Rules off: moons in {moon_rates(UnguardedClassic(), starts)}")
    for threshold in args.thresholds:
        with patch.object(moon, "HEARTS_FOR_A_THREAT", threshold):
            print(f"Threshold {threshold}: moons in {moon_rates(Classic(), starts)}")
            for name, rival in rivals.items():
                gain = interval(unguarded[name] - south_points(Classic(), rival, starts))
                print(f"  the rules gain {gain} points a deal against three {name} players")


if __name__ == "__main__":
    main()
