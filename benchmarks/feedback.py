"""How long feedback takes, how true its costs are, and how far luck moves a default mark."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

import psutil

from hearts_widget import compare
from hearts_widget.players import ask, make_bot


def lowest(view):
    return view.legal[0]


def chance(view):
    return view.rng().choice(view.legal)


def ducker(view):
    if not view.trick.cards:
        return min(view.legal)
    top = view.trick.winning[1]
    losers = [card for card in view.legal if card.suit != top.suit or card < top]
    return "QS" if "QS" in losers else max(losers, default=min(view.legal))


BOTS = (lowest, chance, ducker)


def student(number):
    """One of the three bots, with a few random cards of its own so that no two pages are alike."""

    def bot(view):
        rng = view.rng()
        slips = int(rng.random() * 1000 + 37 * number) % 1000 < 100
        return rng.choice(view.legal) if slips else BOTS[number % len(BOTS)](view)

    return bot


def cpu_seconds():
    """The CPU time of this process and all its children, ended or still running."""
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (own, *own.children(recursive=True)))


def time_pages(students, deals, jobs):
    bots = {f"student-{number}": student(number) for number in range(students)}
    result = compare(bots, deals=deals, seed=1, jobs=jobs, progress=False)
    result.marks()  # plays the ladder
    with TemporaryDirectory() as folder:
        start, cpu = time.perf_counter(), cpu_seconds()
        result.write_feedback(folder)
        seconds, cpu = time.perf_counter() - start, cpu_seconds() - cpu
    print(
        f"{students} pages of {deals} deals: {cpu / students:.2f} s of CPU a page, "
        f"{cpu / seconds:.1f} cores in use",
        flush=True,
    )


def check_costs(deals, rules):
    """Put each habit's estimated cost beside what following its advice saves on other deals."""
    from hearts_widget.grader.marks.habits.catalogue import habits_in
    from hearts_widget.grader.marks.habits.costliest import costliest_habits
    from hearts_widget.grader.marks.habits.counting import find_lapses

    def mended(bot, habit):
        def play(view):
            move = ask(bot, view).move
            return dict(habits_in(view, move)).get(habit, move) if view.legal[1:] else move

        return play

    for bot in BOTS:
        contest = compare({"bot": bot}, deals=deals, seed=1, rules=rules, progress=False)._contest
        sittings = contest.totals["bot"].sittings
        lapses = find_lapses(sittings, contest.settings.rules, with_passes=False)
        found = costliest_habits(lapses, contest.settings.seeds, contest.settings.rules)
        bots = {each.habit.mend.__name__: mended(bot, each.habit) for each in found}
        result = compare({"bot": bot, **bots}, deals=2 * deals, seed=2, rules=rules, progress=False)
        for name, each in zip(bots, found, strict=True):
            saved = result.difference("bot", name)
            print(f"{bot.__name__}, {name}: estimated {each.cost}, saved {saved}", flush=True)


def measure_luck(deals, seeds):
    bots = {bot.__name__: bot for bot in BOTS} | {"strong": make_bot("strong").__call__}
    marks = [compare(bots, deals=deals, seed=seed, progress=False).marks() for seed in range(seeds)]
    for name in bots:
        own = [each[name] for each in marks]
        print(f"{name}: a mean mark of {mean(own):.1f}, standard deviation {stdev(own):.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="*", default=[30, 300])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--release", type=Path, help="another version's src folder, to time too")
    parser.add_argument("--costs", action="store_true", help="test the habits' estimated costs")
    parser.add_argument("--rules", default="black lady", help="the named game for --costs")
    parser.add_argument("--luck", type=int, default=0, metavar="SEEDS", help="mark on many seeds")
    args = parser.parse_args()
    for students in args.students:
        time_pages(students, args.deals, args.jobs)
    if args.release and args.students:
        print(f"With {args.release}:", flush=True)
        options = f"--students {args.students[0]} --deals {args.deals} --jobs {args.jobs}".split()
        environment = os.environ | {"PYTHONPATH": str(args.release)}
        subprocess.run([sys.executable, __file__, *options], env=environment, check=True)
    if args.costs:
        check_costs(args.deals, args.rules)
    if args.luck:
        measure_luck(args.deals, args.luck)


if __name__ == "__main__":
    main()
