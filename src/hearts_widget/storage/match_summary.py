"""All that Statistics and the list of past matches need to know of one save."""

from typing import NamedTuple

from hearts_widget.core import SEATS, Match, Seat
from hearts_widget.core.text import counted
from hearts_widget.players import LEVELS
from hearts_widget.players.seating import GUEST, HUMAN, shown_name
from hearts_widget.storage.games import game_key
from hearts_widget.storage.match_totals import MatchTotals, deals_to_grade, match_totals, your_seat
from hearts_widget.storage.saved_table import CUSTOM_PREFIX, SavedTable

_LABELS = {HUMAN: "a person", GUEST: "a guest"} | {level.id: level.label for level in LEVELS}


class MatchSummary(NamedTuple):
    seed: int
    has_ended: bool
    """Whether the match is finished or given up."""
    game: str
    """Its `game_key`."""
    seat: int | None
    opponents: str
    result: str
    scores: list[int]
    notes: int
    is_entered: bool
    deals_to_grade: int
    totals: MatchTotals


def summarise(match: Match, table: SavedTable | None, *, has_ended: bool) -> MatchSummary:
    seatings = table.record.seatings if table else ()
    to_grade = len(deals_to_grade(match, seatings))
    match = match.as_entered() if match.is_entered else match
    seat = your_seat(match, seatings)
    totals = match_totals(table) if table else MatchTotals()
    return MatchSummary(
        match.seed,
        has_ended,
        game_key(match.rules),
        None if seat is None else int(seat),
        _describe_opponents(table, seat) if table and not match.is_entered else "",
        _describe_result(match, seat, is_counted=bool(totals.won) or match.is_entered),
        list(match.scores),
        len(table.notes) if table else 0,
        match.is_entered,
        to_grade,
        totals,
    )


def _describe_opponents(table: SavedTable, own: Seat | None) -> str:
    """The other seats' names where they were given, and otherwise who played them."""
    labels = []
    for seat, name, kind in zip(SEATS, table.names, table.record.players.kinds, strict=True):
        if seat is not own:
            label = _LABELS.get(kind) or kind.removeprefix(CUSTOM_PREFIX)
            labels.append(shown_name(label if shown_name(name) in ("", str(seat)) else name))
    return f"{len(labels)} × {labels[0]}" if len(set(labels)) == 1 else ", ".join(labels)


def _describe_result(match: Match, seat: Seat | None, *, is_counted: bool) -> str:
    if match.is_entered and not match.is_over:
        whole = len(match.deals) - 1
        if not match.deal.move_count and whole:
            return counted(whole, "deal")
        return f"Part of deal {whole + 1}" if whole else "Part of a deal"
    if not match.is_over:
        return f"Left in deal {len(match.deals)}"
    if seat is None:
        return f"{' and '.join(map(str, match.winners))} won"
    if seat is match.resigned:
        return "Resigned"
    if seat in match.winners:
        return "Won" if is_counted else "Won, not counted"
    rivals = (other for other in SEATS if other is not match.resigned)
    ahead = sum(match.scores[other] < match.scores[seat] for other in rivals)
    return ("Second", "Third", "Fourth")[ahead - 1]
