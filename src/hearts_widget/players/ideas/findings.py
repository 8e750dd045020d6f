"""The differences that a search found between a move and its rivals."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from hearts_widget.core import Card, Move, Seat

CauseKind = Literal[
    "this trick",  # the rival card wins points at once
    "kept",  # the better move's card stays in hand, and wins points later
    "left on lead",  # the rival card wins this trick, and a later lead wins points
    "no exit",  # the rival card was needed to lose the lead with
    "not thrown",  # the better move empties a suit, on which the costly card is thrown
    "not flushed",  # the better move forces a big card out, which the seat otherwise wins
    "unguarded",  # the rival move spends a card that guarded the costly one
    "wins later",  # the costly card wins a later trick, for none of those reasons
    "bonus card",
    "own no tricks",  # the seat less often earns the no-trick bonus
    "their no tricks",
    "own moon",
    "their moon",
    "ends the match",  # a seat reaches the target while another is ahead
]
MatchReason = Literal["wins more", "dodges a moon"]
Ground = Literal["points", "instinct", "points and instinct", "the match"]
"""What decided Expert's move."""


class Cause(NamedTuple):
    """What goes wrong after a rival move, as counted in deals that were played out."""

    kind: CauseKind
    share: float
    """How often it happens after the rival move."""
    share_after_better: float
    card: Card | None = None
    """The seat's card that wins the points or the lead; or that loses the seat's own moon."""
    seat: Seat | None = None
    """The seat that shoots the moon, wins no trick or reaches the target."""
    prize: Card | None = None
    """The big card whose tricks are most of the cost, if any; or the bonus card that is lost."""
    then_leads: bool = False
    """Whether `card` costs most by winning the lead, and not by the points in its own trick."""
    trick: int | None = None
    """The number of the later trick in which it happens, if that is nearly always the same."""
    equal_kept: Card | None = None
    """The better move's card, where `card` is its equal and stays in hand after either move."""
    guard: Card | None = None
    suit: str | None = None
    """The suit on which `card` is thrown after the better move."""
    wins_this_trick: float = 0.0
    """How often the rival card wins this trick, where that leaves the seat on lead."""
    other_can_wait: bool = False
    """Whether the rival card, kept instead of `card`, wins at most half as many points."""


class Rival(NamedTuple):
    """Another move that the search compared with the move being explained."""

    move: Move
    cost: float = 0.0
    """How many points worse it is, if the search is sure that it is worse; else 0."""
    cause: Cause | None = None
    """What accounts for that cost, if any one thing does."""
    is_ahead: bool = False
    """Whether the search found it clearly better than the move being explained."""
    is_worse_by_reading: bool = False
    """Whether it is worse only given what the others' play suggests of their cards."""

    @property
    def kind(self) -> CauseKind | None:
        return self.cause.kind if self.cause else None


class Findings(NamedTuple):
    rivals: tuple[Rival, ...] = ()
    """The other moves. The first is the one to argue against."""
    wins_the_trick: float | None = None
    """How often the move itself wins the trick that it is played to."""
    moon: float | None = None
    """How often the seat goes on to shoot, if the move plays for the moon."""
    was_shooting: bool = False
    """Whether the seat's last choice played for the moon."""
    for_the_match: MatchReason | None = None
    """Why the chance of winning the match decided, if it did."""
    habits: Mapping[Seat, str] = {}
    """The seats whose habits the search counted on, each with the player that it is like."""
    decided_by: Ground = "points"
