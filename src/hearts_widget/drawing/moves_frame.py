"""A match as a pandas DataFrame."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hearts_widget.core.extras import needing_extra

if TYPE_CHECKING:
    import pandas

    from hearts_widget.core.match import Match

COLUMNS = ("deal", "trick", "seat", "cards", "points", "won_by", "source")


def moves_frame(match: Match) -> pandas.DataFrame:
    with needing_extra("lab"):
        import pandas

    frame = pandas.DataFrame(_rows(match), columns=list(COLUMNS)).rename_axis("move")
    return frame.astype({"deal": int, "trick": "Int64", "points": "Int64"})


def _rows(match: Match) -> Iterator[tuple[Any, ...]]:
    entered, known, index = match.setup.entered, match.entered_move_count, 0

    def source() -> str:
        return "played" if entered is None else "entered" if index < known else "study"

    for number, deal in enumerate(match.deals, 1):
        for made in deal.passes:
            is_known = not (
                entered and index < known and made.seat in entered.deals[number - 1].guessed_passes
            )
            cards, kind = (str(made), source()) if is_known else (None, "unknown")
            yield number, None, str(made.seat), cards, None, None, kind
            index += 1
        set_up = deal.start.trick.cards
        for trick_number, trick in enumerate(deal.all_tricks, len(deal.start.gone) // 4 + 1):
            winner = trick.winner and str(trick.winner)
            for seat, card in trick.plays:
                if card not in set_up:
                    points = match.rules.points(card)
                    yield number, trick_number, str(seat), str(card), points, winner, source()
                    index += 1
