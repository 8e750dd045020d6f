"""The differences that a search found between a move and its rivals."""

from typing import Literal, NamedTuple

from hearts_widget.core import Move, Seat

Event = Literal["queen", "hearts", "jack", "own moon", "their moon"]
MatchReason = Literal["wins more", "dodges a moon"]


class Rival(NamedTuple):
    """Another move that the search compared with the move being explained."""

    move: Move
    cost: float = 0.0
    """How many points worse it is, if the search is sure that it is worse; else 0."""
    event: Event | None = None
    """What accounts for that cost, if any one thing does."""
    shooter: Seat | None = None
    """The seat that would shoot, if the event is another seat's moon."""
    moons: float | None = None
    """How often the better move shoots, where the seat's own moon is the event."""
    is_soon: bool = False
    """Whether the event was counted over the next few tricks only."""
    wins_the_trick_more: bool = False


class Findings(NamedTuple):
    rivals: tuple[Rival, ...] = ()
    """The other moves, with the most tempting first."""
    wins_the_trick: float | None = None
    """How often the move itself wins the trick that it is played to."""
    moon: float | None = None
    """How often the seat goes on to shoot, if the move plays for the moon."""
    was_shooting: bool = False
    """Whether the seat's last choice played for the moon."""
    hinted: str | None = None
    """The idea that a hint gave for the move. A review prefers it, if it still fits."""
    for_the_match: MatchReason | None = None
    """Why the chance of winning the match decided, if it did."""
