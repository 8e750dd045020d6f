"""How true Expert's beliefs are at each table, and whether its imagined deals fit the View.

A table is one player, or several with commas between, in all four seats.
"""

import argparse
import random
from collections.abc import Iterator

import arena
import numpy as np

from hearts_widget.core import DECK, SEATS, Match, Rules, View, receiver
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.players import ask
from hearts_widget.players.estimates import interval
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.batch_imaginer import BatchImaginer
from hearts_widget.players.expert.bits import count
from hearts_widget.players.expert.encoding import MASKS, to_mask
from hearts_widget.players.expert.observation import Observation

SAMPLES_A_VIEW = 1000
SURE = 0.8
TABLES = (
    *("strong", "classic", "beginner", "random", *arena.HELD_OUT_PLAYERS),
    *("classic,beginner,strong,random", "classic,middler,strong,counter"),
)


def sampled_positions(match: Match, table: str, share: float, deals: int = 1) -> Iterator[Match]:
    """A random share of the positions after the pass, in a match's first deals."""
    bots = [arena.timed_player(name).bot for name in table.split(",")]
    rng = random.Random(match.seed)
    while len(match.deals) <= deals:
        view = match.view(match.waiting[0])
        if not view.is_passing and view.unseen and rng.random() < share:
            yield match
        match = match.after(ask(bots[view.seat % len(bots)], view).move)


def count_contradictions(view: View, rng: np.random.Generator) -> int:
    """Replays the deal so far in each imagined deal, and counts those in which it cannot be."""
    observation = Observation(view)
    imagination = BatchImaginer(observation)
    imagined = imagination.deals(imagination.cast(SAMPLES_A_VIEW, rng), rng)
    fits = engine.hand(imagined) == to_mask(view.hand)
    for seat in SEATS:
        fits &= count(engine.owned(imagined, int(seat))) == 13
    passed = to_mask(view.passed)
    fits &= engine.owned(imagined, int(receiver(view.seat, view.pass_direction))) & passed == passed
    deals = engine.start(imagined.owner_low, imagined.owner_high, imagined.rules, 0)
    for seat, card in (play for trick in (*view.tricks, view.trick) for play in trick.plays):
        fits &= (deals.turn == seat) & (engine.legal(deals) & MASKS[card] != 0)
        deals = engine.play(deals, MASKS[card])
    return int((~fits).sum())


def check_samples(views: int, seed: int) -> None:
    rng, wrong, seen = np.random.default_rng(0), 0, 0
    while seen < views:
        seed += 1
        dice = random.Random(seed)
        rules = Rules(queen_breaks_hearts=seed % 3 == 0, points_on_first_trick=seed % 5 == 0)
        # Half the deals are barely shuffled: long suits bring forced leads and early points.
        blur = 1.5 if seed % 2 else 1000
        deck = sorted(DECK, key=lambda card: "CDSH".index(card.suit) + blur * dice.random())
        hands = dice.sample([deck[start : start + 13] for start in range(0, 52, 13)], 4)
        start = Match(seed=seed, rules=rules, hands=hands, first_pass=dice.choice(DIRECTIONS))
        for match in sampled_positions(start, "random", 0.05):
            wrong += count_contradictions(match.view(match.waiting[0]), rng)
            seen += 1
    print(f"{wrong} of {seen * SAMPLES_A_VIEW:,} imagined deals contradict their View")


def check_table(table: str, matches: int, first_seed: int) -> None:
    stages = {1: "deal 1", 3: "deals 3 to 5", 4: "deals 3 to 5", 5: "deals 3 to 5"}
    # For each stage and match, a row a card in doubt: the chances believed, counted and true.
    found = {stage: [[] for _ in range(matches)] for stage in stages.values()}
    for number in range(matches):
        rules, seed = Rules(target=1000), first_seed + number
        start = Match(seed=seed, rules=rules, first_pass=DIRECTIONS[seed % 4])
        for match in sampled_positions(start, table, 0.15, deals=5):
            if stage := stages.get(len(match.deals)):
                seen = Observation(match.view(match.waiting[0]))
                held = [[card in match.deal.held[s] for s in seen.others] for card in seen.unseen]
                chances = [seen.sampler(each).chances for each in (seen.weights, np.ones(3))]
                in_doubt = chances[1].max(axis=1) < 1 - 1e-9
                found[stage][number].extend(np.stack([*chances, held], axis=1)[in_doubt])
    for stage, by_match in found.items():
        tables = [np.array(rows) for rows in by_match if rows]
        saved = [np.log(t[:, 0][t[:, 2] == 1] / t[:, 1][t[:, 2] == 1]).mean() for t in tables]
        believed, _, held = np.concatenate(tables).swapaxes(0, 1)
        sure, gain = believed >= SURE, interval(saved)
        print(
            f"{table:<31} {stage:<13} saved {gain.mean:+.3f} ± {gain.error:.3f}; "
            f"{sure.sum():>5} sure beliefs of {believed[sure].mean():.1%}, "
            f"true {held[sure].mean():.1%}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--views", type=int, default=1000, help="a thousand samples each")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    first_seed = args.seed * arena.DEALS_PER_SEED
    check_samples(args.views, first_seed)
    for table in args.tables:
        check_table(table, args.matches, first_seed)


if __name__ == "__main__":
    main()
