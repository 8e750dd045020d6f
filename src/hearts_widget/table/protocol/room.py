"""What the teacher's screen and the students' phones are sent about an audience."""

from typing import Literal, TypedDict

from hearts_widget.core import Seat
from hearts_widget.table.protocol.exercises import ExerciseMark, ExerciseState

Reach = Literal["computer", "network", "public"]
PollStage = Literal["open", "closed", "revealed"]


class PhoneQuestion(TypedDict):
    """The same for every phone. It is built from a View and the question's words alone."""

    type: Literal["question"]
    poll: int
    exercise: ExerciseState


class Ballot(TypedDict):
    """One phone's part in the poll on show. Its `poll` is 0 until there is a question."""

    type: Literal["ballot"]
    poll: int
    stage: PollStage
    is_repeat: bool
    vote: list[str]
    seconds_left: int | None
    played: list[str]
    """The move that was made, once the room's turn is over."""
    mark: ExerciseMark | None
    """None before the reveal, and after it until the coach has marked this vote."""
    refusal: str | None
    """Why the vote just sent was not counted."""


class SplitRow(TypedDict):
    cards: list[str]
    votes: int
    earlier_votes: int
    mark: ExerciseMark | None
    cost: float | None


class Split(TypedDict):
    """How the room voted. Nothing of the coach's is in it before the reveal."""

    rows: list[SplitRow]
    """The commonest moves and, after the reveal, the answer."""
    other_votes: int
    other_earlier_votes: int
    earlier_total: int | None
    """How many voted when this position was last asked. None if it never was."""
    by_card: dict[str, int]
    """How many votes have each card in them."""
    answer: ExerciseMark | None
    summary: str


class ShownPoll(TypedDict):
    number: int
    stage: PollStage
    exercise: ExerciseState
    voted: int
    seconds_left: int | None
    split: Split | None
    is_turn: bool
    """Whether it is for a turn of the seat that the room plays."""
    tied: list[list[str]]
    """The moves between which the teacher is to choose, in a closed turn."""
    played: list[str]


class RoomScreen(TypedDict):
    link_id: str | None
    """Changes with the link, which is asked for apart. None once the audience is closed."""
    phones: int
    poll: ShownPoll | None


class RoomAtTable(RoomScreen):
    seat: Seat | None
    """The seat that the room plays."""
    seconds: int | None
    """How long each of its turns stays open."""
    is_covered: bool
    """Whether a view has said that it hides the felt, so that the timer waits."""
    asks_here: bool
    """Whether a clicker is to ask about this position, rather than step past it."""


class AudienceLink(TypedDict):
    url: str
    qr: str
    reach: Reach
    exposure: str | None


class AudienceCardState(TypedDict):
    """What an Audience or a Poll is sent, as a cell's result."""

    screen: RoomScreen
    link: AudienceLink | None
    error: str | None
