"""The deals that are played, and who sits where in a tournament."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product

from hearts_widget.core import Match, Rules

DEALS_PER_SEED = 1_000_000  # so that no two seeds share a deal
_LINEUPS_TRIED = 30

Lineup = tuple[int, ...]
"""For each seat, how far its entrant comes after South's, counting round the list of entrants."""


@lru_cache(maxsize=1)  # a deal is played several times running
def starting_match(seed: int, rules: Rules) -> Match:
    """The match whose first deal is graded. Consecutive seeds take the cycle's passes in turn."""
    cycle = rules.pass_cycle
    return Match(seed=seed, rules=rules, first_pass=cycle[seed % DEALS_PER_SEED % len(cycle)])


def tables(lineup: Lineup, entrants: int) -> list[tuple[int, ...]]:
    """One deal's tables, as many as there are entrants. Each entrant has every seat once."""
    return [tuple((south + step) % entrants for step in lineup) for south in range(entrants)]


def balanced_lineups(entrants: int) -> Iterator[Lineup]:
    """A lineup for each deal, so that everyone has each rival to each side equally often."""
    met: Counter[tuple[int, int]] = Counter()

    def meetings(lineup: Lineup) -> list[tuple[int, int]]:
        pairs = permutations(range(4), 2)
        return [((b - a) % 4, (lineup[b] - lineup[a]) % entrants) for a, b in pairs]

    def repetition_penalty(lineup: Lineup) -> int:
        """How much the lineup would add to the sum of the squared counts of meetings."""
        return sum(n * (2 * met[kind] + n) for kind, n in Counter(meetings(lineup)).items())

    rng = random.Random(0)
    while True:
        lineup = min(_candidate_lineups(entrants, rng), key=repetition_penalty)
        met.update(meetings(lineup))
        yield lineup


def _candidate_lineups(entrants: int, rng: random.Random) -> Sequence[Lineup]:
    if entrants >= 4:
        return [(0, *rng.sample(range(1, entrants), 3)) for _ in range(_LINEUPS_TRIED)]
    # Too few for a table, so some sit twice; nobody is left out or sits more often than need be.
    every = [(0, *others) for others in product(range(entrants), repeat=3)]
    rng.shuffle(every)
    return [one for one in every if all(one.count(n) >= 4 // entrants for n in range(entrants))]
