"""Games with card values drawn at random."""

from hearts_widget import Rules
from hearts_widget.core import DECK


def random_values(rng):
    """Every card's points, as text and numbers, and a bonus, which together make a legal game."""
    while True:
        heart = rng.choice([0, 1, 1, 2])
        points = {str(card): heart * (card[1] == "H") for card in DECK}
        for card in rng.sample(DECK, rng.choice([1, 3, 6, 20, 52])):
            points[str(card)] = rng.choice([-100, -10, -2, 0, 1, 3, 7, 13, 25, 100])
        bonus = rng.choice([0, 1, 5, 10])
        if sum(each > 0 for each in points.values()) >= 5 and sum(points.values()) > 3 * bonus:
            return points, bonus


def random_rules(rng, **more):
    points, bonus = random_values(rng)
    return Rules(card_points=points, no_trick_bonus=bonus, **more)
