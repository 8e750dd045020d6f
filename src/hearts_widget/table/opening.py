"""How a table starts: from its arguments first, then from a save, then from what is remembered."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from hearts_widget.core import Match
from hearts_widget.core.checks import brief
from hearts_widget.table.notices import Notices
from hearts_widget.table.options import Options, check_option_names
from hearts_widget.table.remembered import clockwise_from, recall
from hearts_widget.table.seating import account_name, four_entries, shortest_form


@dataclass(frozen=True)
class Opening:
    match: Match
    options: Options
    is_casual: bool
    given: frozenset[str]
    """The options that were passed as arguments."""
    remembered: frozenset[str]


def check_match(match: object) -> Match:
    if not isinstance(match, Match):
        raise TypeError(
            f"match must be a Match, not {brief(match)}. "
            "For a seed, write seed=...; for a file, Match.load(path)."
        )
    return match


def open_table(
    match: Match | None, seed: int | None, arguments: dict[str, Any], notices: Notices
) -> Opening:
    """An argument of None counts as left out."""
    check_option_names(arguments)
    given = {name: value for name, value in arguments.items() if value is not None}
    is_casual = match is None and seed is None
    options = Options(autosave=is_casual, your_name=account_name() if is_casual else "You")
    options = replace(options, names=options.default_names)
    if match is not None:
        options = replace(options, rules=check_match(match).rules)
    options = options.changed(**given)
    if match is not None:
        _check_agrees(match, seed, options)

    remembered = {}
    if is_casual and options.autosave is not False:
        remembered = _remembered(options, notices)
    defaults = {"paused": not options.people, "reveal": not options.people, **remembered}
    options = options.changed(**{k: v for k, v in defaults.items() if k not in given})
    match = match or Match(seed=seed, rules=options.rules)
    return Opening(match, options, is_casual, frozenset(given), frozenset(remembered))


def _check_agrees(match: Match, seed: int | None, options: Options) -> None:
    if seed is not None and seed != match.seed:
        raise ValueError(f"seed={brief(seed)} contradicts the match, which has its own seed.")
    for name, value in asdict(match.rules).items():
        if options[name] != value:
            raise ValueError(
                f"{name}={options[name]!r} contradicts the match, which has {name}={value!r}."
            )


def _remembered(options: Options, notices: Notices) -> dict[str, Any]:
    values = recall(notices) or {}
    names = values.pop("names", None)
    if names and options.human is not None:
        pairs = zip(clockwise_from(-options.human, names), options.default_names, strict=True)
        values["names"] = tuple(name or default for name, default in pairs)
    if "players" in values:
        values["players"] = shortest_form(four_entries(values["players"]))
    return values
