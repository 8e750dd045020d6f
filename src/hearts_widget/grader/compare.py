"""The `compare` function: checks its arguments, then plays the contest."""

import warnings
from collections.abc import Mapping
from math import inf
from typing import get_args

from hearts_widget.core import Rules
from hearts_widget.core.checks import one_of, whole_number
from hearts_widget.core.rules import parse_rules
from hearts_widget.core.saves.files import StrPath
from hearts_widget.course.steps.check_list import ChecksLike, read_checks
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.comparison import Comparison
from hearts_widget.grader.drawn_seeds import seed_for
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.entrant_list import EntrantLike, EntrantsLike, make_entrant, make_entrants
from hearts_widget.grader.process.messages import OnFault
from hearts_widget.grader.scheduling.block_player import CAN_START_PROCESSES
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.contest import Contest, ContestSettings
from hearts_widget.grader.seating import DEALS_PER_SEED
from hearts_widget.grader.submissions.assignment import Assignment
from hearts_widget.grader.submissions.collecting import SubmissionReader

MOST_JOBS = 10_000
MOST_SEED = 2**64


def compare(
    entrants: EntrantsLike,
    *,
    against: EntrantLike | None = "classic",
    deals: int = 200,
    seed: int | None = None,
    rules: Rules | str = Rules(),  # noqa: B008 (Rules is immutable)
    jobs: int | None = None,
    move_seconds: float = Limits.move_seconds,
    load_seconds: float = Limits.load_seconds,
    memory_mb: float = Limits.memory_mb,
    output_kb: float = Limits.output_kb,
    total_seconds: float | None = None,
    starter: EntrantLike | None = None,
    checks: ChecksLike | None = None,
    on_fault: OnFault = "fail",
    choose: Mapping[str, str] | None = None,
    cache: StrPath | None = None,
    progress: bool = True,
) -> Comparison:
    """Play every entrant on the same deals from all four seats, and rank them by points.

    `entrants` is a list of bots, a mapping of names to bots, or a class's scripts and notebooks
    in a zip or a folder. Each faces three of `against`, or the other entrants if that is None.

    Each entrant is marked, has failed through a fault of its own, or is held because the grader
    is in doubt. `choose={name: "file:function"}` settles which of a student's work is meant.

    `starter` is the code that the class was given, and `checks` are run on each student's work.
    `deals=0` runs only those. With `on_fault="substitute"`, a bot that raises or answers illegally
    plays its lowest legal card and goes on. With no `seed`, students' files get one that is drawn
    and remembered, and other bots get 0. With a `cache` folder, a second run plays only what is
    new or changed.

    Bots run in child processes with your own permissions: this is no sandbox for hostile code.
    """
    total = inf if total_seconds is None else total_seconds
    limits = Limits(move_seconds, load_seconds, memory_mb, output_kb, total)
    seed = None if seed is None else whole_number(seed, "seed", -MOST_SEED, MOST_SEED)
    check_list = read_checks(checks)
    deals = whole_number(deals, "deals", 0 if check_list else 1, DEALS_PER_SEED)
    on_fault = one_of(on_fault, "on_fault", get_args(OnFault))
    rules = parse_rules(rules)
    if jobs is not None and whole_number(jobs, "jobs", -1, MOST_JOBS) < 1:
        if jobs == 0:
            raise ValueError("jobs must be 1 or more, or None to use every core, not 0.")
        jobs = None
    own_reader = SubmissionReader(Assignment(checks=check_list, needs_bot=deals > 0))
    opponent = _playable_entrant("against", against, SubmissionReader())
    starter_entrant = _playable_entrant("starter", starter, own_reader)
    block_cache = None if cache is None else Cache(cache)
    given = starter_entrant.program if starter_entrant else None
    reader = SubmissionReader(Assignment(given, check_list, choose, needs_bot=deals > 0))
    entrant_list = make_entrants(entrants, reader)
    if deals and opponent is None and len(entrant_list) < 2:
        raise ValueError("A tournament needs two entrants or more.")
    if not CAN_START_PROCESSES:
        warnings.warn(
            "This Python cannot start processes, so the bots run here, one after another and "
            "with no limits. One that never answers will hang the kernel.",
            stacklevel=2,
        )
    if block_cache:
        block_cache.prepare()
    is_drawn = seed is None and deals > 0 and any(each.student for each in entrant_list)
    first_seed = DEALS_PER_SEED * (
        seed_for(entrant_list, reader.downloads) if is_drawn else seed or 0
    )
    seeds = range(first_seed, first_seed + deals)
    settings = ContestSettings(
        opponent, seeds, rules, limits, jobs, progress, block_cache, on_fault, check_list
    )
    contest = Contest(entrant_list, settings).play()
    return Comparison(
        contest, starter_entrant, reader.left_out, reader.helpers, is_seed_drawn=is_drawn
    )


def _playable_entrant(
    argument: str, player: EntrantLike | None, reader: SubmissionReader
) -> Entrant | None:
    entrant = None if player is None else make_entrant(player, reader)
    if entrant and entrant.outcome.reason:
        raise ValueError(f"{argument}={entrant.name} cannot play. {entrant.outcome.reason}")
    return entrant
