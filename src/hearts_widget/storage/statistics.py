"""How the person has done over their saved casual matches."""

from dataclasses import dataclass

from hearts_widget.storage.match_totals import MatchTotals
from hearts_widget.storage.save_file import retry_failed_writes
from hearts_widget.storage.summary_cache import all_match_totals


@dataclass(frozen=True)
class Statistics:
    """Totals over the saved matches. Matches count once over, and deals once finished."""

    played: int
    won: int
    """Shared wins included."""
    deals: int
    points_a_deal: float | None
    moons: int
    queens: int
    """Deals in which you took the queen of spades."""
    unreadable: tuple[str, ...]
    """Saves that could not be read, and so were not counted."""


def gather_statistics() -> Statistics:
    retry_failed_writes()
    counts, unreadable = all_match_totals()
    total = MatchTotals(*map(sum, zip(*counts, strict=True)))
    average = total.points / total.deals if total.deals else None
    return Statistics(
        total.played, total.won, total.deals, average, total.moons, total.queens, tuple(unreadable)
    )
