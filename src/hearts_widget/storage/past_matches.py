"""The matches in the data folder, as a list. A save is read only when its row is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import overload

from hearts_widget.core import SEATS, Match, Seat
from hearts_widget.core.saves.files import SaveError
from hearts_widget.storage.folder import FileStamp, match_files
from hearts_widget.storage.games import game_name
from hearts_widget.storage.grades import graded_matches, progress_of
from hearts_widget.storage.past_matches_drawing import cell_html
from hearts_widget.storage.save_file import retry_failed_writes
from hearts_widget.storage.summary_cache import SummaryReader, summary_reader


@dataclass(frozen=True)
class PastMatch:
    """One saved match. `HeartsWidget.load(past.path)` opens it with its lines and notes."""

    path: Path = field(repr=False)
    date: datetime
    """When it was begun, in local time."""
    result: str
    opponents: str = ""
    game: str = ""
    seat: Seat | None = None
    """The seat that you played. None if you only watched, or shared the screen."""
    scores: tuple[int, ...] = ()
    cost: float | None = None
    """The points a deal that your choices cost, over the deals that Statistics has graded."""
    is_entered: bool = False
    note_count: int = 0

    @cached_property
    def match(self) -> Match:
        """The match as played."""
        return Match.load(self.path)


class PastMatches(Sequence[PastMatch]):
    """The latest first. It draws its first few in a cell, and a slice draws itself too."""

    def __init__(self, stamps: Sequence[FileStamp] | None = None) -> None:
        if stamps is None:
            retry_failed_writes()
            stamps = sorted(match_files(), key=lambda stamp: stamp.date, reverse=True)
        self._stamps = stamps

    @cached_property
    def _summary_of(self) -> SummaryReader:
        return summary_reader()

    def __len__(self) -> int:
        return len(self._stamps)

    @overload
    def __getitem__(self, index: int) -> PastMatch: ...
    @overload
    def __getitem__(self, index: slice) -> "PastMatches": ...
    def __getitem__(self, index: int | slice) -> "PastMatch | PastMatches":
        if isinstance(index, slice):
            return PastMatches(self._stamps[index])
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no past match {index}: the list has {len(self):,}.")
        stamp = self._stamps[index]
        try:
            summary = self._summary_of(stamp)
        except SaveError:
            return PastMatch(stamp.match_path, stamp.date, "Cannot be read")
        progress = progress_of(graded_matches([stamp])[0])
        return PastMatch(
            stamp.match_path,
            stamp.date,
            summary.result,
            summary.opponents,
            game_name(summary.game),
            None if summary.seat is None else SEATS[summary.seat],
            tuple(summary.scores),
            next(iter(progress.cost_a_deal), None),
            summary.is_entered,
            summary.notes,
        )

    def _repr_html_(self) -> str:
        return cell_html(self)

    def __repr__(self) -> str:
        return f"<PastMatches: {len(self):,}>"
