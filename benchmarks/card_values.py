"""Measures what Classic gains by following a game's card values and not the standard ones."""

import argparse
from dataclasses import replace

import arena
from games import held_out_games

from hearts_widget.core import Move, Rules, View
from hearts_widget.players.classic import classic_move

GAMES = {name: Rules.named(name) for name in ("black maria", "spot", "plain")} | held_out_games()


def unaware_move(view: View) -> Move:
    """Classic's choice among the truly legal cards, were the values standard."""
    standard = replace(view.rules, card_points=None, jack_of_diamonds=False, no_trick_bonus=0)
    return classic_move(replace(view, rules=standard))


class Mover(arena.TimedPlayer):
    """Asks its function for the pass too, which `ask` would leave to the real Classic."""

    def move(self, view: View) -> Move:
        return self.bot(view)


def margin(rules: Rules, deals: int) -> str:
    aware, unaware = Mover("aware", classic_move), Mover("unaware", unaware_move)
    margins = [arena.play_pair(aware, unaware, seed, rules)[0] for seed in range(deals)]
    return arena.mean_interval(margins)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="each is played twice")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    args = parser.parse_args()
    for name in args.games:
        rules, deals = GAMES[name], args.deals
        print(f"{name}: {margin(rules, deals)} of {rules.moon_points} penalty points, in {rules}")


if __name__ == "__main__":
    main()
