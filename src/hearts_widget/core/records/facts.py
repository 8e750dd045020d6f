"""What a record of a game states, before any of it has been checked against the rules."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_widget.core.card import NO_CARDS, Card, Cards
from hearts_widget.core.passing import Direction
from hearts_widget.core.rules import STANDARD_RULES, Rules
from hearts_widget.core.seat import Seat

NO_SCORES = (0, 0, 0, 0)


class Play(NamedTuple):
    card: Card
    seat: Seat | None = None
    """Who the record says played it."""


@dataclass
class PositionFacts:
    """The arguments of `Match.from_position` that an ordinary deal does not have."""

    trick: Cards = NO_CARDS
    played: Cards = NO_CARDS
    taken: dict[Seat, Cards] = field(default_factory=dict)
    voids: dict[Seat, str] = field(default_factory=dict)


@dataclass
class DealFacts:
    direction: Direction | None = None
    hands: dict[Seat, Cards] = field(default_factory=dict)
    """As dealt, or as held in the position."""
    passed: dict[Seat, Cards] = field(default_factory=dict)
    """In the order in which the seats passed."""
    received: dict[Seat, Cards] = field(default_factory=dict)
    leader: Seat | None = None
    plays: list[Play] = field(default_factory=list)
    position: PositionFacts | None = None
    points: tuple[int, ...] | None = None
    scores: tuple[int, ...] | None = None
    """The scores after the deal. Like `points`, they are only checked."""


class StudyFacts(NamedTuple):
    """Moves that did not happen: the record's first `after` moves, and then these."""

    after: int
    transcripts: list[str]


@dataclass
class GameFacts:
    seat: Seat = Seat.SOUTH
    rules: Rules = STANDARD_RULES
    scores: tuple[int, ...] = NO_SCORES
    seed: int | None = None
    deals: list[DealFacts] = field(default_factory=list)
    resigned: Seat | None = None
    study: StudyFacts | None = None
    study_resigned: Seat | None = None
