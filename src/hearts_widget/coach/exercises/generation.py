"""Finds positions with one clear answer, by playing deals and searching the promising choices."""

import random
from collections.abc import Iterator
from itertools import islice

from hearts_widget.coach.exercises.appraisal import Appraisal
from hearts_widget.coach.exercises.puzzle import Puzzle
from hearts_widget.core import SEATS, Match, Move, Rules, Seat, View
from hearts_widget.core.checks import whole_number
from hearts_widget.core.setup import SEED_BITS, parse_seed
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.players import Classic, Expert
from hearts_widget.players.decision import parse_move
from hearts_widget.players.expert import Strong
from hearts_widget.players.expert.moon_plan import plays_for_the_moon
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.equals import all_points_taken, are_equals, distinct_moves

MOST_EXERCISES = 200
MOST_DEALS_FOR_ONE = 3000
QUICK_SAMPLES, DEEP_SAMPLES = 32, 512
# In points: how far the answer must be ahead of every other card, even if the deep search is two
# standard errors out.
LEAST_MARGIN = 0.75
LEAST_HAND = 3
LEAST_POINTS_FOR_A_THREAT = 4
# With no idea asked for, one comes round again only after this many exercises.
IDEAS_IN_A_MIXTURE = 5
_ABOUT_A_MOON = {"shoot the moon", "stop the moon"}
_NEED_THE_JACK = ("win the jack", "keep the jack")


def generate(idea: str | None, count: int, seed: int) -> list[Puzzle]:
    """Find `count` puzzles. With the same seed, a longer list begins with the shorter one."""
    wanted = None if idea is None else Idea(idea)
    count = whole_number(count, "count", 1, MOST_EXERCISES)
    rng = random.Random(f"exercises:{parse_seed(seed)}:{wanted}")
    found: list[Puzzle] = []
    with progress_bar(count, "exercises", "Searching", is_shown=count > 1) as bar:
        while len(found) < count:
            lately = {puzzle.idea for puzzle in found[1 - IDEAS_IN_A_MIXTURE :]}
            ideas = [wanted] if wanted else [each for each in Idea.all() if each not in lately]
            attempts = islice(search_deals(ideas, rng), MOST_DEALS_FOR_ONE)
            if (puzzle := next(filter(None, attempts), None)) is None:
                raise ValueError(f"{MOST_DEALS_FOR_ONE:,} deals held no clear case of {wanted}.")
            found.append(puzzle)
            bar.update()
    return found


def search_deals(ideas: list[Idea], rng: random.Random) -> Iterator[Puzzle | None]:
    """Yield a puzzle or None for each deal played, so that the caller can stop at any time."""
    rules = Rules(jack_of_diamonds=all(idea in _NEED_THE_JACK for idea in ideas))
    while True:
        match = Match(
            seed=rng.getrandbits(SEED_BITS), rules=rules, first_pass=rng.choice(rules.pass_cycle)
        )
        choices = list(_plays_with_a_choice(match, rng))
        # Shuffled, or the early tricks would have all the exercises.
        rng.shuffle(choices)
        yield next(filter(None, (_puzzle_if_clear(*choice, ideas) for choice in choices)), None)


def _plays_with_a_choice(match: Match, rng: random.Random) -> Iterator[tuple[Match, Move]]:
    """The plays of one deal, each with the position before it."""
    players = rng.sample([Strong(), Strong(), Strong(), Classic()], 4)
    while len((view := match.view(match.waiting[0])).hand) >= LEAST_HAND:
        if all_points_taken(view):
            return
        move = players[view.seat](view).move
        if not view.is_passing and len(distinct_moves(view)) > 1:
            yield match, move
        match = match.after(move)


def _turned_to_south(match: Match) -> Match:
    """The same deal, with the table turned so that South is to play."""
    by, deal = match.waiting[0], match.deal
    hands = [deal.hands[(seat + by) % 4] for seat in SEATS]
    turned = Match(seed=match.seed, rules=match.rules, hands=hands, first_pass=deal.pass_direction)
    for mover, move in zip(match.movers, match.moves, strict=True):
        turned = turned.after(parse_move(move), SEATS[(mover - by) % 4])
    return turned


def _puzzle_if_clear(match: Match, move: Move, ideas: list[Idea]) -> Puzzle | None:
    if not any(_is_promising(match.view(match.waiting[0]), move, idea) for idea in ideas):
        return None
    match = _turned_to_south(match)
    view = match.view(Seat.SOUTH)
    for expert, errors in ((Expert(QUICK_SAMPLES, seed=1), 0), (Expert(DEEP_SAMPLES, seed=2), 2)):
        appraisal = Appraisal(view, [move, *_other_moves(view, move)], expert)
        gaps = (appraisal.cost(other, move) for other in appraisal.moves[1:])
        if not all(gap.mean - errors * gap.stderr >= LEAST_MARGIN for gap in gaps):
            return None
    told = appraisal.explain(move).idea
    if told in ideas:
        return Puzzle(match, move, told)
    # Another idea fits too, but the one asked for is enough to find the answer by.
    is_enough = all(are_equals(view, move, each) for each in ideas[0].moves(view))
    is_shown = len(ideas) == 1 and is_enough and not {told, ideas[0]} & _ABOUT_A_MOON
    return Puzzle(match, move, ideas[0]) if is_shown else None


def _other_moves(view: View, move: Move) -> list[Move]:
    return [other for other in distinct_moves(view) if not are_equals(view, move, other)]


def _is_promising(view: View, move: Move, idea: Idea) -> bool:
    if move not in idea.moves(view):
        return False
    if idea == "shoot the moon":
        return plays_for_the_moon(view, move)
    return idea != "stop the moon" or sum(view.points) >= LEAST_POINTS_FOR_A_THREAT
