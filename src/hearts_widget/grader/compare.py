"""`compare` itself."""

import warnings
from math import inf

from hearts_widget.core import Match, Rules
from hearts_widget.core.checks import whole_number
from hearts_widget.core.saves.files import StrPath
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.comparison import Comparison
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.entrant_list import EntrantLike, EntrantsLike, enter, enter_all
from hearts_widget.grader.scheduling.block_player import CAN_START_PROCESSES
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.contest import Schedule, Terms
from hearts_widget.grader.seating import DEALS_PER_SEED
from hearts_widget.grader.submissions.collecting import Collector

MOST_JOBS = 10_000
MOST_SEED = 2**64


def compare(
    entrants: EntrantsLike,
    *,
    against: EntrantLike | None = "classic",
    deals: int = 200,
    seed: int = 0,
    rules: Rules = Rules(),  # noqa: B008 (Rules is immutable)
    jobs: int | None = None,
    move_seconds: float = Limits.move_seconds,
    load_seconds: float = Limits.load_seconds,
    memory_mb: float = Limits.memory_mb,
    output_kb: float = Limits.output_kb,
    total_seconds: float | None = None,
    starter: EntrantLike | None = None,
    cache: StrPath | None = None,
    progress: bool = True,
) -> Comparison:
    """Play every entrant on the same deals from all four seats, and rank them by points.

    `entrants` is a list of bots, a mapping of names to bots, or a class's scripts and notebooks
    in a zip or a folder. Each faces three of `against`, or the other entrants if that is None. A
    bot that fails or passes a limit gets a row that says why, and the rest are still graded.

    `starter` is the code that the class was given. With a `cache` folder, a second run plays only
    what is new or changed.

    Bots run in child processes with your own permissions: this is no sandbox for hostile code.
    """
    total = inf if total_seconds is None else total_seconds
    limits = Limits(move_seconds, load_seconds, memory_mb, output_kb, total)
    first = DEALS_PER_SEED * whole_number(seed, "seed", -MOST_SEED, MOST_SEED)
    seeds = range(first, first + whole_number(deals, "deals", 1, DEALS_PER_SEED))
    rules = Match(seed=first, rules=rules).rules
    if jobs is not None and whole_number(jobs, "jobs", -1, MOST_JOBS) < 1:
        if jobs == 0:
            raise ValueError("jobs must be 1 or more, or None to use every core, not 0.")
        jobs = None
    rival, given = _able("against", against), _able("starter", starter)
    kept = None if cache is None else Cache(cache)
    collector = Collector(given.program if given else None)
    entered = enter_all(entrants, collector)
    if rival is None and len(entered) < 2:
        raise ValueError("A tournament needs two entrants or more.")
    if not CAN_START_PROCESSES:
        warnings.warn(
            "This Python cannot start processes, so the bots run here, one after another and "
            "with no limits. One that never answers will hang the kernel.",
            stacklevel=2,
        )
    if kept:
        kept.prepare()
    terms = Terms(rival, seeds, rules, limits, jobs, progress, kept)
    played = Schedule(entered, terms).play()
    starter_picks = None
    if given:
        tried = Schedule([given], terms.for_comparing_choices()).play("Trying the starter")
        starter_picks = tried.picks.get(given.name)
    return Comparison(played, starter_picks, collector.left_out)


def _able(argument: str, player: EntrantLike | None) -> Entrant | None:
    entrant = None if player is None else enter(player)
    if entrant and entrant.flaw:
        raise ValueError(f"{argument}={entrant.name} cannot play. {entrant.flaw}")
    return entrant
