"""A built-in player's margin over OpenSpiel's ISMCTS bot, which gets a multiple of its CPU time.

The bot is the C++ one, with random rollouts, under the default rules. Classic passes for it,
because OpenSpiel 2.0.2 crashes when it searches a pass. Needs the `openspiel` extra.
"""

import argparse
import time
from statistics import fmean

import arena
import pyspiel

from hearts_widget.bridges.openspiel import from_openspiel
from hearts_widget.core import Rules, View
from hearts_widget.players import Decision

RULES = Rules()
MIN_SIMULATIONS = 20  # its first only creates the root, and each legal card needs one more


class Ismcts:
    """Sizes each search so that its mean time a decision is `factor` times the opponent's.

    OpenSpiel's own limit is wall-clock time, which would starve it on a busy machine.
    """

    def __init__(self, opponent: arena.TimedPlayer, factor: float, uct_c: float) -> None:
        self.opponent, self.factor, self.uct_c = opponent, factor, uct_c
        self.passes = self.searches = self.simulations = 0
        self.search_ms = 0.0
        self.player = from_openspiel(self.make_bot, passes=False)

    def make_bot(self, _game: pyspiel.Game, _player: int, seed: int) -> pyspiel.Bot:
        simulations = self.affordable_simulations()
        self.searches += 1
        self.simulations += simulations
        return pyspiel.ISMCTSBot(
            seed=seed,
            evaluator=pyspiel.RandomRolloutEvaluator(1, seed ^ 1),
            uct_c=self.uct_c,
            max_simulations=simulations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
            allow_inconsistent_action_sets=True,
        )

    def pass_cards(self, view: View) -> Decision:
        self.passes += 1
        return self.player.pass_cards(view)

    def __call__(self, view: View) -> Decision:
        start = time.process_time()
        decision = self.player(view)
        if len(view.legal) > 1:
            self.search_ms += 1000 * (time.process_time() - start)
        return decision

    def affordable_simulations(self) -> int:
        if not self.search_ms:
            return MIN_SIMULATIONS
        # Its passes cost next to nothing, so their share of the time goes to its plays.
        ms = self.factor * fmean(self.opponent.ms) * (1 + self.passes / self.searches)
        return max(MIN_SIMULATIONS, round(ms * self.simulations / self.search_ms))


def measure(args: argparse.Namespace) -> str:
    if not (args.factor > 0 and args.uct_c >= 0):
        raise ValueError("--factor must be above 0, and --uct-c at least 0.")
    player = arena.timed_player(args.player)
    bot = Ismcts(player, args.factor, args.uct_c)
    rival = arena.TimedPlayer(f"ISMCTS ({args.factor:g}× the time, uct_c {args.uct_c:g})", bot)
    # Two unscored deals measure both sides' speed before the first one that counts.
    arena.play_pair(player, arena.timed_player("classic"), 0, RULES)
    arena.play_pair(player, rival, 0, RULES)
    summary = arena.run(player, rival, args)
    return f"{summary}\nSimulations a search, in this run: {bot.simulations / bot.searches:,.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    arena.add_run_options(parser, "deals", 100)
    parser.add_argument("--factor", type=float, default=10, help="its share of time; default 10")
    parser.add_argument(
        "--uct-c", type=float, default=13, help="its exploration, in points; default 13"
    )
    arena.main(parser, measure)
