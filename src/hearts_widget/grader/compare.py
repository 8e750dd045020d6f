"""The `compare` function: checks its arguments, then plays the contest."""

import warnings
from dataclasses import replace
from math import inf

from hearts_widget.core import Match, Rules
from hearts_widget.core.checks import whole_number
from hearts_widget.core.saves.files import StrPath
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.comparison import Comparison
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.entrant_list import EntrantLike, EntrantsLike, make_entrant, make_entrants
from hearts_widget.grader.scheduling.block_player import CAN_START_PROCESSES
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.contest import TRIAL_DEALS, Contest, ContestSettings
from hearts_widget.grader.scheduling.totals import SITTINGS_COMPARED
from hearts_widget.grader.seating import DEALS_PER_SEED
from hearts_widget.grader.submissions.collecting import SubmissionReader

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
    first_seed = DEALS_PER_SEED * whole_number(seed, "seed", -MOST_SEED, MOST_SEED)
    seeds = range(first_seed, first_seed + whole_number(deals, "deals", 1, DEALS_PER_SEED))
    rules = Match(seed=first_seed, rules=rules).rules
    if jobs is not None and whole_number(jobs, "jobs", -1, MOST_JOBS) < 1:
        if jobs == 0:
            raise ValueError("jobs must be 1 or more, or None to use every core, not 0.")
        jobs = None
    opponent = _playable_entrant("against", against)
    starter_entrant = _playable_entrant("starter", starter)
    block_cache = None if cache is None else Cache(cache)
    reader = SubmissionReader(starter_entrant.program if starter_entrant else None)
    entrant_list = make_entrants(entrants, reader)
    if opponent is None and len(entrant_list) < 2:
        raise ValueError("A tournament needs two entrants or more.")
    if not CAN_START_PROCESSES:
        warnings.warn(
            "This Python cannot start processes, so the bots run here, one after another and "
            "with no limits. One that never answers will hang the kernel.",
            stacklevel=2,
        )
    if block_cache:
        block_cache.prepare()
    settings = ContestSettings(opponent, seeds, rules, limits, jobs, progress, block_cache)
    contest = Contest(entrant_list, settings).play()
    starter_moves = _starter_moves(starter_entrant, settings) if starter_entrant else None
    return Comparison(contest, starter_moves, reader.left_out)


def _playable_entrant(argument: str, player: EntrantLike | None) -> Entrant | None:
    entrant = None if player is None else make_entrant(player)
    if entrant and entrant.problem:
        raise ValueError(f"{argument}={entrant.name} cannot play. {entrant.problem}")
    return entrant


def _starter_moves(starter: Entrant, settings: ContestSettings) -> list[str] | None:
    """The starter's moves in the deals on which bots are compared for flags. None if it fails."""
    seeds = settings.seeds[: SITTINGS_COMPARED // 4 if settings.against else TRIAL_DEALS]
    settings = replace(settings, against=settings.against or make_entrant("classic"), seeds=seeds)
    return Contest([starter], settings).play("Trying the starter").chosen_moves.get(starter.name)
