"""The game of Hearts as immutable values, using the standard library alone."""

from .card import (
    DECK,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    TWO_OF_CLUBS,
    Card,
    Cards,
    CardsLike,
    labels,
    parse_cards,
    sort_cards,
)
from .deal import Deal, Move
from .history import Start
from .inference import possible_holders
from .match import Match
from .passing import Direction, Pass, parse_pass, receiver
from .rules import IllegalMoveError, Rules, breaks_hearts, is_penalty, points_of
from .seat import SEATS, PerSeat, Seat, SeatLike, parse_seat
from .trick import Trick
from .view import PastDeal, View

__all__ = [
    "DECK",
    "JACK_OF_DIAMONDS",
    "QUEEN_OF_SPADES",
    "SEATS",
    "TWO_OF_CLUBS",
    "Card",
    "Cards",
    "CardsLike",
    "Deal",
    "Direction",
    "IllegalMoveError",
    "Match",
    "Move",
    "Pass",
    "PastDeal",
    "PerSeat",
    "Rules",
    "Seat",
    "SeatLike",
    "Start",
    "Trick",
    "View",
    "breaks_hearts",
    "is_penalty",
    "labels",
    "parse_cards",
    "parse_pass",
    "parse_seat",
    "points_of",
    "possible_holders",
    "receiver",
    "sort_cards",
]
