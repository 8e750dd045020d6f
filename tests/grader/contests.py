"""Plays a Contest directly, without the rest of `compare`."""

from hearts_widget import Rules
from hearts_widget.course.steps.check_list import read_checks
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant_list import make_entrant, make_entrants
from hearts_widget.grader.scheduling.cache import Cache
from hearts_widget.grader.scheduling.contest import Contest, ContestSettings
from hearts_widget.grader.submissions.collecting import SubmissionReader


def play(
    entrants, *, deals=1, against="classic", cache=None, on_fault="fail", checks=None, **limits
):
    if cache:
        (cache := Cache(cache)).prepare()
    settings = ContestSettings(
        against and make_entrant(against),
        range(deals),
        Rules(),
        Limits(**limits),
        jobs=None,
        progress=False,
        cache=cache,
        on_fault=on_fault,
        checks=read_checks(checks),
    )
    return Contest(make_entrants(entrants, SubmissionReader()), settings).play()
