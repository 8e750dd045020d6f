"""What is saved of a table: its lines of play, and who played them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hearts_widget.core import SEATS, Match, Seat
from hearts_widget.core.checks import brief
from hearts_widget.players.seating import (
    CUSTOM,
    DEFAULT_OPPONENT,
    GUEST,
    HUMAN,
    PEOPLE,
    PlayerLike,
    SeatedPlayer,
    Seatings,
    at_effort,
    built_in,
    only_seat,
    parse_player,
    seats_of,
)
from hearts_widget.storage.notes import Notes

CUSTOM_PREFIX = "custom:"


@dataclass(frozen=True)
class SavedPlayers:
    """Who is in each seat, by name."""

    kinds: tuple[str, ...]
    efforts: tuple[int | None, ...]

    @staticmethod
    def of(players: Sequence[SeatedPlayer]) -> "SavedPlayers":
        return SavedPlayers(*zip(*map(_name_and_effort, players), strict=True))

    @property
    def human(self) -> Seat | None:
        return only_seat(seats_of(self.kinds, HUMAN))

    @property
    def guests(self) -> tuple[Seat, ...]:
        return seats_of(self.kinds, GUEST)

    @property
    def people(self) -> tuple[Seat, ...]:
        return seats_of(self.kinds, *PEOPLE)


@dataclass(frozen=True)
class SavedLine:
    match: Match
    players: SavedPlayers
    seatings: Seatings
    claims: tuple[range, ...]
    is_study: bool = False
    is_taken_back: bool = False


@dataclass(frozen=True)
class SavedTable:
    """Everything that a table writes to a file. All its lines have the same set-up."""

    record: SavedLine
    """The match as played."""
    names: tuple[str, ...]
    study: SavedLine | None = None
    """The study that was being played, if the record was not."""
    lines: tuple[SavedLine, ...] = ()
    """The other lines, the most recently left first."""
    has_seen_cards: bool = False
    """Whether the person has seen cards that should have been hidden, so that no win counts."""
    is_given_up: bool = False
    notes: Notes = field(default_factory=dict)
    """Each is on at least one of the lines."""

    @property
    def current(self) -> SavedLine:
        return self.study or self.record

    @property
    def every_line(self) -> tuple[SavedLine, ...]:
        return (self.record, *filter(None, [self.study]), *self.lines)

    @property
    def is_finished(self) -> bool:
        """Whether there is nothing to continue: the match is over, and so is any study in play.

        An entered game was played elsewhere, so it is finished wherever its record stops.
        """
        record = self.record.match
        return record.is_entered or (record.is_over and self.current.match.is_over)


def restore_players(
    seated: SavedPlayers, present: Sequence[SeatedPlayer]
) -> tuple[tuple[PlayerLike, ...], list[str]]:
    """The saved players, and a sentence for each one that this table has had to replace."""
    available: dict[tuple[str, int | None], PlayerLike] = {
        (CUSTOM_PREFIX + player.label, None): player.entry for player in present if player.bot
    }
    available |= {_name_and_effort(player): player.entry for player in present}
    stand_in = next((player.entry for player in present if player.bot), DEFAULT_OPPONENT)
    players: list[PlayerLike] = []
    replaced = []
    for seat, saved, effort in zip(SEATS, seated.kinds, seated.efforts, strict=True):
        try:
            entry = available.get((saved, effort)) or at_effort(saved, effort)
        except ValueError:
            entry = stand_in
            replaced.append(
                f"{seat} was played by {brief(saved.removeprefix(CUSTOM_PREFIX))}, which this "
                f"table does not have, so {parse_player(entry).label} takes the seat."
            )
        players.append(entry)
    return tuple(players), replaced


def _name_and_effort(player: SeatedPlayer) -> tuple[str, int | None]:
    """How a player is saved. A default effort is None, and other settings make a bot custom."""
    if player.effort is None:
        return CUSTOM_PREFIX + player.label if player.kind == CUSTOM else player.kind, None
    if player.bot != built_in(player.kind, player.effort):
        return CUSTOM_PREFIX + player.label, None
    return player.kind, None if player.bot == built_in(player.kind) else player.effort
