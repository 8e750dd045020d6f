"""Gathers all that goes on one student's page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from hearts_widget.core import Rules
from hearts_widget.core.text import counted
from hearts_widget.course.steps.check import CheckResult
from hearts_widget.grader.failure import Failure
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.marks.default_mark import (
    DefaultMark,
    ScalePoint,
    default_mark,
    ladder_scale,
)
from hearts_widget.grader.marks.feedback.positions import code_for_bot
from hearts_widget.grader.marks.gradebook import StudentMark
from hearts_widget.grader.marks.ladder import Ladder, Rung
from hearts_widget.grader.rules_code import rules_code
from hearts_widget.grader.scheduling.cache import digest
from hearts_widget.grader.scheduling.sittings import Sitting, SittingLog
from hearts_widget.grader.scheduling.totals import FAULTS_KEPT, EntrantTotals


@dataclass(frozen=True)
class BotPlay:
    """How a bot that finished its deals played them."""

    terms: str
    seeds: range
    rules: Rules
    points: float
    rungs: Sequence[Rung]
    scale: Sequence[ScalePoint]
    has_own_pass: bool
    """Whether the bot chose its own passes. If not, Classic passed for it."""
    has_own_points: bool
    """False if most of its moves were substituted."""
    faults: Sequence[Failure]
    worst_deals: Sequence[GradedDeal]
    sittings: SittingLog = field(repr=False)


@dataclass(frozen=True)
class Feedback:
    """All that is on one student's page. It holds nothing of any other student's."""

    mark: StudentMark
    default: DefaultMark
    is_per_cent: bool
    """Whether the mark is the default one, and not a rubric's."""
    limits: str
    bot: str
    """The bot, as code to run after the student's own."""
    checks: Mapping[str, CheckResult]
    play: BotPlay | None
    failure: Failure | None
    notes: Sequence[str]

    @property
    def fingerprint(self) -> str:
        """A digest that is equal for two pages that say the same."""
        passed = list(map(bool, self.checks.values()))
        return digest(self, passed, self.play and list(self.play.sittings))


def feedback_for(
    mark: StudentMark, ladder: Ladder, notes: Sequence[str], *, is_per_cent: bool
) -> Feedback:
    name, graded = mark.entrant, ladder.graded
    limits = str(graded.settings.limits)
    bot = code_for_bot(mark.outcome.graded, graded.entrants[name].program)
    page = Feedback(mark, DefaultMark(), is_per_cent, limits, bot, {}, None, None, ())
    if mark.outcome.is_held:
        return page
    failures = (each.failure(name) for each in ladder.contests if name in each.failures)
    return replace(
        page,
        default=default_mark(name, ladder),
        checks=graded.checks.get(name, {}),
        play=_bot_play(name, ladder) if name in ladder.contest.totals else None,
        failure=next(failures, None),
        notes=notes,
    )


def _bot_play(name: str, ladder: Ladder) -> BotPlay:
    contest = ladder.contest
    totals, settings = contest.totals[name], contest.settings
    rival = "the course’s own bot"  # left unnamed, since the opponent may be a classmate's bot
    if settings.against and settings.against.is_built_in:
        rival = settings.against.name.capitalize()
    rules = "" if settings.rules == Rules() else f", under {rules_code(settings.rules)}"
    return BotPlay(
        terms=f"{counted(len(settings.seeds), 'deal')} from all four seats, against {rival}{rules}",
        seeds=settings.seeds,
        rules=settings.rules,
        points=float(totals.points_a_deal.mean()),
        rungs=ladder.rungs(name),
        scale=ladder_scale(ladder),
        has_own_pass=totals.has_own_pass,
        has_own_points=totals.has_own_points,
        faults=[fault for each in ladder.contests for fault in each.faults(name)][:FAULTS_KEPT],
        worst_deals=list(map(contest.deal, _sittings_to_show(totals))),
        sittings=totals.sittings,
    )


def _sittings_to_show(totals: EntrantTotals) -> list[Sitting]:
    """The worst sitting, often another seat's moon, and the worst other deal with no moon."""
    worst, *rest = sorted(totals.sittings, key=lambda each: -each.points[each.sitting.seat])
    others = [e for e in rest if e.shooter is None and e.sitting.seed != worst.sitting.seed]
    return [each.sitting for each in (worst, *others[:1])]
