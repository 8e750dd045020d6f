"""What one match adds to the person's statistics."""

from itertools import accumulate
from typing import NamedTuple

from hearts_widget.core import Deal, Match, Seat
from hearts_widget.players.seating import HUMAN, Seatings, only_seat, roles_at, seats_of
from hearts_widget.storage.saved_table import SavedTable


class MatchTotals(NamedTuple):
    played: int = 0
    won: int = 0
    deals: int = 0
    points: int = 0
    moons: int = 0
    queens: int = 0
    """Deals in which they took the game's costliest big card."""


def your_seat(match: Match, seatings: Seatings) -> Seat | None:
    """The seat of the person's first move. None if they made none, or shared the screen."""
    if match.setup.entered:
        return match.setup.entered.seat
    for index, seat in enumerate((*match.movers, match.resigned) if seatings else ()):
        if seat is not None and (roles := roles_at(seatings, index))[seat] == HUMAN:
            return only_seat(seats_of(roles, HUMAN))
    return None


def deals_played_throughout(match: Match, seatings: Seatings) -> dict[int, Deal]:
    """The deals in which the person made all of their seat's moves, by number."""
    seat = your_seat(match, seatings)
    starts = accumulate((deal.move_count for deal in match.deals), initial=0)
    return {
        number: deal
        for number, (deal, start) in enumerate(zip(match.deals, starts, strict=False), 1)
        if seat is not None
        and all(
            roles_at(seatings, index)[seat] == HUMAN
            for index, mover in enumerate(deal.movers, start)
            if mover is seat
        )
    }


def deals_to_grade(match: Match, seatings: Seatings) -> dict[int, Deal]:
    """The deals whose choices were the person's own, by number.

    Those of an entered game are cut where its record stops, and end at the first guessed hand.
    """
    if match.setup.entered is None:
        own = deals_played_throughout(match, seatings)
        return {number: deal for number, deal in own.items() if deal.is_over}
    seat = match.setup.entered.seat
    guess = match.first_guess(seat)
    deals = match.at(match.entered_move_count).deals[: guess[0] - 1 if guess else None]
    return {number: deal for number, deal in enumerate(deals, 1) if seat in deal.movers}


def match_totals(table: SavedTable) -> MatchTotals:
    """Count one match. A win counts only if the person played it all, and saw no hidden cards."""
    match, seatings = table.record.match, table.record.seatings
    seat = your_seat(match, seatings)
    if seat is None or match.is_entered:
        return MatchTotals()
    own = deals_played_throughout(match, seatings)
    deals = [deal for deal in own.values() if deal.is_over]
    return MatchTotals(
        played=int(match.is_over),
        won=int(
            seat in match.winners and len(own) == len(match.deals) and not table.has_seen_cards
        ),
        deals=len(deals),
        points=sum(deal.points[seat] for deal in deals),
        moons=sum(deal.shooter is seat for deal in deals),
        queens=sum(deal.taker(big) is seat for deal in deals for big in match.rules.big_cards[:1]),
    )
