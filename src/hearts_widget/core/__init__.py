"""The game of Hearts as immutable values, using the standard library alone."""

from hearts_widget.core.card import (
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
from hearts_widget.core.checks import IllegalMoveError
from hearts_widget.core.deal import Move
from hearts_widget.core.history import Start
from hearts_widget.core.knowledge import PastDeal
from hearts_widget.core.match import BeliefModel, Deal, Match, View, from_document, to_document
from hearts_widget.core.passing import Direction, Pass, parse_pass, receiver
from hearts_widget.core.rules import Rules, breaks_hearts
from hearts_widget.core.sampling.chances import Chances
from hearts_widget.core.sampling.inference import possible_holders
from hearts_widget.core.seat import SEATS, PerSeat, Seat, SeatLike, parse_seat
from hearts_widget.core.trick import Trick
