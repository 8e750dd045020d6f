"""How well Expert guesses the hidden cards of a position, where it cannot see who played what.

Deals played by Strong are cut at random turns and set up again with `Match.from_position`.
"""

import argparse
import random
from collections import defaultdict
from math import log
from statistics import fmean

from hearts_widget import Match, Rules
from hearts_widget.players.expert import Strong, expert_beliefs


def sampled_turns(deals):
    rng, player = random.Random(0), Strong()
    for seed in range(deals):
        match = Match(seed=1000 + seed, rules=Rules(target=1, passing=seed % 2 == 0))
        while not match.is_over:
            view = match.view(match.turn)
            if 1 < view.trick_number < 12 and len(view.legal) > 1 and rng.random() < 0.25:
                yield view, match.deal.held
            match = match.after(player(view).move)


def log_loss(beliefs, hands):
    """The mean log loss of a card's true holder, in nats."""
    holder = {card: seat for seat, hand in enumerate(hands) for card in hand}
    return fmean(-log(chances[holder[card]]) for card, chances in beliefs.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=150)
    losses = defaultdict(list)
    for view, hands in sampled_turns(parser.parse_args().deals):
        facts = {"trick": view.trick.cards, "taken": view.taken, "voids": view.voids}
        position = Match.from_position(hands, leader=view.trick.leader, **facts).view(view.seat)
        for name, beliefs in {
            "Expert, having watched the deal": view.chances(expert_beliefs),
            "Expert, in the position": position.chances(expert_beliefs),
            "Counting alone, in the position": position.chances(),
        }.items():
            losses[name].append(log_loss(beliefs, hands))
    for name, values in losses.items():
        print(f"{name:<32} {fmean(values):.3f} nats a card over {len(values):,} turns")


if __name__ == "__main__":
    main()
