"""What a browser gets back: a receipt for every message, with the answer to a question in it."""

from typing import Any, Literal, TypedDict

from hearts_widget.core import Seat
from hearts_widget.table.protocol.exercises import ExerciseMark, ExerciseState
from hearts_widget.table.protocol.room import Reach
from hearts_widget.table.protocol.snapshot import Snapshot

DisconnectReason = Literal[
    "unknown",
    "revoked",
    "left",
    "continued",
    "closed",
    "moved",
    "replaced",
    "full",
    "flood",
    "malformed",
    "silent",
]
"""Why a guest's connection is being ended. The guest page has the words for each."""


class Outcome(TypedDict, total=False):
    answer: Any
    error: str
    confirm: str
    """A warning of what the message would do. Nothing is done until it is sent as `confirmed`."""


class Receipt(Outcome):
    type: Literal["receipt"]
    id: str | None
    """Every view of a widget hears every receipt, so this says whose it is."""
    revision: int
    """The revision after the message. A receipt may arrive before that revision's snapshot."""


class HtmlAnswer(TypedDict):
    html: str
    style: str | None
    """The style sheet, or None if the question said that the browser has it."""


class Inspection(HtmlAnswer):
    move: int | None
    """None for a message in place of a move's panels."""
    badges: dict[str, dict[str, str]]
    step: int
    last_step: int
    intents: dict[str, dict[str, Any]]
    """The message to send for each button that changes the table."""


class ReviewProgress(HtmlAnswer):
    done: int
    total: int
    note: str | None


class GradingProgress(ReviewProgress):
    """Here `done` and `total` count deals, not choices."""

    is_grading: bool


class ImaginedLine(TypedDict):
    move: str
    caption: str
    snapshot: Snapshot
    """The position at the end of the line. The browser winds it back, and plays it out."""


class ShowMeLines(TypedDict):
    lines: list[ImaginedLine]
    """The better move's line comes first."""
    plays_before: int
    note: str
    ringed: str | None
    """The card that the reason blames."""


class PracticePosition(TypedDict):
    number: int
    """The browser sends this back with the answer."""
    exercise: ExerciseState | None
    """None while Python is still looking for a position."""
    note: str


class PracticeMark(TypedDict):
    mark: ExerciseMark
    note: str | None


class LinkDetails(TypedDict):
    seat: Seat | None
    url: str
    qr: str
    reach: Reach


class LinkList(TypedDict):
    links: list[LinkDetails]
    reach: Reach
    exposure: str | None
    """A warning of who can reach the links. None while only this computer can."""
