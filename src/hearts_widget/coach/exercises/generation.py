"""Finds positions with one clear answer, by playing deals and searching the promising choices."""

import random
from collections.abc import Iterator
from itertools import islice

from hearts_widget.coach.exercises.appraisal import Appraisal
from hearts_widget.coach.exercises.puzzle import Puzzle
from hearts_widget.coach.review.grading import grade
from hearts_widget.core import SEATS, Match, Move, Rules, Seat, View
from hearts_widget.core.checks import whole_number
from hearts_widget.core.rules import parse_rules
from hearts_widget.core.setup import SEED_BITS, parse_seed
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.players import Classic
from hearts_widget.players.decision import parse_move
from hearts_widget.players.expert import Strong
from hearts_widget.players.expert.moon_plan import plays_for_the_moon
from hearts_widget.players.gaps import LEAST_MISTAKE, point_scale
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.equals import all_points_taken, are_equals, distinct_moves
from hearts_widget.players.ideas.lessons import ABOUT_BONUS_CARDS

MOST_EXERCISES = 200
MOST_DEALS_FOR_ONE = 3000
QUICK_SAMPLES, SAMPLES_FOR_A_CAUSE, DEEP_SAMPLES = 32, 96, 512
# In the standard game's points: how far the answer must be ahead of every other card, even if the
# deep search is two standard errors out.
LEAST_MARGIN = 0.75
LEAST_HAND = 3
MOST_HAND_FOR_A_WRONG_CARD = 9
LEAST_POINTS_FOR_A_THREAT = 4
# With no idea asked for, one comes round again only after this many exercises.
IDEAS_IN_A_MIXTURE = 5
# These say which card not to play, and so seldom leave only one that is right.
_ABOUT_THE_WRONG_CARD = ("keep a guard", "keep an exit")


def generate(
    idea: str | None, count: int, seed: int, rules: Rules | str | None = None
) -> list[Puzzle]:
    """Find `count` puzzles. With the same seed, a longer list begins with the shorter one."""
    wanted = None if idea is None else Idea(idea)
    game = None if rules is None else parse_rules(rules)
    if wanted and wanted not in Idea.all(game):
        raise ValueError(_why_game_lacks(wanted, game))
    count = whole_number(count, "count", 1, MOST_EXERCISES)
    rng = random.Random(f"exercises:{parse_seed(seed)}:{wanted}")
    found: list[Puzzle] = []
    with progress_bar(count, "exercises", "Searching", is_shown=count > 1) as bar:
        while len(found) < count:
            ideas = [wanted] if wanted else _ideas_not_shown_lately(found, game)
            attempts = islice(search_deals(ideas, rng, game), MOST_DEALS_FOR_ONE)
            if (puzzle := next(filter(None, attempts), None)) is None:
                case = f"case of {wanted}" if wanted else "exercise"
                raise ValueError(f"{MOST_DEALS_FOR_ONE:,} deals held no clear {case}.")
            found.append(puzzle)
            bar.update()
    return found


def _why_game_lacks(idea: Idea, rules: Rules | None) -> str:
    needed = "costs far more than the others, as Q♠ does in the standard game"
    if idea in ABOUT_BONUS_CARDS:
        needed = "takes points off, as J♦ does in omnibus"
    return (
        f'This game has no use for "{idea}", which needs a card that {needed}. '
        f"Its ideas are: {', '.join(Idea.all(rules))}."
    )


def _ideas_not_shown_lately(found: list[Puzzle], rules: Rules | None) -> list[Idea]:
    lately = {puzzle.marker().idea for puzzle in found[1 - IDEAS_IN_A_MIXTURE :]}
    return [idea for idea in Idea.all(rules) if idea not in lately]


def search_deals(
    ideas: list[Idea], rng: random.Random, rules: Rules | None
) -> Iterator[Puzzle | None]:
    """Yield a puzzle or None for each deal played, so that the caller can stop at any time.

    With no `rules` the game is the standard one, with the jack if the ideas need it.
    """
    rules = rules or Rules(jack_of_diamonds=all(idea in ABOUT_BONUS_CARDS for idea in ideas))
    while True:
        match = Match(
            seed=rng.getrandbits(SEED_BITS), rules=rules, first_pass=rng.choice(rules.pass_cycle)
        )
        choices = list(_plays_with_a_choice(match, rng))
        # Shuffled, or the early tricks would have all the exercises.
        rng.shuffle(choices)
        puzzles = (
            puzzle_if_clear(_turned_to_south(position), move, ideas)
            for position, move in choices
            if any(_is_promising(position.view(position.waiting[0]), move, idea) for idea in ideas)
        )
        yield next(filter(None, puzzles), None)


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


def puzzle_if_clear(match: Match, move: Move, ideas: list[Idea]) -> Puzzle | None:
    """The puzzle of South's play, if `move` is clearly right, and for one of these ideas."""
    view = match.view(Seat.SOUTH)
    others = _other_moves(view, move)
    has_one_answer = not all(idea in _ABOUT_THE_WRONG_CARD for idea in ideas)

    def is_clear(samples: int, seed: int, errors: int) -> bool:
        appraisal = Appraisal(view, [move, *others], samples, seed)
        gaps = [appraisal.cost(other, move) for other in others]
        margins = [(gap.mean - errors * gap.stderr) / point_scale(view.rules) for gap in gaps]
        return min(margins) >= LEAST_MARGIN if has_one_answer else max(margins) >= LEAST_MISTAKE

    # The cheapest test comes first, and the coach's own verdict last.
    if not is_clear(QUICK_SAMPLES, seed=1, errors=0):
        return None
    played_out = Appraisal(view, [move, *others], SAMPLES_FOR_A_CAUSE, seed=3, to_the_end=True)
    trap = next((other for other in others if played_out.idea_missed(other, move) in ideas), None)
    if trap is None or (has_one_answer and not is_clear(DEEP_SAMPLES, seed=2, errors=2)):
        return None
    found = grade(view, trap)
    if not found or found.idea not in ideas:
        return None
    if has_one_answer:
        return Puzzle(match, found.better, trap) if are_equals(view, move, found.better) else None
    return Puzzle(match, trap=trap) if found.is_mistake else None


def _other_moves(view: View, move: Move) -> list[Move]:
    return [other for other in distinct_moves(view) if not are_equals(view, move, other)]


def _is_promising(view: View, move: Move, idea: Idea) -> bool:
    if move not in idea.moves(view):
        return False
    if idea == "shoot the moon":
        return plays_for_the_moon(view, move, exploit=False)
    if idea == "short suit":
        return sum(card.suit == move[1] for card in view.hand) == 1
    if idea in _ABOUT_THE_WRONG_CARD:
        return len(view.hand) <= MOST_HAND_FOR_A_WRONG_CARD and not view.trick.cards
    is_a_threat = sum(view.points) >= LEAST_POINTS_FOR_A_THREAT * point_scale(view.rules)
    return idea != "stop the moon" or is_a_threat
