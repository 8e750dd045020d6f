"""The autosave format: an ordinary save, with a "table" section that says who was playing."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from hearts_widget.core import SEATS, Match, Seat, from_document, to_document
from hearts_widget.core.checks import brief, one_a_seat, one_of, whole_number
from hearts_widget.core.saves.files import SaveError
from hearts_widget.players import check_effort
from hearts_widget.players.seating import (
    COMPUTER,
    CUSTOM,
    DEFAULT_OPPONENT,
    GUEST,
    HUMAN,
    PEOPLE,
    PlayerLike,
    SeatedPlayer,
    Seating,
    SeatingChange,
    Seatings,
    at_effort,
    built_in,
    check_names,
    only_seat,
    parse_player,
    roles_of,
    seats_of,
)
from hearts_widget.storage.json_files import as_object, read_json

CUSTOM_PREFIX = "custom:"


@dataclass(frozen=True)
class SavedSeating:
    players: tuple[str, ...]
    names: tuple[str, ...]
    efforts: tuple[int | None, ...]

    @property
    def human(self) -> Seat | None:
        return only_seat(seats_of(self.players, HUMAN))

    @property
    def guests(self) -> tuple[Seat, ...]:
        return seats_of(self.players, GUEST)

    @property
    def people(self) -> tuple[Seat, ...]:
        return seats_of(self.players, *PEOPLE)


@dataclass(frozen=True)
class SavedMatch:
    path: Path
    match: Match
    seating: SavedSeating | None
    """None in a file that `Match.save` wrote."""
    seatings: Seatings
    owner: int


@dataclass(frozen=True)
class MatchToSave:
    """Everything that a table writes to its autosave."""

    match: Match
    seatings: Seatings
    players: tuple[SeatedPlayer, ...]
    names: tuple[str, ...]
    is_given_up: bool = False


def to_autosave(contents: MatchToSave, owner: int) -> dict[str, Any]:
    players, efforts = zip(*map(_name_and_effort, contents.players), strict=True)
    roles = roles_of(players)
    table = {
        "players": list(players),
        **({"efforts": list(efforts)} if any(efforts) else {}),
        "names": list(contents.names),
        "finished": contents.match.is_over,
        "owner": owner,
    }
    if any(seating.roles != roles for _, seating in contents.seatings):
        changes = groupby(contents.seatings, lambda change: change.seating.roles)
        table["seatings"] = [{"from": next(run).start, "seats": each} for each, run in changes]
    document = {**to_document(contents.match), "table": table}
    return document | {"given_up": True} if contents.is_given_up else document


def load_saved(path: Path, document: dict[str, Any] | None = None) -> SavedMatch:
    """Replay a save, from `document` if it is already read. Raises SaveError, naming the file."""
    document = read_json(path) if document is None else document
    match = from_document(document, path)
    try:
        seating = _read_seating(document)
        seatings = _read_seatings(document, seating, match) if seating else ()
        return SavedMatch(path, match, seating, seatings, owner_of(document))
    except ValueError as error:
        raise SaveError(path, error) from None


def load_if_exists(path: Path | None) -> SavedMatch | None:
    return load_saved(path) if path and os.path.exists(path) else None


def owner_of(document: dict[str, Any]) -> int:
    """The claim of the table that wrote the document, or 0 if no table did."""
    return whole_number(_table_section(document).get("owner", 0), '"owner"', 0, 2**63)


def has_ended(document: dict[str, Any]) -> bool:
    """Whether a save is finished or given up, which is known without replaying it."""
    table = document.get("table")
    is_finished = isinstance(table, dict) and table.get("finished") is True
    return is_finished or document.get("given_up") is True


def restore_players(
    seating: SavedSeating, present: Sequence[SeatedPlayer]
) -> tuple[tuple[PlayerLike, ...], list[str]]:
    """The saved players, and a sentence for each one that this table has had to replace."""
    available: dict[tuple[str, int | None], PlayerLike] = {
        (CUSTOM_PREFIX + player.label, None): player.entry for player in present if player.bot
    }
    available |= {_name_and_effort(player): player.entry for player in present}
    stand_in = next((player.entry for player in present if player.bot), DEFAULT_OPPONENT)
    players: list[PlayerLike] = []
    replaced = []
    for seat, saved, effort in zip(SEATS, seating.players, seating.efforts, strict=True):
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


def _table_section(document: dict[str, Any]) -> dict[str, Any]:
    return as_object(document.get("table", {}), '"table"')


def _read_seatings(document: dict[str, Any], last: SavedSeating, match: Match) -> Seatings:
    """Who sat where, from each move on. A file that lists none had one seating throughout."""
    listed = _table_section(document).get(
        "seatings", [{"from": 0, "seats": roles_of(last.players)}]
    )
    if not (listed and isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
        raise ValueError(f'"seatings" must be a list of objects, not {brief(listed)}.')
    seatings: list[SeatingChange] = []
    for each in listed:
        least, most = (seatings[-1].start + 1, match.move_count) if seatings else (0, 0)
        seats = one_a_seat(each.get("seats"), '"seats"')
        roles = tuple(one_of(role, "A seat", (*PEOPLE, COMPUTER)) for role in seats)
        start = whole_number(each.get("from"), '"from"', least, most)
        seatings.append(SeatingChange(start, Seating(roles, last.names)))
    return tuple(seatings) if match.move_count or match.is_over else ()


def _read_seating(document: dict[str, Any]) -> SavedSeating | None:
    if "table" not in document:
        return None
    table = _table_section(document)
    players = one_a_seat(table.get("players"), '"players"')
    if not all(isinstance(player, str) for player in players):
        raise ValueError(f'"players" must be four names, not {brief(players)}.')
    players = tuple(
        player if player.startswith(CUSTOM_PREFIX) else player.strip().lower() for player in players
    )
    efforts = tuple(
        None if effort is None else check_effort(effort, "An effort")
        for effort in one_a_seat(table.get("efforts", [None] * 4), '"efforts"')
    )
    check_names(table.get("names"))
    return SavedSeating(players, tuple(table["names"]), efforts)
