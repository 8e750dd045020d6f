"""Carries options from one casual table to the next.

Names and players are kept clockwise from the person's seat, wherever that is.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from hearts_widget.core import Rules, Seat
from hearts_widget.core.saves.record import rules_to_json
from hearts_widget.players.seating import CUSTOM, DEFAULT_OPPONENT, GUEST
from hearts_widget.storage.options_format import REMEMBERED, read_options, write_options
from hearts_widget.table.options import Options
from hearts_widget.table.rule_choices import changed_rules, mixed_rules, rules_set_by


def remembered_options() -> dict[str, Any]:
    """The remembered options, for a person seated South. Raises ValueError if damaged."""
    return read_options(_check_options)


def remember_options(changed: Mapping[str, Any], options: Options) -> None:
    """Add these options to the file, unless it is damaged. Raises ValueError or OSError."""
    values = {name: options[name] for name in changed if name in REMEMBERED}
    for name in ("names", "players"):
        if name in values:
            del values[name]
            if options.human is not None:
                values[name] = clockwise_from(options.human, _reusable_values(name, options))
    if not (rule_names := rules_set_by(changed)) and not values:
        return
    remembered = remembered_options()
    before = changed_rules(Rules(), remembered)
    old, new = map(rules_to_json, (before, mixed_rules(before, options.rules, rule_names)))
    values |= {name: new[name] for name in new if name in rule_names or new[name] != old[name]}
    write_options(remembered | values)


def clockwise_from(seat: Seat | int, values: Sequence[str]) -> tuple[str, ...]:
    return (*values[seat:], *values[:seat])


def _reusable_values(name: str, options: Options) -> list[str]:
    """The names or players, less what suits only this table: default names, guests, custom bots."""
    if name == "players":
        return [DEFAULT_OPPONENT if kind in (CUSTOM, GUEST) else kind for kind in options.kinds]
    pairs = zip(options.names, options.default_names, strict=True)
    return ["" if chosen == default else chosen for chosen, default in pairs]


def _check_options(values: dict[str, Any]) -> None:
    if Options().with_changes(**values).human is not Seat.SOUTH:
        raise ValueError('"players" must start with "human", and have no other.')
