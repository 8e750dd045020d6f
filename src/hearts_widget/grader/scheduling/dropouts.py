"""The entrants that did not finish: which have failed, and which are held."""

from collections.abc import Iterable

from hearts_widget.grader.bots.stops import FailureCause, StopKind
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.scheduling.totals import FailureRecord

_ADVICE = {
    StopKind.UNCONFIRMED: " It stopped in another way when first tried. Grade again.",
    StopKind.MACHINE: " That was the second attempt. See to the machine, and grade again.",
}


class Dropouts:
    """Each entrant's earliest stop decides, so the order in which blocks end changes nothing."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self.failures: dict[str, FailureRecord] = {}
        self.held: dict[str, str] = {}
        self._earliest: dict[str, FailureRecord] = {}
        for each in entrants:
            if reason := each.outcome.reason:
                kind = StopKind.DOUBT if each.outcome.is_held else StopKind.FAULT
                self.add(each.name, FailureRecord(FailureCause(reason, (), kind)))

    def __contains__(self, name: str) -> bool:
        return name in self._earliest

    def add(self, name: str, record: FailureRecord) -> None:
        """Take in a stop. Of two at one place, one that is not the bot's fault decides."""
        if name in self and _precedence(self._earliest[name]) <= _precedence(record):
            return
        self._earliest[name], cause = record, record.cause
        if cause.kind.is_bots_fault:
            self.held.pop(name, None)
            self.failures[name] = record
        else:
            self.failures.pop(name, None)
            self.held[name] = cause.reason + _ADVICE.get(cause.kind, "")

    def has_stopped_before(self, name: str, seed: int) -> bool:
        return name in self and self._earliest[name].order < (seed,)


def _precedence(record: FailureRecord) -> tuple[tuple[int, ...], bool]:
    return record.order, record.cause.kind.is_bots_fault
