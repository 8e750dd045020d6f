"""The autosave format: an ordinary save, with a "table" section for the players and other lines."""

import os
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any

from hearts_widget.core import SEATS, Match, from_document, to_document
from hearts_widget.core.checks import brief, one_a_seat, one_of, true_or_false, whole_number
from hearts_widget.core.saves.files import SaveError
from hearts_widget.players import check_effort
from hearts_widget.players.seating import (
    COMPUTER,
    PEOPLE,
    Seating,
    SeatingChange,
    Seatings,
    account_name,
    check_names,
    roles_of,
)
from hearts_widget.storage.json_files import as_object, read_json
from hearts_widget.storage.notes import Notes, merged, notes_on, passes_through, tidy_note
from hearts_widget.storage.saved_table import CUSTOM_PREFIX, SavedLine, SavedPlayers, SavedTable

MOST_LINES_READ = MOST_NOTES_READ = 1000
_LAST_VERSION_WITH_ACCOUNT_NAMES = 3

Section = dict[str, Any]


@dataclass(frozen=True)
class SavedMatch:
    path: Path
    match: Match
    """The match as played."""
    table: SavedTable | None
    """None in a file that `Match.save` wrote."""
    owner: int
    is_given_up: bool = False

    @property
    def seatings(self) -> Seatings:
        return self.table.record.seatings if self.table else ()


def to_autosave(table: SavedTable, owner: int) -> Section:
    """The document for a table. An `owner` of 0 is for a copy that no table goes on writing."""
    record, unwritten = table.record.match, dict(table.notes)

    def notes_of(line: SavedLine) -> Section:
        """Each note is written once, with the first line that has it."""
        own = {at: unwritten.pop(at) for at in list(unwritten) if passes_through(line.match, at)}
        listed = notes_on(line.match, own).items()
        return _without_empty(notes=[{"move": move, "text": text} for move, text in listed])

    section = {
        **_write_players(table.record),
        **notes_of(table.record),
        "names": list(table.names),
        "finished": table.is_finished,
        "owner": owner,
        **_without_empty(
            seen_cards=table.has_seen_cards,
            study=table.study and _write_line(table.study, record) | notes_of(table.study),
            lines=[_write_line(line, record) | notes_of(line) for line in table.lines],
        ),
    }
    document = to_document(record) | {"table": section}
    return document | _without_empty(given_up=table.is_given_up)


def load_saved(path: Path, document: Section | None = None) -> SavedMatch:
    """Replay a save, from `document` if it is already read. Raises SaveError, naming the file."""
    document = read_json(path) if document is None else document
    match = from_document(document, path)
    try:
        table = _read_table(document, match) if "table" in document else None
        return SavedMatch(path, match, table, owner_of(document), document.get("given_up") is True)
    except ValueError as error:
        raise SaveError(path, error) from None


def load_if_exists(path: Path | None) -> SavedMatch | None:
    return load_saved(path) if path and os.path.exists(path) else None


def owner_of(document: Section) -> int:
    """The claim of the table that wrote the document, or 0 if no table did."""
    table = as_object(document.get("table", {}), '"table"')
    return whole_number(table.get("owner", 0), '"owner"', 0, 2**63)


def has_ended(document: Section) -> bool:
    """Whether a save is finished or given up, which is known without replaying it."""
    table = document.get("table")
    is_finished = isinstance(table, dict) and table.get("finished") is True
    return is_finished or document.get("given_up") is True


def _without_empty(**fields: object) -> Section:
    return {name: value for name, value in fields.items() if value}


def _write_players(line: SavedLine) -> Section:
    """The fields that say who made a line's moves."""
    players, seatings = line.players, []
    if any(seating.roles != roles_of(players.kinds) for _, seating in line.seatings):
        changes = groupby(line.seatings, lambda change: change.seating.roles)
        seatings = [{"from": next(run).start, "seats": roles} for roles, run in changes]
    return _without_empty(
        players=list(players.kinds),
        efforts=any(players.efforts) and list(players.efforts),
        seatings=seatings,
        claims=[{"from": claim.start, "to": claim.stop} for claim in line.claims],
    )


def _write_line(line: SavedLine, record: Match) -> Section:
    """A line's deals from the first that differs from the record's, and who played them."""
    deals, resigned = line.match.deals, line.match.resigned
    pairs = zip(deals[:-1], record.deals, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0].transcript == pair[1].transcript, pairs)))
    return {
        "from_deal": shared + 1,
        "moves": [deal.transcript for deal in deals[shared:]],
        **_without_empty(
            resigned=resigned and resigned.name.lower(),
            is_study=line.is_study,
            is_taken_back=line.is_taken_back,
        ),
        **_write_players(line),
    }


