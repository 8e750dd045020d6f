"""Writes a Comparison as plain text, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hearts_widget.core.text import counted

if TYPE_CHECKING:
    from hearts_widget.grader.comparison import Comparison

MOST_NAME_WIDTH = 48


def summary_text(result: Comparison) -> str:
    flags = [f"{name}: {text}" for name, text in result.flags.items() if name in result.students]
    return "\n".join(filter(None, [result.terms, *_entrant_lines(result), result.verdict, *flags]))


def checks_passed(result: Comparison, name: str) -> str:
    """How many of the checks an entrant passed, as in "3 of 4". Empty if it had none."""
    checks = result.checks.get(name)
    return f"{sum(map(bool, checks.values()))} of {len(checks)}" if checks else ""


def _entrant_lines(result: Comparison) -> Iterator[str]:
    width = min(MOST_NAME_WIDTH, max(map(len, result.outcomes)))

    def line(rank: object, name: str, *parts: str) -> str:
        return f"{rank:>3}  {name:<{width}}  {'; '.join(filter(None, parts))}"

    def passed(name: str) -> str:
        return f"passed {checks_passed(result, name)} checks" if name in result.checks else ""

    for name, reason in result.held.items():
        yield line("?", name, f"held. {reason}")
    for above, each in zip([None, *result.standings], result.standings, strict=False):
        points = f"{each.points.mean:6.2f} points a deal"
        if above:
            points += f", {each.behind.mean:.2f} ± {each.behind.error:.2f} behind the first"
            points += "; not told apart from the one above" * (above.name in each.close_to)
        yield line(
            each.rank,
            each.name,
            points,
            passed(each.name),
            counted(each.faults, "fault") * bool(each.faults),
        )
    for name, outcome in result.outcomes.items():
        if failure := result.failures.get(name):
            yield line("-", name, passed(name), f"failed {failure.where}. {failure.reason}")
        elif not (result.deals or outcome.is_held):
            yield line("", name, passed(name))
