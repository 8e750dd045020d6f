"""What one match adds to the person's statistics."""

from itertools import accumulate
from typing import NamedTuple

from hearts_widget.core import QUEEN_OF_SPADES, Deal, Match, Seat
from hearts_widget.players.seating import HUMAN, Seatings, only_seat, roles_at, seats_of


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    deals: int = 0
    points: int = 0
    moons: int = 0
    queens: int = 0


def your_seat(match: Match, seatings: Seatings) -> Seat | None:
    """Where the person sat for their first move, unless others then shared the screen."""
    for index, seat in enumerate((*match.movers, match.resigned) if seatings else ()):
        if seat is not None and (roles := roles_at(seatings, index))[seat] == HUMAN:
            return only_seat(seats_of(roles, HUMAN))
    return None


def own_deals(match: Match, seatings: Seatings) -> dict[int, Deal]:
    """By number, those in which the person made all of their seat's moves."""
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


def tally(match: Match, seatings: Seatings) -> Tally:
    """A win is the person's only if every deal was."""
    seat = your_seat(match, seatings)
    if seat is None:
        return Tally()
    own = own_deals(match, seatings)
    deals = [deal for deal in own.values() if deal.is_over]
    return Tally(
        played=int(match.is_over),
        won=int(seat in match.winners and len(own) == len(match.deals)),
        deals=len(deals),
        points=sum(deal.points[seat] for deal in deals),
        moons=sum(deal.shooter is seat for deal in deals),
        queens=sum(deal.taker(QUEEN_OF_SPADES) is seat for deal in deals),
    )
