"""How well hints and reviews teach: their ideas, their truth, their agreement and their time.

choices    hints and grades for real choices, at tables of mixed players under mixed rules;
           --game sets a named game, or with "random", other card values in each deal
pupil      hears only a hint's idea, and picks at random among the moves that fit it
exercises  the time to generate ten exercises
"""

import argparse
import pickle
import random
import re
import time
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from arena import TimedPlayer, play_pair
from games import random_game
from hint_checker import cards_in, false_statements

from hearts_widget import Classic, Decision, Expert, Idea, Match, Rules, View
from hearts_widget.coach.exercises.generation import generate
from hearts_widget.coach.review.grading import Grade, grade
from hearts_widget.players import ask, make_bot
from hearts_widget.players.estimates import interval

PLAYERS = ("beginner", "classic", "classic", "strong", "strong", "random")
RULES = (
    *[Rules()] * 5,
    Rules(jack_of_diamonds=True),
    Rules(moon="best", must_break_hearts=False),
    Rules(moon="subtract", points_on_first_trick=True, queen_breaks_hearts=True),
)
SOUND = Expert(exploit=False)
CLOSE_FINISH = (82, 88, 79, 91)
CALLED_EQUAL = r"The ([^.]*) will do as well|between your ([^.]*) will do"


class HintSample(NamedTuple):
    hint: Decision
    seconds: float
    grade: Grade
    equal: Grade | None
    """The grade of a card that the hint called equal to its own."""


def real_choices(seed: int, game: str | None = None):
    """Yield South's choices in one deal. Half are third deals; one in ten may end its match."""
    rng = random.Random(seed)
    table = [make_bot(rng.choice(PLAYERS)) for _ in range(4)]
    rules, scores = rng.choice(RULES), CLOSE_FINISH if seed % 10 == 9 else (0, 0, 0, 0)
    if game:
        rules = random_game(seed) if game == "random" else Rules.named(game)
        scores = [score * rules.target // 100 for score in scores]
    match = Match(seed=seed, rules=rules, first_pass=rng.choice(rules.pass_cycle), scores=scores)
    number = 1 if seed % 2 else 3
    while not match.is_over and len(match.deals) <= number:
        view = match.view(match.turn)
        move = ask(table[view.seat], view).move
        if len(match.deals) == number and view.seat == 0 and len(view.legal) > 1:
            yield view, move
        match = match.after(move)


def sample_hint(view: View, move) -> HintSample:
    start = time.process_time()
    hint = SOUND.advise(view)
    seconds = time.process_time() - start
    called = re.search(CALLED_EQUAL, hint.reason)
    equals = [card for card in cards_in(called[0]) if card != hint.move] if called else []
    equal = grade(view, equals[-1]) if equals else None
    light = Decision(hint.move, hint.reason, idea=hint.idea, view=view)
    return HintSample(light, seconds, grade(view, move), equal)


def collect_samples(wanted: int, cache: Path | None, game: str | None) -> list[HintSample]:
    deals = pickle.loads(cache.read_bytes()) if cache and cache.exists() else []
    while sum(map(len, deals)) < wanted:
        deals.append([sample_hint(*choice) for choice in real_choices(len(deals), game)])
        if cache:
            cache.write_bytes(pickle.dumps(deals))
    return [each for deal in deals for each in deal][:wanted]


def report_ideas(title: str, ideas: list[Idea | None]) -> None:
    counts = Counter(filter(None, ideas))
    shares = ", ".join(f"{idea} {n / len(ideas):.1%}" for idea, n in counts.most_common())
    share = counts.total() / max(1, len(ideas))
    print(f"{title}: {share:.1%} of {len(ideas)} have an idea\n  {shares}")


def choices(args: argparse.Namespace) -> None:
    samples = collect_samples(args.count or 2000, args.cache, args.game)
    hints = [each.hint for each in samples]
    mistakes = [each.grade for each in samples if each.grade.is_mistake]
    matter = [
        hint
        for hint in hints
        if not re.search(r"will do\.$|It is close|It beats .* only if", hint.reason)
    ]
    report_ideas("Hints that are not close", [hint.idea for hint in matter])
    report_ideas("Mistakes", [mistake.idea for mistake in mistakes])
    told = [(hint.view, hint.move, hint.reason, hint.idea) for hint in hints]
    told += [(each.view, each.better, each.why, each.idea) for each in mistakes]
    false = [sentence for each in told for sentence in false_statements(*each)]
    print(f"False statements: {len(false)} in {len(told)} explanations", *false, sep="\n  ")
    equals = [each.equal for each in samples if each.equal]
    print(f"Cards called equal: {sum(e.is_mistake for e in equals)} mistakes in {len(equals)}")
    words = [len(hint.reason.split()) for hint in hints]
    print(f"Words: {fmean(words):.0f} on average, {max(words)} at most")
    seconds = sorted(each.seconds for each in samples)
    print(
        f"CPU time: {fmean(seconds):.2f} s a hint, {seconds[int(0.95 * len(seconds))]:.2f} s at p95"
    )


def pupil(args: argparse.Namespace) -> None:
    def hears_the_idea(view: View):
        idea, rng = SOUND.advise(view).idea, view.rng()
        return rng.choice(idea.moves(view)) if idea else make_bot("random")(view)

    sides = TimedPlayer("pupil", hears_the_idea), TimedPlayer("classic", Classic())
    margins = [play_pair(*sides, seed, Rules())[0] for seed in range(args.count or 100)]
    print(f"The pupil's margin over Classic: {interval(margins)} points a deal")


def exercises(args: argparse.Namespace) -> None:
    for idea in args.ideas or [None, *Idea.all()]:
        start, wanted = time.process_time(), args.count or 10
        generate(idea, wanted, 0)
        print(f"{idea or 'any':<16} {wanted} in {time.process_time() - start:.0f} s", flush=True)


def main() -> None:
    measures = {each.__name__: each for each in (choices, pupil, exercises)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("ideas", nargs="*", type=Idea, help="which exercises; all if left out")
    parser.add_argument("--count", type=int, help="choices, pairs of deals or exercises")
    parser.add_argument("--game", help='for choices: a named game, or "random"')
    parser.add_argument("--cache", type=Path, help="keeps the choices, so that a run can resume")
    args = parser.parse_args()
    measures[args.measure](args)


if __name__ == "__main__":
    main()
