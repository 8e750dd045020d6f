"""Everything about a table that can be changed while it is in use."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, get_args

from hearts_widget.core import Rules, Seat
from hearts_widget.core.checks import brief, one_of, true_or_false
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.players import Bot, make_bot
from hearts_widget.players.seating import (
    DEFAULT_OPPONENT,
    GUEST,
    HUMAN,
    PEOPLE,
    PlayerLike,
    PlayersLike,
    SeatedPlayer,
    check_names,
    default_names,
    entries_by_seat,
    only_seat,
    parse_player,
    seats_of,
    shown_name,
)
from hearts_widget.table.protocol.snapshot import HandOrder
from hearts_widget.table.rule_choices import changed_rules

ADVISERS_IN_THE_PANEL = DEFAULT_ADVISER, EXPLOITING_ADVISER = "sound", "expert"
SLOWEST, FASTEST = 0.25, 8

SWITCHES = (
    *("paused", "reveal", "coach", "idea_first", "sounds", "autoplay", "four_colours"),
    *("guest_hints", "guest_undo"),
)
TABLE_OPTIONS = ("players", "names", "adviser", *SWITCHES, "hand_order", "speed", "autosave")
OPTIONS = ("rules", *RULE_OPTIONS, *TABLE_OPTIONS)
PANEL_OPTIONS = tuple(name for name in OPTIONS if name != "autosave")

Autosave = bool | str | os.PathLike[str]


@dataclass(frozen=True)
class Options:
    """A table's options. Each is kept as given, so a linked control reads back what it set."""

    rules: Rules = field(default_factory=Rules)
    """The rules chosen. A match that has begun keeps its own."""
    players: PlayersLike = DEFAULT_OPPONENT
    names: Sequence[str] = ("You", "West", "North", "East")
    adviser: PlayerLike = DEFAULT_ADVISER
    paused: bool = False
    reveal: bool = False
    coach: bool = False
    idea_first: bool = False
    speed: float = 1.0
    sounds: bool = False
    autoplay: bool = False
    four_colours: bool = False
    hand_order: HandOrder = "suit"
    guest_hints: bool = False
    guest_undo: bool = False
    autosave: Autosave = False

    def __getitem__(self, name: str) -> Any:
        return getattr(self.rules if name in RULE_OPTIONS else self, name)

    @cached_property
    def seated(self) -> tuple[SeatedPlayer, ...]:
        return tuple(map(parse_player, entries_by_seat(self.players)))

    @cached_property
    def adviser_bot(self) -> Bot:
        return make_bot(self.adviser)

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(player.kind for player in self.seated)

    @cached_property
    def humans(self) -> tuple[Seat, ...]:
        """The seats of the people at the host's screen."""
        return seats_of(self.kinds, HUMAN)

    @cached_property
    def guests(self) -> tuple[Seat, ...]:
        return seats_of(self.kinds, GUEST)

    @cached_property
    def people(self) -> tuple[Seat, ...]:
        return seats_of(self.kinds, *PEOPLE)

    @property
    def human(self) -> Seat | None:
        """The seat of "you", if exactly one person plays at the host's screen."""
        return only_seat(self.humans)

    @property
    def default_names(self) -> tuple[str, ...]:
        return default_names(self.human, "You")

    @cached_property
    def shown_names(self) -> tuple[str, ...]:
        pairs = zip(self.names, self.default_names, strict=True)
        return tuple(shown_name(name) or shown_name(default) for name, default in pairs)

    def with_changes(self, **changes: Any) -> "Options":
        """A copy with these changes. Raises TypeError for a wrong name, ValueError for a value."""
        check_option_names(changes)
        changes = {name: _check_value(name, value) for name, value in changes.items()}
        others = {name: changes[name] for name in TABLE_OPTIONS if name in changes}
        options = replace(self, rules=changed_rules(self.rules, changes), **others)
        if options.human is not self.human and "names" not in changes:
            # A name that nobody chose follows the person to their new seat.
            triples = zip(self.names, self.default_names, options.default_names, strict=True)
            names = tuple(new if name == old else name for name, old, new in triples)
            options = replace(options, names=names)
        return options


def autosave_path(autosave: Autosave) -> Path | None:
    """The file that `autosave` names. It is absolute, in case the working directory changes."""
    return None if isinstance(autosave, bool) else Path(autosave).expanduser().absolute()


def check_option_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in OPTIONS:
            guess = get_close_matches(name, OPTIONS, n=1)
            advice = f"Did you mean {guess[0]}?" if guess else f"They are {', '.join(OPTIONS)}."
            raise TypeError(f"{brief(name)} is not one of the table's options. {advice}")


def _check_value(name: str, value: Any) -> Any:
    if name in ("players", "names") and isinstance(value, Iterator | list):
        value = list(value)  # a copy, which later changes to the caller's list cannot reach
    if name == "target" and isinstance(value, float) and value.is_integer():
        return int(value)  # from a FloatSlider
    if name == "names":
        check_names(value)
    elif name == "adviser":
        make_bot(value)
    elif name == "speed":
        if isinstance(value, bool) or not isinstance(value, Real):
            raise ValueError(f"speed must be a number, not {brief(value)}.")
        if not (SLOWEST <= value <= FASTEST):  # type: ignore[operator]
            raise ValueError(f"speed must be from {SLOWEST} to {FASTEST}, not {brief(value)}.")
        return float(value)
    elif name == "hand_order":
        return one_of(value, name, get_args(HandOrder))
    elif name == "autosave":
        if not isinstance(value, bool | str | os.PathLike) or value == "":
            raise ValueError(f"autosave must be True, False or a path, not {brief(value)}.")
    elif name in SWITCHES:
        true_or_false(value, name)
    return value
