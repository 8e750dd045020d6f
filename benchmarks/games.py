"""Games with plausible card values drawn at random, which no player has been tuned on."""

import random

from hearts_widget.core import DECK, Rules

HELD_OUT_SEEDS = range(1000, 1005)  # tune on other seeds


def random_game(seed: int) -> Rules:
    """Hearts of some worth, one to three cards that cost more, and perhaps a bonus or two."""
    rng = random.Random(seed)
    hearts = [card for card in DECK if card.suit == "H"]
    others = [card for card in DECK if card.suit != "H" and card.rank >= 9]
    by_rank = rng.choice([[1] * 13, [1] * 13, [2] * 13, [1] * 9 + [2, 3, 4, 5]])
    points = {**dict(zip(hearts, by_rank, strict=True)), "QS": rng.choice([0, 7, 13, 13, 20])}
    bonus_card, *costly = rng.sample(others, rng.randint(2, 4))
    points |= {card: rng.choice([3, 5, 8, 10, 13]) for card in costly}
    if rng.random() < 0.4:
        points[bonus_card] = -rng.choice([5, 8, 10])
    bonus = rng.choice([0, 0, 3, 5])
    return Rules(card_points=points, no_trick_bonus=bonus if sum(points.values()) > 15 else 0)


def held_out_games() -> dict[str, Rules]:
    return {f"random {n}": random_game(seed) for n, seed in enumerate(HELD_OUT_SEEDS, 1)}
