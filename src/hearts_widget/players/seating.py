"""Who sits where, and what they are called."""

import getpass
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from hearts_widget.core import SEATS, Seat
from hearts_widget.core.checks import brief, one_a_seat
from hearts_widget.core.text import clip
from hearts_widget.players import LEVELS, Bot, bot_name, make_bot
from hearts_widget.players.registry import built_in_name, effort_of, with_effort

HUMAN = "human"
GUEST = "guest"
PEOPLE = (HUMAN, GUEST)
CUSTOM = "custom"
COMPUTER = "computer"
DEFAULT_OPPONENT = "classic"
LONGEST_NAME = 1000
LONGEST_NAME_SHOWN = 40

# Includes the marks that reverse text direction, which would also reverse the text after a name.
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

PlayerLike = str | Bot
PlayersLike = PlayerLike | Sequence[PlayerLike]


@dataclass(frozen=True)
class SeatedPlayer:
    entry: PlayerLike
    """The player as it was given in `players`."""
    kind: str = field(compare=False)
    """HUMAN, GUEST, CUSTOM or a built-in's name."""
    label: str = field(compare=False)
    bot: Bot | None = field(compare=False)

    @property
    def effort(self) -> int | None:
        return effort_of(self.bot)


class Seating(NamedTuple):
    roles: tuple[str, ...]
    """HUMAN, GUEST or COMPUTER for each seat."""
    names: tuple[str, ...]


class SeatingChange(NamedTuple):
    """The seating from one move on. A resignation counts as the move after the last."""

    start: int
    seating: Seating


Seatings = tuple[SeatingChange, ...]


def roles_at(seatings: Seatings, index: int) -> tuple[str, ...]:
    return seatings[bisect_right(seatings, index, key=attrgetter("start")) - 1].seating.roles


def roles_of(kinds: Sequence[str]) -> tuple[str, ...]:
    return tuple(kind if kind in PEOPLE else COMPUTER for kind in kinds)


def parse_player(entry: PlayerLike) -> SeatedPlayer:
    if isinstance(entry, str) and (kind := entry.strip().lower()) in PEOPLE:
        return SeatedPlayer(entry, kind, kind.title(), None)
    bot = make_bot(entry)
    if isinstance(entry, str):
        kind = entry.strip().lower()
    elif effort_of(bot) is not None:
        kind = built_in_name(bot) or CUSTOM
    else:
        return SeatedPlayer(entry, CUSTOM, clip(bot_name(bot), LONGEST_NAME_SHOWN), bot)
    labels = {level.id: level.label for level in LEVELS}
    return SeatedPlayer(entry, kind, labels.get(kind) or bot_name(bot), bot)


def at_effort(entry: PlayerLike, effort: int | None) -> PlayerLike:
    """Return the same player at another effort, or just its name if that is the default."""
    player = parse_player(entry)
    if player.effort is None:
        if effort is not None:
            raise ValueError(f"{player.label} does not search, so it has no effort to set.")
        return entry
    default = parse_player(player.kind)
    bot = with_effort(player.bot, (default.effort or 1) if effort is None else effort)
    return player.kind if bot == default.bot else bot


def built_in(name: str, effort: int | None = None) -> Bot:
    return make_bot(at_effort(name, effort))


def entries_by_seat(players: PlayersLike) -> tuple[PlayerLike, ...]:
    """Expand `players` to an entry a seat. A single player means you against three of it."""
    if isinstance(players, str) or callable(players) or not isinstance(players, Iterable):
        return (HUMAN, players, players, players)
    return one_a_seat(players, "players")


def shortest_form(entries: Sequence[PlayerLike]) -> PlayersLike:
    """Shorten you against three equal players to one value, which a linked dropdown can hold."""
    south, west, north, east = entries
    return west if south == HUMAN and west == north == east else tuple(entries)


def seats_of(kinds: Sequence[str], *wanted: str) -> tuple[Seat, ...]:
    return tuple(seat for seat in SEATS if kinds[seat] in wanted)


def only_seat(seats: Sequence[Seat]) -> Seat | None:
    return seats[0] if len(seats) == 1 else None


def check_names(names: object) -> None:
    for name in one_a_seat(names, "names"):
        check_name(name)


def check_name(name: object) -> str:
    if not isinstance(name, str):
        raise ValueError(f"A name must be text, not {brief(name)}.")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"A name is {LONGEST_NAME:,} characters at most, not {len(name):,}.")
    return name


def default_names(human: Seat | None, your_name: str) -> tuple[str, ...]:
    return tuple(your_name if seat is human else str(seat) for seat in SEATS)


def account_name() -> str:
    try:
        return getpass.getuser() or "You"
    except (OSError, KeyError, ImportError):  # no account, as in a container or a browser
        return "You"


def shown_name(name: str) -> str:
    """Put a name on one line, and shorten it to fit a seat's name plate."""
    return clip(" ".join(_CONTROL_CHARACTERS.sub(" ", name).split()), LONGEST_NAME_SHOWN)