def _read_table(document: Section, match: Match) -> SavedTable:
    section = as_object(document["table"], '"table"')
    check_names(section.get("names"))
    names, human = tuple(section["names"]), _read_kinds_and_efforts(section).human
    if document["version"] <= _LAST_VERSION_WITH_ACCOUNT_NAMES:
        # Those versions saved the account's name for a person who had given none.
        own = (human, account_name())
        names = tuple("You" if (seat, names[seat]) == own else names[seat] for seat in SEATS)
    study, lines = section.get("study"), _objects(section, "lines")
    if len(lines) > MOST_LINES_READ:
        raise ValueError(f"it has {len(lines):,} lines, and the limit is {MOST_LINES_READ:,}.")
    table = SavedTable(
        _read_players(section, match, names),
        names,
        None if study is None else _read_line(study, '"study"', document, names),
        tuple(_read_line(each, f"line {n}", document, names) for n, each in enumerate(lines, 1)),
        true_or_false(section.get("seen_cards", False), '"seen_cards"'),
    )
    sections = [section, *filter(None, [study]), *lines]
    return replace(table, notes=_read_notes(sections, table.every_line))


def _read_notes(sections: list[Section], lines: tuple[SavedLine, ...]) -> Notes:
    pairs = zip(sections, lines, strict=True)
    listed = [(line.match, each) for section, line in pairs for each in _objects(section, "notes")]
    if len(listed) > MOST_NOTES_READ:
        raise ValueError(f"it has {len(listed):,} notes, and the limit is {MOST_NOTES_READ:,}.")
    notes: Notes = {}
    for match, each in listed:
        move = whole_number(each.get("move"), 'A note\'s "move"', 0, match.move_count)
        if text := tidy_note(each.get("text")):
            notes = merged(notes, {match.at(move): text})
    return notes


def _read_line(value: object, title: str, document: Section, names: tuple[str, ...]) -> SavedLine:
    section, deals = as_object(value, title), document["moves"]
    try:
        first = whole_number(section.get("from_deal"), '"from_deal"', 1, len(deals) + 1)
        if not isinstance(moves := section.get("moves"), list):
            raise ValueError(f'"moves" must be a list, not {brief(moves)}.')
        own = {"moves": deals[: first - 1] + moves, "resigned": section.get("resigned")}
        return replace(
            _read_players(section, from_document(document | own, title), names),
            is_study=true_or_false(section.get("is_study", False), '"is_study"'),
            is_taken_back=true_or_false(section.get("is_taken_back", False), '"is_taken_back"'),
        )
    except ValueError as error:  # a SaveError's last argument is its cause
        raise ValueError(f"in {title}, {error.args[-1]}") from None


def _read_players(section: Section, match: Match, names: tuple[str, ...]) -> SavedLine:
    players, claims = _read_kinds_and_efforts(section), []
    for each in _objects(section, "claims"):
        start = whole_number(each.get("from"), 'A claim\'s "from"', 0, match.move_count)
        stop = whole_number(each.get("to"), 'A claim\'s "to"', start + 1, match.move_count)
        claims.append(range(start, stop))
    seatings = _read_seatings(section, Seating(roles_of(players.kinds), names), match)
    return SavedLine(match, players, seatings, tuple(claims))


def _read_seatings(section: Section, last: Seating, match: Match) -> Seatings:
    """Who sat where, from each move on. A line that lists none had one seating throughout."""
    seatings: list[SeatingChange] = []
    for each in _objects(section, "seatings"):
        least, most = (seatings[-1].start + 1, match.move_count) if seatings else (0, 0)
        seats = one_a_seat(each.get("seats"), '"seats"')
        roles = tuple(one_of(role, "A seat", (*PEOPLE, COMPUTER)) for role in seats)
        start = whole_number(each.get("from"), '"from"', least, most)
        seatings.append(SeatingChange(start, Seating(roles, last.names)))
    if "seatings" in section and not seatings:
        raise ValueError('"seatings" must not be empty.')
    return (
        (tuple(seatings) or (SeatingChange(0, last),)) if match.move_count or match.is_over else ()
    )


def _read_kinds_and_efforts(section: Section) -> SavedPlayers:
    kinds = one_a_seat(section.get("players"), '"players"')
    if not all(isinstance(kind, str) for kind in kinds):
        raise ValueError(f'"players" must be four names, not {brief(kinds)}.')
    efforts = one_a_seat(section.get("efforts", [None] * 4), '"efforts"')
    return SavedPlayers(
        tuple(kind if kind.startswith(CUSTOM_PREFIX) else kind.strip().lower() for kind in kinds),
        tuple(None if effort is None else check_effort(effort, "An effort") for effort in efforts),
    )


def _objects(section: Section, name: str) -> list[Section]:
    listed = section.get(name, [])
    if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
        raise ValueError(f'"{name}" must be a list of objects, not {brief(listed)}.')
    return listed
