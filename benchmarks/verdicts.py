"""Whether the coach's verdicts and reasons hold, and how long a review takes.

choices  grades South's choices from the third deal on, then plays each mistake and its better move
         out in fresh deals, dealt by counting alone, with Strong in every seat
time     the CPU time of reviewing a deal, in this checkout and in any other `src` folders
"""

import argparse
import os
import pickle
import random
import re
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
from cause_checker import Ending, check_cause
from hint_checker import Position, false_statements

from hearts_widget import Expert, Match, Rules, review
from hearts_widget.players import ask, make_bot

MIXED = ("beginner", "classic", "classic", "strong", "strong", "random")
FIRST_DEAL, LAST_DEAL = 3, 4
FRESH_DEALS = 500
# The last sentence names only an outcome, or no cause at all.
GENERAL_OUTCOME = r"(no one trick shows why|more often|less often with .*|more hearts)\.$"


def played_match(seed: int, table: str, deals: int, game: str | None = None) -> Match:
    rng = random.Random(seed)
    bots = [make_bot("classic" if table == "default" else rng.choice(MIXED)) for _ in range(4)]
    rules = Rules(target=1000)
    if game:
        from games import random_game  # here, since `time` also runs with older sources

        rules = replace(random_game(seed) if game == "random" else Rules.named(game), target=10_000)
    match = Match(seed=seed, rules=rules)
    while len(match.deals) <= deals:
        match = match.after(ask(bots[match.turn], match.view(match.turn)).move)
    return match


def grades_in(match: Match, judge: str) -> list:
    from hearts_widget.coach.review.grading import grade
    from hearts_widget.coach.review.reviewer import turns_with_a_choice

    turns = (
        turn for turn in turns_with_a_choice(match, match.view(0).seat) if turn.deal >= FIRST_DEAL
    )
    return [grade(turn.position.view(0), turn.move, judge) for turn in turns]


def fresh_endings(mistake, count: int = FRESH_DEALS) -> list[tuple[Ending, Ending]]:
    """The better move's ending and the played move's, in each of some deals dealt by counting."""
    view, moves = mistake.view, (mistake.better, mistake.played)
    strong = Expert(beliefs="counting", exploit=False)
    search = strong.new_search(view, moves, 0, only_required=True, to_the_end=True)
    search.run(count, np.random.default_rng(view.rng().getrandbits(64)))
    positions = {move: Position(view, move) for move in moves}
    return [
        tuple(
            Ending(view, positions[m], deal.hands, deal.passes, deal.lines[m].cards) for m in moves
        )
        for deal in search.working
    ]


def checked_mistakes(match: Match, judge: str) -> tuple[int, list]:
    """The number of choices, and each mistake with its fresh cost and the checker's finding."""
    grades, checked = grades_in(match, judge), []
    for mistake in (each for each in grades if each.is_mistake):
        pairs = fresh_endings(mistake)
        cost = fmean(worse.against_the_table - better.against_the_table for better, worse in pairs)
        checked.append((mistake, cost, check_cause(mistake.why, mistake.played, pairs)))
    return len(grades), checked


def choices(args: argparse.Namespace) -> None:
    done = pickle.loads(args.cache.read_bytes()) if args.cache and args.cache.exists() else []
    while sum(count for count, _ in done) < args.count:
        match = played_match(args.seed + len(done), args.table, LAST_DEAL, args.game)
        done.append(checked_mistakes(match, args.judge))
        if args.cache:
            args.cache.write_bytes(pickle.dumps(done))
    checked = [each for _, some in done for each in some]
    mistakes, costs, findings = zip(*checked, strict=True)

    def report(label: str, count: int) -> None:
        print(f"{label}: {count} of {len(mistakes)}, {count / len(mistakes):.0%}")

    stated = sum(mistake.cost for mistake in mistakes)
    print(
        f"{sum(count for count, _ in done)} choices:", dict(Counter(m.severity for m in mistakes))
    )
    print(f"Cost that holds: {sum(costs) / stated:.0%} of {stated / len(mistakes):.2f} a mistake")
    report("Still a loss", sum(cost > 0 for cost in costs))
    report("To shoot the moon", sum(each.idea == "shoot the moon" for each in mistakes))
    report("To keep a slim moon", sum("just possible" in each.why for each in mistakes))
    report("With an idea", sum(each.idea is not None for each in mistakes))
    for finding in ("confirmed", "unconfirmed", "none", "false"):
        report(f"Cause {finding}", findings.count(finding))
    report("A general outcome", sum(bool(re.search(GENERAL_OUTCOME, m.why)) for m in mistakes))
    [(ending, count)] = Counter(" ".join(m.why.split()[-5:]) for m in mistakes).most_common(1)
    report(f"Ending {ending!r}", count)
    words = [len(mistake.why.split()) for mistake in mistakes]
    print(f"Words: {fmean(words):.0f} on average, {max(words)} at most")
    false = [s for m in mistakes for s in false_statements(m.view, m.better, m.why, m.idea)]
    false += [mistake.why for mistake, _, finding in checked if finding == "false"]
    print(f"False statements: {len(false)}", *false, sep="\n  ")


def time_here(args: argparse.Namespace) -> None:
    """Time the review of a third deal, as a review of three deals less one of two."""
    review(played_match(0, "default", 1))
    seconds = []
    for seed in range(args.seed, args.seed + args.deals):
        match = played_match(seed, args.table, FIRST_DEAL)
        review(match.at(match.move_count - match.deals[-2].move_count))  # its grades are cached
        start = time.process_time()
        review(match)
        seconds.append(time.process_time() - start)
    print(fmean(seconds))


def timing(args: argparse.Namespace) -> None:
    options = ["--table", args.table, "--seed", str(args.seed), "--deals", str(args.deals)]
    for source in [Path(__file__).parents[1] / "src", *args.sources]:
        command = [sys.executable, __file__, "time_here", *options]
        environment = os.environ | {"PYTHONPATH": str(source)}
        run = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        print(f"{source}: {float(run.stdout):.2f} s a deal", flush=True)


def main() -> None:
    measures = {"choices": choices, "time": timing, "time_here": time_here}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("sources", nargs="*", type=Path, help="other src folders to time")
    parser.add_argument("--table", choices=("default", "mixed"), default="default")
    parser.add_argument("--game", help='for choices: a named game, or "random"')
    parser.add_argument("--judge", default="sound")
    parser.add_argument("--count", type=int, default=1000, help="choices to grade")
    parser.add_argument("--deals", type=int, default=12, help="deals to time")
    parser.add_argument("--seed", type=int, default=0, help="of the first match")
    parser.add_argument("--cache", type=Path, help="keeps the grades, so that a run can resume")
    args = parser.parse_args()
    measures[args.measure](args)


if __name__ == "__main__":
    main()
